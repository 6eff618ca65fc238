"""The home screen, and the logo that shows while something is being waited for."""

from collections.abc import Callable
from functools import partial

from mendikot_player.core.dialogs import Choice
from mendikot_player.text import Text, msg, msg_in
from mendikot_shared.rules.cards import TENS

from ...frontend import Home, HomeChoice
from ..toolkit.bars import PROGRAM, title
from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import STEPS, Key, Layer
from ..widgets.blocks import draw_choice
from ..widgets.cards import SMALL, draw_card

_ROWS_WITH_LOGO = SMALL.height + 6  # with the heading, one table and a gap


class WaitingScreen(Layer):
    """The screen at the bottom of the stack."""

    def __init__(self) -> None:
        super().__init__()
        self.text: Text | None = None

    def draw(self, canvas: Canvas) -> None:
        title(canvas, PROGRAM)
        box = _column(canvas)
        canvas.centre(box, _draw_logo(canvas, box) + 2, self.text or "", "muted")


class HomeScreen(Layer):
    """The screen finishes with the chosen entry."""

    def __init__(self, offer: Callable[[], Home], show_help: Callable[[], object]) -> None:
        super().__init__()
        self._offer, self._show_help = offer, show_help
        self._home = offer()
        self._focus: str | None = None  # an ID; until an arrow is pressed, the first choice has the focus

    def update(self) -> None:
        self._home = self._offer()

    def draw(self, canvas: Canvas) -> None:
        home, box, index = self._home, _column(canvas), self._index()
        title(canvas, PROGRAM)
        y = _draw_logo(canvas, box) + 1 if box.height >= len(home.others) + _ROWS_WITH_LOGO else box.y
        canvas.put(box.x + 2, y, msg("Tables on your network"), "muted")
        room = max(1, box.bottom - y - len(home.others) - 2)
        first = max(0, min(index, len(home.tables) - 1) - room + 1)
        tables = home.tables[first : first + room]
        if not tables:
            none = msg("None found. If there should be one, choose Join by address.")
            canvas.put(
                box.x + 2,
                y + 1,
                canvas.fit(msg("Looking…") if home.searching else none, box.width - 2),
                "muted",
            )
        column, focus = 21 if box.width < 66 else 26, self._choices()[index]
        top = y + max(1, len(tables)) + 2
        skipped = max(0, index - len(home.tables) - (box.bottom - top) + 1)
        others = home.others[skipped : skipped + box.bottom - top]
        for row, choice in [*enumerate(tables, y + 1), *enumerate(others, top)]:
            line = Box(box.x, row, box.width, 1)
            draw_choice(canvas, line, Choice(choice.label, choice.detail), column, choice is focus)
            canvas.on_click(line, partial(self.finish, choice))

    def keys(self) -> list[Key]:
        joining = self._index() < len(self._home.tables)
        return [
            Key("↑↓", msg_in("key", "move")),
            Key("Enter", msg_in("key", "join") if joining else msg_in("key", "choose")),
            Key("?", msg_in("key", "help")),
        ]

    def press(self, key: str) -> None:
        choices, index = self._choices(), self._index()
        if key in STEPS:
            self._focus = choices[(index + STEPS[key]) % len(choices)].id
        elif key == "enter":
            self.finish(choices[index])
        elif key == "?":
            self._show_help()

    def paste(self, text: str) -> bool:
        if choice := self._home.pasted(text):
            self.finish(choice)
        return choice is not None

    def _choices(self) -> tuple[HomeChoice, ...]:
        return self._home.tables + self._home.others

    def _index(self) -> int:
        return next((index for index, choice in enumerate(self._choices()) if choice.id == self._focus), 0)


def _column(canvas: Canvas) -> Box:
    columns, rows = min(canvas.width - 2, 74), min(canvas.height - 3, 22)
    return Box((canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, columns, rows)


def _draw_logo(canvas: Canvas, box: Box) -> int:
    """Returns the row under it."""
    ground = Box(box.x, box.y, box.width, SMALL.height + 2)
    canvas.block(ground, "felt")
    x = ground.middle - 27
    for place, ten in enumerate(TENS):
        draw_card(canvas, Box(x + place * SMALL.width, box.y + 1, *SMALL), ten)
    # Translators: the program's name as a logo, with its letters spaced out.
    canvas.put(x + 22, box.y + 2, msg("M E N D I K O T"), "turn", bold=True)
    canvas.put(x + 22, box.y + 3, msg("Catch the tens with your partner."), "felt-text")
    return ground.bottom
