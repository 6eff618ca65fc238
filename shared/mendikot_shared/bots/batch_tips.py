"""The beginner's tips for a batch of deals. The search uses them for players who seem to follow them."""

import numpy as np

from .batch import VOID, Batch
from .bits import ALL_RANKS, EACH_SUIT, NONE, TEN_BIT, TOPS, Array, bit_of, count, lone_move, ranks_in

_ALL = np.uint32(ALL_RANKS)
_TEN = np.uint32(TEN_BIT)
_ABOVE_TEN = _ALL & ~(2 * _TEN - 1)


def tips_moves(batch: Batch) -> Array:
    """Return the card that the tips give in each deal. They never ask, and cannot hide or call."""
    cards, trumps = batch.legal() & _ALL, _ALL * (batch.trump == EACH_SUIT)
    unseen = ranks_in(batch.unseen)
    tops = _ALL & ~(2 * TOPS[0].take(unseen | 1) - 1) | _ALL * (unseen == 0)
    exposed = batch.shown[VOID, batch.turn + 1 :: 2].any(axis=0)
    if batch.turn == 0:
        winners = cards & tops & (trumps | _ALL * ~exposed)
        cashed = _prefer(winners, _TEN, _ALL * (unseen & _TEN != 0), ~trumps)
        return _lowest(_either(cashed, _longest(_prefer(cards, ~_TEN, ~trumps), cards)))

    is_led, is_best = batch.led == EACH_SUIT, batch.best_suit == EACH_SUIT
    safe = np.where(exposed.any(axis=0, where=is_led), tops & trumps, tops | trumps * ~is_led)
    safe |= _ALL * (batch.turn + 1 == batch.rules.players)
    best, partner_ahead = bit_of(batch.best_rank), batch.ahead % 2 == batch.turn % 2
    winners = cards & np.where(is_best, -best, trumps)
    cutting = (batch.trump == NONE) & ~cards.any(axis=0, where=is_led)
    secure = _either(
        _highest(_longest(cards, cards)).astype(np.bool_) * cards * cutting,
        cards * (partner_ahead & (safe & best).any(axis=0, where=is_best)),
        winners & safe,
    )
    choice = _either(
        _prefer(secure, _TEN),
        _highest(_prefer(winners, ~_TEN)) * (batch.at_stake > 0),
        (winners & _ABOVE_TEN) * ~partner_ahead,
        _prefer(cards, ~_TEN),
    )
    return _lowest(_prefer(choice, ~trumps))


def _either(*choices: Array) -> Array:
    """In each deal, the first set of cards that is not empty."""
    first, *rest = choices
    return np.where(first.any(axis=0), first, _either(*rest)) if rest else first


def _prefer(cards: Array, *wishes: Array | np.uint32) -> Array:
    for wish in wishes:
        cards = _either(cards & wish, cards)
    return cards


def _longest(cards: Array, hand: Array) -> Array:
    lengths = count(hand) * (cards != 0)
    return np.where(lengths == lengths.max(axis=0), cards, 0)


def _highest(cards: Array) -> Array:
    top: Array = TOPS[0].take(np.bitwise_or.reduce(cards))
    return cards & top


def _lowest(cards: Array) -> Array:
    ranks = np.bitwise_or.reduce(cards)
    return lone_move(cards & ranks & -ranks)
