"""What is drawn where the hand would be: the curtain, a pause, or a watcher's view of the last trick."""

from collections.abc import Sequence

from mendikot_player.scenes.facts import LastTrick
from mendikot_player.scenes.offers import ActionId
from mendikot_player.scenes.play import Cover
from mendikot_player.text import Text, msg

from ..toolkit.canvas import Box, Canvas, Drawable
from ..toolkit.text import Spans
from .cards import Size, draw_card

_KEYS: dict[str, str] = {ActionId.LIFT_CURTAIN: "Space", ActionId.CONTINUE: "Enter", ActionId.SET_ASIDE: "n"}


def draw_cover(canvas: Canvas, box: Box, cover: Cover) -> None:
    keys: Spans = ()
    for action in cover.actions:
        keys = canvas.spans(keys, "    " * bool(keys), f"[ {_KEYS[action.id]} ] ", action.label)
    gap = [("", "text", False)] * (box.height > 6)
    _draw_rows(
        canvas, box, [(cover.title, "turn", True), (cover.text, "text", False), *gap, (keys, "key", True)]
    )


def draw_note(canvas: Canvas, box: Box, note: Text) -> None:
    _draw_rows(canvas, box, [(note, "text", False)])


def draw_last_trick(canvas: Canvas, box: Box, size: Size, trick: LastTrick) -> None:
    left, label = box.middle - len(trick.cards) * (size.width + 1) // 2, msg("Last trick")
    canvas.put(left - canvas.measure(label) - 2, box.y + size.height // 2, label, "muted")
    for place, card in enumerate(trick.cards):
        spot, won = Box(left + place * (size.width + 1), box.y, *size), place == trick.winner
        draw_card(canvas, spot, card, "hot" if won else "plain", star=won)


def _draw_rows(canvas: Canvas, box: Box, rows: Sequence[tuple[Drawable, str, bool]]) -> None:
    canvas.fill(box, "page")
    canvas.block(box.inset(1, 0), "curtain")
    for y, (text, colour, bold) in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        canvas.centre(box.inset(2, 0), y, text, colour, bold)
