"""The `easy` level follows the tips: protect tens, feed them to a partner, cash aces, cut in a long suit."""

from collections.abc import Sequence

from ..rules import Card, Move, Suit, View
from ..rules.cards import ASK, SUITS, call, hide, is_card, is_ten, of_suit, rank_of, split_move, suit_of
from .conventions import conventional_moves
from .counting import Count

_TEN = rank_of("TS")


def choose(view: View) -> Move:
    return view.legal[0] if len(view.legal) == 1 else by_the_tips(Count(view))


def by_the_tips(count: Count) -> Move:
    view = count.view
    verb, _ = split_move(view.legal[0])
    if verb == "call":
        return call(_strongest_suit(view.hand))
    if verb == "hide":
        return hide(_cheapest(count, of_suit(view.hand, _strongest_suit(view.hand))))
    if count.is_cutting:
        return _ten_or_cheapest(count, of_suit(view.hand, _strongest_suit(view.hand)))
    if count.best is None:
        return _lead(count)
    moves = conventional_moves(count)
    partner_safe = count.partner_ahead and count.looks_safe(count.best)
    if ASK in moves and not partner_safe:
        return ASK
    cards = [move for move in moves if is_card(move)]
    return _support(count, cards) if partner_safe else _contest(count, cards)


def _lead(count: Count) -> Card:
    """Lead a winner, preferably in a suit whose ten is out. Otherwise lead low, avoiding known voids."""
    hand, trump = count.view.hand, count.trump
    if winners := [card for card in hand if count.looks_safe(card)]:
        return max(
            winners,
            key=lambda card: (is_ten(card), "T" + suit_of(card) in count.unseen, suit_of(card) != trump),
        )

    def cost(card: Card) -> tuple[bool, bool, bool, int, int]:
        suit = suit_of(card)
        return is_ten(card), suit == trump, count.is_exposed(suit), -len(of_suit(hand, suit)), rank_of(card)

    return min(hand, key=cost)


def _support(count: Count, cards: Sequence[Card]) -> Card:
    """The partner looks like winning: feed a ten if it will be taken, and do not trump."""
    view = count.view
    if not count.takes_tens(view.trick.winner):
        takers = [card for card in cards if count.beats(card) and count.looks_safe(card)]
        if takers and count.tens_at_stake and count.takes_tens(count.seat):
            return _ten_or_cheapest(count, takers)
        return _cheapest(count, cards)
    plain = [card for card in cards if suit_of(card) != count.trump]
    return _ten_or_cheapest(count, plain or cards)


def _contest(count: Count, cards: Sequence[Card]) -> Card:
    """Win cheaply if that looks safe, fight for a ten, and otherwise keep the good cards."""
    winners = [card for card in cards if count.beats(card)]
    if safe := [card for card in winners if count.looks_safe(card)]:
        return _ten_or_cheapest(count, safe) if count.takes_tens(count.seat) else _cheapest(count, safe)
    if winners and count.tens_at_stake:
        return max(winners, key=lambda card: (not is_ten(card), rank_of(card)))
    # A card above the ten stops the next player from winning with theirs.
    guards = [card for card in winners if rank_of(card) > _TEN and not count.partner_ahead]
    return _cheapest(count, guards or cards)


def _strongest_suit(hand: Sequence[Card]) -> Suit:
    return max(SUITS, key=lambda suit: (len(cards := of_suit(hand, suit)), sum(map(rank_of, cards))))


def _cheapest(count: Count, cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: (is_ten(card), suit_of(card) == count.trump, rank_of(card)))


def _ten_or_cheapest(count: Count, cards: Sequence[Card]) -> Card:
    return _cheapest(count, [card for card in cards if is_ten(card)] or cards)
