"""Samples the deals that fit a view, by how well they explain the play, and plays each move out on them."""

from random import Random
from typing import NamedTuple

import numpy as np

from ..rules import View
from ..rules.cards import SUITS, rank_of, suit_of
from ..rules.scoring import RUN_FOR_KOT
from . import neural
from .batch import Batch
from .batch_tips import tips_moves
from .bits import Array
from .features import neighbours
from .playout import Policy, branch, equivalent_codes, finish_round, side
from .sampling import DealSampler

_DRAWN_PER_DEAL = 2  # deals are cheap to draw and dear to play, so draw more and keep the likely ones


class Sample(NamedTuple):
    """Sampled deals, each of which counts equally."""

    batch: Batch
    by_tips: Array  # [seat, deal]: who is taken to follow the beginner's tips


class Belief:
    """One seat's odds on where the unseen cards are, as the reader network gives them."""

    def __init__(self, sampler: DealSampler) -> None:
        self._sampler, position = sampler, sampler.position
        players = position.rules.players
        seats = neighbours(int(position.seat[0]), players)[1:]
        cards, habits = neural.shipped().guesses(position)
        suits = [SUITS.index(suit_of(card)) for card in sampler.cards]
        ranks = [rank_of(card) for card in sampler.cards]
        self._odds = np.ones((len(suits), len(sampler.places)), np.float32)
        for number, place in enumerate(sampler.places):
            if place.in_hand and place.seat in seats:
                self._odds[:, number] = cards[suits, 0, ranks, seats.index(place.seat)]
        self._habits = np.zeros((players, 1))
        self._habits[seats, 0] = habits[0]

    def sample(self, size: int, rng: np.random.Generator) -> Sample:
        where, log_weights = self._sampler.sample(size * _DRAWN_PER_DEAL, rng, self._odds)
        ladder = np.exp(log_weights - log_weights.max()).cumsum()
        kept = np.searchsorted(ladder, (np.arange(size) + rng.random()) / size * ladder[-1])
        return Sample(self._sampler.deals(where[:, kept]), rng.random(size) < self._habits)


class Appraisal(NamedTuple):
    """Each array is [legal move, deal]. The moves share their deals, so their differences are paired."""

    points: Array  # below 0 when the opponents score. A plain win is 1/7 of a kot
    wins: Array  # 1, 0.5 for a draw, or 0
    tens: Array  # how many the viewer's team ends with
    net_points: Array  # whatever the scoring: 1 for a win, 2 for a mendikot and 3 for a whitewash

    @property
    def worth(self) -> Array:
        """A deal's worth is the mean of its win (1 or -1) and its points, as it is for the bots."""
        return self.wins - 0.5 + self.points / 2


def appraise(view: View, rng: Random, deals: int) -> Appraisal:
    """Try every legal move of the seat to move, with the player network in all seats from then on."""
    sampler = DealSampler(view)
    position = sampler.position
    sample = Belief(sampler).sample(deals, np.random.default_rng(rng.getrandbits(64)))
    codes, rows = np.unique(equivalent_codes(position, list(view.legal)), return_inverse=True)
    batch = branch(sample.batch, codes, neural.shipped().best_moves)
    finish_round(batch, neural.shipped().best_moves)
    points = net = (batch.points() * side(position)).reshape(len(codes), deals)[rows].astype(float)
    wins = (np.sign(points) + 1) / 2
    if view.rules.scoring == "kots":
        points = np.sign(points) * np.where(abs(points) > 1, 1, 1 / RUN_FOR_KOT)
    tens = batch.tens[position.seat[0] % 2].reshape(len(codes), deals)[rows].astype(float)
    return Appraisal(points, wins, tens, net)


def mixed_policy(by_tips: Array) -> Policy:
    """The seats marked in `by_tips[seat, deal]` follow the tips, and the player network plays the rest."""
    best_moves = neural.shipped().best_moves

    def policy(batch: Batch) -> Array:
        skilled = np.flatnonzero(~by_tips[batch.seat, batch.deal])
        if len(skilled) == len(batch):
            return best_moves(batch)
        moves = tips_moves(batch)
        if len(skilled):
            moves[skilled] = best_moves(batch.take(skilled))
        return moves

    return policy
