"""--plain as a front end: dialogs and pages, as lines and numbered choices."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from mendikot_player.core.dialogs import (
    Block,
    Choice,
    Copyable,
    Drawing,
    Grid,
    Heading,
    Link,
    Menu,
    Page,
    Paragraph,
    Prompt,
    QrCode,
    Scene,
    Trend,
)
from mendikot_player.core.frontend import Screen
from mendikot_player.core.profile import Profile
from mendikot_player.table.presenter import Presenter
from mendikot_player.text import Joint, Renderer, Text, Verbatim, as_sentence, listed, msg, sentences

from ..frontend import Home, HomeChoice, TerminalFrontend, TurnAlert
from ..wording import LINES
from .console import Console, numbered
from .list_prompt import ask_list
from .table import PlainTable

_BACK = ("back", "cancel", "quit")
_BLANK = Verbatim("")
_LOOK_AGAIN_SECONDS = 0.5
T = TypeVar("T")

_SEARCH = "?"
_SUGGESTIONS_READ = 12


class PlainFrontend:
    input = LINES

    def __init__(self, renderer: Renderer, profile: Profile) -> None:
        self._console, self._renderer, self._profile = Console(renderer), renderer, profile
        self._say = self._console.say

    async def run(self, client: Callable[[TerminalFrontend], Awaitable[None]]) -> None:
        try:
            await client(self)
        finally:
            self._console.close()

    def busy(self, text: Text) -> None:
        self._say(text)

    def refresh(self) -> None:
        self._console.wake.set()

    async def choose(self, menu: Menu) -> int | None:
        return await self._choose(menu, lambda _: None)

    async def _choose(self, menu: Menu, pasted: Callable[[str], T | None]) -> int | T | None:
        """`pasted` may make an answer of a line that names no choice."""
        choices = menu.choices
        self._say(sentences(menu.title if menu.is_question else as_sentence(menu.title), menu.text))
        self._list(choices)
        if not choices:
            return None
        # An empty line takes the first choice, unless that one does harm and so must be typed.
        harmful = menu.start != 0 and bool(choices[0].key)
        prompt = msg("Your choice (Enter to go back)") if harmful else msg("Your choice (Enter for {first})")
        while True:
            line = await self._console.read(prompt.fill(first=choices[0].label))
            index = None if harmful and not line else self._chosen(line, choices)
            if index is not None or line.lower() in ("", *_BACK):
                return index
            if answer := pasted(line):
                await self._console.with_rest_of_paste(line)  # which is no answer to the next question
                return answer
            # Translators: "back" is typed as it stands.
            self._say(msg("Type a number from 1 to {last}, or back.", last=len(choices)))

    async def ask(self, prompt: Prompt) -> str | None:
        if prompt.several:
            return await ask_list(self._console, prompt)
        default = prompt.default
        asking = msg("{question} (Enter for {default})") if default else msg("{question} (Enter to go back)")
        asking = asking.fill(question=prompt.question, default=default)
        if prompt.suggestions:
            line = await self._read_or_pick(prompt, asking)
        else:
            line = await (self._console.read_secret if prompt.secret else self._console.read)(asking)
        if prompt.inline:
            line = await self._console.with_rest_of_paste(line)
        return None if line.lower() in _BACK and not prompt.secret else line or default or None

    async def show(self, page: Page) -> None:
        self._say(as_sentence(page.title))
        for block in page.blocks:
            for line in _lines_of(block):
                self._say(line)

    async def home(self, offer: Callable[[], Home]) -> HomeChoice:
        if offer().searching:
            self._say(msg("Mendikot. Looking for tables on your network…"))
        while offer().searching and not offer().tables:
            await asyncio.sleep(0.05)
        tables, others, _, pasted = offer()
        choices = (
            *(Choice(msg("Join {table}", table=table.label), table.detail) for table in tables),
            *(Choice(other.label, other.detail) for other in others),
        )
        text = None if tables else msg("No table was found. If there should be one, choose Join by address.")
        menu = Menu(msg("What would you like to do?"), choices, text)
        choosing = asyncio.create_task(self._choose(menu, pasted))
        try:
            while not choosing.done():
                await asyncio.wait([choosing], timeout=_LOOK_AGAIN_SECONDS)
                # The Wi-Fi may be joined, or the host may start, after the choices have been read out.
                if self._console.typed and not tables and not choosing.done() and offer().tables:
                    choosing.cancel()
                    self._say(msg("A table has been found, so the numbers have changed."))
                    return await self.home(offer)
        finally:
            choosing.cancel()
        if isinstance(index := choosing.result(), HomeChoice):
            return index
        return (*tables, *others)[-1 if index is None else index]

    async def open(self, screen: Screen[Scene]) -> None:
        if isinstance(screen, Presenter):
            screen.watch(TurnAlert(screen, self._profile, self._renderer, self._console.control))
            await PlainTable(self._console, screen).run()
        else:
            await screen.narrate(lambda line: self._say(line.text))

    async def _read_or_pick(self, prompt: Prompt, asking: Text) -> str:
        line = _SEARCH
        while line.startswith(_SEARCH):
            found = prompt.matching(line.removeprefix(_SEARCH))
            shown = found[:_SUGGESTIONS_READ]
            self._list([Choice(Verbatim(one.name), one.detail) for one in shown])
            how = msg("Type your number, or a name.") if shown else msg("Nobody has such a name.")
            # Translators: the question mark is typed as it stands.
            search = msg("To find others, type ? and part of a name.")
            self._say(sentences(how, search if len(shown) < len(prompt.suggestions) else None))
            line = await self._console.read(asking)
        index = numbered(line, len(shown)) if line else None
        return line if index is None else shown[index].answer

    def _list(self, choices: Sequence[Choice]) -> None:
        for number, choice in enumerate(choices, 1):
            if choice.group:
                self._say(msg("{heading}:", heading=choice.group))
            row = msg("{number}) {label}: {detail}") if choice.detail else msg("{number}) {label}")
            self._say(row.fill(number=number, label=choice.label, detail=choice.detail or ""))

    def _chosen(self, line: str, choices: Sequence[Choice]) -> int | None:
        """Find a choice by its number, by its key, or by the start of its label as the player heard it."""
        if (index := numbered(line, len(choices))) is not None:
            return index
        typed = line.casefold()
        key = {"yes": "y", "no": "n"}.get(typed, typed)
        fits = [index for index, choice in enumerate(choices) if choice.key == key] or [
            index
            for index, choice in enumerate(choices)
            if self._renderer.text(choice.label).casefold().startswith(typed)
        ]
        return fits[0] if len(fits) == 1 else None


def _lines_of(block: Block) -> list[Text]:
    match block:
        case Paragraph():
            return [block.text]
        case Copyable():
            return [Verbatim(block.text)]
        case QrCode() | Link() | Drawing():
            return []  # an address is in the text beside it
        case Heading():
            return [msg("{heading}:", heading=block.text)]
        case Trend():
            return _lines_of(block.figures)
        case Grid():
            rows = (map(_cell, block.headers, row) for row in block.rows)
            # Translators: a row of a table, read aloud.
            return [msg("{cells}.", cells=listed(cells, Joint.COMMA)) for cells in rows]


def _cell(header: Text, value: Text) -> Text:
    if _BLANK in (header, value):
        return value if header == _BLANK else header
    # Translators: a cell of a table, read aloud after its column's header, as in "Games 3".
    return msg("{header} {value}", header=header, value=value)
