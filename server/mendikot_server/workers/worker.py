"""The process in which bots, hints and the analysis think. It ends when the server closes its input, or dies.

The server imports this module too, so whatever needs numpy is imported inside a job.
"""

import faulthandler
import signal
import sys
import time
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct, msgpack

from mendikot_protocol.framing import HEADER_BYTES, frame
from mendikot_shared import bots
from mendikot_shared.rules import Move, View
from mendikot_shared.study.findings import Judgement, Turn, Verdict
from mendikot_shared.study.reasons import Reason

HINT, COACH = "hint", "coach"
STUCK_SECONDS = 10
BACKGROUND_STUCK_SECONDS = 90  # on a busy computer, work of low priority is slow without being stuck


class Thought(Struct, frozen=True):
    """A worker's answer. Only a hint has reasons, and only a coach has a judgement."""

    move: Move
    reason: str = ""
    values: dict[str, str | int] = {}
    fallback: bool = False  # the worker failed, so this is only the easy bot's move
    why: Reason | None = None
    judgement: Judgement = Judgement()


class Job(Struct, frozen=True, tag=True):
    view: View
    level: str  # a bot's level, HINT or COACH
    seconds: float
    match: bots.MatchState | None = None

    def run(self) -> Thought:
        return think(self, Random())


class AnalysisJob(Struct, frozen=True, tag=True):
    turn: Turn
    deep: bool
    seconds: float = 120  # it needs under one, but gets only the processor time that nothing else wants

    def run(self) -> Verdict:
        from mendikot_shared.study.analysis import analyse

        return analyse(self.turn, self.deep)


def think(job: Job, rng: Random) -> Thought:
    out_of_time = _timer(job.seconds)
    if job.level == HINT:
        from mendikot_shared.study.hints import suggest

        hint = suggest(job.view, rng, out_of_time, job.match)
        return Thought(hint.move, hint.general.code, hint.general.values, why=hint.why)
    if job.level == COACH:
        from mendikot_shared.study.coach import judge

        return Thought(job.view.legal[0], judgement=judge(job.view, rng))
    return Thought(bots.choose(job.view, job.level, rng, out_of_time, job.match))


def serve(kinds: Any) -> None:
    """Answer jobs of these kinds, each of which says how many `seconds` it needs, until the input ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    jobs, thoughts = sys.stdin.buffer, sys.stdout.buffer
    while header := jobs.read(HEADER_BYTES):
        job = msgpack.decode(jobs.read(int.from_bytes(header, "big")), type=kinds)
        # The server kills a worker that runs late. If the server has died, the worker must end itself.
        grace = STUCK_SECONDS if isinstance(job, Job) else BACKGROUND_STUCK_SECONDS
        faulthandler.dump_traceback_later(job.seconds + grace, exit=True)
        try:
            outcome = job.run()
        except Exception as error:
            outcome = repr(error)
        faulthandler.cancel_dump_traceback_later()
        thoughts.write(frame(msgpack.encode(outcome)))
        thoughts.flush()


def _timer(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline


if __name__ == "__main__":
    serve(Job | AnalysisJob)
