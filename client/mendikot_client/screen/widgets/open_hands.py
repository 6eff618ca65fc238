"""One trick with every hand open: a row for each player, in the order that they played."""

from collections.abc import Sequence

from mendikot_player.study.review_scene import OpenHand
from mendikot_player.text import Joint, listed, msg_in
from mendikot_player.text.names import MARKS, SYMBOLS, face, rank_face
from mendikot_shared.rules.cards import SUITS, of_suit, suit_of

from ..toolkit.canvas import Box, Canvas
from ..toolkit.theme import TEAM_COLOURS
from .cards import COMPACT, SMALL, Size, draw_card
from .felt import draw_empty_felt

_NAME_COLUMN = 12
_SPREAD_FROM = _NAME_COLUMN + 3 + 14 * SMALL.width  # columns
# Translators: beside the player who won the trick.
_WON = msg_in("player's tag", "won")


def draw_open_hands(canvas: Canvas, box: Box, hands: Sequence[OpenHand]) -> None:
    cloth = draw_empty_felt(canvas, box)
    height = cloth.height // len(hands)
    top = cloth.y + (cloth.height - height * len(hands)) // 2
    for place, hand in enumerate(hands):
        line = Box(cloth.x + 1, top + place * height, cloth.width - 1, height)
        size = next((size for size in (SMALL, COMPACT) if size.height <= height), None)
        if size and line.width >= _SPREAD_FROM:
            _draw_spread(canvas, line, size, hand)
        else:
            _draw_row(canvas, line, size, hand)


def _draw_spread(canvas: Canvas, box: Box, size: Size, hand: OpenHand) -> None:
    """A large window has room to draw every card whole."""
    _draw_name(canvas, box.x, box.y + (size == SMALL), hand, _NAME_COLUMN - 1)
    for y, tag in enumerate(
        canvas.wrap(listed(hand.tags, Joint.COMMA), _NAME_COLUMN)[:2], box.y + (size == SMALL) + 1
    ):
        canvas.say(box.x, y, tag, "felt-text")
    x = box.x + _NAME_COLUMN + 1
    draw_card(canvas, Box(x, box.y, *size), hand.played, "hot" if hand.won else "plain", star=hand.won)
    for y in range(box.y, box.y + size.height):
        canvas.put(x + size.width, y, "│", "felt-text")
    for place, card in enumerate(hand.kept):
        spot = Box(x + 1 + (place + 1) * size.width, box.y, *size)
        better = card == hand.better and place == hand.kept.index(card)
        draw_card(canvas, spot, card, "hot" if better else "plain")


def _draw_row(canvas: Canvas, box: Box, size: Size | None, hand: OpenHand) -> None:
    if size:
        draw_card(canvas, Box(box.x, box.y, *size), hand.played, "hot" if hand.won else "plain")
    else:
        ink, fill = canvas.theme.ink(suit_of(hand.played)), "card-hot" if hand.won else "card"
        canvas.put(box.x, box.y, f"{face(hand.played):3}", ink, fill, bold=True)
    x, y = box.x + (6 if size else 4), box.y + (size == SMALL)
    if box.height == 1:
        _draw_name(canvas, x, y, hand, _NAME_COLUMN - 1)
        _draw_kept(canvas, Box(x + _NAME_COLUMN, y, box.right - x - _NAME_COLUMN, 1), hand)
    else:
        end = _draw_name(canvas, x, y, hand, box.width // 2) + 2
        tags = listed((_WON, *hand.tags) if hand.won else hand.tags, Joint.COMMA)
        canvas.say(end, y, canvas.fit(tags, box.right - end), "felt-text")
        _draw_kept(canvas, Box(x, y + 1, box.right - x, 1), hand)


def _draw_name(canvas: Canvas, x: int, y: int, hand: OpenHand, room: int) -> int:
    x = canvas.put(x, y, f"{MARKS[hand.team]} ", TEAM_COLOURS[hand.team], bold=True)
    x = canvas.put(x, y, canvas.fit(hand.name, room - 4), bold=True)
    return canvas.put(x, y, " ★" * hand.won, "turn", bold=True)


def _draw_kept(canvas: Canvas, box: Box, hand: OpenHand) -> None:
    """Draw a strip of ranks for each suit, with margins where there is room."""
    suits = {suit: cards for suit in SUITS if (cards := of_suit(hand.kept, suit))}
    margin = " " * (sum(len(face(card)) for card in hand.kept) + 3 * len(suits) + 2 <= box.width)
    x, better = box.x, hand.better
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
