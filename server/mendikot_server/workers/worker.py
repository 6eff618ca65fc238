"""The process in which bots and hints think. It ends when the server closes its input, or dies."""

import faulthandler
import signal
import sys
import time
from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from msgspec import Struct, msgpack

from mendikot_protocol.framing import HEADER_BYTES, frame
from mendikot_shared import bots
from mendikot_shared.rules import Move, RoundRecord, Rules, View
from mendikot_shared.study.findings import Judgement, Ranking, Review
from mendikot_shared.study.reasons import Reason

HINT, COACH = "hint", "coach"
STUCK_SECONDS = 10
BACKGROUND_STUCK_SECONDS = 90  # on a busy computer, work of low priority is slow without being stuck


class Job(Struct, frozen=True, tag=True):
    view: View
    level: str  # a bot's level, HINT or COACH
    seconds: float
    match: bots.MatchState | None = None


class ReviewJob(Struct, frozen=True, tag=True):
    rules: Rules
    record: RoundRecord
    seat: int
    seconds: float  # after which it hurries


class RankingJob(Struct, frozen=True, tag=True):
    view: View
    seconds: float


AnyJob: TypeAlias = Job | ReviewJob | RankingJob


class Thought(Struct, frozen=True):
    """A worker's answer. Only a hint has reasons, and only a coach has a judgement."""

    move: Move
    reason: str = ""
    values: dict[str, str | int] = {}
    fallback: bool = False  # the worker failed, so this is only the easy bot's move
    why: Reason | None = None
    judgement: Judgement = Judgement()


def think(job: Job, rng: Random) -> Thought:
    deadline = time.monotonic() + job.seconds

    def out_of_time() -> bool:
        return time.monotonic() >= deadline

    if job.level == HINT:
        from mendikot_shared.study.hints import suggest  # imports numpy, which the server must not

        hint = suggest(job.view, rng, out_of_time, job.match)
        return Thought(hint.move, hint.general.code, hint.general.values, why=hint.why)
    if job.level == COACH:
        from mendikot_shared.study.coach import judge  # likewise

        return Thought(job.view.legal[0], judgement=judge(job.view, rng))
    return Thought(bots.choose(job.view, job.level, rng, out_of_time, job.match))


def review(job: ReviewJob) -> Review:
    deadline = time.monotonic() + job.seconds
    from mendikot_shared.study.review import review_round  # imports numpy too

    # The round is the seed, so that a second review finds the same.
    rng = Random(" ".join(job.record.moves))
    steps = review_round(job.rules, job.record, job.seat, rng, lambda: time.monotonic() > deadline)
    return next(step for step in steps if isinstance(step, Review))


def rank(job: RankingJob) -> Ranking:
    from mendikot_shared.study.ranking import rank_moves  # imports numpy too

    deadline = time.monotonic() + job.seconds
    return rank_moves(job.view, Random(" ".join(job.view.hand)), lambda: time.monotonic() > deadline)


def _carry_out(job: AnyJob) -> object:
    if isinstance(job, Job):
        return think(job, Random())
    return review(job) if isinstance(job, ReviewJob) else rank(job)


def serve(kinds: Any, carry_out: Callable[[Any], object]) -> None:
    """Answer jobs of these kinds, each of which says how many `seconds` it needs, until the input ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    jobs, thoughts = sys.stdin.buffer, sys.stdout.buffer
    while header := jobs.read(HEADER_BYTES):
        job = msgpack.decode(jobs.read(int.from_bytes(header, "big")), type=kinds)
        # The server kills a worker that runs late. If the server has died, the worker must end itself.
        grace = STUCK_SECONDS if isinstance(job, Job) else BACKGROUND_STUCK_SECONDS
        faulthandler.dump_traceback_later(job.seconds + grace, exit=True)
        try:
            outcome = carry_out(job)
        except Exception as error:
            outcome = repr(error)
        faulthandler.cancel_dump_traceback_later()
        thoughts.write(frame(msgpack.encode(outcome)))
        thoughts.flush()


if __name__ == "__main__":
    serve(AnyJob, _carry_out)
