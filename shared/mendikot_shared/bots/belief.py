"""Samples the deals that fit a view in proportion to how well they explain the others' play."""

from typing import NamedTuple

import numpy as np

from ..rules.cards import SUITS, rank_of, suit_of
from . import neural
from .batch import Batch
from .bits import Array
from .features import neighbours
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
