"""The ways to find trump (hukum). Each is a row of METHODS, which `trump_steps.py` carries out."""

from typing import Literal

from msgspec import Struct

from .cards import Card, Suit

FIRST_DEAL = 5


class Method(Struct, frozen=True, kw_only=True):
    opening: Literal["hide", "call"] | None = None  # what the eldest does before the first lead
    when_void: Literal["cut", "turn-up", "ask"] | None = None  # while there is no trump yet
    drawn: Literal["shown", "if-no-cut"] | None = None  # what a card drawn at random is for
    two_deals: bool = False  # FIRST_DEAL cards each, and the rest once trump is known


METHODS = {
    "cut": Method(when_void="cut"),
    "band": Method(opening="hide", when_void="turn-up"),
    "band-ask": Method(opening="hide", when_void="ask"),
    "open": Method(drawn="shown"),
    "call": Method(opening="call", two_deals=True),
    "cut-five": Method(when_void="cut", drawn="if-no-cut", two_deals=True),
}


class Trump(Struct, frozen=True):
    """The trump suit once it is public, and how it came to be."""

    suit: Suit
    how: str  # cut, turned-up, asked, drawn or called
    since: int  # how many cards had been played before it counted
    seat: int | None = None  # who cut, asked, called or was void
    card: Card | None = None  # the card that everyone saw
