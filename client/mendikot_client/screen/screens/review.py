"""The review of a round, trick by trick."""

from functools import partial

from mendikot_player.study.review_scene import OpenTrick, PointEntry, Progress, ReviewAction, ReviewScene
from mendikot_player.text import SpanKind, Text, msg
from mendikot_player.text.terms import Tone
from mendikot_shared.study.findings import MOST_POINTS

from ..toolkit import bars
from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import SMALLEST, USUAL, Key, is_compact
from ..toolkit.text import Spans
from ..widgets.chart import draw_chances, draw_trick_strip
from ..widgets.layout import table_layout
from ..widgets.open_hands import draw_open_hands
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
    ReviewAction.NEXT_SEAT: "s",
    ReviewAction.NEXT_ROUND: "n",
    ReviewAction.HELP: "?",
}
_NAME_IN_TITLE = 12  # columns


class ReviewScreen(SceneLayer[ReviewScene]):
    def needs(self) -> tuple[int, int]:
        return USUAL if len(self._scene.trick.hands) > 4 else SMALLEST

    def draw(self, canvas: Canvas) -> None:
        scene, layout = self._scene, table_layout(canvas)
        titles = [_with_short_names(canvas, title) for title in scene.titles]
        bars.title(canvas, bars.PROGRAM, titles, scene.outcomes)
        self._draw_panel(canvas, draw_empty_panel(canvas, layout.panel))
        draw_open_hands(canvas, layout.felt, scene.trick.hands)
        _draw_trump(canvas, layout.felt, scene.trick)
        below = layout.below.inset(2, 0)
        y = draw_trick_strip(canvas, below, scene, self._do)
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
        if scene.progress:
            _draw_progress(canvas, Box(room.x, room.y + 2, room.width - 1, 2), scene.progress)
        elif not scene.points:
            # Translators: under the heading "Turning points".
            canvas.put(room.x, room.y + 1, msg("None this round"))
        top = room.y + 1 + (lines > 2)
        for place, point in enumerate(scene.points):
            box = Box(room.x - 1, top + place * lines, room.width + 1, min(2, lines))
            _draw_point(canvas, box, point)
            canvas.on_click(box, partial(self._do, point.action))
        if scene.chart:
            y = top + MOST_POINTS * lines
            box = Box(room.x, y, room.width, room.bottom - y)
            draw_chances(canvas, box, scene.chart, scene.trick.number)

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
    canvas.put(box.x, box.y, progress.text)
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
