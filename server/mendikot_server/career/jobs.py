"""What a worker does for careers: a round's par and puzzles, and the par of a deal with a code."""

from random import Random

from msgspec import Struct

from mendikot_shared.career import deals
from mendikot_shared.career.values import Mistake, net_points
from mendikot_shared.rules import RoundRecord, Rules, Tally, score_round
from mendikot_shared.study.findings import Review

from ..workers.worker import serve

SECONDS = 120  # a job needs a few, but gets only the processor time that nothing else wants


class MeasureJob(Struct, frozen=True, tag=True):
    rules: Rules
    record: RoundRecord
    seat: int
    levels: tuple[str, ...]
    with_par: bool
    seconds: float = SECONDS


class DealParJob(Struct, frozen=True, tag=True):
    code: str
    seconds: float = SECONDS


class Measured(Struct, frozen=True):
    against_par: float | None = None
    mistakes: tuple[Mistake, ...] = ()


def work(job: MeasureJob | DealParJob) -> Measured | int:
    # These import numpy, which the server must not.
    from mendikot_shared.career.par import against_par, play_out
    from mendikot_shared.career.puzzles import mistakes_in
    from mendikot_shared.study.review import review_round

    if isinstance(job, DealParJob):
        levels = ["expert" if seat == deals.SEAT else deals.LEVEL for seat in range(deals.RULES.players)]
        end = play_out(deals.RULES, deals.deal_of(job.code), levels)
        return net_points(score_round(end, Tally()), deals.SEAT)
    # With the review's own seed, the puzzles are the turning points that it shows.
    steps = review_round(job.rules, job.record, job.seat, Random(" ".join(job.record.moves)))
    review = next(step for step in steps if isinstance(step, Review))
    par = against_par(job.rules, job.record, job.seat, job.levels) if job.with_par else None
    return Measured(par, mistakes_in(job.rules, job.record, review))


if __name__ == "__main__":
    serve(MeasureJob | DealParJob, work)
