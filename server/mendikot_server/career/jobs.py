"""What a worker does for careers. Each job imports numpy for itself, since the server must not."""

from msgspec import Struct

from mendikot_shared.career import deals
from mendikot_shared.career.sums import net_points
from mendikot_shared.rules import Tally, score_round

from ..workers.worker import serve

SECONDS = 120  # a job needs a few, but gets only the processor time that nothing else wants


class DealParJob(Struct, frozen=True, tag=True):
    code: str
    seconds: float = SECONDS

    def run(self) -> int:
        from mendikot_shared.career.par import play_out

        levels = ["expert" if seat == deals.SEAT else deals.LEVEL for seat in range(deals.RULES.players)]
        end = play_out(deals.RULES, deals.deal_of(self.code), levels)
        return net_points(score_round(end, Tally()), deals.SEAT)


if __name__ == "__main__":
    serve(DealParJob)
