"""The cards in hand, and what choosing each would do."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import groupby

from msgspec import Struct

from mendikot_shared.rules import Card, Move, View
from mendikot_shared.rules.cards import (
    ASK,
    PACK,
    SUITS,
    call,
    hide,
    is_ten,
    of_suit,
    rank_of,
    split_move,
    suit_of,
)
from mendikot_shared.rules.position import team_of

from ..core.dialogs import Line
from ..core.input import Input
from ..core.session.turns import Turns
from ..text import CardName, Joint, SuitName, Text, Tone, listed, msg, plural, sentences
from ..text.names import rank_name


class Slot(Struct, frozen=True, omit_defaults=True):
    """One thing in the hand's row."""

    move: Move  # what choosing it would be
    card: Card | None = None  # None for a suit to call, or for the hidden card
    legal: bool = False
    main: Text | None = None  # the label of the main action while it is picked
    advice: Line | None = None  # what making it would do, or why it cannot be made


class Hand(Struct, frozen=True, tag=True):
    slots: tuple[Slot, ...]
    turn: str  # changes whenever a picked card should be put back
    first: Move | None = None  # what the main action picks when nothing is picked
    suggested: Move | None = None  # picked out by a hint or a guide
    tip: Text | None = None  # the hint's reason, to show while that move is picked
    seat: int = 0
    position: int = 0  # a page names it with its move, which may arrive late


def arranged(view: View, sort: str) -> tuple[Card, ...]:
    return _sorted(view.hand, _first_suit(view, sort), sort)


def _first_suit(view: View, sort: str) -> int:
    return SUITS.index(view.trump.suit) if view.trump and sort == "trumps-first" else 0


def _sorted(hand: tuple[Card, ...], first: int, sort: str) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=_places(first, sort).__getitem__))


@cache
def _places(first: int, sort: str) -> dict[Card, tuple[int, int]]:
    direction = 1 if sort == "low-first" else -1
    # The suits go round, so that their colours still alternate.
    return {card: ((SUITS.index(suit_of(card)) - first) % 4, direction * rank_of(card)) for card in PACK}


@lru_cache(maxsize=256)  # a hand stays the same while the others play
def _waiting(hand: tuple[Card, ...], first: int, sort: str) -> tuple[Slot, ...]:
    return tuple([Slot(card, card) for card in _sorted(hand, first, sort)])


def first_pick(legal: Sequence[Move]) -> Move | None:
    """What Enter alone picks. It is no advice: the lowest card, and a ten only if there is no other."""
    return min(legal, key=_cost) if legal else None


@cache
def _cost(move: Move) -> tuple[bool, bool, int, int]:
    verb, what = split_move(move)
    if verb == "ask":
        return True, False, 0, 0
    suit = SUITS.index(what[-1])
    return (False, False, 0, suit) if verb == "call" else (False, is_ten(what), rank_of(what), suit)


def slots_of(turns: Turns, view: View, sort: str, input_: Input) -> tuple[Slot, ...]:
    if sent := turns.move_on_its_way:
        return _waiting(_without(view.hand, sent.move), _first_suit(view, sort), sort)
    if not view.legal:
        return _waiting(view.hand, _first_suit(view, sort), sort)
    verb, legal = split_move(view.legal[0])[0], turns.legal
    row: list[tuple[Move, Card | None]] = [
        (hide(card) if verb == "hide" else card, card) for card in arranged(view, sort)
    ]
    row += [(call(suit), None) for suit in SUITS if verb == "call"] + [(ASK, None)] * (ASK in view.legal)
    # Whatever forbids one card of a hand forbids the others that are forbidden.
    why = next((turns.why_not(move) for move, _ in row if move not in legal), None)
    refusal = Line(why, Tone.WARN) if why else None
    outlook = input_.describe_move, cuts(view), _partner_is_winning(view)
    return tuple(
        [
            _legal_slot(move, card, *outlook) if move in legal else Slot(move, card, advice=refusal)
            for move, card in row
        ]
    )


def _without(hand: tuple[Card, ...], move: Move) -> tuple[Card, ...]:
    """With two packs, the card's twin stays."""
    place = hand.index(move) if move in hand else len(hand)
    return hand[:place] + hand[place + 1 :]


@cache
def _legal_slot(
    move: Move,
    card: Card | None,
    describe: Callable[[Move, bool, bool], tuple[Text, Line]],
    cutting: bool,
    partner_ahead: bool,
) -> Slot:
    return Slot(move, card, True, *describe(move, cutting, partner_ahead))


def cuts(view: View) -> bool:
    """Whether the next card played will set trump."""
    led = view.trick.led
    can_cut = view.trump is None and view.rules.method.when_void == "cut"
    return can_cut and bool(led) and not of_suit(view.hand, led)


def suits_held(view: View, sort: str) -> list[Text]:
    """A sentence for each suit in the hand."""
    return [
        # Translators: the cards of one suit in a hand: "Hearts: ace, 10, 4."
        msg("{suit:cap}: {ranks}.", suit=SuitName(suit), ranks=listed(map(rank_name, held), Joint.COMMA))
        for suit, held in groupby(arranged(view, sort), suit_of)
    ]


def read_hand(view: View, sort: str) -> Text:
    hidden = msg("You hid {card}.", card=CardName(view.hidden)) if view.hidden else None
    tens = [SuitName(suit_of(card)) for card in arranged(view, sort) if is_ten(card)]
    # Translators: the suits of the tens in a hand: "Your tens: spades and hearts."
    held = plural("Your ten: {suits}.", "Your tens: {suits}.", len(tens), suits=listed(tens))
    return sentences(*suits_held(view, sort), held if tens else None, hidden)


def _partner_is_winning(view: View) -> bool:
    ahead = view.trick.winner
    return ahead is not None and view.seat is not None and team_of(ahead) == team_of(view.seat)
