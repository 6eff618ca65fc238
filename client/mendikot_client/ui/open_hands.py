"""One trick with every hand open: a row for each player, in the order that they played."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_shared.rules import Card
from mendikot_shared.rules.cards import SUITS, of_suit
from mendikot_shared.rules.position import team_of

from ..words.terms import MARKS, SYMBOLS, face, rank_face
from .canvas import Box, Canvas
from .cards import COMPACT, SMALL, Size, draw_card
from .felt import draw_cloth
from .text import fit, wrap
from .theme import TEAM_COLOURS

_NAME_COLUMN = 12
_SPREAD_FROM = _NAME_COLUMN + 3 + 14 * SMALL.width  # columns


class Row(NamedTuple):
    seat: int
    name: str
    played: Card
    kept: Sequence[Card]
    won: bool
    tags: list[str]
    better: str | None  # the card that should have been played


def draw_open_hands(canvas: Canvas, box: Box, rows: Sequence[Row]) -> None:
    cloth = draw_cloth(canvas, box)
    height = cloth.height // len(rows)
    top = cloth.y + (cloth.height - height * len(rows)) // 2
    for place, row in enumerate(rows):
        line = Box(cloth.x + 1, top + place * height, cloth.width - 1, height)
        size = next((size for size in (SMALL, COMPACT) if size.height <= height), None)
        if size and line.width >= _SPREAD_FROM:
            _draw_spread(canvas, line, size, row)
        else:
            _draw_row(canvas, line, size, row)


def _draw_spread(canvas: Canvas, box: Box, size: Size, row: Row) -> None:
    """In a large window, every card is a card."""
    _draw_name(canvas, box.x, box.y + (size == SMALL), row, _NAME_COLUMN - 1)
    for y, tag in enumerate(wrap(", ".join(row.tags), _NAME_COLUMN)[:2], box.y + (size == SMALL) + 1):
        canvas.say(box.x, y, tag, "felt-text")
    x = box.x + _NAME_COLUMN + 1
    draw_card(canvas, Box(x, box.y, *size), row.played, "hot" if row.won else "plain", star=row.won)
    for y in range(box.y, box.y + size.height):
        canvas.put(x + size.width, y, "│", "felt-text")
    for place, card in enumerate(row.kept):
        spot = Box(x + 1 + (place + 1) * size.width, box.y, *size)
        better = card == row.better and place == row.kept.index(card)
        draw_card(canvas, spot, card, "hot" if better else "plain")


def _draw_row(canvas: Canvas, box: Box, size: Size | None, row: Row) -> None:
    if size:
        draw_card(canvas, Box(box.x, box.y, *size), row.played, "hot" if row.won else "plain")
    else:
        ink, fill = canvas.theme.ink(row.played[1]), "card-hot" if row.won else "card"
        canvas.put(box.x, box.y, f"{face(row.played):3}", ink, fill, bold=True)
    x, y = box.x + (6 if size else 4), box.y + (size == SMALL)
    if box.height == 1:
        _draw_name(canvas, x, y, row, _NAME_COLUMN - 1)
        _draw_hand(canvas, Box(x + _NAME_COLUMN, y, box.right - x - _NAME_COLUMN, 1), row)
    else:
        end = _draw_name(canvas, x, y, row, box.width // 2) + 2
        canvas.say(end, y, fit(", ".join(["won"] * row.won + row.tags), box.right - end), "felt-text")
        _draw_hand(canvas, Box(x, y + 1, box.right - x, 1), row)


def _draw_name(canvas: Canvas, x: int, y: int, row: Row, room: int) -> int:
    team = team_of(row.seat)
    x = canvas.put(x, y, f"{MARKS[team]} ", TEAM_COLOURS[team], bold=True)
    x = canvas.put(x, y, fit(row.name, room - 4), bold=True)
    return canvas.put(x, y, " ★" * row.won, "turn", bold=True)


def _draw_hand(canvas: Canvas, box: Box, row: Row) -> None:
    """A strip for each suit, with margins where there is room."""
    suits = {suit: cards for suit in SUITS if (cards := of_suit(row.kept, suit))}
    margin = " " * (sum(len(face(card)) for card in row.kept) + 3 * len(suits) + 2 <= box.width)
    x, better = box.x, row.better
    for suit, cards in suits.items():
        ink = canvas.theme.ink(suit)
        x = canvas.put(x, box.y, SYMBOLS[suit], ink, "card", bold=True)
        for place, card in enumerate(cards):
            x = canvas.put(x, box.y, " " if place else margin, ink, "card")
            if card == better:
                x, better = canvas.put(x, box.y, f"[{rank_face(card)}]", "ink-black", "go", bold=True), None
            else:
                x = canvas.put(x, box.y, rank_face(card), ink, "card")
        x = canvas.put(x, box.y, margin, ink, "card") + 1
