"""Phrases that many scenes share."""

from collections.abc import Iterable
from enum import StrEnum, auto

from mendikot_shared.rules import Card, Move
from mendikot_shared.rules.cards import split_move

from .values import CardName, SuitName, TeamName, Text, listed, msg, msg_in


class Tone(StrEnum):
    """How a line is meant. Each front end gives it a colour and a mark."""

    PLAIN = auto()
    MUTED = auto()
    NEWS = auto()
    TURN = auto()  # the reader has something to do
    ASK = auto()  # the reader has a question to answer
    GOOD = auto()
    WARN = auto()
    CHAT = auto()


def cards_listed(cards: Iterable[Card]) -> Text:
    return listed(map(CardName, cards))


def move_name(move: Move) -> Text:
    verb, what = split_move(move)
    if verb == "call":
        return SuitName(what)
    return msg("ask for the hidden card") if verb == "ask" else CardName(what)


def ours_first(us: int | None) -> tuple[int, int]:
    """The two teams, in the order in which a screen shows them."""
    return (1, 0) if us == 1 else (0, 1)


def by_team(counts: tuple[int, int], us: int | None = None) -> Text:
    first, second = ours_first(us)
    return msg(
        "{mango} {first}, {jamun} {second}",
        mango=TeamName(first, us),
        jamun=TeamName(second, us),
        first=counts[first],
        second=counts[second],
    )


def as_sentence(heading: Text) -> Text:
    return msg_in("a heading, read aloud", "{heading}.", heading=heading)


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
