"""What the menus of the career and of the daily deal have in common."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from ..actions.naming import ask_name
from ..careers import Careers
from ..device import Device
from ..errors import PlayerError
from ..frontend import Frontend
from ..scenes.dialogs import Choice, Menu, Page, Paragraph
from ..text import Text, msg


class Entry(NamedTuple):
    choice: Choice
    run: Callable[[], Awaitable[object]] | None  # None leaves the menu


DONE = Entry(Choice(msg("Done")), None)
SOMEONE_ELSE = Choice(msg("Someone else"), msg("Who shares this laptop"))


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


def careers_of(device: Device) -> Careers:
    if device.careers is None:
        raise PlayerError(msg("This game saves nothing, so it has no careers and no daily deal."))
    return device.careers
