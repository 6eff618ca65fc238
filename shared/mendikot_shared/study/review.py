"""One seat's round: the turns to analyse, and what their verdicts add up to. None of this needs numpy."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise

from msgspec import Struct

from ..bots import easy
from ..rules import RoundRecord, Rules, Tally, play, start, view_of
from ..rules.cards import is_card, is_ten
from ..rules.scoring import is_decided
from .findings import Turn, TurningPoint, Verdict
from .manners import fault_in

MOST_POINTS = 3
SWING = 0.15  # a smaller change in the chances may be no more than the noise of sampling


class Cause(StrEnum):
    PLAY = auto()  # the seat's own move
    LUCK = auto()  # all that the seat did not choose: how the cards lay, and what the others did with them
    BOTH = auto()


class Swing(Struct, frozen=True):
    """A large change in the chances, between the seat's cards in two tricks."""

    trick: int  # the later of the two
    before: float
    after: float
    cause: Cause


class Review(Struct, frozen=True):
    seat: int
    chances: tuple[float, ...]  # the team's, as the seat could judge them after its card in each trick
    points: tuple[TurningPoint, ...]  # in order of play
    swings: tuple[Swing, ...] = ()


def turns_of(rules: Rules, record: RoundRecord, seat: int) -> list[Turn]:
    """List a seat's turns in the order that shows a turning point soonest.

    Of the choices that mattered, those with a fault that a beginner could name come first, and then those
    with a ten in them. A later move is quicker to analyse.
    """
    round_, turns = start(rules, record.deal), []
    for number, move in enumerate(record.moves):
        if round_.to_move == seat and not round_.awaits_blind_card:
            turns.append(Turn(number, view_of(round_, seat), move))
        round_ = play(round_, move)
    return sorted(turns, key=_promise, reverse=True)


def _promise(turn: Turn) -> tuple[bool, bool, bool, int]:
    view, by_tips = turn.view, easy.choose(turn.view)
    mattered = len(view.legal) > 1 and not is_decided(view, Tally())
    has_fault = turn.played != by_tips and bool(fault_in(view, turn.played, by_tips).code)
    has_ten = any(is_card(move) and is_ten(move) for move in (*view.trick.cards, *view.legal))
    return mattered, has_fault, has_ten, turn.number


def review_of(seat: int, verdicts: Iterable[Verdict]) -> Review:
    """There must be a verdict on each of the seat's turns."""
    in_order = sorted(verdicts, key=lambda verdict: verdict.number)
    chances = tuple({verdict.trick: verdict.chance for verdict in in_order}.values())
    return Review(seat, chances, turning_points(in_order), tuple(_swings(chances, in_order)))


def turning_points(verdicts: Iterable[Verdict]) -> tuple[TurningPoint, ...]:
    """Pick the largest mistakes, always leaving room for the best of the good moves.

    No reason is praised twice, since the second time teaches nothing.
    """
    points = sorted((one.point for one in verdicts if one.point), key=lambda one: (-one.size, one.number))
    good, mistakes = ([point for point in points if point.good == kind] for kind in (True, False))
    good = [
        point for at, point in enumerate(good) if all(point.reason.code != p.reason.code for p in good[:at])
    ]
    chosen = (good[:1] + mistakes + good[1:])[:MOST_POINTS]
    return tuple(sorted(chosen, key=lambda point: point.number))


def _swings(chances: tuple[float, ...], verdicts: Sequence[Verdict]) -> Iterator[Swing]:
    """Whatever part of a change the seat's own moves do not account for is luck."""
    for trick, (before, after) in enumerate(pairwise(chances), 1):
        if abs(after - before) >= SWING:
            share = sum(one.own_part for one in verdicts if one.trick == trick) / (after - before)
            cause = Cause.PLAY if share >= 2 / 3 else Cause.BOTH if share >= 1 / 3 else Cause.LUCK
            yield Swing(trick, before, after, cause)
