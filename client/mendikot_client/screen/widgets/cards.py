"""Playing cards, in three sizes."""

from typing import Literal, NamedTuple

from mendikot_player.text.names import SYMBOLS, face
from mendikot_shared.rules import Card, Suit
from mendikot_shared.rules.cards import is_ten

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

# The king has a crown and a moustache, the queen a jewel and long hair, and the jack a cap with a feather.
_COURTS = {
    "K": (" ▲▲▲▲▲", " (•^•)", " ▟█x█▙"),
    "Q": ("  ╭o╮", "((•.•))", " ▟░x░▙"),
    "J": ("  ▄▄▄/", " (•_•)", "  ▟x▙"),
}

TEN_MARK = "☼"  # a marigold, as on the page's tens


def draw_card(canvas: Canvas, box: Box, card: Card, look: Look = "plain", star: bool = False) -> None:
    inner, ink = _blank(canvas, box, card[1], look, "card-ten" if is_ten(card) else "card")
    symbol = SYMBOLS[card[1]]
    canvas.put(inner.x, inner.y, face(card), ink, bold=True)
    if box.width == LARGE.width:
        _draw_middle(canvas, inner, card, ink)
        if inner.height > 4:
            canvas.put(inner.right - len(face(card)), inner.bottom - 1, face(card), ink, bold=True)
    elif inner.height > 1:
        canvas.put(inner.right - 1, inner.y + 1, symbol, ink)
    if is_ten(card):
        _mark_ten(canvas, inner)
    if star and inner.height > 1:
        canvas.put(inner.x, inner.bottom - 1, "★", "ink-black")


def draw_ten(canvas: Canvas, box: Box, ten: Card, twins: int) -> None:
    """Draw a ten that has been caught. Twins from two packs lie in one place."""
    draw_card(canvas, box, ten)
    if twins > 1:
        canvas.put(box.x + 1, box.bottom - 1, f"×{twins}", "ink-black", "card-hot", bold=True)


def draw_ten_in_brief(canvas: Canvas, x: int, y: int, ten: Card, twins: int) -> None:
    text = face(ten) if twins == 1 else f"{twins}×{SYMBOLS[ten[1]]}"
    canvas.put(x, y, text, canvas.theme.ink(ten[1]), "card-ten", bold=True)


def draw_suit(canvas: Canvas, box: Box, suit: Suit, look: Look) -> None:
    """Draw a suit that can be called as trump."""
    inner, ink = _blank(canvas, box, suit, look)
    canvas.put(inner.middle, inner.y + (inner.height - 1) // 2, SYMBOLS[suit], ink, bold=True)


def draw_back(canvas: Canvas, box: Box, look: Look = "plain") -> None:
    canvas.block(box, "card-back", _SHAPES[look][1], "text")
    inner = box.inset(1, 1)
    for y in range(inner.y, inner.bottom):
        canvas.put(inner.x, y, "░" * inner.width, "card-hot" if look == "hot" else "card")


def _draw_middle(canvas: Canvas, inner: Box, card: Card, ink: str) -> None:
    rank, symbol = card[0], SYMBOLS[card[1]]
    rows = _COURTS.get(rank) or [_PIP_ROWS[pips] for pips in _PIPS[rank]]
    for row, text in enumerate(rows):
        colour = ("ink-gold", "ink-black", ink)[row] if rank in _COURTS else ink
        canvas.put(inner.x, inner.y + 1 + row, text.replace("x", symbol), colour)


def _mark_ten(canvas: Canvas, inner: Box) -> None:
    if inner.width == LARGE.width - 2:
        canvas.put(inner.right - 1, inner.y, TEN_MARK, "ink-black", bold=True)
        canvas.put(inner.x, inner.bottom - 1, TEN_MARK, "ink-black", bold=True)
    elif inner.height > 1:
        canvas.put(inner.middle, inner.bottom - 1, TEN_MARK, "ink-black", bold=True)


def _blank(canvas: Canvas, box: Box, suit: Suit, look: Look, paper: str = "card") -> tuple[Box, str]:
    fill, edges = _SHAPES[look]
    fill = paper if look == "plain" else fill
    canvas.block(box, fill, edges, {"plain": "text", "hot": "turn", "off": "muted"}[look])
    ink = canvas.theme.ink(suit)
    ink = "ink-dark-red" if look == "off" and ink == "ink-red" else ink  # the usual red is faint on grey
    return box.inset(1, 1), ink
