"""A turning point in words. "You" is the seat under review."""

from collections.abc import Sequence

from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import ASK, split_move
from mendikot_shared.study.findings import Measure, TurningPoint, as_shown
from mendikot_shared.study.reasons import Reason

from ..core.dialogs import Line
from ..text import Text, Tone, move_name, msg, same_plural
from .hints import advise, readable_values

_FAULT_HEADLINES = {
    # Translators: the headlines of turning points have room for about 22 letters.
    "gave_ten": msg("{ten:bare} given away"),
    "risked_ten": msg("{ten:bare} put at risk"),
    "missed_ten": msg("No fight for {ten:bare}"),
    "missed_trick": msg("A trick let go"),
    "missed_feed": msg("{ten:bare} kept too long"),
    "beat_partner": msg("Over your partner"),
    "short_trump": msg("A short trump suit"),
    "": msg("A better way"),
}

# Each headline, with the reasons that earn it.
_PRAISE = {
    msg("You chose trump well"): ("long_trump", "high_trump", "ten_trump", "cut_with_ten", "trump_share"),
    msg("You sent {move:bare} home"): ("feed_sure", "feed_likely", "ten_home", "trump_with_ten"),
    msg("You went for {ten:bare}"): ("win_ten", "fight_for_ten", "guard_ten", "hunt_ten", "ask_for_ten"),
    msg("You kept {ten:bare} safe"): ("keep_ten",),
    msg("You went for the pile"): ("take_pile", "stop_pile"),
}

# By the move's verb and its fault. The count of a plural message is filled in with its other values.
_MISTAKES = {
    # Translators: {move} is a card, except after "called", where it is a suit.
    ("play", ""): msg("You played {move}."),
    ("hide", ""): msg("You hid {move}."),
    ("call", ""): msg("You called {move}."),
    ("ask", ""): msg("You asked for the hidden card."),
    ("play", "gave_ten"): msg("You played {move}, while the other team was winning the trick."),
    ("play", "risked_ten"): msg("You played {move}, where the other team might catch it."),
    ("play", "missed_ten"): msg("You played {move}, and left the other team ahead with {ten} at stake."),
    ("play", "missed_trick"): msg("You played {move}, and left the other team ahead."),
    ("play", "missed_feed"): msg("You played {move}, and kept {ten} back while your partner was winning."),
    ("play", "beat_partner"): msg("You played {move}, and beat your own partner's card."),
    ("play", "short_trump"): same_plural(
        "You played {move}, and made {suit} trump with only {count} in your hand."
    ),
    ("hide", "short_trump"): same_plural(
        "You hid {move}, and made {suit} trump with only {count} in your hand."
    ),
    ("call", "short_trump"): same_plural(
        "You called {move}, and made {suit} trump with only {count} in your hand."
    ),
}

_WAS_RIGHT = {
    # Translators: {reason} is the second half of a hint, such as "the other team cannot beat it".
    "play": msg("You were right to play {move}: {reason}."),
    "hide": msg("You were right to hide {move}: {reason}."),
    "call": msg("You were right to call {move}: {reason}."),
    "ask": msg("You were right to ask for the hidden card: {reason}."),
    "lead": msg("You were right to lead {move}: {reason}."),
    "cut": msg("You were right to cut with {move}: {reason}."),
    "trump": msg("You were right to trump with {move}: {reason}."),
    "bring_home": msg("You were right to bring {move} home: {reason}."),
    "give": msg("You were right to give {move} to your partner: {reason}."),
}

_WAS_BETTER = {
    "play": msg("It was better to play {move}: {reason}."),
    "hide": msg("It was better to hide {move}: {reason}."),
    "call": msg("It was better to call {move}: {reason}."),
    "ask": msg("It was better to ask for the hidden card: {reason}."),
    "lead": msg("It was better to lead {move}: {reason}."),
    "cut": msg("It was better to cut with {move}: {reason}."),
    "trump": msg("It was better to trump with {move}: {reason}."),
    "bring_home": msg("It was better to bring {move} home: {reason}."),
    "give": msg("It was better to give {move} to your partner: {reason}."),
}


def headline(point: TurningPoint) -> Text:
    if not point.good:
        return _FAULT_HEADLINES[point.fault.code].fill(**readable_values(point.fault.values))
    praise = next((text for text, codes in _PRAISE.items() if point.reason.code in codes), msg("Well judged"))
    return praise.fill(move=move_name(point.played), **readable_values(point.reason.values))


def story(point: TurningPoint, names: Sequence[str]) -> tuple[Line, ...]:
    """What was done, what was best and what it was worth. The line about the best move has the good tone."""
    advice = advise(
        point.played if point.good else point.other, point.reason.code, point.reason.values, names
    )
    best = (_WAS_RIGHT if point.good else _WAS_BETTER)[advice.verb]
    about_best = Line(best.fill(move=advice.move, reason=advice.why), Tone.GOOD)
    with_played, with_other = point.chances
    if point.good:
        return about_best, Line(_stakes(point, with_played, with_other, point.other))
    return Line(_mistake(point)), about_best, Line(_stakes(point, with_other, with_played, point.played))


def why_better(move: Move, reason: Reason, names: Sequence[str]) -> Text:
    advice = advise(move, reason.code, reason.values, names)
    return _WAS_BETTER[advice.verb].fill(move=advice.move, reason=advice.why)


def percent(chance: float) -> Text:
    """To the nearest five, which is as close as the figures are."""
    return msg("{number}%", number=round(100 * as_shown(chance, Measure.CHANCE)))


def _mistake(point: TurningPoint) -> Text:
    verb, _ = split_move(point.played)
    mistake = _MISTAKES[verb, point.fault.code]
    return mistake.fill(move=move_name(point.played), **readable_values(point.fault.values))


def _stakes(point: TurningPoint, better: float, worse: float, worse_move: Move) -> Text:
    """The chances are given only where they show the difference."""
    if point.in_tens:
        return msg("On average that brings your team more tens than {move}.", move=move_name(worse_move))
    if as_shown(better, Measure.CHANCE) <= as_shown(worse, Measure.CHANCE):
        if worse_move == ASK:
            return msg("On average that scores more than asking.")
        return msg("On average that scores more than {move}.", move=move_name(worse_move))
    if worse_move == ASK:
        stakes = msg("That wins about {better} of such rounds, against {worse} for asking.")
    else:
        # Translators: {better} and {worse} are percentages, and {move} is a card or a suit.
        stakes = msg("That wins about {better} of such rounds, against {worse} for {move}.")
    return stakes.fill(better=percent(better), worse=percent(worse), move=move_name(worse_move))
