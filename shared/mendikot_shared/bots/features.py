"""The networks' inputs for a position: small whole numbers, the same ones for every suit.

The weights are trained on exactly these features in this order, so any change means training again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .batch import PLAYED, VOID, Batch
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
from .playout import Options

HONOURS = (BOTH << np.arange(TEN, TEN + 5, dtype=np.uint32))[:, None, None]  # each of ten to ace
_ABOVE_TEN = (ALL_RANKS & -(TEN_BIT << 1)) * BOTH
_TENS = TEN_BIT * BOTH


class Inputs(NamedTuple):
    suits: Array  # [feature, suit, deal]
    table: Array  # [feature, deal]


def seat_inputs(batch: Batch) -> Inputs:
    """What the player to move knows. No other hand is read."""
    is_trump = (batch.trump == EACH_SUIT) | (batch.hidden != 0)
    roles = [is_trump, batch.led == EACH_SUIT, batch.best_suit == EACH_SUIT]
    suits = [*roles, *_holding_facts(batch), *_player_facts(batch)]
    return _inputs(suits, [*_trick_facts(batch), *_table_facts(batch)], is_trump)


def option_inputs(batch: Batch, options: Options) -> Array:
    """What sets one move apart from the others in its suit, as [feature, option]."""
    where, rank = (options.move >> 4) * len(batch) + options.deal, options.move & 15
    hand, unseen = batch.hands[batch.turn].take(where), batch.unseen.take(where)
    beaters = _beaters(batch).take(where)
    is_card = (rank != ASK_RANK) & (batch.opening != "call")
    bit = bit_of(rank) * is_card
    above, below = _above(bit), (bit - is_card) * BOTH
    over, under = count(unseen & ~below), count(unseen & below)
    equals = hand & ~below & ~_above(_lowest(unseen & ~below))
    wins = bit & beaters != 0
    rows = [
        *(rank == ASK_RANK, rank == TEN, rank > TEN, rank),
        *(over, over == 0, over == 1, over == 2, under, under == 0),
        *(hand & below == 0, count(hand & below), hand & above == 0, count(hand & above), count(equals)),
        wins,
        wins & (hand & below & beaters == 0),  # the cheapest winner
        (rank > TEN) & (unseen & _TENS != 0),  # guards against a ten
        count(hand & bit * BOTH) > 1,
    ]
    return stack(rows, rank.shape)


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


def _holding_facts(batch: Batch) -> list[Array]:
    """The hand against the unseen cards, by suit."""
    hand, unseen, players = batch.hands[batch.turn], batch.unseen, batch.rules.players
    mine, others = ranks_in(hand), ranks_in(unseen)
    tops = TOPS.take(mine | others, axis=1)
    length, out, beaters = count(hand), count(unseen), _beaters(batch)
    winners = hand & _above(TOPS[0].take(others))
    return [
        *(count(hand & HONOURS), count(unseen & HONOURS), mine & tops != 0, others & tops[0] != 0),
        *(length, length == 0, length == 1, length == 2, length > 4),
        *(out, out == 0, out < players - 1, out < 2 * players - 2),
        *(count(hand & _ABOVE_TEN), unseen & _ABOVE_TEN == 0, count(winners)),
        *(hand & beaters != 0, count(unseen & beaters), unseen & beaters == 0),
    ]


def _player_facts(batch: Batch) -> list[Array]:
    """What the players have shown, by suit: the two teams, the player to move, and each neighbour."""
    turn, unseen, void = batch.turn, batch.unseen, batch.shown[VOID]
    still_to_play = [void[turn + step :: 2].any(axis=0) for step in (1, 2)]
    teams = [void[(turn + step) % 2 :: 2].sum(axis=0, dtype=np.uint8) for step in (1, 2)]
    facts = [*still_to_play, *teams, batch.shown[PLAYED:, turn]]
    top = TOPS[0].take(ranks_in(unseen)) * BOTH
    for place in neighbours(turn, batch.rules.players)[1:]:
        likely = unseen & ~(batch.doubted[place] * BOTH) * (void[place] == 0)
        facts += [batch.shown[:, place], count(likely), likely & top != 0, likely & _TENS != 0]
    return facts


def _trick_facts(batch: Batch) -> list[Array | int]:
    turn, players, begun = batch.turn, batch.rules.players, batch.turn > 0
    to_come = players - 1 - turn
    return [
        *(turn == 0, turn == 1, to_come == 0, to_come == 1, to_come == 2, to_come > 2),
        begun & (batch.ahead % 2 == turn % 2),  # a partner is ahead
        batch.ahead == 0,
        (batch.best_suit == batch.trump) & (batch.best_suit != batch.led),  # it has been trumped
        begun & ((batch.leader + batch.ahead) % players == batch.pile_seat),  # the pile is about to go
        begun & ~batch.hands[turn].any(axis=0, where=batch.led == EACH_SUIT),  # void
        *(batch.opening == "hide", batch.opening == "call"),
    ]


def _table_facts(batch: Batch) -> list[Array | int]:
    """The score and the rules, from the side of the player to move."""
    rules, method, seat = batch.rules, batch.rules.method, batch.seat
    second_team = seat % 2 == 1
    facts: list[Array | int] = [batch.at_stake, batch.at_stake > 0, batch.trump == NONE]
    for side in (second_team, ~second_team):
        tens, tricks = (np.where(side, won[1], won[0]) for won in (batch.tens, batch.tricks))
        half_tens, half_tricks = rules.tens // 2, rules.tricks // 2
        facts += [
            *(tens * (2 // rules.packs), tens == 0),
            *(tens >= half_tens - 1, tens >= half_tens, tens > half_tens),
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
    """Return the cards above a rank, or every card if `bit` is 0."""
    up_to: Array = bit | bit - (bit != 0)
    return (ALL_RANKS & ~up_to) * BOTH


def _lowest(cards: Array) -> Array:
    """The bit of the lowest rank, or one above the ace if there is no card."""
    ranks: Array = ranks_in(cards) | ALL_RANKS + 1
    return ranks & -ranks


def _inputs(suits: Sequence[Array], table: Sequence[Array | int], is_trump: Array) -> Inputs:
    by_suit = stack(suits, is_trump.shape)
    # Trumps affect the play of every suit, so the table's features include the trump suit's.
    trumps = (by_suit * is_trump.view(np.uint8)).sum(axis=1, dtype=np.uint8)
    return Inputs(by_suit, stack([*table, trumps], is_trump.shape[1:]))


def stack(rows: Sequence[Array | int], shape: tuple[int, ...]) -> Array:
    """One array from features, blocks of features, and numbers that are the same in every deal."""
    heights = [len(row) if isinstance(row, np.ndarray) and row.ndim > len(shape) else 1 for row in rows]
    stacked, top = np.empty((sum(heights), *shape), np.uint8), 0
    for row, height in zip(rows, heights, strict=True):
        stacked[top : top + height] = row
        top += height
    return stacked
