"""Rounds played by the networks, and the lessons drawn from them."""

from typing import NamedTuple

import numpy as np
import torch
from numba import njit

from mendikot_shared.bots.batch import VOID, Batch
from mendikot_shared.bots.bits import EACH_RANK, card_bits, count, lone_move, ranks_in
from mendikot_shared.bots.features import history_inputs, neighbours, open_inputs, option_inputs, seat_inputs
from mendikot_shared.bots.moves import Options, distinct_moves, list_options
from mendikot_shared.bots.playout import advance, finish_round, finish_trick, side, worth
from mendikot_shared.rules.cards import SUITS
from mendikot_shared.rules.trump import FIRST_DEAL
from tests.benchmarks import fast_tips

TRIED = 3  # moves compared at each decision: the favourite, and others drawn by their scores
TRY_SPREAD = 0.08
EXPLORE = 0.06  # how often the round goes on with the second of them
READ = 0.2  # the share of decisions that the reader learns from
TRACE = 0.6  # the lambda of TD(lambda), by trick
TIPS_SUIT = tuple(fast_tips.SUITS.index(suit) for suit in SUITS)
OUR_SUIT = tuple(SUITS.index(suit) for suit in fast_tips.SUITS)
SPACED = np.array([int(f"{ranks:b}", 16) for ranks in range(1 << 13)])  # bit r moved to bit 4r


class MoveLessons(NamedTuple):
    suits: np.ndarray  # [decision, suit, feature]
    table: np.ndarray
    moves: np.ndarray  # [decision, TRIED, feature]
    suit: np.ndarray
    tried: np.ndarray  # false where there were fewer than TRIED moves
    values: np.ndarray


class ValueLessons(NamedTuple):
    suits: np.ndarray
    table: np.ndarray
    values: np.ndarray


class ReadingLessons(NamedTuple):
    suits: np.ndarray
    table: np.ndarray
    room: np.ndarray  # [decision, suit, place]: for unseen cards with each neighbour, and elsewhere
    held: np.ndarray  # [decision, suit, rank, place]
    by_tips: np.ndarray


def joined(lessons):
    return type(lessons[0])(*map(np.concatenate, zip(*lessons, strict=True)))


def deal(rules, size, rng):
    order = rng.permuted(np.tile(np.arange(len(rules.pack)), (size, 1)), axis=1)
    cards = card_bits(rules.pack)[order].reshape(size, rules.tricks, rules.players, 4).transpose(1, 2, 3, 0)
    first = FIRST_DEAL if rules.method.two_deals else rules.tricks
    hands, later = (
        np.ascontiguousarray(part.sum(axis=0, dtype=np.uint32)) for part in np.split(cards, [first])
    )
    return Batch(rules, hands, later, cards[0, 0].argmax(axis=0))


@njit(cache=True)
def _tips_moves(hand, unseen, exposed, turn, led, trump, best_suit, best_rank, ahead, at_stake):
    moves = np.empty(len(led), np.int64)
    for i in range(len(led)):
        mine = others = lacked = 0
        for suit in range(4):
            mine |= SPACED[hand[suit, i]] << TIPS_SUIT[suit]
            others |= SPACED[unseen[suit, i]] << TIPS_SUIT[suit]
            lacked |= exposed[suit, i] * fast_tips.SUIT << TIPS_SUIT[suit]
        cut = fast_tips.NO_SUIT if trump[i] < 0 else TIPS_SUIT[trump[i]]
        best, partner_ahead = 4 * best_rank[i] + TIPS_SUIT[best_suit[i]], ahead[i] % 2 == turn % 2
        card = fast_tips.tips(
            mine, others, lacked, turn, TIPS_SUIT[led[i]], cut, best, partner_ahead, at_stake[i]
        )
        moves[i] = OUR_SUIT[card & 3] * 16 + (card >> 2)
    return moves


def tips_moves(b):
    exposed = b.shown[VOID, b.turn + 1 :: 2].any(axis=0)
    trick = b.turn, b.led, b.trump, b.best_suit, b.best_rank, b.ahead, b.at_stake
    return _tips_moves(b.hands[b.turn], b.unseen, exposed, *trick)


def padded(array):
    """As a tensor whose last axis has a round length, as torch compiles a kernel for each shape it meets."""
    size = array.shape[-1]
    step = max(64, 1 << size.bit_length() >> 4)
    longer = np.zeros((*array.shape[:-1], size + -size % step), array.dtype)
    longer[..., :size] = array
    return torch.from_numpy(longer)


def tensors(inputs):
    return padded(inputs.suits).permute(1, 2, 0), padded(inputs.table).T


class Table:
    """A batch of rounds in which some seats follow the tips and the network plays the others."""

    def __init__(self, player, judge, by_tips, rng):
        self.player, self.judge, self.by_tips, self.rng = player, judge, by_tips, rng

    def consider(self, batch):
        """The best move in each deal, and the network's working for the deals that gave it a choice."""
        distinct = distinct_moves(batch)
        moves = lone_move(distinct)
        by_tips = self.by_tips[batch.seat, batch.deal]
        if by_tips.any():
            moves = np.where(by_tips, tips_moves(batch), moves)
        deciding = np.flatnonzero((count(distinct).sum(axis=0) > 1) & ~by_tips)
        if not len(deciding):
            return moves, None
        part = batch.take(deciding)
        options = list_options(distinct[:, deciding])
        inputs, details = seat_inputs(part), option_inputs(part, options)
        where = padded(options.deal), padded(options.move >> 4)
        scores = np.full((len(part), 64), -np.inf, np.float32)
        scores[options] = self.player(*tensors(inputs), padded(details).T, *where).numpy()[
            : len(options.deal)
        ]
        moves[deciding] = scores.argmax(axis=1)
        return moves, (deciding, part, inputs, options, scores)

    def policy(self, batch):
        return self.consider(batch)[0]

    def value(self, batch):
        """What positions between tricks are worth to team 0. The last trick plays itself."""
        if batch.trick >= batch.rules.tricks - 1:
            batch = batch.take(np.arange(len(batch)))
            finish_round(batch, self.policy)
            return worth(batch), None
        inputs = open_inputs(batch, self.by_tips)
        return self.judge(*tensors(inputs)).numpy()[: len(batch)] * side(batch), inputs

    def compare(self, part, inputs, options, scores):
        """Try a few moves of each decision on the real deal, to the end of the trick."""
        rows = np.arange(len(part))[:, None]
        drawn = scores.copy()
        drawn[options] += TRY_SPREAD * self.rng.gumbel(size=len(options.deal))
        drawn[rows[:, 0], scores.argmax(axis=1)] = np.inf
        moves, tried = np.empty((len(part), TRIED), np.int64), np.empty((len(part), TRIED), bool)
        for place in range(TRIED):
            moves[:, place] = drawn.argmax(axis=1)
            tried[:, place] = drawn[rows[:, 0], moves[:, place]] > -np.inf
            drawn[rows[:, 0], moves[:, place]] = -np.inf
        chosen = Options(np.nonzero(tried)[0], moves[tried])
        branches = part.take(chosen.deal)
        advance(branches, chosen.move, self.policy)
        finish_trick(branches, self.policy)
        values = np.zeros(moves.shape, np.float32)
        values[tried] = self.value(branches)[0] * side(part)[chosen.deal]
        details = option_inputs(part, chosen).T
        by_move = np.zeros((*moves.shape, details.shape[1]), np.uint8)
        by_move[tried] = details
        return moves, MoveLessons(*by_deal(inputs), by_move, moves >> 4, tried, values)

    def reveal(self, part):
        """Where the cards that the player to move cannot see really are."""
        players = part.rules.players
        places = neighbours(part.turn, players)[1:]
        hands = part.hands[places]
        cards = np.array([*hands, part.unseen ^ np.bitwise_or.reduce(hands)])
        room = count(cards).sum(axis=1, keepdims=True, dtype=np.uint8).repeat(4, axis=1)
        room[:3] *= part.shown[VOID, places] == 0
        held = (ranks_in(cards).T[:, :, None] >> EACH_RANK[:, None] & 1).astype(np.uint8)
        by_tips = self.by_tips[(part.leader + np.array(places)[:, None]) % players, part.deal]
        return ReadingLessons(*by_deal(history_inputs(part)), room.T, held, by_tips.T)

    @torch.inference_mode()
    def lessons(self, batch):
        """Play the rounds out. Returns what the player, the judge and the reader can learn from them."""
        move_lessons, reading_lessons, stages = [], [], []
        while batch.trick < batch.rules.tricks - 1:
            if batch.turn == 0 and not batch.opening:
                stages.append((*self.value(batch), side(batch), np.zeros(len(batch), np.float32)))
            moves, working = self.consider(batch)
            if working:
                deciding, part, *rest = working
                tried, lesson = self.compare(part, *rest)
                move_lessons.append(lesson)
                if len(read := np.flatnonzero(self.rng.random(len(part)) < READ)):
                    reading_lessons.append(self.reveal(part.take(read)))
                strays = self.rng.random(len(part)) < EXPLORE
                moves[deciding[strays]] = tried[strays, 1]
                if stages:
                    # What exploring cost is given back, so that the judge values good play.
                    stages[-1][-1][deciding] += (
                        strays * (lesson.values[:, 0] - lesson.values[:, 1]) * side(part)
                    )
            advance(batch, moves, self.policy)
        value_lessons, (target, _) = [], self.value(batch)
        for value, inputs, sign, given_back in reversed(stages):
            target = target + given_back
            value_lessons.append(ValueLessons(*by_deal(inputs), target * sign))
            target = TRACE * target + (1 - TRACE) * value
        return joined(move_lessons), joined(value_lessons), joined(reading_lessons)


def by_deal(inputs):
    return np.ascontiguousarray(inputs.suits.T), np.ascontiguousarray(inputs.table.T)
