"""The daily deal: five deals a day, the same for everyone, and any deal by its code."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from mendikot_shared.career.deals import daily_codes, parse_code

from ..core.dialogs import Choice, Menu, Prompt
from ..core.frontend import Frontend
from ..text import Text, Verbatim, msg, sentences
from . import daily_pages
from .careers import CareerDevice
from .menus import DONE, SOMEONE_ELSE, Entry, careers_of, carry_out, someone_else
from .set_deal import Player
from .values import Try

# How long the results, and the menu, wait for a par that is not ready.
PAR_SECONDS, MENU_SECONDS = 2, 0.1

MISTYPED = msg("That is not the code of a deal. A code has eight letters and digits: check each one.")
_TITLE = msg("The daily deal")
_INVITATION = msg("Five deals, the same for everyone today. Your first try counts.")


async def open_daily(
    frontend: Frontend, device: CareerDevice, name: str, pace: str | None, today: date
) -> None:
    """The day stays the same until they leave, even past midnight."""
    day = _Day(await _player(frontend, device, name, pace), today)
    while await carry_out(frontend, *await day.menu()):
        pass


async def open_deal(
    frontend: Frontend, device: CareerDevice, name: str, pace: str | None, today: date, code: str
) -> None:
    await _Day(await _player(frontend, device, name, pace), today).play_code(code)


async def _player(frontend: Frontend, device: CareerDevice, name: str, pace: str | None) -> Player:
    return Player(frontend, device, name, await careers_of(device).open(name, to_play=True), pace)


class _Day:
    def __init__(self, player: Player, today: date) -> None:
        self._player, self._frontend, self._today = player, player.frontend, today
        self._codes = daily_codes(today.isoformat())

    async def menu(self) -> tuple[Text, Text | None, list[Entry]]:
        mine = {one.code: one for one in await self._tries(self._codes, MENU_SECONDS) if one.is_mine}
        finished = [one for code in self._codes if (one := mine.get(code)) and one.points is not None]
        left = [code for code in self._codes if code not in {one.code for one in finished}]
        entries = [DONE]
        if left:
            label = msg("Go on with deal {number}") if left[0] in mine else msg("Play deal {number}")
            first = Choice(label.fill(number=self._codes.index(left[0]) + 1), self._as_whom())
            entries = [Entry(first, partial(self._play_on, left))]
        if finished:
            records = [one.record for one in finished]
            entries += (
                Entry(Choice(msg("Today's results"), msg("Yours and the family's")), self._show_results),
                Entry(Choice(msg("Review today's deals")), partial(self._player.review, *records)),
                Entry(
                    Choice(msg("Play one again"), msg("It will not count")), partial(self._again, finished)
                ),
            )
        entries.append(Entry(Choice(msg("Play a friend's deal"), msg("Type its code")), self._ask_for_code))
        if not self._frontend.input.is_touch:
            entries.append(Entry(SOMEONE_ELSE, self._change_person))
        text = sentences(
            daily_pages.so_far(finished) or _INVITATION,
            None if left else msg("There are five new deals tomorrow."),
            daily_pages.streak_line(await self._streak()),
        )
        return _TITLE, text, entries

    async def play_code(self, code: str) -> None:
        """One of today's deals is the same first try, however it is reached."""
        series = self._today.isoformat() if code in self._codes else code
        heading = msg("Deal {code}", code=code)
        if await self._player.play(code, series, heading, msg("See the results")):
            await self._frontend.show(daily_pages.results_page(heading, [code], await self._tries([code])))

    async def _play_on(self, left: Sequence[str]) -> None:
        for code in left:
            heading = msg("Daily deal {number} of {count} · {code}", count=len(self._codes), code=code)
            heading = heading.fill(number=self._codes.index(code) + 1)
            then = msg("See the results") if code == left[-1] else msg("Next deal")
            if not await self._player.play(code, self._today.isoformat(), heading, then):
                return
        await self._show_results()

    async def _show_results(self) -> None:
        tries, days = await self._tries(self._codes), await self._streak()
        await self._frontend.show(daily_pages.results_page(msg("Today's results"), self._codes, tries, days))

    async def _again(self, finished: Sequence[Try]) -> None:
        choices = tuple(Choice(Verbatim(one.code), daily_pages.so_far([one])) for one in finished)
        if (index := await self._frontend.choose(Menu(msg("Which deal?"), choices))) is not None:
            await self.play_code(finished[index].code)

    async def _ask_for_code(self) -> None:
        typed = await self._frontend.ask(Prompt(msg("What is the deal's code?")))
        while typed and not parse_code(typed):
            typed = await self._frontend.ask(Prompt(MISTYPED, begun=typed))
        if code := parse_code(typed or ""):
            await self.play_code(code)

    async def _change_person(self) -> None:
        if name := await someone_else(self._frontend):
            self._player = await _player(self._frontend, self._player.device, name, self._player.pace)

    async def _tries(self, codes: Sequence[str], patience: float = PAR_SECONDS) -> list[Try]:
        """Everybody's tries, after a short wait for any par of the reader's that is missing."""
        career = self._player.career
        missing = [one.code for one in await career.tries(codes) if one.is_mine and one.par is None]
        with suppress(TimeoutError):  # the work goes on, and is there the next time
            await asyncio.wait_for(asyncio.gather(*map(career.work_out_par, missing)), patience)
        return await career.tries(codes)

    async def _streak(self) -> int:
        return daily_pages.streak(await self._player.career.finished_codes(), self._today)

    def _as_whom(self) -> Text:
        return msg("As {name}", name=self._player.name)
