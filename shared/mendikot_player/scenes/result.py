"""How a round or a match came out."""

from collections.abc import Sequence

from msgspec import Struct

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Card, Result, Rules, View
from mendikot_shared.rules.cards import in_order
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import RUN_FOR_KOT, Outcome

from ..device import Input
from ..session import waiting
from ..session.session import Session
from ..text import Joint, TeamName, Text, Value, listed, msg, plural, sentences
from .dialogs import Grid
from .pages import standings_grid

_REASONS = {
    # Translators: a whitewash is a round in which one team won every trick.
    Outcome.WHITEWASH: msg("{team} won every trick: a whitewash!"),
    # Translators: a mendikot is a round in which one team took every ten.
    Outcome.MENDIKOT: msg("{team} took all {tens} tens: a mendikot!"),
    Outcome.TENS: msg("{team} took more tens, {tens} to {fewer_tens}."),
    Outcome.TRICKS: msg(
        "The tens were level, {tens} each, so tricks decided it: {tricks} to {fewer_tricks}."
    ),
    Outcome.NON_DEALERS: msg("The tens were level, {tens} each, so the dealer's team lost."),
    Outcome.DRAW: msg("The tens were level, {tens} each, and so were the tricks."),
}


class TeamResult(Struct, frozen=True):
    names: tuple[str, ...]
    tens: tuple[Card, ...]
    tricks: int
    gain: int
    score: int  # with the gain


class RoundResult(Struct, frozen=True, tag=True):
    headline: Text
    lines: tuple[Text, ...]
    winner: int | None  # of the match if it is over, or else of the round
    outcome: str
    match_over: bool
    teams: tuple[TeamResult, ...]
    next_deal: Text | None
    standings: Grid | None
    what_next: Text | None


def result_of(session: Session, table: TableInfo, view: View, input_: Input) -> RoundResult:
    match, names, standings = table.match, session.names, session.history.standings
    assert match and match.result
    result, why = match.result, reason(match.result, view.rules)
    lines: tuple[Text, ...] = (why,)
    if match.winner is not None:
        lines = congratulation(match.winner, names), msg("In the last round, {reason:lower}", reason=why)
    teams = tuple(
        TeamResult(
            names=tuple(names[team::2]),
            tens=in_order(view.tens[team]),
            tricks=result.tricks[team],
            gain=result.points if team == result.winner else 0,
            score=result.tally.score[team],
        )
        for team in (0, 1)
    )
    return RoundResult(
        headline=headline(result, view.rules)
        if match.winner is None
        else match_headline(match.winner, match.score),
        lines=lines,
        winner=result.winner if match.winner is None else match.winner,
        outcome=result.reason,
        match_over=match.winner is not None,
        teams=teams,
        next_deal=next_deal(result, view.dealer, names) if match.winner is None else None,
        standings=standings_grid(standings, msg("Won tonight")) if standings and standings.rows else None,
        what_next=_what_next(session, table, input_),
    )


def headline(result: Result, rules: Rules) -> Text:
    if result.winner is None:
        return msg("The round is a draw")
    team = TeamName(result.winner)
    if rules.scoring != "kots":
        return plural(
            "{team} wins the round: {count} point",
            "{team} wins the round: {count} points",
            result.points,
            team=team,
        )
    return (
        msg("{team} wins the round: a kot!", team=team)
        if result.points
        else msg("{team} wins the round", team=team)
    )


def reason(result: Result, rules: Rules) -> Text:
    known = next((sentence for outcome, sentence in _REASONS.items() if outcome == result.reason), None)
    sentence = known and known.fill(
        team=TeamName(result.winner or 0),
        tens=max(result.tens),
        fewer_tens=min(result.tens),
        tricks=max(result.tricks),
        fewer_tricks=min(result.tricks),
    )
    if rules.scoring != "kots" or result.winner is None or rules.tens in result.tens:
        return sentences(sentence)
    run = max(result.tally.run) or RUN_FOR_KOT
    return sentences(
        sentence, msg("Wins in a row: {run} of the {needed} for a kot.", run=run, needed=RUN_FOR_KOT)
    )


def next_deal(result: Result, dealer: int, names: Sequence[Value]) -> Text:
    name = names[result.next_dealer]
    if result.next_dealer == dealer and result.winner is None:
        return msg("The dealer's team drew, so the deal stays with {name}.", name=name)
    if result.next_dealer == dealer:
        return msg("The dealer's team lost, so the deal stays with {name}.", name=name)
    if team_of(result.next_dealer) == team_of(dealer) and result.reason == Outcome.WHITEWASH:
        return msg("After a whitewash the deal passes to the dealer's partner, {name}.", name=name)
    if team_of(result.next_dealer) == team_of(dealer):
        return msg("After a kot the deal passes to the dealer's partner, {name}.", name=name)
    return msg("The dealer's team won, so the deal passes to {name}.", name=name)


def match_headline(winner: int, score: tuple[int, int]) -> Text:
    return msg(
        "{team} wins the match, {won} to {lost}",
        team=TeamName(winner),
        won=score[winner],
        lost=score[1 - winner],
    )


def congratulation(winner: int, names: Sequence[Value]) -> Text:
    return msg("Well played, {names}!", names=listed(names[winner::2]))


def _what_next(session: Session, table: TableInfo, input_: Input) -> Text | None:
    if all(table.seats[player.seat or 0].ready for player in session.players.seated):
        awaited = [table.seats[seat].name for seat in waiting.awaited(session.players.state)]
        return msg("Waiting for {names}.", names=listed(awaited)) if awaited else None
    names = [seat.name for seat in table.seats if seat.ready]
    ready = msg("Ready: {names}", names=listed(names, Joint.COMMA)) if names else None
    if input_ is Input.TOUCH:
        return ready
    if table.phase == "match_over":
        return sentences(msg("▸ Press Enter for a rematch."), ready)
    return sentences(msg("▸ Press Enter for the next round."), ready)
