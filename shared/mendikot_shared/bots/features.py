"""What the networks are told of a position: small whole numbers, the same ones for every suit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .batch import VOID, Batch
from .bits import (
    ALL_RANKS,
    ASK_RANK,
    BOTH,
    EACH_RANK,
    EACH_SUIT,
    NONE,
    TEN,
    TEN_BIT,
    TOPS,
    Array,
    bit_of,
    count,
    ranks_in,
)

_ABOVE_TEN = (ALL_RANKS & -(TEN_BIT << 1)) * BOTH
_TENS = TEN_BIT * BOTH


class Options(NamedTuple):
    """The different moves of a batch, deal after deal."""

    deal: Array
    move: Array


class Inputs(NamedTuple):
    suits: Array  # [feature, suit, deal]
    table: Array  # [feature, deal]


def distinct_moves(batch: Batch) -> Array:
    """The legal moves, keeping only the lowest of cards that would win and lose the same tricks."""
    legal = batch.legal()
    if batch.opening == "call":
        return legal
    on_top = bit_of(batch.best_rank) * (batch.best_suit == EACH_SUIT) if batch.turn else 0
    dividers = ranks_in(batch.unseen | batch.hidden) | on_top | legal & TEN_BIT
    plain: Array = legal & ~dividers & ALL_RANKS
    gaps: Array = ~(legal | dividers) & ALL_RANKS
    # Adding carries each plain card's bit up through the gap above it, onto the next card that matters.
    repeats: Array = gaps + (plain << 1) & plain
    return legal & ~repeats


def list_options(moves: Array) -> Options:
    codes = np.unpackbits(moves.T.astype("<u2", order="C").view(np.uint8), bitorder="little")
    found = np.flatnonzero(codes.view(np.bool_))
    return Options(found >> 6, found & 63)


def seat_inputs(batch: Batch) -> Inputs:
    """What the player to move knows. No other hand is read."""
    turn, players = batch.turn, batch.rules.players
    hand, unseen, void = batch.hands[turn], batch.unseen, batch.shown[VOID]
    mine, others = ranks_in(hand), ranks_in(unseen)
    tops = TOPS.take(mine | others, axis=1)
    top_unseen = TOPS[0].take(others)
    length, out, beaters = count(hand), count(unseen), _beaters(batch)
    is_trump = (batch.trump == EACH_SUIT) | (batch.hidden != 0)
    honours = (np.uint32(1) << np.arange(TEN, TEN + 5, dtype=np.uint32))[:, None, None]
    suits = [
        is_trump,
        batch.led == EACH_SUIT,
        batch.best_suit == EACH_SUIT,
        count(hand & honours * BOTH),
        count(unseen & honours * BOTH),
        mine & tops != 0,
        others & tops[0] != 0,
        *(length, length == 0, length == 1, length == 2, length > 4),
        *(out, out == 0, out < players - 1, out < 2 * players - 2),
        *(count(hand & _ABOVE_TEN), unseen & _ABOVE_TEN == 0, count(hand & _above(top_unseen))),
        *(hand & beaters != 0, count(unseen & beaters), unseen & beaters == 0),
        *(void[turn + 1 :: 2].any(axis=0), void[turn + 2 :: 2].any(axis=0)),
        *(
            void[1 - turn % 2 :: 2].sum(axis=0, dtype=np.uint8),
            void[turn % 2 :: 2].sum(axis=0, dtype=np.uint8),
        ),
        batch.shown[1:, turn],
    ]
    for place in neighbours(turn, players)[1:]:
        likely = unseen & ~(batch.doubted[place] * BOTH) * (void[place] == 0)
        suits += [batch.shown[:, place], count(likely), likely & top_unseen * BOTH != 0, likely & _TENS != 0]
    to_come = players - 1 - turn
    table = [
        *(turn == 0, turn == 1, to_come == 0, to_come == 1, to_come == 2, to_come > 2),
        *((batch.ahead != NONE) & (batch.ahead % 2 == turn % 2), batch.ahead == 0),
        (batch.best_suit == batch.trump) & (batch.best_suit != batch.led),
        (batch.ahead != NONE) & ((batch.leader + batch.ahead) % players == batch.pile_seat),
        (batch.led != NONE) & ~hand.any(axis=0, where=batch.led == EACH_SUIT),
        *(batch.opening == "hide", batch.opening == "call"),
        *_table_facts(batch),
    ]
    return _inputs(suits, table, is_trump)


def option_inputs(batch: Batch, options: Options) -> Array:
    """What sets one move apart from the others in its suit, as [feature, option]."""
    where, rank = (options.move >> 4) * len(batch) + options.deal, options.move & 15
    hand, unseen, beaters = (
        cards.take(where) for cards in (batch.hands[batch.turn], batch.unseen, _beaters(batch))
    )
    is_card = (rank != ASK_RANK) & (batch.opening != "call")
    bit = bit_of(rank) * is_card
    below = (bit - is_card) * BOTH
    over, under = count(unseen & ~below), count(unseen & below)
    rows = [
        *(rank == ASK_RANK, rank == TEN, rank > TEN, rank),
        *(over, over == 0, over == 1, over == 2, under, under == 0),
        *(hand & below == 0, count(hand & below), hand & _above(bit) == 0, count(hand & _above(bit))),
        count(
            hand & ~below & _above(TOPS[0].take(ranks_in(unseen & below))) & ~_above(_lowest(unseen & ~below))
        ),
        *(bit & beaters != 0, (bit & beaters != 0) & (hand & below & beaters == 0)),
        (rank > TEN) & (unseen & _TENS != 0),
        count(hand & bit * BOTH) > 1,
    ]
    return _stack(rows, rank.shape)


def history_inputs(batch: Batch) -> Inputs:
    """What the player to move knows, with the neighbours' plays spelled out rank by rank."""
    suits, table = seat_inputs(batch)
    places = neighbours(batch.turn, batch.rules.players)[1:]
    seen = (ranks[place] for ranks in (batch.spent, batch.doubted, batch.denied) for place in places)
    sets = np.array([ranks_in(batch.unseen), *seen], np.uint16)
    by_rank = (sets[:, None] >> EACH_RANK[:, None, None] & 1).astype(np.uint8)
    return Inputs(np.concatenate([suits, *by_rank]), table)


def open_inputs(batch: Batch, by_tips: Array) -> Inputs:
    """A position between tricks with every hand showing, from the leader's side.

    `by_tips` marks, by seat, the players who follow the beginner's tips.
    """
    players, held = batch.rules.players, batch.hands | batch.later
    tops = TOPS.take(ranks_in(batch.live), axis=1)
    is_trump = batch.trump == EACH_SUIT
    if batch.rules.method.opening == "hide":
        is_trump |= batch.later.any(axis=0)
    lengths = count(batch.hands)
    suits = [is_trump, count(batch.live & _TENS), count(batch.live & _ABOVE_TEN), count(batch.live)]
    # At a larger table the third and fourth rows stand for the rest of each team.
    for places in (slice(0, 1), slice(1, 2), slice(2, None, 2), slice(3, None, 2)):
        cards, length = np.bitwise_or.reduce(held[places]), lengths[places].min(axis=0)
        suits += [
            ranks_in(cards) & tops != 0,
            *(count(cards), length == 0, length <= 1, length <= 2, length <= 3),
            *(count(cards & _TENS), count(cards & _ABOVE_TEN), (cards & _TENS != 0) & (count(cards) == 1)),
            batch.shown[VOID, places].max(axis=0),
        ]
    seats = (batch.leader + np.array(neighbours(0, players))[:, None]) % players
    return _inputs(suits, [by_tips[seats, batch.deal], *_table_facts(batch)], is_trump)


def _table_facts(batch: Batch) -> list[Array | int]:
    """The score and the rules, from the side of the player to move."""
    rules, method, seat = batch.rules, batch.rules.method, batch.seat
    second_team = seat % 2 == 1
    facts: list[Array | int] = [batch.at_stake, batch.at_stake > 0, batch.trump == NONE]
    for side in (second_team, ~second_team):
        tens, tricks = (np.where(side, won[1], won[0]) for won in (batch.tens, batch.tricks))
        half_tens, half_tricks = rules.tens // 2, rules.tricks // 2
        facts += [
            *(
                tens * (2 // rules.packs),
                tens == 0,
                tens >= half_tens - 1,
                tens >= half_tens,
                tens > half_tens,
            ),
            *(tens + batch.at_stake >= half_tens, tens + batch.at_stake > half_tens),
            *(tricks == 0, tricks > half_tricks, tricks >= half_tricks, tricks >= half_tricks - 1),
            half_tricks + 1 - np.minimum(tricks, half_tricks + 1),
            side if rules.tie == "non-dealers" else 0,
        ]
    for who in (batch.maker, batch.pile_seat):
        steps = np.where(who == NONE, NONE, (who - seat) % rules.players)
        facts += [steps == 0, steps == 1, (steps > 0) & (steps % 2 == 0), (steps > 1) & (steps % 2 == 1)]
    left, face_down = rules.tricks - batch.trick, (batch.trump == NONE) & (method.opening == "hide")
    return [
        *facts,
        *(left, left <= 2, left <= 4, batch.trick == 0),
        *(rules.has_pile, rules.players > 4, rules.players > 6, rules.packs > 1),
        *(face_down, face_down & (method.when_void == "ask"), face_down & second_team),
        np.logical_and(method.two_deals, batch.later.any(axis=(0, 1))),  # the second deal is still to come
        rules.scoring == "kots",
    ]


def neighbours(turn: int, players: int) -> list[int]:
    """The places of the player to move, the next opponent, the next partner and the last opponent."""
    return [(turn + step) % players for step in (0, 1, 2, -1)]


def _beaters(batch: Batch) -> Array:
    """The cards that would take the lead in the trick."""
    if batch.turn == 0:
        return np.zeros_like(batch.live)
    wins = batch.trump == EACH_SUIT
    if batch.rules.method.when_void == "cut":
        wins |= batch.trump == NONE
    at_least = ALL_RANKS & -bit_of(batch.best_rank)
    ranks: Array = np.where(batch.best_suit == EACH_SUIT, at_least, wins * np.uint32(ALL_RANKS))
    return ranks * BOTH


def _above(bit: Array) -> Array:
    """The cards above a rank; all of them, above no rank."""
    up_to: Array = bit | bit - (bit != 0)
    return (ALL_RANKS & ~up_to) * BOTH


def _lowest(cards: Array) -> Array:
    """The bit of the lowest rank, or one above the ace if there is no card."""
    ranks: Array = ranks_in(cards) | ALL_RANKS + 1
    return ranks & -ranks


def _inputs(suits: Sequence[Array], table: Sequence[Array | int], is_trump: Array) -> Inputs:
    by_suit = _stack(suits, is_trump.shape)
    # Every suit is played with an eye on trumps, so the table's features repeat that suit's.
    trumps = (by_suit * is_trump.view(np.uint8)).sum(axis=1, dtype=np.uint8)
    return Inputs(by_suit, _stack([*table, trumps], is_trump.shape[1:]))


def _stack(rows: Sequence[Array | int], shape: tuple[int, ...]) -> Array:
    """One array from features, blocks of features, and numbers that are the same in every deal."""
    heights = [len(row) if isinstance(row, np.ndarray) and row.ndim > len(shape) else 1 for row in rows]
    stacked, top = np.empty((sum(heights), *shape), np.uint8), 0
    for row, height in zip(rows, heights, strict=True):
        stacked[top : top + height] = row
        top += height
    return stacked
