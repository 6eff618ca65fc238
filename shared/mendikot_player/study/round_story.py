"""A finished round and its tricks in words, and what a review says about itself.

`someone_else` is who held the seat under review, if the reader did not.
"""

from collections.abc import Sequence

from mendikot_shared.rules import Round, Rules, Tally, score_round, view_of
from mendikot_shared.rules.cards import is_card, split_move
from mendikot_shared.rules.position import PublicFacts, Trick
from mendikot_shared.study.findings import TurningPoint
from mendikot_shared.study.review import Cause, Swing

from ..core.dialogs import Line
from ..core.session.news import trick_news, trump_news
from ..text import CardName, SuitName, TeamName, Text, Tone, move_name, msg, sentences
from . import turning_points
from .open_round import OpenRound
from .turning_points import percent

FAIR = msg("Moves are judged on what you could know then, so bad luck is never a mistake.")

# Translators: {before} and {after} are percentages.
_FELL = msg("Your chances fell from {before} to {after}.")
_ROSE = msg("Your chances rose from {before} to {after}.")
_CAUSES = {
    Cause.LUCK: msg("That was luck: the others' cards did it, not your move."),
    Cause.PLAY: msg("That was your move, not luck."),
    Cause.BOTH: msg("That was partly your move, and partly luck."),
}
_THEIRS_FELL = msg("{name}'s chances fell from {before} to {after}.")
_THEIRS_ROSE = msg("{name}'s chances rose from {before} to {after}.")
_THEIR_CAUSES = {
    Cause.LUCK: msg("That was luck, and not the move."),
    Cause.PLAY: msg("That was the move, and not luck."),
    Cause.BOTH: msg("That was partly the move, and partly luck."),
}

_DEEDS = {
    # Translators: {move} is a card, except after "called", where it is a suit.
    "play": msg("{name} played {move}."),
    "hide": msg("{name} hid {move}."),
    "call": msg("{name} called {move}."),
    "ask": msg("{name} asked for the hidden card."),
}


def no_points(has_doubts: bool, someone_else: str | None = None) -> Text:
    return sentences(
        msg("No turning points: no move of {name}'s was clearly good or bad.", name=someone_else)
        if someone_else
        else msg("No turning points: no move of yours was clearly better or worse than the others you had."),
        msg("Some are in doubt, and a deeper look may settle them.") if has_doubts else None,
    )


def swing_story(swing: Swing, someone_else: str | None = None) -> Text:
    rose, before, after = swing.after > swing.before, percent(swing.before), percent(swing.after)
    if someone_else:
        change = (_THEIRS_ROSE if rose else _THEIRS_FELL).fill(name=someone_else, before=before, after=after)
        return sentences(change, _THEIR_CAUSES[swing.cause])
    return sentences((_ROSE if rose else _FELL).fill(before=before, after=after), _CAUSES[swing.cause])


def winner(end: PublicFacts) -> Text:
    team = score_round(end, Tally()).winner
    return msg("A draw") if team is None else msg("{team:marked} won", team=TeamName(team))


def outcome(end: PublicFacts, us: int | None = None) -> Text:
    """Who won and by how much, with the winner's counts first. `us` is the reader's team."""
    result = score_round(end, Tally())
    if result.winner is None:
        text = msg("A draw: tens {tens}-{other_tens}, tricks {tricks}-{other_tricks}")
    elif result.winner == us:
        text = msg("We won: tens {tens}-{other_tens}, tricks {tricks}-{other_tricks}")
    elif us is not None:
        text = msg("They won: tens {tens}-{other_tens}, tricks {tricks}-{other_tricks}")
    else:
        text = msg(
            "{team:marked} won: tens {tens}-{other_tens}, tricks {tricks}-{other_tricks}",
            team=TeamName(result.winner),
        )
    first = result.winner or 0
    return text.fill(
        tens=result.tens[first],
        other_tens=result.tens[1 - first],
        tricks=result.tricks[first],
        other_tricks=result.tricks[1 - first],
    )


def trick_story(after: Round, names: Sequence[str]) -> Text:
    """How trump stood, and who won the trick that has just ended."""
    view, trump = view_of(after, None), after.trump
    about_trump: Text | None
    if trump is None or trump.since >= after.played:
        about_trump = msg("There is no trump yet.")
    elif trump.since >= after.played - after.rules.players:
        about_trump = trump_news(view, names)
    else:
        about_trump = msg("{suit:cap} are trump.", suit=SuitName(trump.suit))
    return sentences(about_trump, trick_news(view, names), later_twin(after.tricks[-1], after.rules))


def later_twin(trick: Trick, rules: Rules) -> Text | None:
    """With two packs, say why the card that is ahead beats one just like it."""
    card = dict(trick.plays(rules.players))[trick.winner or 0]
    if trick.cards.count(card) < 2:
        return None
    return msg("There are two of {card}, and the later one wins.", card=CardName(card))


def headline(point: TurningPoint, round_: OpenRound, someone_else: str | None = None) -> Text:
    """The headlines of mistakes name nobody, but those of good moves praise the reader."""
    if point.good and (someone_else or round_.other_mover(point.number)):
        return msg("Well judged")
    if someone_else and point.fault.code == "beat_partner":
        return msg("Over their partner")
    return turning_points.headline(point)


def story(point: TurningPoint, round_: OpenRound, someone_else: str | None = None) -> tuple[Line, ...]:
    """Only the first line of a story says who moved. The advice speaks to whoever holds the cards."""
    first, *rest = turning_points.story(point, round_.names)
    if someone_else:
        # Translators: {advice} is a whole sentence, which may say "you" and "your partner".
        advice = msg("If you were {name}: {advice}", name=someone_else, advice=rest[0].text)
        rest[0] = Line(advice, rest[0].tone)
    if mover := round_.other_mover(point.number) or someone_else:
        deed = _DEEDS[split_move(point.played)[0]].fill(name=mover, move=move_name(point.played))
        first = Line(sentences(deed, msg("That was right.")), Tone.GOOD) if point.good else Line(deed)
    before, advised = round_.positions[point.number], point.played if point.good else point.other
    twin = later_twin(before.trick_with(advised), round_.rules) if is_card(advised) else None
    twin = twin or later_twin(round_.end.tricks[point.trick], round_.rules)
    return (first, *rest, Line(twin)) if twin else (first, *rest)
