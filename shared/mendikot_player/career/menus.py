"""The menus and figures that the career and the daily deal have in common."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from mendikot_shared.career.sums import Estimate

from ..core.actions import ask_name
from ..core.dialogs import Choice, Menu, Page, Paragraph
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..text import Text, Verbatim, msg, plural
from .careers import CareerDevice, Careers

SOMEONE_ELSE = Choice(msg("Someone else"), msg("Who shares this laptop"))

BLANK = Verbatim("")


class Entry(NamedTuple):
    choice: Choice
    run: Callable[[], Awaitable[object]] | None  # None leaves the menu


DONE = Entry(Choice(msg("Done")), None)


async def carry_out(frontend: Frontend, title: Text, text: Text | None, entries: Sequence[Entry]) -> bool:
    """Offer the entries once, and return whether the menu is to be shown again."""
    index = await frontend.choose(
        Menu(title, tuple(entry.choice for entry in entries), text, is_question=False)
    )
    if index is None or (run := entries[index].run) is None:
        return False
    try:
        await run()
    except PlayerError as error:
        await frontend.show(Page(msg("Sorry"), (Paragraph(error.text),)))
    return True


async def someone_else(frontend: Frontend) -> str | None:
    return await ask_name(frontend, msg("What is your name?"))


def careers_of(device: CareerDevice) -> Careers:
    if device.careers is None:
        raise PlayerError(msg("This game saves nothing, so it has no careers and no daily deal."))
    return device.careers


def signed(number: float, places: int = 0) -> Text:
    """A figure with its sign, except that 0 has none."""
    rounded = round(number, places)
    return Verbatim(f"{rounded:+.{places}f}" if rounded else f"{0:.{places}f}")


def out_of(won: int, played: int) -> Text:
    # Translators: how many were won, of how many played: "3 of 5".
    return msg("{won} of {played}", won=won, played=played)


def with_margin(estimate: Estimate) -> Text:
    margin = f"{estimate.margin:.2f}"
    # Translators: a figure and its uncertainty.
    return msg("{mean} ± {margin}", mean=signed(estimate.mean, 2), margin=margin)


def beside_par(points: int, par: int) -> Text:
    if points == par:
        return msg("level with par")
    if points > par:
        return plural("{count} point above par", "{count} points above par", points - par)
    return plural("{count} point below par", "{count} points below par", par - points)
