"""The arena's `tips`, compiled with numba: the playouts of Monte Carlo, and an opponent in training.

A set of cards is one integer with bit `4 * rank + suit`. Suits go in the order in which the arena sorts
them, so ties break in the same way. `monte_carlo.py --check` compares the two card for card.
"""

from numba import njit

SUITS = "CDHS"
NO_SUIT = -1
PACK = (1 << 52) - 1
SUIT = PACK // 15  # shifted by a suit, its 13 cards
TENS = 15 << 32
BELOW_TEN = (1 << 32) - 1
ABOVE_TEN = PACK ^ BELOW_TEN ^ TENS
AS_SORTED = (BELOW_TEN, 15 << 48, 15 << 36, 15 << 44, 15 << 40, TENS)  # 2 to 9, A, J, K, Q, T


@njit(inline="always")
def size(cards):
    cards -= cards >> 1 & 0x5555555555555555
    cards = (cards & 0x3333333333333333) + (cards >> 2 & 0x3333333333333333)
    return (cards + (cards >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


@njit(inline="always")
def first(cards):
    return size((cards & -cards) - 1)


@njit(inline="always")
def prefer(cards, wanted):
    return cards & wanted if cards & wanted else cards


@njit(inline="always")
def up_to_top(cards):
    """In each suit, every rank up to the highest of the cards."""
    for shift in (4, 8, 16, 32):
        cards |= cards >> shift
    return cards


@njit(inline="always")
def highest(cards):
    ranks = (cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT
    return first(cards & ~(up_to_top(ranks >> 4) * 15))


@njit(inline="always")
def longest(cards, hand):
    """Those of the cards that are in the longest of the hand's suits."""
    best, found = 0, 0
    for suit in range(4):
        length = size(hand & SUIT << suit) if cards & SUIT << suit else 0
        if length > best:
            best, found = length, 0
        if length == best:
            found |= cards & SUIT << suit
    return found


@njit(inline="always")
def cheapest(cards, trumps):
    return first(prefer(prefer(cards, ~TENS), ~trumps))


@njit(inline="always")
def ten_or_cheapest(cards, trumps):
    return first(cards & TENS) if cards & TENS else cheapest(cards, trumps)


@njit(cache=True)
def tips(hand, unseen, exposed, turn, led, trump, best, partner_ahead, ten_in_trick):
    """The card played. `exposed` is every card of the suits that an opponent still to play has lacked."""
    trumps = 0 if trump == NO_SUIT else SUIT << trump
    top = PACK & ~up_to_top(unseen >> 4)
    if turn == 0:
        sure = hand & top & (trumps | ~exposed)
        if not sure:
            return first(longest(prefer(prefer(hand, ~TENS), ~trumps), hand))
        sure = prefer(prefer(prefer(sure, TENS), (unseen >> 32 & 15) * SUIT), ~trumps)
        for ranks in AS_SORTED:
            sure = prefer(sure, ranks)
        return first(sure)
    options = prefer(hand, SUIT << led)
    if trump == NO_SUIT and not hand & SUIT << led:
        return ten_or_cheapest(hand & SUIT << (highest(longest(hand, hand)) & 3), trumps)
    if turn == 3:
        safe = PACK
    elif exposed & SUIT << led:
        safe = top & trumps
    else:
        safe = top if led == trump else top | trumps
    if partner_ahead and safe >> best & 1:
        return ten_or_cheapest(options, trumps)
    winners = options & (SUIT << best + 4 | (0 if best & 3 == trump else trumps))
    if winners & safe:
        return ten_or_cheapest(winners & safe, trumps)
    if winners and ten_in_trick:
        return highest(prefer(winners, ~TENS))
    return cheapest(winners & ABOVE_TEN if winners & ABOVE_TEN and not partner_ahead else options, trumps)
