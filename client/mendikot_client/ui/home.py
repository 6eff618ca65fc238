"""The home screen."""

from collections.abc import Callable
from functools import partial

from mendikot_shared.rules.cards import TENS

from ..front import Choice, Home
from .bars import title
from .canvas import Box, Canvas
from .cards import SMALL, draw_card
from .dialogs import STEPS, list_row
from .screen import Key, Screen
from .text import fit

_NONE_FOUND = "None found. If there should be one, choose Join by address."


class Backdrop(Screen):
    """What lies under everything else, and shows while something is being waited for."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def draw(self, canvas: Canvas) -> None:
        title(canvas, "Mendikot")
        box = _column(canvas)
        canvas.centre(box, _logo(canvas, box) + 2, self.text, "muted")


class HomeScreen(Screen):
    def __init__(self, offer: Callable[[], Home], show_help: Callable[[], object]) -> None:
        super().__init__()
        self._offer, self._show_help = offer, show_help
        self._focus: str | None = None  # a label; until an arrow is pressed, whatever is first

    def draw(self, canvas: Canvas) -> None:
        home, box = self._offer(), _column(canvas)
        title(canvas, "Mendikot")
        choices, index = self._choices()
        y = _logo(canvas, box) + 1 if box.height >= 20 else box.y
        canvas.put(box.x + 2, y, "Tables on your network", "muted")
        room = max(1, box.bottom - y - len(home.others) - 2)
        first = max(0, min(index, len(home.tables) - 1) - room + 1)
        tables = home.tables[first : first + room]
        if not tables:
            canvas.put(
                box.x + 2, y + 1, fit("Looking…" if home.searching else _NONE_FOUND, box.width - 2), "muted"
            )
        rows = [*enumerate(tables, y + 1), *enumerate(home.others, y + max(1, len(tables)) + 2)]
        for row, choice in rows:
            line = Box(box.x, row, box.width, 1)
            list_row(canvas, line, choice, 21 if box.width < 66 else 26, choice == choices[index])
            canvas.on_click(line, partial(self.finish, choice))

    def keys(self) -> list[Key]:
        joining = self._choices()[1] < len(self._offer().tables)
        return [Key("↑↓", "move"), Key("Enter", "join" if joining else "choose"), Key("?", "help")]

    def press(self, key: str) -> None:
        choices, index = self._choices()
        if key in STEPS:
            self._focus = choices[(index + STEPS[key]) % len(choices)].label
        elif key == "enter":
            self.finish(choices[index])
        elif key == "?":
            self._show_help()

    def _choices(self) -> tuple[list[Choice], int]:
        home = self._offer()
        choices = [*home.tables, *home.others]
        return choices, next(
            (index for index, choice in enumerate(choices) if choice.label == self._focus), 0
        )


def _column(canvas: Canvas) -> Box:
    columns, rows = min(canvas.width - 2, 74), min(canvas.height - 3, 22)
    return Box((canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, columns, rows)


def _logo(canvas: Canvas, box: Box) -> int:
    """Returns the row under it."""
    plaque = Box(box.x, box.y, box.width, SMALL.height + 2)
    canvas.block(plaque, "felt")
    x = plaque.middle - 27
    for place, ten in enumerate(TENS):
        draw_card(canvas, Box(x + place * SMALL.width, box.y + 1, *SMALL), ten)
    canvas.put(x + 22, box.y + 2, "M E N D I K O T", "turn", bold=True)
    canvas.put(x + 22, box.y + 3, "Catch the tens with your partner.", "felt-text")
    return plaque.bottom
