"""One trick with every hand open: a row for each player, in the order that they played."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_shared.rules import Card, Move
from mendikot_shared.rules.cards import SUITS, of_suit
from mendikot_shared.rules.position import team_of

from ..words.terms import MARKS, SYMBOLS, face, rank_face
from .canvas import Box, Canvas
from .cards import COMPACT, SMALL, draw_card
from .felt import draw_cloth
from .text import fit
from .theme import TEAM_COLOURS

_NAME_COLUMN = 12  # where a player has only one line


class Row(NamedTuple):
    seat: int
    name: str
    played: Card
    kept: Sequence[Card]
    won: bool
    tags: Sequence[str]
    better: Move | None = None


def draw_open_hands(canvas: Canvas, box: Box, rows: Sequence[Row]) -> None:
    cloth = draw_cloth(canvas, box)
    height = cloth.height // len(rows)
    top = cloth.y + (cloth.height - height * len(rows)) // 2
    for place, row in enumerate(rows):
        _draw_row(canvas, Box(cloth.x + 1, top + place * height, cloth.width - 1, height), row)


def _draw_row(canvas: Canvas, box: Box, row: Row) -> None:
    size = next((size for size in (SMALL, COMPACT) if size.height <= box.height), None)
    if size:
        draw_card(canvas, Box(box.x, box.y, *size), row.played, "hot" if row.won else "plain")
    else:
        ink, fill = canvas.theme.ink(row.played[1]), "card-hot" if row.won else "card"
        canvas.put(box.x, box.y, f"{face(row.played):3}", ink, fill, bold=True)
    x, y = box.x + (6 if size else 4), box.y + (size == SMALL)
    team, one_line = team_of(row.seat), box.height == 1
    name = fit(row.name, _NAME_COLUMN - 4 if one_line else box.width // 3)
    end = canvas.put(x, y, "★" if one_line and row.won else MARKS[team], TEAM_COLOURS[team], bold=True)
    end = canvas.put(end + 1, y, name, bold=True)
    if one_line:
        _draw_hand(canvas, Box(x + _NAME_COLUMN - 1, y, box.right - x - _NAME_COLUMN + 1, 1), row)
        return
    if row.won:
        end = canvas.put(end + 2, y, "★ won", "turn", bold=True)
    canvas.say(end + 2, y, fit(", ".join(row.tags), box.right - end - 2), "felt-text")
    _draw_hand(canvas, Box(x, y + 1, box.right - x, 1), row)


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
