"""Who won a round, what it scores, who deals next and when the match ends."""

from enum import StrEnum
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from .options import Rules
from .position import PublicFacts, team_of

ByTeam: TypeAlias = tuple[int, int]

RUN_FOR_KOT = 7
LEVEL = 2  # in place of a winning team, where a match that ended level is recorded


class Outcome(StrEnum):
    """Why a round ended as it did. The first that applies is the reason."""

    WHITEWASH = "whitewash"  # a team won every trick
    MENDIKOT = "mendikot"  # a team took every ten
    TENS = "tens"
    TRICKS = "tricks"  # the tens were level
    NON_DEALERS = "non-dealers"  # the tens were level, and the rules give that to the eldest's team
    DRAW = "draw"


_POINTS = {Outcome.WHITEWASH: 3, Outcome.MENDIKOT: 2, Outcome.DRAW: 0}


class Tally(Struct, frozen=True):
    """What a match carries from one round to the next."""

    score: ByTeam = (0, 0)
    run: ByTeam = (0, 0)  # rounds won running, towards a kot


class Result(Struct, frozen=True):
    winner: int | None
    reason: str  # equals an Outcome; one that was saved or sent is a plain string
    points: int
    tens: ByTeam
    tricks: ByTeam
    tally: Tally  # with this round counted
    next_dealer: int


def score_round(round_: PublicFacts, before: Tally) -> Result:
    """The result of a finished round."""
    return result_of(round_.rules, round_.dealer, round_.tens_won, round_.tricks_won, before)


def result_of(rules: Rules, dealer: int, tens: ByTeam, tricks: ByTeam, before: Tally) -> Result:
    winner, reason = _verdict(rules, dealer, tens, tricks)
    if winner is None:
        return Result(None, reason, 0, tens, tricks, before, dealer)
    points, run = _POINTS.get(reason, 1), 0
    step = 1 if winner == team_of(dealer) else 0
    if rules.scoring == "kots":
        run = before.run[winner] + 1
        points = int(tens[winner] == rules.tens or run == RUN_FOR_KOT)
        if points:
            run, step = 0, step or 2
    if reason == Outcome.WHITEWASH and rules.whitewashed == "partner-deals":
        step = step or 2
    tally = Tally(_add(before.score, winner, points), _add((0, 0), winner, run))
    return Result(winner, reason, points, tens, tricks, tally, (dealer + step) % rules.players)


def is_decided(round_: PublicFacts, before: Tally) -> bool:
    """Whether every way for the rest of the round to go gives the same winner and points."""
    return _is_decided(round_.rules, round_.dealer, round_.tens_won, round_.tricks_won, before)


def match_winner(
    rules: Rules, score: ByTeam, seconds_played: float = 0, rounds_played: int = 0
) -> int | None:
    """The team that has won the match, if one has. Asked between rounds."""
    if rules.minutes:
        over = seconds_played >= 60 * rules.minutes
    else:
        over = rounds_played >= rules.deals if rules.deals else max(score) >= rules.target
    return _ahead(score) if over else None


@lru_cache(maxsize=1024)
def _is_decided(rules: Rules, dealer: int, tens: ByTeam, tricks: ByTeam, before: Tally) -> bool:
    # More tens or tricks never hurt a team, so the two extremes bound every ending.
    endings = (
        result_of(
            rules,
            dealer,
            _add(tens, team, rules.tens - sum(tens)),
            _add(tricks, team, rules.tricks - sum(tricks)),
            before,
        )
        for team in (0, 1)
    )
    return len({(ending.winner, ending.points) for ending in endings}) == 1


def _verdict(rules: Rules, dealer: int, tens: ByTeam, tricks: ByTeam) -> tuple[int | None, Outcome]:
    if 0 in tricks:
        return _ahead(tricks), Outcome.WHITEWASH
    if tens[0] != tens[1]:
        return _ahead(tens), Outcome.MENDIKOT if 0 in tens else Outcome.TENS
    if rules.tie == "non-dealers":
        return team_of(dealer + 1), Outcome.NON_DEALERS
    return _ahead(tricks), Outcome.DRAW if tricks[0] == tricks[1] else Outcome.TRICKS


def _ahead(counts: ByTeam) -> int | None:
    return None if counts[0] == counts[1] else int(counts[1] > counts[0])


def _add(counts: ByTeam, team: int, more: int) -> ByTeam:
    return (counts[0], counts[1] + more) if team else (counts[0] + more, counts[1])
