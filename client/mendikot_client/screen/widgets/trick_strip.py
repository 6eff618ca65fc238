"""A reviewed round's tricks in a row: who won each, and the tens that it took."""

from collections.abc import Callable, Sequence
from functools import partial

from mendikot_player.scenes.review import ReviewScene
from mendikot_player.text.names import MARKS, SYMBOLS
from mendikot_shared.rules import Card
from mendikot_shared.rules.cards import suit_of

from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import is_compact
from ..toolkit.theme import TEAM_COLOURS

_LABEL_COLUMN = 7


def draw_trick_strip(canvas: Canvas, box: Box, scene: ReviewScene, do: Callable[[str], None]) -> int:
    """A small window leaves out the labels and the tens. Returns the row below."""
    compact = is_compact(canvas)
    left = box.x + (0 if compact else _LABEL_COLUMN)
    step = min(8, (box.right - left) // len(scene.results))
    if not compact:
        canvas.put(box.x, box.y, scene.labels.tricks, "muted")
        canvas.put(box.x, box.y + 1, scene.labels.tens, "muted")
    for number, result in enumerate(scene.results):
        x, mark = left + number * step, MARKS[result.team]
        if number == scene.trick.number:
            canvas.put(x, box.y, f"[{number + 1}{mark}]", "ink-black", "focus", bold=True)
        else:
            end = canvas.put(x + 1, box.y, str(number + 1), "muted")
            canvas.put(end, box.y, mark, TEAM_COLOURS[result.team])
        if result.tens and not compact:
            _draw_tens(canvas, x + 1, box.y + 1, step, result.tens)
        canvas.on_click(Box(x, box.y, step, 1 if compact else 2), partial(do, result.action))
    return box.y + (1 if compact else 3)


def _draw_tens(canvas: Canvas, x: int, y: int, room: int, tens: Sequence[Card]) -> None:
    suits = "".join(SYMBOLS[suit_of(ten)] for ten in tens)
    text = next(form for form in (f"10{suits}", suits, f"×{len(tens)}") if len(form) < max(room, 5))
    canvas.put(x, y, text, canvas.theme.ink(suit_of(tens[0]) if len(tens) == 1 else "S"), "card", bold=True)
