"""What a worker does for careers. Each job imports numpy for itself, since the server must not."""

import math

from msgspec import Struct

from mendikot_shared.career import deals
from mendikot_shared.career.sums import Mistake, net_points
from mendikot_shared.rules import RoundRecord, Rules, Tally, score_round

from ..workers.worker import ReviewJob, serve

SECONDS = 120  # a job needs a few, but gets only the processor time that nothing else wants


class Measured(Struct, frozen=True):
    against_par: float | None = None
    mistakes: tuple[Mistake, ...] = ()


class MeasureJob(Struct, frozen=True, tag=True):
    rules: Rules
    record: RoundRecord
    seat: int
    levels: tuple[str, ...]
    with_par: bool
    seconds: float = SECONDS

    def run(self) -> Measured:
        from mendikot_shared.career.par import against_par, mistakes_in

        review = ReviewJob(self.rules, self.record, self.seat, math.inf).run()
        par = against_par(self.rules, self.record, self.seat, self.levels) if self.with_par else None
        return Measured(par, mistakes_in(self.rules, self.record, review))


class DealParJob(Struct, frozen=True, tag=True):
    code: str
    seconds: float = SECONDS

    def run(self) -> int:
        from mendikot_shared.career.par import play_out

        levels = ["expert" if seat == deals.SEAT else deals.LEVEL for seat in range(deals.RULES.players)]
        end = play_out(deals.RULES, deals.deal_of(self.code), levels)
        return net_points(score_round(end, Tally()), deals.SEAT)


if __name__ == "__main__":
    serve(MeasureJob | DealParJob)
