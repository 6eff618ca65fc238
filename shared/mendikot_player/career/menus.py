"""The menu and the figures that the career and the daily deal have in common."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self

from mendikot_shared.career.sums import Estimate

from ..core.actions import ask_name
from ..core.dialogs import Choice, Menu, Page, Paragraph
from ..core.errors import PlayerError
from ..study.device import StudyContext
from ..text import Text, Verbatim, msg, plural, rounded
from .careers import Careers

BLANK = Verbatim("")
_SOMEONE_ELSE = Choice(msg("Someone else"), msg("Who shares this laptop"))


class Entry(NamedTuple):
    choice: Choice
    run: Callable[[], Awaitable[object]] | None  # None leaves the menu


DONE = Entry(Choice(msg("Done")), None)


class PersonsMenu(ABC):
    """A menu about one person's career, which comes back after each choice."""

    to_play = False  # whether a newcomer is made known, so that their tries can be saved

    def __init__(self, study: StudyContext, careers: Careers | None) -> None:
        if careers is None:
            raise PlayerError(msg("This game saves nothing, so it has no careers and no daily deal."))
        self.study, self.frontend, self._careers = study, study.frontend, careers

    async def open_for(self, name: str) -> Self:
        self.name, self.career = name, await self._careers.open(name, self.to_play)
        return self

    @abstractmethod
    async def contents(self) -> tuple[Text, Text | None, list[Entry]]:
        """Return the menu's title, text and entries as they are now."""

    async def run(self) -> None:
        while True:
            title, text, entries = await self.contents()
            if not self.frontend.input.is_touch:
                entries.append(Entry(_SOMEONE_ELSE, self.change_person))
            menu = Menu(title, tuple(entry.choice for entry in entries), text, is_question=False)
            if (index := await self.frontend.choose(menu)) is None or (run := entries[index].run) is None:
                return
            try:
                await run()
            except PlayerError as error:
                await self.frontend.show(Page(msg("Sorry"), (Paragraph(error.text),)))

    async def change_person(self) -> bool:
        if name := await ask_name(self.frontend, msg("What is your name?")):
            await self.open_for(name)
        return bool(name)


def signed(number: float, places: int = 0) -> Text:
    """A figure with its sign, except that 0 has none."""
    shown = rounded(number, places)
    return Verbatim(f"{shown:+.{places}f}" if shown else f"{0:.{places}f}")


def out_of(won: int, played: int) -> Text:
    # Translators: how many were won, of how many played: "3 of 5".
    return msg("{won} of {played}", won=won, played=played)


def with_margin(estimate: Estimate) -> Text:
    margin = f"{rounded(estimate.margin, 2):.2f}"
    # Translators: a figure and its uncertainty.
    return msg("{mean} ± {margin}", mean=signed(estimate.mean, 2), margin=margin)


def beside_par(points: int, par: int) -> Text:
    if points == par:
        return msg("level with par")
    if points > par:
        return plural("{count} point above par", "{count} points above par", points - par)
    return plural("{count} point below par", "{count} points below par", par - points)
