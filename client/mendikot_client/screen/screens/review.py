"""The review of a round: its turning points and chances, and one trick with every hand open."""

from collections.abc import Callable, Sequence
from functools import partial

from mendikot_player.study.review_scene import (
    Chart,
    OpenHand,
    OpenTrick,
    PointEntry,
    Progress,
    ReviewAction,
    ReviewScene,
)
from mendikot_player.text import Joint, SpanKind, Text, Tone, listed, msg, msg_in
from mendikot_player.text.names import MARKS, SYMBOLS, face, rank_face
from mendikot_shared.rules import Card
from mendikot_shared.rules.cards import SUITS, of_suit, suit_of
from mendikot_shared.study.review import MOST_POINTS

from ..toolkit import bars
from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import SMALLEST, USUAL, Key, is_compact
from ..toolkit.text import Spans
from ..toolkit.theme import TEAM_COLOURS
from ..widgets.cards import COMPACT, SMALL, Size, draw_card
from ..widgets.felt import draw_empty_felt
from ..widgets.layout import table_layout
from ..widgets.panel import draw_empty_panel
from .scene_layer import SceneLayer

_ACTIONS = {
    "up": ReviewAction.PREVIOUS_POINT,
    "wheel-up": ReviewAction.PREVIOUS_POINT,
    "down": ReviewAction.NEXT_POINT,
    "wheel-down": ReviewAction.NEXT_POINT,
    "left": ReviewAction.PREVIOUS_TRICK,
    "right": ReviewAction.NEXT_TRICK,
    "enter": ReviewAction.RETRY,
    "escape": ReviewAction.LEAVE,
    "q": ReviewAction.LEAVE,
    "w": ReviewAction.WHY,
    "d": ReviewAction.DEEPER,
    "s": ReviewAction.NEXT_SEAT,
    "p": ReviewAction.PREVIOUS_ROUND,
    "n": ReviewAction.NEXT_ROUND,
    "?": ReviewAction.HELP,
}
_IN_KEY_BAR = {
    ReviewAction.NEXT_POINT: "↑↓",
    ReviewAction.NEXT_TRICK: "←→",
    ReviewAction.WHY: "w",
    ReviewAction.RETRY: "Enter",
    ReviewAction.LEAVE: "Esc",
    ReviewAction.DEEPER: "d",
    ReviewAction.NEXT_SEAT: "s",
    ReviewAction.NEXT_ROUND: "n",
    ReviewAction.HELP: "?",
}
_NAME_IN_TITLE = 12  # columns

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEGEND = 7  # columns
_AXIS = 5

_LABEL_COLUMN = 7

_NAME_COLUMN = 12
_SPREAD_FROM = _NAME_COLUMN + 3 + 14 * SMALL.width  # columns
# Translators: beside the player who won the trick.
_WON = msg_in("player's tag", "won")


class ReviewScreen(SceneLayer[ReviewScene]):
    def needs(self) -> tuple[int, int]:
        return USUAL if len(self._scene.trick.hands) > 4 else SMALLEST

    def draw(self, canvas: Canvas) -> None:
        scene, layout = self._scene, table_layout(canvas)
        titles = [_with_short_names(canvas, title) for title in scene.titles]
        bars.title(canvas, bars.PROGRAM, titles, scene.outcomes)
        self._draw_panel(canvas, draw_empty_panel(canvas, layout.panel))
        _draw_open_hands(canvas, layout.felt, scene.trick.hands)
        _draw_trump(canvas, layout.felt, scene.trick)
        below = layout.below.inset(2, 0)
        y = _draw_trick_strip(canvas, below, scene, self._do)
        self._draw_story(canvas, Box(below.x, y, below.width, below.bottom - y))

    def keys(self) -> list[Key]:
        offers = self._scene.offers
        return [Key(_IN_KEY_BAR[offer.id], offer.short) for offer in offers if offer.id in _IN_KEY_BAR]

    def press(self, key: str) -> None:
        if action := _ACTIONS.get(key.lower()):
            self._do(action)

    def _draw_panel(self, canvas: Canvas, room: Box) -> None:
        scene, lines = self._scene, 1 if is_compact(canvas) else 2 if room.height < 16 else 3
        canvas.put(room.x, room.y, msg("Turning points"), "muted")
        if not (scene.points or scene.progress):
            # Translators: under the heading "Turning points".
            canvas.put(room.x, room.y + 1, msg("None this round"))
        top = room.y + 1 + (lines > 2)
        for place, point in enumerate(scene.points):
            box = Box(room.x - 1, top + place * lines, room.width + 1, min(2, lines))
            _draw_point(canvas, box, point)
            canvas.on_click(box, partial(self._do, point.action))
        y = top + MOST_POINTS * lines
        if scene.progress:
            _draw_progress(canvas, Box(room.x, y, room.width - 1, 2), scene.progress)
        elif scene.chart:
            _draw_chances(
                canvas, Box(room.x, y, room.width, room.bottom - y), scene.chart, scene.trick.number
            )

    def _draw_story(self, canvas: Canvas, box: Box) -> None:
        story, footnote = self._scene.story, self._scene.footnote
        rows = [(row, line.tone is Tone.GOOD) for line in story for row in canvas.wrap(line.text, box.width)]
        if footnote and len(rows) < box.height:
            canvas.put(box.x, box.y + len(rows), footnote, "muted")
        for y, (row, good) in enumerate(rows[: box.height], box.y):
            canvas.say(box.x, y, row, "good" if good else "text", bold=good)


def _with_short_names(canvas: Canvas, text: Text) -> Spans:
    spans = canvas.spans(text)
    return canvas.spans(
        *(
            canvas.fit((span,), _NAME_IN_TITLE) if span.kind is SpanKind.VERBATIM else (span,)
            for span in spans
        )
    )


def _draw_trump(canvas: Canvas, felt: Box, trick: OpenTrick) -> None:
    label, ink = canvas.spans(" ", trick.trump_label, " "), canvas.theme.ink(trick.trump or "S")
    canvas.put(felt.right - canvas.measure(label) - 2, felt.y, label, ink, "card", bold=True)


def _draw_progress(canvas: Canvas, box: Box, progress: Progress) -> None:
    done = round(progress.done * box.width)
    canvas.say(box.x, box.y, canvas.fit(progress.text, box.width + 1))
    x = canvas.put(box.x, box.y + 1, "━" * done, "key")
    canvas.put(x, box.y + 1, "┄" * (box.width - done), "faint")


def _draw_point(canvas: Canvas, box: Box, point: PointEntry) -> None:
    mark, text, detail = "good" if point.good else "warn", "text", "muted"
    if point.on_show:
        canvas.fill(box, "focus")
        mark = text = detail = "ink-black"
    marks = ("▸" if point.on_show else " ") + ("✓ " if point.good else "? ")
    x = canvas.put(box.x, box.y, marks, mark, bold=True)
    canvas.put(x, box.y, point.title, text, bold=True)
    if box.height > 1:
        canvas.put(x, box.y + 1, canvas.fit(point.headline, box.right - x), detail)


def _draw_chances(canvas: Canvas, box: Box, chart: Chart, trick: int) -> None:
    """The chart's team rises from the floor, and the other team has the rest. The trick on show is marked."""
    height, tricks = box.height - 2, len(chart.chances)
    left = box.x + (_AXIS if box.width - _AXIS >= tricks and height > 1 else 0)
    step = (box.right - left) // tricks
    above = TEAM_COLOURS[1 - chart.team] if canvas.theme.colour else ""
    if left > box.x:
        _draw_axis(canvas, Box(box.x, box.y + 1, _AXIS - 1, height), chart.axis)
    for column, chance in enumerate(chart.chances):
        for row in range(height):
            eighths = min(8, max(0, round(8 * (chance * height - row))))
            x, y = left + column * step, box.y + height - row
            canvas.put(x, y, _EIGHTHS[eighths] * step, TEAM_COLOURS[chart.team], above)
    for column, mark, colour in (*((lucky, "~", "muted") for lucky in chart.luck), (trick, "▲", "turn")):
        canvas.put(left + column * step + (step - 1) // 2, box.bottom - 1, mark, colour)
    after_heading = canvas.put(box.x, box.y, msg("Chances"), "muted")
    has_room = box.right - after_heading > 2 * _LEGEND
    canvas.say(
        after_heading + 1, box.y, canvas.spans(chart.ours, "  ", chart.theirs) if has_room else chart.ours
    )


def _draw_trick_strip(canvas: Canvas, box: Box, scene: ReviewScene, do: Callable[[str], object]) -> int:
    """A small window leaves out the labels and the tens. Returns the row below."""
    compact = is_compact(canvas)
    left = box.x + (0 if compact else _LABEL_COLUMN)
    step = min(8, (box.right - left) // len(scene.results))
    if not compact:
        canvas.put(box.x, box.y, msg("Trick"), "muted")
        canvas.put(box.x, box.y + 1, msg("Tens"), "muted")
    for number, result in enumerate(scene.results):
        x, mark = left + number * step, MARKS[result.team]
        if number == scene.trick.number:
            canvas.put(x, box.y, f"[{number + 1}{mark}]", "ink-black", "focus", bold=True)
        else:
            end = canvas.put(x + 1, box.y, str(number + 1), "muted")
            canvas.put(end, box.y, mark, TEAM_COLOURS[result.team])
        if result.tens and not compact:
            _draw_tens(canvas, x + 1, box.y + 1, step, result.tens)
        canvas.on_click(Box(x, box.y, step, 1 if compact else 2), partial(do, result.action))
    return box.y + (1 if compact else 3)


def _draw_axis(canvas: Canvas, box: Box, axis: tuple[Text, Text, Text]) -> None:
    """The middle is marked only where a row lies exactly there."""
    top, middle, floor = axis
    labels = {box.y + box.height // 2: middle} if box.height % 2 else {}
    for y, label in (labels | {box.y: top, box.bottom - 1: floor}).items():
        canvas.put(box.right - canvas.measure(label), y, label, "muted")


def _draw_tens(canvas: Canvas, x: int, y: int, room: int, tens: Sequence[Card]) -> None:
    suits = "".join(SYMBOLS[suit_of(ten)] for ten in tens)
    text = next(form for form in (f"10{suits}", suits, f"×{len(tens)}") if len(form) < max(room, 5))
    canvas.put(x, y, text, canvas.theme.ink(suit_of(tens[0]) if len(tens) == 1 else "S"), "card", bold=True)


def _draw_open_hands(canvas: Canvas, box: Box, hands: Sequence[OpenHand]) -> None:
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
