"""Playing cards, in three sizes."""

from typing import Literal, NamedTuple

from mendikot_player.text.names import SYMBOLS, face
from mendikot_shared.rules import Card, Suit

from ..toolkit.canvas import DOTTED, HEAVY, ROUNDED, Box, Canvas

Look = Literal["plain", "hot", "off"]  # a hot card is picked or winning, and one that is off cannot be played


class Size(NamedTuple):
    width: int
    height: int


COMPACT, SMALL, LARGE = Size(5, 3), Size(5, 4), Size(9, 7)

_SHAPES = {"plain": ("card", ROUNDED), "hot": ("card-hot", HEAVY), "off": ("card-off", DOTTED)}
# How many pips each rank has in its three rows, and how a row of that many is laid out.
_PIPS = {"A": "010", "2": "101", "3": "111", "4": "202", "5": "212"}
_PIPS |= {"6": "222", "7": "232", "8": "323", "9": "333", "T": "343"}
_PIP_ROWS = {"0": "", "1": "   x", "2": " x   x", "3": " x x x", "4": "x x x x"}


def draw_card(canvas: Canvas, box: Box, card: Card, look: Look = "plain", star: bool = False) -> None:
    inner, ink = _blank(canvas, box, card[1], look)
    symbol = SYMBOLS[card[1]]
    canvas.put(inner.x, inner.y, face(card), ink, bold=True)
    if box.width == LARGE.width:
        rows = [_PIP_ROWS[pips] for pips in _PIPS.get(card[0], "")] or [" ╭───╮", " │ x │", " ╰───╯"]
        for y, row in enumerate(rows, inner.y + 1):
            canvas.put(inner.x, y, row.replace("x", symbol), ink)
        if inner.height > 4:
            canvas.put(inner.right - len(face(card)), inner.bottom - 1, face(card), ink, bold=True)
    elif inner.height > 1:
        canvas.put(inner.right - 1, inner.y + 1, symbol, ink)
    if star and inner.height > 1:
        canvas.put(inner.x, inner.bottom - 1, "★", "ink-black")


def draw_suit(canvas: Canvas, box: Box, suit: Suit, look: Look) -> None:
    """Draw a suit that can be called as trump."""
    inner, ink = _blank(canvas, box, suit, look)
    canvas.put(inner.middle, inner.y + (inner.height - 1) // 2, SYMBOLS[suit], ink, bold=True)


def draw_back(canvas: Canvas, box: Box, look: Look = "plain") -> None:
    canvas.block(box, "card-back", _SHAPES[look][1], "text")
    inner = box.inset(1, 1)
    for y in range(inner.y, inner.bottom):
        canvas.put(inner.x, y, "░" * inner.width, "card-hot" if look == "hot" else "card")


def _blank(canvas: Canvas, box: Box, suit: Suit, look: Look) -> tuple[Box, str]:
    fill, edges = _SHAPES[look]
    canvas.block(box, fill, edges, {"plain": "text", "hot": "turn", "off": "muted"}[look])
    ink = canvas.theme.ink(suit)
    ink = "ink-dark-red" if look == "off" and ink == "ink-red" else ink  # the usual red is faint on grey
    return box.inset(1, 1), ink
