"""Who won a round or a match, and why, in sentences. `us` is the team of the screen's only player."""

from collections.abc import Sequence

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Result, Rules
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import RUN_FOR_KOT, Outcome

from ..text import Message, TeamName, Text, Value, as_sentence, msg, plural, sentences

# Each is said of a team by its name, of the reader's team, and of the other.
_FEATS: dict[str, tuple[Message, Message, Message]] = {
    Outcome.WHITEWASH: (
        # Translators: a whitewash is a round in which one team won every trick.
        msg("{team} won every trick: a whitewash!"),
        msg("We won every trick: a whitewash!"),
        msg("They won every trick: a whitewash."),
    ),
    Outcome.MENDIKOT: (
        # Translators: a mendikot is a round in which one team took every ten.
        msg("{team} took all {tens} tens: a mendikot!"),
        msg("We took all {tens} tens: a mendikot!"),
        msg("They took all {tens} tens: a mendikot."),
    ),
    Outcome.TENS: (
        msg("{team} took more tens, {tens} to {fewer_tens}."),
        msg("We took more tens, {tens} to {fewer_tens}."),
        msg("They took more tens, {tens} to {fewer_tens}."),
    ),
}
_LEVEL_TENS: dict[str, Message] = {
    Outcome.TRICKS: msg(
        "The tens were level, {tens} each, so tricks decided it: {tricks} to {fewer_tricks}."
    ),
    Outcome.NON_DEALERS: msg("The tens were level, {tens} each, so the dealer's team lost."),
    Outcome.DRAW: msg("The tens were level, {tens} each, and so were the tricks."),
}


def is_kot(result: Result, rules: Rules) -> bool:
    return rules.scoring == "kots" and result.points > 0


def headline(result: Result, rules: Rules, us: int | None) -> Text:
    if result.winner is None:
        return msg("The round is a draw")
    if us is not None:
        return msg("We won the round") if result.winner == us else msg("They won the round")
    team = TeamName(result.winner)
    if rules.scoring == "kots":
        return msg("{team} wins the round", team=team)
    return plural(
        "{team} wins the round: {count} point",
        "{team} wins the round: {count} points",
        result.points,
        team=team,
    )


def reason(result: Result, rules: Rules, us: int | None) -> Text:
    known = _LEVEL_TENS.get(result.reason)
    if result.reason in _FEATS:
        by_name, ours, theirs = _FEATS[result.reason]
        known = by_name if us is None else ours if result.winner == us else theirs
    sentence = known and known.fill(
        team=TeamName(result.winner or 0),
        tens=max(result.tens),
        fewer_tens=min(result.tens),
        tricks=max(result.tricks),
        fewer_tricks=min(result.tricks),
    )
    return sentences(sentence, _about_kots(result, rules))


def outcome(result: Result, rules: Rules, us: int | None) -> Text:
    """The round's headline and its reason, as sentences."""
    return sentences(as_sentence(headline(result, rules, us)), reason(result, rules, us))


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


def ending(table: TableInfo, us: int | None = None) -> Text | None:
    """How the match came out, if it is over. One of set deals is a game of an evening, and may end level."""
    assert table.match
    winner, score = table.match.winner, table.match.score
    if winner is None:
        return msg("The game ends level, {score} each", score=score[0]) if table.played_out else None
    if us is None:
        game, match = (
            msg("{team} wins the game, {won} to {lost}"),
            msg("{team} wins the match, {won} to {lost}"),
        )
    elif us == winner:
        game, match = msg("We won the game"), msg("We won the match")
    else:
        game, match = msg("They won the game"), msg("They won the match")
    return (game if table.policy else match).fill(
        team=TeamName(winner), won=score[winner], lost=score[1 - winner]
    )


def extra_round(table: TableInfo) -> Text | None:
    """Say why a match goes on after its clock or its rounds have run out."""
    assert table.match
    match, rounds = table.match, table.rules.deals
    has_run_out = match.seconds_left == 0 or (rounds is not None and match.round >= rounds)
    is_level = match.score[0] == match.score[1] and not table.played_out
    return msg("The score is level, so there is another round.") if has_run_out and is_level else None


def _about_kots(result: Result, rules: Rules) -> Text | None:
    if rules.scoring != "kots" or result.winner is None:
        return None
    if rules.tens in result.tens:
        return msg("That is a kot.")
    if result.points:
        return msg("That is {needed} wins in a row: a kot.", needed=RUN_FOR_KOT)
    return msg(
        "Wins in a row: {run} of the {needed} for a kot.", run=max(result.tally.run), needed=RUN_FOR_KOT
    )
