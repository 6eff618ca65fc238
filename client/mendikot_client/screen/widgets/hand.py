"""What lies below the felt: the lines of talk, and the hand or whatever covers it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise

from mendikot_player.core.dialogs import Line
from mendikot_player.core.offers import ActionId
from mendikot_player.table.facts import PastTrick
from mendikot_player.table.hand import Slot
from mendikot_player.table.play import Cover
from mendikot_player.text import Text, Tone, msg
from mendikot_player.text.names import rank_face
from mendikot_shared.rules.cards import ASK, is_ten, split_move, suit_of

from ..toolkit.canvas import Box, Canvas, Drawable
from ..toolkit.text import Spans
from ..toolkit.theme import TONE_COLOURS
from .cards import COMPACT, TEN_MARK, Look, Size, draw_back, draw_card, draw_suit
from .picker import ASK_KEY, Picker

_KEYS: dict[str, str] = {ActionId.LIFT_CURTAIN: "Space", ActionId.CONTINUE: "Enter", ActionId.SET_ASIDE: "n"}


def draw_hand(canvas: Canvas, box: Box, size: Size, picker: Picker, on_click: Callable[[int], None]) -> None:
    canvas.fill(box, "tray")
    choosing_card = any(slot.card and slot.legal for slot in picker.slots)
    lefts = _spread(picker.slots, box, size)
    for index, (slot, x) in enumerate(zip(picker.slots, lefts, strict=True)):
        picked = index == picker.index
        look: Look = "hot" if picked else "off" if choosing_card and not slot.legal else "plain"
        sink = look == "off" and size != COMPACT
        spot = Box(x, box.y + (not picked) + sink, *size)
        if slot.card:
            draw_card(canvas, spot, slot.card, look)
        elif slot.move == ASK:
            draw_back(canvas, spot, look)
        else:
            draw_suit(canvas, spot, split_move(slot.move)[1], look)
        if size == COMPACT and slot.card and is_ten(slot.card):
            # So small a card has no room for the mark, so it wears it on its edge.
            canvas.put(spot.middle, spot.y, TEN_MARK, "ink-black", "card-ten", bold=True)
        if picked:
            canvas.put(spot.middle, spot.bottom, "▲", "turn")
        if slot.legal and size != COMPACT:
            keys, colour = _keys(slot), "turn" if picked else "muted"
            canvas.put(spot.middle - (len(keys) > 1), box.bottom - 1, keys, colour, bold=picked)
        canvas.on_click(Box(x, box.y, size.width, box.height), partial(on_click, index))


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


def draw_last_trick(canvas: Canvas, box: Box, size: Size, trick: PastTrick) -> None:
    left, label = box.middle - len(trick.cards) * (size.width + 1) // 2, msg("Last trick")
    canvas.put(left - canvas.measure(label) - 2, box.y + size.height // 2, label, "muted")
    for place, card in enumerate(trick.cards):
        spot, won = Box(left + place * (size.width + 1), box.y, *size), place == trick.winner
        draw_card(canvas, spot, card, "hot" if won else "plain", star=won)


def marked(advice: Line) -> Line:
    """A warning gets a mark, so that it does not rely on colour."""
    return Line(msg("! {warning}", warning=advice.text), Tone.WARN) if advice.tone is Tone.WARN else advice


def draw_talk(canvas: Canvas, box: Box, lines: Sequence[Line | None]) -> None:
    """None is an empty row. Long lines grow upwards, so that the hand stays whole."""
    rows = [
        (row, line.tone if line else Tone.PLAIN)
        for line in lines
        for row in canvas.wrap(line.text if line else "", box.width - 2) or [()]
    ]
    for y, (text, tone) in enumerate(rows, box.bottom - max(len(rows), box.height)):
        canvas.fill(Box(box.x, y, box.width, 1), "page")
        canvas.centre(box, y, text, TONE_COLOURS[tone], bold=tone in (Tone.TURN, Tone.ASK, Tone.WARN))


def _keys(slot: Slot) -> str:
    """What to type to pick a slot."""
    if slot.card:
        return (rank_face(slot.card) + suit_of(slot.card)).lower()
    return ASK_KEY if slot.move == ASK else split_move(slot.move)[1].lower()


def _spread(slots: Sequence[Slot], box: Box, size: Size) -> list[int]:
    """The left edge of each slot. Suits stand a little apart, and cards overlap only when they must."""
    groups = [suit_of(slot.card) if slot.card else None for slot in slots]
    gaps = [0 if one == other else 1 if other else 3 for one, other in pairwise(groups)]
    tries = [
        [step + min(gap, most) for gap in gaps] for step in (size.width, size.width - 1) for most in (3, 1, 0)
    ]
    steps = next((steps for steps in tries if sum(steps) + size.width <= box.width), tries[-1])
    left = box.x + (box.width - sum(steps) - size.width) // 2
    return list(accumulate(steps, initial=left))[: len(slots)]


def _draw_rows(canvas: Canvas, box: Box, rows: Sequence[tuple[Drawable, str, bool]]) -> None:
    canvas.fill(box, "page")
    canvas.block(box.inset(1, 0), "curtain")
    for y, (text, colour, bold) in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        canvas.centre(box.inset(2, 0), y, text, colour, bold)
