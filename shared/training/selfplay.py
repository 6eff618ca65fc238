"""Which rules are played in training, and the examples drawn from the rounds. This part needs no torch."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple, TypeVar

import numpy as np

from mendikot_shared.bots.batch import Batch
from mendikot_shared.bots.batch_tips import tips_moves
from mendikot_shared.bots.bits import Array, card_bits, count, lone_move, ranks_in
from mendikot_shared.bots.features import (
    Inputs,
    open_inputs,
    option_inputs,
    seat_inputs,
)
from mendikot_shared.bots.lookahead import PLAYED_OUT
from mendikot_shared.bots.neural import Networks
from mendikot_shared.bots.playout import (
    OTHER_SIDE,
    Options,
    advance,
    distinct_moves,
    finish_round,
    finish_trick,
    from_side,
    is_decided,
    list_options,
    outcome,
    side,
)
from mendikot_shared.rules import Rules, make_rules
from mendikot_shared.rules.options import OPTIONS, PRESETS
from mendikot_shared.rules.trump import FIRST_DEAL

from .reading_examples import PlayExamples, ReadingExamples

TRIED = 3  # moves compared at each decision: the favourite, and others drawn by their scores
TRY_SPREAD = 0.08
EXPLORE = 0.06  # how often the round goes on with the second move tried, instead of the favourite
TRACE = 0.6  # the lambda of TD(lambda), by trick
CARDS = 4096  # a pass plays this many rounds, divided by the number of players
TIPS_SHARE = 0.12  # of the rounds of any rules, those with some seats following the tips

_BAND, _DEHLA_PAKAD = PRESETS["band-hukum"], make_rules(game="dehla-pakad")
# One pass each, in turn. None stands for rules drawn at random.
COURSE = (
    *(Rules(), _BAND, _DEHLA_PAKAD, PRESETS["six"]),
    *(Rules(), make_rules(trump="open"), _DEHLA_PAKAD, make_rules(trump="cut-five")),
    *(Rules(), _BAND, make_rules(trump="call"), PRESETS["eight"]),
    *(Rules(), make_rules(trump="band-ask"), _DEHLA_PAKAD, None),
    *(Rules(), _BAND, PRESETS["north-indian"], None),
)


class MoveExamples(NamedTuple):
    suits: Array  # [decision, suit, feature]
    table: Array
    moves: Array  # [decision, TRIED, feature]
    suit: Array
    tried: Array  # false where there were fewer than TRIED moves
    outcomes: Array  # [decision, TRIED, term]


class ValueExamples(NamedTuple):
    suits: Array
    table: Array
    outcomes: Array


Examples = TypeVar("Examples", MoveExamples, ValueExamples, ReadingExamples, PlayExamples)


def joined(parts: Sequence[Examples]) -> Examples:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def deal(rules: Rules, size: int, rng: np.random.Generator) -> Batch:
    """A batch of freshly shuffled rounds."""
    order = rng.permuted(np.tile(np.arange(len(rules.pack)), (size, 1)), axis=1)
    cards = card_bits(rules.pack)[order].reshape(size, rules.tricks, rules.players, 4).transpose(1, 2, 3, 0)
    first = FIRST_DEAL if rules.method.two_deals else rules.tricks
    hands, later = (
        np.ascontiguousarray(part.sum(axis=0, dtype=np.uint32)) for part in np.split(cards, [first])
    )
    return Batch(rules, hands, later).start(lone_move(ranks_in(cards[0, 0])))


class SelfPlay:
    """A batch of rounds in which the seats marked in `by_tips` follow the tips, and the network the rest."""

    def __init__(self, networks: Networks, by_tips: Array, rng: np.random.Generator) -> None:
        self._networks, self._by_tips, self._rng = networks, by_tips, rng

    def policy(self, batch: Batch) -> Array:
        moves, deciding, distinct = self._obvious_moves(batch)
        if len(deciding):
            moves[deciding] = self._networks.score_table(batch.take(deciding), distinct).argmax(axis=1)
        return moves

    def examples(self, batch: Batch) -> tuple[MoveExamples, ValueExamples]:
        """Play the rounds out. Returns what the player and the judge can learn from them."""
        move_examples, stages = [], []
        while batch.trick < batch.rules.tricks - 1:
            if batch.turn == 0 and not batch.opening:
                value = self._value(batch)
                seen = _by_deal(open_inputs(batch, self._by_tips))
                stages.append((value, seen, side(batch), ~is_decided(batch), np.zeros_like(value)))
            moves, deciding, distinct = self._obvious_moves(batch)
            if len(deciding):
                part = batch.take(deciding)
                tried, example = self._compare(part, distinct)
                move_examples.append(example)
                strays = self._rng.random(len(part)) < EXPLORE
                moves[deciding] = np.where(strays, tried[:, 1], tried[:, 0])
                if stages:
                    # The cost of exploring is added back, so that the judge learns the value of good play.
                    cost = from_side(example.outcomes[:, 0] - example.outcomes[:, 1], side(part))
                    stages[-1][-1][deciding] += strays[:, None] * cost
            advance(batch, moves, self.policy)
        value_examples, target = [], self._value(batch)
        for value, (suits, table), sides, is_open, given_back in reversed(stages):
            target = target + given_back
            seen_by_leader = from_side(target, sides)
            value_examples.append(ValueExamples(suits[is_open], table[is_open], seen_by_leader[is_open]))
            target = TRACE * target + (1 - TRACE) * value
        return joined(move_examples), joined(value_examples)

    def _obvious_moves(self, batch: Batch) -> tuple[Array, Array, Array]:
        """Return a default move for each deal, the deals where the network must choose, and its options."""
        distinct = distinct_moves(batch)
        moves = lone_move(distinct)
        by_tips = self._by_tips[batch.seat, batch.deal] & (batch.opening is None)
        if by_tips.any():
            moves = np.where(by_tips, tips_moves(batch), moves)
        deciding = np.flatnonzero((count(distinct).sum(axis=0) > 1) & ~by_tips & ~is_decided(batch))
        return moves, deciding, distinct[:, deciding]

    def _value(self, batch: Batch) -> Array:
        """The expected outcomes for team 0 of positions between tricks."""
        if batch.rules.tricks - batch.trick <= PLAYED_OUT:
            batch = batch.take(np.arange(len(batch)))
            finish_round(batch, self.policy)
            return outcome(batch)
        return self._networks.outcomes(batch, self._by_tips)

    def _compare(self, part: Batch, distinct: Array) -> tuple[Array, MoveExamples]:
        """Try a few moves of each decision on the real deal, to the end of the trick."""
        rows, options, inputs = np.arange(len(part)), list_options(distinct), seat_inputs(part)
        drawn = np.full((len(part), 64), -np.inf, np.float32)
        drawn[options] = self._networks.forecasts(part, options, inputs)[:, 0]
        drawn[rows, drawn.argmax(axis=1)] = np.inf
        drawn[options] += TRY_SPREAD * self._rng.gumbel(size=len(options.deal))
        moves, tried = np.empty((len(part), TRIED), np.int64), np.empty((len(part), TRIED), bool)
        for place in range(TRIED):
            moves[:, place] = drawn.argmax(axis=1)
            tried[:, place] = drawn[rows, moves[:, place]] > -np.inf
            drawn[rows, moves[:, place]] = -np.inf
        chosen = Options(np.nonzero(tried)[0], moves[tried])
        branches = part.take(chosen.deal)
        advance(branches, chosen.move, self.policy)
        finish_trick(branches, self.policy)
        outcomes = np.zeros((*moves.shape, len(OTHER_SIDE)), np.float32)
        outcomes[tried] = from_side(self._value(branches), side(part)[chosen.deal])
        details = option_inputs(part, chosen).T
        by_move = np.zeros((*moves.shape, details.shape[1]), np.uint8)
        by_move[tried] = details
        return moves, MoveExamples(*_by_deal(inputs), by_move, moves >> 4, tried, outcomes)


def _by_deal(inputs: Inputs) -> tuple[Array, Array]:
    return np.ascontiguousarray(inputs.suits.T), np.ascontiguousarray(inputs.table.T)


def passes(rng: np.random.Generator) -> Iterator[tuple[Rules, Array]]:
    """The rules of each pass, and who follows the tips in it, as [seat, round]."""
    for listed in cycle(COURSE):
        rules = listed or _any_rules(rng)
        # People play the standard game most, so that is where the bots most need to understand beginners.
        yield rules, _tips_seats(rules.players, TIPS_SHARE * (3 if rules == Rules() else 1), rng)


def _any_rules(rng: np.random.Generator) -> Rules:
    players = int(rng.choice((4, 6, 8), p=(0.5, 0.3, 0.2)))
    chosen = {option: str(rng.choice(OPTIONS[option])) for option in ("game", "trump", "tie")}
    chosen["scoring"] = "kots" if rng.random() < 0.3 else "points"
    if chosen["trump"].startswith("band") and rng.random() < 0.8:
        chosen["hide"] = "blind"
    return make_rules(chosen, players=players, packs=1 if players == 4 else int(rng.choice((1, 2, 2))))


def _tips_seats(players: int, share: float, rng: np.random.Generator) -> Array:
    """In that share of the rounds the tips play a whole team, or every seat but one, or one seat."""
    size = CARDS // players
    places = (np.arange(players)[:, None] + rng.integers(players, size=size)) % players
    line_ups = [places % 2 == 0, places > 0, places == 0]
    seats: Array = np.choose(rng.choice(3, size, p=(0.45, 0.35, 0.2)), line_ups) & (rng.random(size) < share)
    return seats
