"""Finished rounds under review: which round, for which seat, and what has been found."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from random import Random
from time import monotonic

from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.text import distinct, tidy
from mendikot_shared.bots.blas import ONE_THREAD
from mendikot_shared.rules import Record, Round, RoundRecord, Rules, play, start
from mendikot_shared.rules.cards import is_card
from mendikot_shared.study.findings import Review

from ..front import Front
from ..storage import Storage
from ..threads import in_background

HURRY_AFTER_SECONDS = 3.5  # so that even a slow laptop is done in five


class OpenRound:
    """A finished round, at every moment of it."""

    def __init__(self, rules: Rules, record: RoundRecord) -> None:
        self.record, self.rules = record, rules
        self.positions = list(accumulate(record.moves, play, initial=start(rules, record.deal)))
        self.end = self.positions[-1]
        self.names: list[str] = []
        # A file's names may be anything at all.
        for seat, name in enumerate(record.names or [""] * rules.players):
            self.names.append(distinct(tidy(tidy(name)[:MAX_NAME_LENGTH]) or f"Seat {seat}", self.names))

    def after(self, trick: int) -> Round:
        return next(position for position in self.positions if len(position.tricks) > trick)

    def card_number(self, trick: int, seat: int) -> int:
        """How many moves came before that seat's card in the trick."""
        return next(
            number
            for number, (position, move) in enumerate(zip(self.positions, self.record.moves, strict=False))
            if (len(position.tricks), position.to_move) == (trick, seat) and is_card(move)
        )


@dataclass
class Study:
    front: Front
    storage: Storage
    record: Record  # of finished rounds only
    number: int  # the round on show, from 0
    seat: int
    pace: str | None = None
    summons: Callable[[], str] = str  # says when a live table is waiting for the reader
    progress: float = 0
    _rounds: dict[int, OpenRound] = field(default_factory=dict)
    _reviews: dict[tuple[int, int], Review] = field(default_factory=dict)

    @property
    def round(self) -> OpenRound:
        if self.number not in self._rounds:
            self._rounds[self.number] = OpenRound(self.record.rules, self.record.rounds[self.number])
        return self._rounds[self.number]

    @property
    def names(self) -> Sequence[str]:
        return self.round.names

    @property
    def review(self) -> Review | None:
        """None until `work` has been done for this round and seat."""
        return self._reviews.get((self.number, self.seat))

    async def work(self) -> Review:
        """In short pieces off the event loop, so that a table hosted here plays on, and Esc is prompt."""
        key, record, self.progress = (self.number, self.seat), self.round.record, 0
        if key not in self._reviews:
            pieces = await in_background(partial(_begin, self.record.rules, record, self.seat))
        while key not in self._reviews:
            found = await in_background(pieces)
            if isinstance(found, Review):
                self._reviews[key] = found
            else:
                self.progress = found
            self.front.refresh()
        return self._reviews[key]


def _begin(rules: Rules, record: RoundRecord, seat: int) -> Callable[[], float | Review]:
    deadline = monotonic() + HURRY_AFTER_SECONDS
    os.environ.update(ONE_THREAD)
    from mendikot_shared.study.review import review_round

    # Seeded by the round, so that a second look tells the same story.
    rng = Random(" ".join(record.moves))
    return review_round(rules, record, seat, rng, lambda: monotonic() > deadline).__next__
