"""The headline of a mendikot or a won match: a gold plate between the winners' tens, in a shower of suits."""

from collections.abc import Sequence
from random import Random

from mendikot_player.text import Text
from mendikot_shared.rules import Card

from ..toolkit.canvas import HEAVY, Box, Canvas
from ..toolkit.text import unstyled
from .cards import COMPACT, draw_card

HEIGHT = 3

_PIECES = ("★", "turn"), ("♠", "key"), ("♥", "warn"), ("·", "text"), ("♣", "good"), ("♦", "mango")
_TENS_SHOWN = 4


def draw_celebration(canvas: Canvas, box: Box, headline: Text, tens: Sequence[Card]) -> None:
    words = canvas.fit(unstyled(canvas.spans("★ ", headline, " ★")).upper(), box.width - 6)
    width = canvas.measure(words) + 6
    plate = Box(box.middle - width // 2, box.y, width, HEIGHT)
    spots = _beside(plate, min(len(tens), _TENS_SHOWN))
    spots = spots if all(box.x <= spot.x and spot.right <= box.right for spot in spots) else []
    _draw_shower(
        canvas, box, min(one.x for one in (plate, *spots)), max(one.right for one in (plate, *spots))
    )
    for spot, ten in zip(spots, tens, strict=False):
        draw_card(canvas, spot, ten)
    canvas.block(plate, "focus", HEAVY, "turn")
    canvas.centre(plate, plate.y + 1, words, "ink-black", bold=True)


def _beside(plate: Box, cards: int) -> list[Box]:
    """Half of the cards lie on each side."""
    left = [plate.x - 1 - COMPACT.width * place for place in range(cards // 2, 0, -1)]
    right = [plate.right + 1 + COMPACT.width * place for place in range(cards - cards // 2)]
    return [Box(x, plate.y, *COMPACT) for x in (*left, *right)]


def _draw_shower(canvas: Canvas, box: Box, clear_from: int, clear_to: int) -> None:
    scatter = Random(0)  # the same in every frame
    for x in range(box.x, box.right, 2):
        y, piece = box.y + scatter.randrange(HEIGHT), scatter.choice(_PIECES)
        if not clear_from - 1 <= x <= clear_to:
            canvas.put(x, y, *piece, bold=True)
