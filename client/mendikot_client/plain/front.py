"""--plain as a front end."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from ..actions import Sitting
from ..front import Choice, Front, Grid, Heading, Home, Page
from ..study.review import Study
from ..words import news, talk
from ..words.terms import spoken
from .console import Console, numbered
from .review import PlainReview
from .table import PlainTable

_BACK = ("back", "cancel", "quit")


class PlainFront:
    def __init__(self) -> None:
        self.console = Console()

    async def run(self, go: Callable[[Front], Awaitable[None]]) -> None:
        try:
            await go(self)
        finally:
            self.console.close()

    def busy(self, text: str) -> None:
        self.say(text)

    def refresh(self) -> None:
        self.console.wake.set()

    def say(self, text: str) -> None:
        self.console.say(spoken(text))

    async def choose(
        self, title: str, choices: Sequence[Choice], text: str = "", start: int = 0
    ) -> int | None:
        self.say(" ".join(filter(None, (title if title.endswith(("?", "!")) else f"{title}.", text))))
        self._list(choices)
        while choices:
            # An empty line always takes the first choice here, so one that does harm must be typed.
            enter = (
                f"Enter for {spoken(choices[0].label)}"
                if start == 0 or not choices[0].key
                else "Enter to go back"
            )
            line = await self.console.read(f"Your choice ({enter})")
            index = None if not line and "go back" in enter else _chosen(line, choices)
            if index is not None or line.lower() in ("", *_BACK):
                return index
            self.say(f"Type a number from 1 to {len(choices)}, or back.")
        return None

    async def ask(
        self, question: str, default: str = "", secret: bool = False, begun: str = ""
    ) -> str | None:
        enter = f"Enter for {default}" if default else "Enter to go back"
        line = await self.console.read(f"{question.rstrip(':')} ({enter})")
        return None if line.lower() in _BACK and not secret else line or default or None

    async def show(self, page: Page) -> None:
        self.say(f"{page.title}.")
        for block in page.blocks:
            if isinstance(block, Grid):
                for row in block.rows:
                    cells = zip(block.headers, row, strict=True)
                    self.say(", ".join(f"{header} {cell}".strip() for header, cell in cells) + ".")
            else:
                self.say(f"{block.text}:" if isinstance(block, Heading) else block)

    async def home(self, offer: Callable[[], Home]) -> Choice:
        if offer().searching:
            self.say("Mendikot. Looking for tables on your network...")
        while offer().searching and not offer().tables:
            await asyncio.sleep(0.05)
        home = offer()
        choices = [*(Choice(f"Join {table.label}", table.detail) for table in home.tables), *home.others]
        text = "" if home.tables else "No table was found. If there should be one, choose Join by address."
        index = await self.choose("What would you like to do?", choices, text)
        return [*home.tables, *home.others][-1 if index is None else index]

    async def play(self, sitting: Sitting) -> None:
        await PlainTable(self.console, sitting).run()

    async def last_trick(self, sitting: Sitting) -> None:
        view, names = sitting.session.view, sitting.session.names
        if view and view.tricks:
            self.say(
                f"The last trick: {talk.plays_of(view.tricks[-1], names)} {news.trick_news(view, names)}"
            )

    async def review(self, study: Study) -> None:
        await PlainReview(study, self.say).run()

    def _list(self, choices: Sequence[Choice]) -> None:
        for number, choice in enumerate(choices, 1):
            self.say(f"{number}) {choice.label}" + (f": {choice.detail}" if choice.detail else ""))


def _chosen(line: str, choices: Sequence[Choice]) -> int | None:
    """By number, by key, or by the start of its label."""
    typed = line.casefold()
    if (index := numbered(line, len(choices))) is not None:
        return index
    keyed = [
        index
        for index, choice in enumerate(choices)
        if choice.key == {"yes": "y", "no": "n"}.get(typed, typed)
    ]
    fits = keyed or [
        index for index, choice in enumerate(choices) if choice.label.casefold().startswith(typed)
    ]
    return fits[0] if len(fits) == 1 else None
