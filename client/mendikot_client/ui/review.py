"""The review of a round, trick by trick."""

import asyncio
from functools import partial

from mendikot_shared.rules.cards import is_card, split_move, suit_of, without
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.findings import TurningPoint

from ..front import Grid, Heading, Page
from ..study.retry import retry
from ..study.review import Study
from ..words import review as words
from ..words.terms import MARKS, SYMBOLS, face
from . import bars
from .app import App
from .canvas import Box, Canvas
from .chart import draw_chances
from .open_hands import Row, draw_open_hands
from .panel import panel_ground
from .screen import SMALLEST, USUAL, Key, Screen, is_compact
from .stage import set_stage
from .text import fit, wrap
from .theme import TEAM_COLOURS

_HELP = Page(
    "The review",
    [
        *words.ABOUT,
        Heading("Keys"),
        Grid(
            ("Key", "Does"),
            [
                ("←→", "steps through the tricks"),
                ("↑↓", "goes to a turning point"),
                ("Enter", "lets you play on from here, against bots"),
                ("s", "reviews the next seat"),
                ("n p", "shows the next round, or the one before"),
                ("Esc", "leaves the review"),
            ],
        ),
    ],
)


class ReviewScreen(Screen):
    def __init__(self, app: App, study: Study) -> None:
        super().__init__()
        self._app, self._study = app, study
        self._trick = 0
        self._point: TurningPoint | None = None
        self._browsing = False  # then the reader is not whisked away to the first turning point
        self._work = app.spawn(self._think())
        self._aside: asyncio.Task[None] | None = None

    async def visit(self) -> None:
        try:
            await self._app.visit(self)
        finally:
            for task in filter(None, (self._work, self._aside)):
                task.cancel()

    def needs(self) -> tuple[int, int]:
        return USUAL if self._study.round.rules.players > 4 else SMALLEST

    def draw(self, canvas: Canvas) -> None:
        study, stage = self._study, set_stage(canvas)
        round_, name = f"Round {study.number + 1}", fit(study.names[study.seat], 12)
        where = [f"Review for {name} · {round_}", f"Review · {round_}"]
        bars.title(canvas, "Mendikot", where, [words.outcome(study.round.end), words.winner(study.round.end)])
        self._draw_panel(canvas, panel_ground(canvas, stage.panel))
        draw_open_hands(canvas, stage.felt, self._rows())
        self._draw_trump(canvas, stage.felt)
        below = stage.front.inset(2, 0)
        y = self._draw_tricks(canvas, below)
        self._draw_story(canvas, Box(below.x, y, below.width, below.bottom - y))

    def keys(self) -> list[Key]:
        study = self._study
        return [
            *[Key("↑↓", "point")] * bool(self._points),
            Key("←→", "trick"),
            Key("Enter", "try it again"),
            Key("Esc", "back"),
            Key("s", "seat"),
            *[Key("n", "round")] * (len(study.record.rounds) > 1),
            Key("?", "help"),
        ]

    def press(self, key: str) -> None:
        study, key = self._study, key.lower()
        if key in ("escape", "q"):
            self.finish()
        elif key in ("left", "right"):
            self._go(self._trick + (1 if key == "right" else -1))
        elif key in ("up", "down", "wheel-up", "wheel-down"):
            self._go_to_next_point(1 if key.endswith("down") else -1)
        elif key == "s":
            self._turn_to(study.number, study.seat + 1)
        elif key in ("n", "p"):
            self._turn_to(study.number + (1 if key == "n" else -1), study.seat)
        elif key in ("enter", "?") and (self._aside is None or self._aside.done()):
            self._aside = self._app.spawn(
                retry(study, self._number) if key == "enter" else study.front.show(_HELP)
            )

    @property
    def _points(self) -> tuple[TurningPoint, ...]:
        return self._study.review.points if self._study.review else ()

    @property
    def _number(self) -> int:
        """Of the seat's move that is on show."""
        study = self._study
        return self._point.number if self._point else study.round.card_number(self._trick, study.seat)

    async def _think(self) -> None:
        points = (await self._study.work()).points
        self._go(points[0].trick if points and not self._browsing else self._trick)
        self._app.refresh()

    def _turn_to(self, number: int, seat: int) -> None:
        study = self._study
        study.number, study.seat = number % len(study.record.rounds), seat % study.record.rules.players
        self._trick, self._point, self._browsing = 0, None, False
        self._work.cancel()
        self._work = self._app.spawn(self._think())

    def _go(self, trick: int, point: TurningPoint | None = None) -> None:
        self._trick, self._browsing = min(max(0, trick), self._study.round.rules.tricks - 1), True
        self._point = point or next((point for point in self._points if point.trick == self._trick), None)

    def _go_to_next_point(self, direction: int) -> None:
        points = self._points[::direction]
        if points:
            point = next(
                (point for point in points if (point.number - self._number) * direction > 0), points[0]
            )
            self._go(point.trick, point)

    def _draw_trump(self, canvas: Canvas, felt: Box) -> None:
        """As it stood when the trick on show ended."""
        after = self._study.round.after(self._trick)
        suit = after.trump.suit if after.trump and after.trump.since < after.played else None
        text = f" Trump {SYMBOLS[suit]} " if suit else " No trump yet "
        canvas.put(felt.right - len(text) - 2, felt.y, text, canvas.theme.ink(suit or "S"), "card", bold=True)

    def _draw_panel(self, canvas: Canvas, room: Box) -> None:
        study, lines = self._study, 1 if is_compact(canvas) else 2 if room.height < 16 else 3
        canvas.put(room.x, room.y, "Turning points", "muted")
        if study.review is None:
            done = round(study.progress * (room.width - 1))
            canvas.put(room.x, room.y + 2, f"Thinking… {study.progress:.0%}")
            canvas.put(
                canvas.put(room.x, room.y + 3, "━" * done, "key"),
                room.y + 3,
                "┄" * (room.width - 1 - done),
                "faint",
            )
            return
        if not self._points:
            canvas.put(room.x, room.y + 1, "None this round")
        for place, point in enumerate(self._points):
            y = room.y + 1 + place * lines + (lines > 2)
            self._draw_point(canvas, Box(room.x - 1, y, room.width + 1, min(2, lines)), point)
        y = room.y + 1 + 3 * lines + (lines > 2)
        chart = Box(room.x, y, room.width, room.bottom - y)
        draw_chances(canvas, chart, study.review.chances, team_of(study.seat), self._trick)

    def _draw_point(self, canvas: Canvas, box: Box, point: TurningPoint) -> None:
        focused = point is self._point
        if focused:
            canvas.fill(box, "focus")
        mark, text, detail = (
            ("ink-black",) * 3 if focused else ("good" if point.good else "warn", "text", "muted")
        )
        x = canvas.put(
            box.x, box.y, ("▸" if focused else " ") + ("✓ " if point.good else "? "), mark, bold=True
        )
        canvas.put(x, box.y, f"Trick {point.trick + 1}", text, bold=True)
        if box.height > 1:
            canvas.put(x, box.y + 1, fit(words.headline(point), box.right - x), detail)
        canvas.on_click(box, partial(self._go, point.trick, point))

    def _rows(self) -> list[Row]:
        study, point = self._study, self._point
        round_, rows = study.round, []
        trick = round_.end.tricks[self._trick]
        for seat, card in trick.plays(round_.rules.players):
            own = seat == study.seat
            before = round_.positions[self._number if own else round_.card_number(self._trick, seat)]
            hand = before.hands[seat]
            tags = {
                "you": own,
                "partner": not own and team_of(seat) == team_of(study.seat),
                "led": seat == trick.leader,
                f"hid {face(before.hidden or card)}": before.hidden and seat == before.eldest,
            }
            better = split_move(point.other)[1] if own and point and not point.good else None
            kept = (
                without(hand, card)
                if card in hand and (not own or not point or is_card(point.played))
                else hand
            )
            shown = [tag for tag, true in tags.items() if true]
            rows.append(Row(seat, study.names[seat], card, kept, seat == trick.winner, shown, better))
        return rows

    def _draw_tricks(self, canvas: Canvas, box: Box) -> int:
        """Who won each trick, and its tens. Returns the row below."""
        tricks, compact = self._study.round.end.tricks, is_compact(canvas)
        left = box.x + (0 if compact else 7)
        step = min(8, (box.right - left) // len(tricks))
        if not compact:
            canvas.put(box.x, box.y, "Trick", "muted")
            canvas.put(box.x, box.y + 1, "Tens", "muted")
            self._draw_tens(canvas, left + 1, box.y + 1, step)
        for number, trick in enumerate(tricks):
            x, team = left + number * step, team_of(trick.winner or 0)
            if number == self._trick:
                canvas.put(x, box.y, f"[{number + 1}{MARKS[team]}]", "ink-black", "focus", bold=True)
            else:
                canvas.put(
                    canvas.put(x + 1, box.y, str(number + 1), "muted"), box.y, MARKS[team], TEAM_COLOURS[team]
                )
            canvas.on_click(Box(x, box.y, step, 2 - compact), partial(self._go, number))
        return box.y + (1 if compact else 3)

    def _draw_tens(self, canvas: Canvas, x: int, y: int, step: int) -> None:
        """In Dehla Pakad they show under the trick that took them, not the one that they fell in."""
        round_, taken = self._study.round, [0, 0]
        for number, trick in enumerate(round_.end.tricks):
            team = team_of(trick.winner or 0)
            if tens := round_.after(number).tens[team][taken[team] :]:
                taken[team] += len(tens)
                suits = "".join(SYMBOLS[suit_of(ten)] for ten in tens)
                forms = f"10{suits}", suits, f"×{len(tens)}"
                text = next(form for form in forms if len(form) < max(step, 5))
                ink = canvas.theme.ink(suit_of(tens[0]) if len(tens) == 1 else "S")
                canvas.put(x + number * step, y, text, ink, "card", bold=True)

    def _draw_story(self, canvas: Canvas, box: Box) -> None:
        study = self._study
        sentences = [(words.trick_story(study.round.after(self._trick), study.names), False)]
        if self._point:
            sentences = words.story(self._point, study.names)
        elif study.review and not self._points:
            sentences.append((words.NO_POINTS, False))
        lines = [(line, praise) for text, praise in sentences for line in wrap(text, box.width)]
        if self._point and len(lines) < box.height:
            canvas.put(box.x, box.y + len(lines), words.NO_HINDSIGHT, "muted")
        for y, (line, praise) in enumerate(lines[: box.height], box.y):
            canvas.say(box.x, y, line, "good" if praise else "text", bold=praise)
