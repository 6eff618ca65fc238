"""Which of the deals that fit are likely, given how the others have played."""

from typing import NamedTuple

import numpy as np

from ..rules.cards import SUITS, rank_of, suit_of
from . import network
from .batch import Batch
from .bits import Array
from .features import neighbours
from .imagine import Imagination

_DRAWN_PER_DEAL = 2  # deals are cheap to draw and dear to play, so draw more and keep the likely ones


class Sample(NamedTuple):
    """Equally likely deals."""

    batch: Batch
    by_tips: Array  # [seat, deal]: who is taken to follow the beginner's tips


class Belief:
    def __init__(self, imagination: Imagination) -> None:
        self._imagination, position = imagination, imagination.position
        players = position.rules.players
        seats = neighbours(int(position.seat[0]), players)[1:]
        cards, habits = network.guesses(position)
        suits = [SUITS.index(suit_of(card)) for card in imagination.cards]
        ranks = [rank_of(card) for card in imagination.cards]
        self._odds = np.ones((len(suits), len(imagination.places)), np.float32)
        for number, place in enumerate(imagination.places):
            if place.in_hand and place.seat in seats:
                self._odds[:, number] = cards[suits, 0, ranks, seats.index(place.seat)]
        self._habits = np.zeros((players, 1))
        self._habits[seats, 0] = habits[0]

    def sample(self, size: int, rng: np.random.Generator) -> Sample:
        where, log_weights = self._imagination.sample(size * _DRAWN_PER_DEAL, rng, self._odds)
        ladder = np.exp(log_weights - log_weights.max()).cumsum()
        kept = np.searchsorted(ladder, (np.arange(size) + rng.random()) / size * ladder[-1])
        return Sample(self._imagination.deals(where[:, kept]), rng.random(size) < self._habits)
