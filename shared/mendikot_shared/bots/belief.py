"""The deals that fit one seat's view, each as likely as it explains the play."""

from typing import NamedTuple

import numpy as np

from ..rules.cards import SUITS, rank_of, suit_of
from . import neural
from .batch import Batch
from .bits import NONE, Array
from .features import neighbours
from .reading import Reading, Style
from .sampling import DealSampler


class Sample(NamedTuple):
    """Sampled deals, each of which counts equally."""

    batch: Batch
    by_tips: Array  # [seat, deal]: who is taken to follow the beginner's tips


class Belief:
    """Deals are drawn by the reader's odds on each card, and then weighed by the plays, hand by hand."""

    def __init__(self, sampler: DealSampler) -> None:
        self._sampler, self._reading, position = sampler, Reading(sampler.view), sampler.position
        seats = neighbours(int(position.seat[0]), position.rules.players)[1:]
        cards = neural.shipped().guesses(position)
        suits = np.array([SUITS.index(suit_of(card)) for card in sampler.cards], np.intp)
        ranks = [rank_of(card) for card in sampler.cards]
        self._odds = np.ones((len(suits), len(sampler.places)), np.float32)
        for number, place in enumerate(sampler.places):
            if place.in_hand and place.seat in seats:
                self._odds[:, number] = cards[suits, 0, ranks, seats.index(place.seat)]
        # The reading replaces the reader's odds, which come from the same plays. But it cannot tell why a
        # seat called or hid its trump, or cut before the second deal, so the odds on those trumps stand.
        method, holders = position.rules.method, np.array([place.seat for place in sampler.places])
        chooser = 0 if method.opening else position.maker if method.two_deals else NONE
        stands = (suits[:, None] == position.trump) & (holders == chooser)
        self._replaced = np.log(self._odds) * (np.isin(holders, self._reading.seats) & ~stands)

    def sample(self, size: int, drawn: int, rng: np.random.Generator) -> Sample:
        """Deals are cheap to draw and dear to play, so many are `drawn` and the likely ones are kept."""
        where, log_weights = self._sampler.sample(drawn, rng, self._odds)
        log_weights -= np.take_along_axis(self._replaced, where, axis=1).sum(axis=0)
        hands = self._sampler.hands(where)
        by_tips = np.zeros((len(hands), drawn), np.bool_)
        for seat in self._reading.seats:
            by_style = self._reading.chances(seat, hands[seat])
            chances = by_style.sum(axis=1)
            log_weights += np.log(chances)
            by_tips[seat] = rng.random(drawn) * chances < by_style[:, Style.TIPS]
        ladder = np.exp(log_weights - log_weights.max()).cumsum()
        kept = np.searchsorted(ladder, (np.arange(size) + rng.random()) / size * ladder[-1])
        return Sample(self._sampler.deals(where[:, kept]), by_tips[:, kept])
