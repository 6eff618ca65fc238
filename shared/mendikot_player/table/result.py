"""How a round or a match came out."""

from collections.abc import Sequence

from msgspec import Struct

from mendikot_protocol.replies import MatchInfo, TableInfo
from mendikot_shared.rules import Card, Result, Rules, View
from mendikot_shared.rules.cards import in_order
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import RUN_FOR_KOT, Outcome

from ..core.dialogs import Body, Grid
from ..core.input import Cue, Input
from ..core.session import waiting
from ..core.session.session import Session
from ..text import Joint, Message, TeamName, Text, Value, as_sentence, listed, msg, plural, sentences
from .praise import Praise, praise_of
from .standings import shortened, standings_grid

ROWS_ON_A_PHONE = 6  # of the standings; the score sheet has them all

_SWEEPS: dict[str, Text] = {Outcome.MENDIKOT: msg("Mendikot!"), Outcome.WHITEWASH: msg("Whitewash!")}

_REASONS: dict[str, Message] = {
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


class RoundResult(Body, frozen=True):
    headline: Text
    lines: tuple[Text, ...]
    winner: int | None  # of the match if it is over, or else of the round
    match_over: bool
    teams: tuple[TeamResult, ...]
    you_won: bool  # at the end of a match, the first line then has the score
    festive: bool  # every ten was taken, or the match is won and not lost by the reader
    not_counted: Text | None  # says for whom the round does not count
    next_deal: Text | None
    standings: Grid | None
    what_next: Text | None


def result_of(session: Session, table: TableInfo, view: View, input_: Input) -> RoundResult:
    match, names = table.match, session.names
    assert match and match.result
    result, praise = match.result, praise_of(session, table) or Praise()
    end = ending(table)
    first, *lines = _story(match, result, view.rules, praise, end)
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
        headline=first,
        lines=tuple(lines),
        winner=match.winner if end else result.winner,
        match_over=match.winner is not None,
        teams=teams,
        you_won=praise.you_won,
        festive=_is_festive(session, match, result),
        not_counted=praise.not_counted,
        next_deal=None if end else next_deal(result, view.dealer, names, in_turn=table.policy is not None),
        standings=_standings(session, input_),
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
    known = _REASONS.get(result.reason)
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


def next_deal(result: Result, dealer: int, names: Sequence[Value], in_turn: bool = False) -> Text:
    """With set deals, the deal passes `in_turn`, whoever won."""
    name = names[result.next_dealer]
    if in_turn:
        return msg("{name} deals next.", name=name)
    if result.next_dealer == dealer and result.winner is None:
        return msg("The dealer's team drew, so the deal stays with {name}.", name=name)
    if result.next_dealer == dealer:
        return msg("The dealer's team lost, so the deal stays with {name}.", name=name)
    if team_of(result.next_dealer) == team_of(dealer) and result.reason == Outcome.WHITEWASH:
        return msg("After a whitewash the deal passes to the dealer's partner, {name}.", name=name)
    if team_of(result.next_dealer) == team_of(dealer):
        return msg("After a kot the deal passes to the dealer's partner, {name}.", name=name)
    return msg("The dealer's team won, so the deal passes to {name}.", name=name)


def ending(table: TableInfo) -> Text | None:
    """How the match came out, if it is over. One of set deals is a game of an evening, and may end level."""
    assert table.match
    winner, score = table.match.winner, table.match.score
    if winner is None:
        return msg("The game ends level, {score} each", score=score[0]) if table.played_out else None
    game, match = msg("{team} wins the game, {won} to {lost}"), msg("{team} wins the match, {won} to {lost}")
    return (game if table.policy else match).fill(
        team=TeamName(winner), won=score[winner], lost=score[1 - winner]
    )


def cheer(match: MatchInfo, result: Result, praise: Praise) -> Text | None:
    """A word or two for a moment that deserves them."""
    if match.winner is not None:
        return msg("You won!") if praise.you_won else None
    return _SWEEPS.get(result.reason) or (msg("You won the round!") if praise.you_won else None)


def outcome(result: Result, rules: Rules) -> Text:
    """The round's headline and its reason, as sentences."""
    if rules.scoring == "kots" and result.points:
        won: Text = msg("{team} wins the round: a kot.", team=TeamName(result.winner or 0))
    else:
        won = as_sentence(headline(result, rules))
    return sentences(won, reason(result, rules))


def _story(match: MatchInfo, result: Result, rules: Rules, praise: Praise, end: Text | None) -> list[Text]:
    """The headline, and then the lines below it."""
    short, why = cheer(match, result, praise), reason(result, rules)
    if end is None:
        return [short, outcome(result, rules)] if short else [headline(result, rules), why]
    last = msg("In the last round, {reason:lower}", reason=why)
    return [end, last] if match.winner is None else list(filter(None, (short, end, praise.well_played, last)))


def _is_festive(session: Session, match: MatchInfo, result: Result) -> bool:
    if match.winner is None:
        return result.reason in _SWEEPS
    teams_here = {team_of(player.seat or 0) for player in session.players.seated}
    return teams_here != {1 - match.winner}


def _standings(session: Session, input_: Input) -> Grid | None:
    standings, narrow = session.history.standings, input_.is_touch
    if not (standings and standings.rows):
        return None
    grid = standings_grid(standings, session.players.ids, narrow, corner=msg("Tonight"))
    return shortened(grid, ROWS_ON_A_PHONE) if narrow else grid


def _what_next(session: Session, table: TableInfo, input_: Input) -> Text | None:
    if all(table.seats[player.seat or 0].ready for player in session.players.seated):
        awaited = [table.seats[seat].name for seat in waiting.awaited(session.players.state)]
        return msg("Waiting for {names}.", names=listed(awaited)) if awaited else None
    names = [seat.name for seat in table.seats if seat.ready]
    ready = msg("Ready: {names}", names=listed(names, Joint.COMMA)) if names else None
    press = input_.cue(Cue.REMATCH if table.phase == "match_over" else Cue.NEXT_ROUND)
    return sentences(press, ready) if press else ready
