"""A turning point in words that are true of whoever made the move, who may not be the reader."""

from mendikot_shared.rules.cards import split_move
from mendikot_shared.study.findings import TurningPoint

from ..scenes.dialogs import Line
from ..text import Text, msg, sentences
from ..text.terms import Tone, move_name
from . import turning_points
from .open_round import OpenRound

_DEEDS = {
    # Translators: {move} is a card, except after "called", where it is a suit.
    "play": msg("{name} played {move}."),
    "hide": msg("{name} hid {move}."),
    "call": msg("{name} called {move}."),
    "ask": msg("{name} asked for the hidden card."),
}


def headline(point: TurningPoint, round_: OpenRound) -> Text:
    """The headlines of mistakes name nobody, but those of good moves praise the reader."""
    if point.good and round_.other_mover(point.number):
        return msg("Well judged")
    return turning_points.headline(point)


def story(point: TurningPoint, round_: OpenRound) -> tuple[Line, ...]:
    """Only the first line of a story says who moved."""
    first, *rest = turning_points.story(point, round_.names)
    if mover := round_.other_mover(point.number):
        deed = _DEEDS[split_move(point.played)[0]].fill(name=mover, move=move_name(point.played))
        first = Line(sentences(deed, msg("That was right.")), Tone.GOOD) if point.good else Line(deed)
    return first, *rest
