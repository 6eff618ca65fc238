"""What a table's bots and hints have worked out, or are working out, for its current position."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import TypeAlias

from mendikot_protocol.replies import Coaching, Hint, Reply, Why
from mendikot_shared.bots import MatchState
from mendikot_shared.rules import View, view_of
from mendikot_shared.study.reasons import Reason

from ..table.model import Table
from ..tasks import spawn
from ..workers.worker import COACH, Thought

Think: TypeAlias = Callable[[View, str, MatchState | None], Coroutine[None, None, Thought]]


class Thoughts:
    """Each question is put to a worker once, however often the table pauses or someone asks again."""

    def __init__(self, think: Think) -> None:
        self._think = think
        self._position = -1
        self._tasks: dict[str, asyncio.Task[Thought]] = {}  # by a bot's level, HINT or COACH

    def about(self, table: Table, level: str) -> asyncio.Task[Thought]:
        """Return the task that chooses for the seat to move. One that has failed is started again."""
        assert table.match
        self.follow(table.position)
        if level not in self._tasks or _has_failed(self._tasks[level]):
            match, round_ = table.match, table.match.round
            # With set deals every point counts for itself, so the bots play each round for its own sake.
            state = None if table.policy else MatchState(match.before, match.number - 1, match.clock)
            self._tasks[level] = spawn(self._think(view_of(round_, round_.to_move), level, state))
        return self._tasks[level]

    def follow(self, position: int) -> None:
        """Drop the work on any other position."""
        if position != self._position:
            self._position = position
            self.cancel()

    def cancel(self) -> None:
        while self._tasks:
            self._tasks.popitem()[1].cancel()


def advice(kind: str, position: int, thought: Thought) -> Reply:
    """`kind` is HINT or COACH."""
    if kind == COACH:
        return Coaching(position, _whys(thought.judgement.warnings), _whys(thought.judgement.praise))
    why = Why(thought.why.code, thought.why.values) if thought.why else None
    return Hint(position, thought.move, thought.reason, thought.values, why)


def _has_failed(task: asyncio.Task[Thought]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None or task.result().fallback)


def _whys(reasons: dict[str, Reason]) -> dict[str, Why]:
    return {move: Why(reason.code, reason.values) for move, reason in reasons.items()}
