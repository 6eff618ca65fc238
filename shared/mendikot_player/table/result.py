"""The scene of how a round or a match came out."""

from enum import StrEnum, auto

from msgspec import Struct

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Card, Result, Rules, View
from mendikot_shared.rules.cards import in_order
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import Outcome

from ..core.dialogs import Body, Grid
from ..core.input import Cue, Input
from ..core.session import waiting
from ..core.session.session import Session
from ..text import Joint, Text, listed, msg, msg_in, sentences
from . import verdict
from .moment import moment_of
from .praise import Praise, praise_of

CARDS_OF_A_MOMENT = 4

_SWEEPS: dict[str, Text] = {Outcome.MENDIKOT: msg("Mendikot!"), Outcome.WHITEWASH: msg("Whitewash!")}


class Celebration(StrEnum):
    NONE = auto()  # for a draw, or a loss by everyone at this device
    ROUND = auto()
    SWEEP = auto()  # a round won with every ten, or a kot
    MATCH = auto()


class Member(Struct, frozen=True):
    name: str
    face: str


class TeamResult(Struct, frozen=True):
    members: tuple[Member, ...]
    tens: tuple[Card, ...]
    tricks: int
    before: int  # the score before this round
    score: int


class ShownCard(Struct, frozen=True):
    card: Card
    face: str  # of its player
    team: int


class Highlight(Struct, frozen=True):
    title: Text
    text: Text
    cards: tuple[ShownCard, ...]  # the one that won comes first


class RoundResult(Body, frozen=True, kw_only=True):
    headline: Text
    lines: tuple[Text, ...]
    winner: int | None  # of the match if it is over, or else of the round
    match_over: bool
    celebration: Celebration
    teams: tuple[TeamResult, ...]
    moment: Highlight | None
    notes: tuple[Text, ...]  # who deals next, and for whom the round does not count
    ranking: Grid | None = None  # of an evening
    what_next: Text | None


def result_of(session: Session, table: TableInfo, view: View, input_: Input) -> RoundResult:
    match = table.match
    assert match and match.result
    result, praise, us = match.result, praise_of(session, table) or Praise(), session.us
    end = verdict.ending(table, us)
    winner = match.winner if end else result.winner
    celebration = _celebration(session, table, result, winner)
    headline, *lines = _story(result, view.rules, us, praise, end, celebration)
    deal = verdict.next_deal(result, view.dealer, session.names, in_turn=table.policy is not None)
    notes = () if end else (verdict.extra_round(table), deal)
    return RoundResult(
        headline=headline,
        lines=tuple(lines),
        winner=winner,
        match_over=match.winner is not None,
        celebration=celebration,
        teams=tuple(_team(table, view, result, team) for team in (0, 1)),
        moment=_highlight(session, table, view),
        notes=tuple(filter(None, (*notes, praise.not_counted))),
        what_next=_what_next(session, table, input_),
    )


def _celebration(session: Session, table: TableInfo, result: Result, winner: int | None) -> Celebration:
    teams_here = {team_of(player.seat or 0) for player in session.players.seated}
    if winner is None or teams_here == {1 - winner}:
        return Celebration.NONE
    if table.match and table.match.winner is not None:
        return Celebration.MATCH
    is_sweep = result.reason in _SWEEPS or verdict.is_kot(result, table.rules)
    return Celebration.SWEEP if is_sweep else Celebration.ROUND


def _story(
    result: Result, rules: Rules, us: int | None, praise: Praise, end: Text | None, celebration: Celebration
) -> list[Text]:
    """The headline, and then the lines below it."""
    why = verdict.reason(result, rules, us)
    if celebration is Celebration.SWEEP:
        return [
            _SWEEPS.get(result.reason, msg("Kot!")),
            why if us is not None else verdict.outcome(result, rules, us),
        ]
    headline = end or verdict.headline(result, rules, us)
    if praise.you_won and celebration is not Celebration.NONE:
        headline = msg_in("a heading, cheered", "{heading}!", heading=headline)
    if end:
        why = msg("In the last round, {reason:lower}", reason=why)
    return list(filter(None, (headline, praise.well_played, why)))


def _team(table: TableInfo, view: View, result: Result, team: int) -> TeamResult:
    score = result.tally.score[team]
    return TeamResult(
        members=tuple(Member(seat.name, seat.face) for seat in table.seats[team::2]),
        tens=in_order(view.tens[team]),
        tricks=result.tricks[team],
        before=score - result.points if team == result.winner else score,
        score=score,
    )


def _highlight(session: Session, table: TableInfo, view: View) -> Highlight | None:
    if (moment := moment_of(view, session.names)) is None:
        return None
    plays = moment.plays[:CARDS_OF_A_MOMENT]
    cards = (ShownCard(card, table.seats[seat].face, team_of(seat)) for seat, card in plays)
    return Highlight(msg("Moment of the round"), moment.text, tuple(cards))


def _what_next(session: Session, table: TableInfo, input_: Input) -> Text | None:
    if all(table.seats[player.seat or 0].ready for player in session.players.seated):
        awaited = [table.seats[seat].name for seat in waiting.awaited(session.players.state)]
        return msg("Waiting for {names}.", names=listed(awaited)) if awaited else None
    names = [seat.name for seat in table.seats if seat.ready]
    ready = msg("Ready: {names}", names=listed(names, Joint.COMMA)) if names else None
    press = input_.cue(Cue.REMATCH if table.phase == "match_over" else Cue.NEXT_ROUND)
    return sentences(press, ready) if press else ready
