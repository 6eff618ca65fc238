"""The row of cards in hand. A picked card rises, and those that cannot be played sink."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise

from mendikot_player.scenes.hand import Slot
from mendikot_player.text.names import rank_face
from mendikot_shared.rules.cards import ASK, split_move, suit_of

from ..toolkit.canvas import Box, Canvas
from .cards import COMPACT, Look, Size, draw_back, draw_card, draw_suit
from .picker import ASK_KEY, Picker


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
        if picked:
            canvas.put(spot.middle, spot.bottom, "▲", "turn")
        if slot.legal and size != COMPACT:
            keys, colour = _keys(slot), "turn" if picked else "muted"
            canvas.put(spot.middle - (len(keys) > 1), box.bottom - 1, keys, colour, bold=picked)
        canvas.on_click(Box(x, box.y, size.width, box.height), partial(on_click, index))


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
