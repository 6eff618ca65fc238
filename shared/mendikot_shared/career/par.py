"""Par: what `expert` would make of the same cards in the same seat.

One replay by `expert` is as lucky as the round itself, so the difference of two results says little. A career
therefore compares move by move. The analysis of each turn plays the player's move and the expert's to the end
on the same sampled deals, and the gaps add up to the round's points against par. Over many rounds that sum
has about the mean of the difference of results, and far less spread.
"""

from collections.abc import Collection, Sequence
from math import fsum
from random import Random

from ..bots import choose
from ..rules import Deal, Round, Rules, play, start, view_of
from ..study.findings import Standing, Verdict
from ..study.review import turning_points
from .sums import Mistake


def against_par(verdicts: Collection[Verdict]) -> float:
    """The points that a seat's moves gained on `expert`'s, given the verdict on each of its turns."""
    return fsum(verdict.against_par for verdict in verdicts)


def mistakes_in(verdicts: Collection[Verdict]) -> list[Mistake]:
    """The review's mistakes, as puzzles. A right answer is any move that is ranked level with the best."""
    rankings = {verdict.number: verdict.ranking for verdict in verdicts}
    return [
        Mistake(point, tuple(one.move for one in rankings[point.number] if one.standing is Standing.LEVEL))
        for point in turning_points(verdicts)
        if not point.good
    ]


def play_out(rules: Rules, deal: Deal, levels: Sequence[str]) -> Round:
    """Have bots of these levels play a deal. The deal is the seed, so the result is repeatable."""
    rng, round_ = Random(" ".join(deal.hands[0])), start(rules, deal)
    while round_.to_move is not None:
        round_ = play(round_, choose(view_of(round_, round_.to_move), levels[round_.to_move], rng))
    return round_
