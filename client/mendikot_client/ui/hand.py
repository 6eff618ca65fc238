"""The row of cards in hand. A picked card rises, and those that cannot be played sink."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise

from mendikot_shared.rules.cards import ASK, split_move

from ..words.terms import face
from .canvas import Box, Canvas
from .cards import COMPACT, Look, Size, draw_back, draw_card, draw_suit
from .picker import Picker, Slot


def draw_hand(canvas: Canvas, box: Box, size: Size, picker: Picker, on_click: Callable[[int], None]) -> None:
    canvas.fill(box, "tray")
    choosing_card = any(slot.card and slot.move in picker.legal for slot in picker.slots)
    lefts = _spread(picker.slots, box, size)
    for index, (slot, x) in enumerate(zip(picker.slots, lefts, strict=True)):
        legal, picked = slot.move in picker.legal, index == picker.index
        look: Look = "hot" if picked else "off" if choosing_card and not legal else "plain"
        sink = look == "off" and size != COMPACT
        spot = Box(x, box.y + (not picked) + sink, size.width, size.height - sink)
        if slot.card:
            draw_card(canvas, spot, slot.card, look)
        elif slot.move == ASK:
            draw_back(canvas, spot, look)
        else:
            draw_suit(canvas, spot, split_move(slot.move)[1], look)
        if picked:
            canvas.put(spot.middle, spot.bottom, "▲", "turn")
        if legal and size != COMPACT:
            keys = _keys(slot)
            canvas.put(
                spot.middle - (len(keys) > 1),
                box.bottom - 1,
                keys,
                "turn" if picked else "muted",
                bold=picked,
            )
        canvas.on_click(Box(x, box.y, size.width, box.height), partial(on_click, index))


def _keys(slot: Slot) -> str:
    if slot.card:
        return (face(slot.card)[:-1] + slot.card[1]).lower()
    return "o" if slot.move == ASK else split_move(slot.move)[1].lower()


def _spread(slots: list[Slot], box: Box, size: Size) -> list[int]:
    """Suits stand a little apart, and cards overlap only when they must."""
    groups = [slot.card[1] if slot.card else None for slot in slots]
    gaps = [0 if one == other else 1 if other else 3 for one, other in pairwise(groups)]
    tries = [
        [step + min(gap, most) for gap in gaps] for step in (size.width, size.width - 1) for most in (3, 1, 0)
    ]
    steps = next((steps for steps in tries if sum(steps) + size.width <= box.width), tries[-1])
    left = box.x + (box.width - sum(steps) - size.width) // 2
    return list(accumulate(steps, initial=left))[: len(slots)]
