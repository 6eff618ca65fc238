"""The scene at a table that is only keeping score."""

from msgspec import Struct

from mendikot_protocol.real_cards import Scores
from mendikot_shared.rules import Tally
from mendikot_shared.rules.scoring import RUN_FOR_KOT

from ..core.dialogs import Body
from ..table import house_rules, verdict
from ..text import Joint, TeamName, Text, Value, by_team, listed, msg, sentences
from . import rounds


class PadTeam(Struct, frozen=True):
    name: Text
    players: Text
    score: int
    run: Text | None  # towards a kot
    has_won: bool


class PadRound(Struct, frozen=True):
    outcome: Text
    by: Text
    winner: int | None
    score: tuple[int, int]  # after it


class Scorepad(Body, frozen=True, kw_only=True):
    headline: Text  # who deals, or who has won
    why: Text | None
    about: Text  # the rules, and any earlier matches
    teams: tuple[PadTeam, ...]
    rounds: tuple[PadRound, ...]  # the latest first


def name_of(names: tuple[str, ...], seat: int) -> Value:
    return names[seat] or msg("Player {number}", number=seat + 1)


def sheet_of(scores: Scores) -> rounds.Sheet:
    names = [name_of(scores.names, seat) for seat in range(len(scores.names))]
    return rounds.Sheet(scores.game, 1, scores.rules, names, scores.entered, scores.dealer)


def scorepad_of(scores: Scores) -> Scorepad:
    sheet, tally = sheet_of(scores), scores.entered[-1].result.tally if scores.entered else Tally()
    rules = listed((house_rules.game_name(scores.rules), house_rules.goal(scores.rules)), Joint.COMMA)
    matches = msg("Matches won: {counts}.", counts=by_team(scores.matches)) if scores.game > 1 else None
    played = (
        PadRound(rounds.outcome(sheet, n), rounds.entered_by(one), one.result.winner, one.result.tally.score)
        for n, one in enumerate(scores.entered, 1)
    )
    return Scorepad(
        headline=_headline(scores, sheet, tally),
        why=_why(scores, sheet),
        about=sentences(msg("{plan}.", plan=rules), matches),
        teams=tuple(
            PadTeam(TeamName(team), sheet.team(team), tally.score[team], _run(run), scores.winner == team)
            for team, run in enumerate(tally.run)
        ),
        rounds=tuple(played)[::-1],
    )


def _headline(scores: Scores, sheet: rounds.Sheet, tally: Tally) -> Text:
    if scores.winner is None:
        return msg(
            "{name} deals round {round}", name=sheet.names[scores.dealer], round=len(scores.entered) + 1
        )
    won = msg("{team} wins the match, {won} to {lost}", team=TeamName(scores.winner))
    return won.fill(won=max(tally.score), lost=min(tally.score))


def _why(scores: Scores, sheet: rounds.Sheet) -> Text | None:
    """Say why the deal goes where it does, unless someone has changed that."""
    last = scores.entered[-1] if scores.entered else None
    if last is None or scores.winner is not None or last.result.next_dealer != scores.dealer:
        return None
    return verdict.next_deal(last.result, last.dealer, sheet.names)


def _run(wins: int) -> Text | None:
    told = msg("Wins in a row: {run} of the {needed} for a kot.", run=wins, needed=RUN_FOR_KOT)
    return told if wins else None
