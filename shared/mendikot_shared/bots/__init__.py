"""The bots. Each chooses a move from one seat's view and the match's score, and from nothing else.

numpy is imported only when a level above `easy` first thinks, so a process that never asks stays small.
"""

from collections.abc import Callable
from random import Random

from ..rules import Move, Tally, View
from ..rules.scoring import is_decided
from . import easy
from .stakes import MatchState, stakes_for

__all__ = ["GENERATION", "LEVELS", "MatchState", "choose"]

LEVELS = ("easy", "family", "club", "expert")
# This goes up with each release whose bots play differently. Results against bots compare only within one.
GENERATION = 3
# On a busy laptop numpy's own threads make the bots' small matrices twenty times slower.
# A process puts this in its environment before it imports numpy.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


def choose(
    view: View,
    level: str,
    rng: Random,
    out_of_time: Callable[[], bool] | None = None,
    match: MatchState | None = None,
) -> Move:
    """A legal move for the seat whose view this is. It must be that seat's turn.

    `expert` stops thinking once `out_of_time()` is true. Without it, it does less work, and the
    move depends on the view and `rng` alone. The other levels use neither the clock nor `rng`.
    Given `match`, the levels above `easy` play to win the match. Without it they play for the round.
    """
    if level not in LEVELS:
        raise ValueError(f"no bot is called {level!r}: choose from {', '.join(LEVELS)}")
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    # Once the round's result is settled there is nothing to think about, and the tips look the most natural.
    if level == "easy" or len(view.legal) == 1 or is_decided(view, match.tally if match else Tally()):
        return easy.choose(view)
    from . import levels

    stakes = stakes_for(view, match)
    if level == "expert":
        return levels.expert(view, stakes, rng, out_of_time)
    return levels.club(view, stakes) if level == "club" else levels.family(view, stakes)
