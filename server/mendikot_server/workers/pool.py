"""Getting a bot's move or a hint without ever blocking the event loop.

Each priority has worker processes and a queue of its own. Background work therefore never holds a worker
that a real table wants, and the system gives it the smaller share of a busy processor.
"""

import logging
from enum import Enum, auto
from random import Random

from msgspec import DecodeError

from mendikot_shared import bots
from mendikot_shared.rules import View

from .processes import Processes
from .worker import HINT, Job, Thought

log = logging.getLogger(__name__)

WORKERS = 2
BACKGROUND_WORKERS = 1
THINK_SECONDS = 0.8
HINT_SECONDS = 0.4
LATE_SECONDS = 5  # allows for a queue, and for an old laptop to load numpy
PATIENT_TRIES, PATIENT_SECONDS = 3, 30


class Priority(Enum):
    TABLE = auto()  # people at a real table are waiting for it
    BACKGROUND = auto()  # practice tables


class WorkerPool:
    def __init__(self) -> None:
        self._rng = Random()
        self._processes = {
            Priority.TABLE: Processes(Job.__module__, WORKERS, background=False),
            Priority.BACKGROUND: Processes(Job.__module__, BACKGROUND_WORKERS, background=True),
        }

    async def think(
        self,
        view: View,
        level: str,
        match: bots.MatchState | None = None,
        priority: Priority = Priority.TABLE,
        patience: float | None = None,
    ) -> Thought:
        """Return a legal move. If a worker fails or runs late, it is the easy bot's, marked as a fallback."""
        if level == "easy" or (level != HINT and len(view.legal) == 1):
            return Thought(self._simple_move(view))
        processes = self._processes[priority]
        # When tables queue up, each thinks for less, and nobody waits longer.
        seconds = (HINT_SECONDS if level == HINT else THINK_SECONDS) / processes.load
        try:
            outcome = await processes.run(Job(view, level, seconds, match), Thought, patience or LATE_SECONDS)
        except (OSError, EOFError, DecodeError) as error:
            outcome = repr(error)
        if isinstance(outcome, Thought) and outcome.move in view.legal:
            return outcome
        log.error("The %s bot failed (%s), so a simple move was used.", level, outcome)
        return Thought(self._simple_move(view), fallback=True)

    async def think_patiently(self, view: View, level: str, match: bots.MatchState | None = None) -> Thought:
        """For a move that must be the same for everyone, a worker is given time, and asked again."""
        for _ in range(PATIENT_TRIES):
            if not (thought := await self.think(view, level, match, patience=PATIENT_SECONDS)).fallback:
                break
        return thought

    async def close(self) -> None:
        for processes in self._processes.values():
            await processes.close()

    def _simple_move(self, view: View) -> str:
        try:
            move = bots.choose(view, "easy", self._rng)
        except Exception:
            log.exception("The easy bot failed, so the first legal move was used.")
            move = view.legal[0]
        return move if move in view.legal else view.legal[0]
