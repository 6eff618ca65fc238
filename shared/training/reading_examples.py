"""Examples for the reader and the predictor, from rounds played in every style. This part needs no torch."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mendikot_shared.bots.batch import VOID, Batch
from mendikot_shared.bots.batch_tips import tips_moves
from mendikot_shared.bots.bits import (
    ASK_RANK,
    BOTH,
    EACH_SUIT,
    NONE,
    TEN_BIT,
    Array,
    bit_of,
    by_rank,
    count,
    ranks_in,
)
from mendikot_shared.bots.features import history_inputs, neighbours
from mendikot_shared.bots.neural import Networks
from mendikot_shared.bots.playout import advance, distinct_moves, is_decided, list_options
from mendikot_shared.bots.plays import Plays, play_inputs
from mendikot_shared.bots.reading import Style

HANDS = 12  # tried for each play
# A searching bot follows the player network's scores at about these temperatures, as the round goes on.
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.016, 0.055
CAREFUL_TEMPERATURE, CASUAL_TEMPERATURE = 0.06, 0.12
HIGHER_SMALL_CARD = 0.05  # the odds that a careful player plays a small card that is not the lowest
HIGHER_OF_EQUALS = 0.5  # the odds that a casual player plays one of equal cards that is not the lowest
# How often a seat has each style, where it does not follow the tips.
SHARES = {Style.BOT: 0.78, Style.CAREFUL: 0.12, Style.CASUAL: 0.1}


class PlayExamples(NamedTuple):
    cards: Array  # [play, suit, rank, feature]
    suits: Array
    table: Array
    hands: Array  # [play, suit, HANDS, rank]
    chances: Array  # [play, HANDS, style]


class ReadingExamples(NamedTuple):
    suits: Array
    table: Array
    room: Array  # [decision, suit, place]: for unseen cards with each neighbour, and elsewhere
    held: Array  # [decision, suit, rank, place]


def examples(
    networks: Networks, batch: Batch, by_tips: Array, rng: np.random.Generator
) -> Iterator[tuple[ReadingExamples, PlayExamples]]:
    """Play the rounds out, each seat in a style of its own."""
    styles = np.where(by_tips, Style.TIPS, rng.choice([*SHARES], by_tips.shape, p=[*SHARES.values()]))
    if batch.opening:
        batch.play(networks.best_moves(batch))
    while batch.trick < batch.rules.tricks - 1:
        chances = move_chances(networks, batch)[batch.deal, styles[batch.seat, batch.deal]]
        moves = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
        if len(read := np.flatnonzero((moves & 15 != ASK_RANK) & ~is_decided(batch))):
            part = batch.take(read)
            yield _reading_examples(part), _play_examples(networks, part, moves[read], rng)
        advance(batch, moves, networks.best_moves)


def plays_of(batch: Batch, moves: Array) -> Plays:
    """The cards that are about to be played, as `from_view.plays_in` will find them afterwards."""
    players, turn, everywhere = batch.rules.players, batch.turn, np.ones(len(batch), np.int8)
    ours, deals = batch.seat % 2, np.arange(len(batch))
    return Plays(
        live=batch.live,
        evidence=batch.evidence[:, neighbours(turn, players)],
        suit=moves >> 4,
        rank=moves & 15,
        trump=batch.trump,
        led=batch.led,
        best_suit=batch.best_suit,
        best_rank=batch.best_rank,
        turn=turn * everywhere,
        trick=batch.trick * everywhere,
        ahead=np.where(batch.ahead == NONE, NONE, (batch.ahead - turn) % players),
        pile_seat=np.where(batch.pile_seat == NONE, NONE, (batch.pile_seat - batch.seat) % players),
        at_stake=batch.at_stake,
        our_tens=batch.tens[ours, deals],
        their_tens=batch.tens[1 - ours, deals],
        our_tricks=batch.tricks[ours, deals],
        their_tricks=batch.tricks[1 - ours, deals],
        cards_to_come=np.logical_and(batch.rules.method.two_deals, batch.later.any(axis=(0, 1))),
    )


def _reading_examples(batch: Batch) -> ReadingExamples:
    """Where the cards that the player to move cannot see really are."""
    places = neighbours(batch.turn, batch.rules.players)[1:]
    hands = batch.hands[places]
    cards = np.array([*hands, batch.unseen ^ np.bitwise_or.reduce(hands)])
    room = count(cards).sum(axis=1, keepdims=True, dtype=np.uint8).repeat(4, axis=1)
    room[:3] *= batch.shown[VOID, places] == 0
    held = by_rank(ranks_in(cards)).transpose(2, 1, 3, 0)
    suits, table = (np.ascontiguousarray(one.T) for one in history_inputs(batch))
    return ReadingExamples(suits, table, room.T, held)


def _play_examples(networks: Networks, batch: Batch, moves: Array, rng: np.random.Generator) -> PlayExamples:
    inputs = play_inputs(batch.rules, plays_of(batch, moves))
    others, moves = batch.take(np.arange(len(batch)).repeat(HANDS)), moves.repeat(HANDS)
    others.hands[others.turn] = _other_hands(others, moves, rng)
    hands = by_rank(others.hands[others.turn]).reshape(4, len(batch), HANDS, -1).swapaxes(0, 1)
    chances = move_chances(networks, others)[np.arange(len(others)), :, moves].reshape(len(batch), HANDS, -1)
    return PlayExamples(
        *(np.ascontiguousarray(part) for part in (*(one.T for one in inputs), hands, chances))
    )


def _other_hands(batch: Batch, moves: Array, rng: np.random.Generator) -> Array:
    """Hands with which the card could have been played. Each keeps a random share of the real one."""
    hand, suit = batch.hands[batch.turn], moves >> 4
    card = hand & bit_of(moves & 15) * BOTH * (suit == EACH_SUIT)
    lacked = (batch.shown[VOID, batch.turn] != 0) | ((batch.led == EACH_SUIT) & (batch.led != suit))
    possible = batch.live & ~batch.later[batch.turn] * ~lacked
    width = 16 * batch.rules.packs
    is_possible, is_held, is_played = (_unpacked(cards, width) for cards in (possible, hand, card & -card))
    order = rng.random(is_held.shape, np.float32)
    order -= is_held * (order < rng.random((len(batch), 1), np.float32)) + np.float32(2) * is_played
    order += np.float32(9) * ~is_possible
    sizes = count(hand).sum(axis=0, dtype=np.intp)
    chosen = order <= np.sort(order, axis=1)[np.arange(len(batch)), sizes - 1, None]
    return np.packbits(chosen, axis=1, bitorder="little").view(f"<u{width // 8}").T


def _unpacked(cards: Array, width: int) -> Array:
    packed = cards.T.astype(f"<u{width // 8}", order="C").view(np.uint8)
    return np.unpackbits(packed, axis=1, bitorder="little").view(np.bool_)


def move_chances(networks: Networks, batch: Batch) -> Array:
    """The chance that a player of each style makes each move, as [deal, style, move code]."""
    distinct, small = distinct_moves(batch), batch.legal() & TEN_BIT - 1
    deals, moves = list_options(batch.legal())
    suits, bits, firsts = moves >> 4, bit_of(moves & 15), np.searchsorted(deals, np.arange(len(batch)))
    is_distinct, is_wasteful = (cards[suits, deals] & bits != 0 for cards in (distinct, small & small - 1))
    scores = np.zeros(len(moves), np.float32)
    if len(free := np.flatnonzero(count(distinct).sum(axis=0) > 1)):
        forecasts = networks.forecasts(batch.take(free), list_options(distinct[:, free]))
        scores[is_distinct & np.isin(deals, free)] = forecasts[:, 0]
    scores = scores[is_distinct][is_distinct.cumsum() - 1]  # equal cards share the lowest one's score
    behind = scores - np.maximum.reduceat(scores, firsts)[deals]
    chances = np.zeros((len(batch), len(Style), 64), np.float32)
    for style, temperature, liking in (
        (Style.BOT, _temperature(batch), is_distinct),
        (Style.CAREFUL, CAREFUL_TEMPERATURE, is_distinct * np.where(is_wasteful, HIGHER_SMALL_CARD, 1)),
        (Style.CASUAL, CASUAL_TEMPERATURE, np.where(is_distinct, 1, HIGHER_OF_EQUALS)),
    ):
        odds = liking * np.exp(np.maximum(behind / temperature, -40))
        chances[deals, style, moves] = odds / np.add.reduceat(odds, firsts)[deals]
    chances[np.arange(len(batch)), Style.TIPS, tips_moves(batch)] = 1
    return chances


def _temperature(batch: Batch) -> float:
    return FIRST_TEMPERATURE + (LAST_TEMPERATURE - FIRST_TEMPERATURE) * batch.trick / batch.rules.tricks
