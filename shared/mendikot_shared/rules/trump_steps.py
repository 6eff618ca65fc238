"""The steps by which a round finds its trump: hiding, calling, asking, cutting and turning up."""

from msgspec.structs import replace

from .cards import ASK, SUITS, Card, Move, Suit, call, hide, in_order, split_move, suit_of, without
from .position import Round
from .trump import FIRST_DEAL, Trump


def opening_moves(round_: Round) -> tuple[Move, ...]:
    """Return the eldest's hides or calls before the first lead, and no moves after that."""
    match None if round_.moves else round_.rules.method.opening:
        case "hide":
            return tuple(hide(card) for card in dict.fromkeys(round_.hands[round_.eldest]))
        case "call":
            return tuple(call(suit) for suit in SUITS)
    return ()


def void_moves(round_: Round) -> tuple[Move, ...]:
    """What a void player may do besides playing a card."""
    return (ASK,) if round_.hidden and round_.rules.method.when_void == "ask" else ()


def owed_suit(round_: Round) -> Suit | None:
    """Return the trump suit if the player to move has just asked for it, and so must play it."""
    return round_.trump.suit if round_.trump and round_.moves[-1:] == (ASK,) else None


def declare(round_: Round, move: Move) -> Round:
    """Make a legal move that is not a card."""
    verb, what = split_move(move)
    if verb == "hide":
        rest = without(round_.hands[round_.eldest], what)
        return replace(round_.holding(round_.eldest, rest), hidden=what)
    if verb == "call":
        return replace(round_, trump=Trump(what, "called", 0, round_.eldest))
    return _turn_up(round_, "asked")


def cut_if_void(round_: Round, card: Card) -> Round:
    """Make the card's suit trump if it cuts. This comes first, as a cut is a trump in its own trick."""
    if round_.trump is None and round_.rules.method.when_void == "cut" and round_.is_void():
        return _show(round_, card, "cut", round_.to_move)
    return round_


def run_automatic_steps(round_: Round) -> Round:
    """Turn up the hidden card, show the drawn one or make the second deal, where one of them is due."""
    method = round_.rules.method
    if round_.to_move is None:
        return round_
    out_of_cards = not round_.hands[round_.to_move]
    if round_.hidden and (out_of_cards or (method.when_void == "turn-up" and round_.is_void())):
        return _turn_up(round_, "turned-up")
    if round_.trump is None and round_.deal.drawn and (method.drawn == "shown" or out_of_cards):
        round_ = _show(round_, round_.deal.drawn, "drawn", None)
    if method.two_deals and round_.second_deal is None and round_.trump and not round_.trick.cards:
        pairs = zip(round_.hands, round_.deal.hands, strict=True)
        hands = tuple(in_order(held + dealt[FIRST_DEAL:]) for held, dealt in pairs)
        return replace(round_, hands=hands, second_deal=round_.played)
    return round_


def _show(round_: Round, card: Card, how: str, seat: int | None) -> Round:
    return replace(round_, trump=Trump(suit_of(card), how, round_.played, seat, card))


def _turn_up(round_: Round, how: str) -> Round:
    assert round_.hidden
    returned = round_.holding(round_.eldest, in_order((*round_.hands[round_.eldest], round_.hidden)))
    return replace(_show(returned, round_.hidden, how, round_.to_move), hidden=None)
