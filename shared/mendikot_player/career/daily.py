"""The daily deal: five deals a day, the same for everyone, and any deal by its code.

Each is played at a private table, against bots that answer the same play in the same way.
"""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import Mover
from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose
from mendikot_shared.career import deals
from mendikot_shared.career.deals import daily_codes, parse_code
from mendikot_shared.rules import Record, RoundRecord

from ..core.dialogs import Choice, Menu, Prompt
from ..practice.private import PrivateTables
from ..study.device import StudyContext
from ..study.review import open_review
from ..text import Text, Verbatim, msg, sentences
from . import daily_pages
from .careers import CareerDevice, Careers
from .deal_guide import DealGuide
from .menus import DONE, Entry, PersonsMenu
from .values import Try

# How long the results, and the menu, wait for a par that is not ready.
PAR_SECONDS, MENU_SECONDS = 2, 0.1

MISTYPED = msg("That is not the code of a deal. A code has eight letters and digits: check each one.")
_TITLE = msg("The daily deal")
_INVITATION = msg("Five deals, the same for everyone today. Your first try counts.")


async def open_daily(
    tables: PrivateTables,
    device: CareerDevice,
    name: str,
    pace: str | None,
    today: date,
    code: str | None = None,
) -> None:
    """Open today's deals, or else the one with this code. The day stays the same, even past midnight."""
    day = await _Day(StudyContext(tables.frontend, device, pace), device.careers, tables, today).open_for(
        name
    )
    await (day.play_code(code) if code else day.run())


async def return_to_deal(
    tables: PrivateTables, device: CareerDevice, name: str, today: date, code: str
) -> None:
    """Go back to a deal's table as it was left, and from there on through its day."""
    day = await _Day(StudyContext(tables.frontend, device), device.careers, tables, today).open_for(name)
    await day.return_to(code)


class _Series(NamedTuple):
    """The five deals of one day."""

    codes: tuple[str, ...]
    results: Text  # the title of their page

    def left(self, mine: Mapping[str, Try]) -> list[str]:
        return [code for code in self.codes if code not in mine or mine[code].points is None]


class _Day(PersonsMenu):
    to_play = True

    def __init__(
        self, study: StudyContext, careers: Careers | None, tables: PrivateTables, today: date
    ) -> None:
        super().__init__(study, careers)
        self._tables, self._date = tables, today
        self._today = _Series(daily_codes(str(today)), msg("Today's results"))
        self._yesterday = _Series(daily_codes(str(today - timedelta(days=1))), msg("Yesterday's results"))

    async def contents(self) -> tuple[Text, Text | None, list[Entry]]:
        today, mine = self._today, await self._mine()
        left, late = today.left(mine), self._yesterday.left(mine)
        finished = [mine[code] for code in today.codes if code not in left]
        entries, as_whom = [DONE], msg("As {name}", name=self.name)
        if left:
            label = msg("Go on with deal {number}") if left[0] in mine else msg("Play deal {number}")
            first = Choice(label.fill(number=today.codes.index(left[0]) + 1), as_whom)
            entries = [Entry(first, partial(self._play_on, today, left))]
        if begun := next((code for code in late if code in mine), None):
            label = msg("Go on with yesterday's deal {number}", number=self._yesterday.codes.index(begun) + 1)
            go_on = partial(self._play_on, self._yesterday, _from(begun, late))
            entries.insert(0, Entry(Choice(label, as_whom), go_on))
        if finished:
            records = [one.record for one in finished]
            entries += (
                Entry(Choice(today.results, msg("Yours and the family's")), partial(self._results, today)),
                Entry(Choice(msg("Review today's deals")), partial(self.review, *records)),
                Entry(
                    Choice(msg("Play one again"), msg("It will not count")), partial(self._again, finished)
                ),
            )
        entries.append(Entry(Choice(msg("Play a friend's deal"), msg("Type its code")), self._ask_for_code))
        text = sentences(
            daily_pages.so_far(finished) or _INVITATION,
            None if left else msg("There are five new deals tomorrow."),
            daily_pages.streak_line(await self._streak()),
        )
        return _TITLE, text, entries

    async def play_code(self, code: str, fresh: bool = True) -> None:
        """A code of today's counts as that daily deal, however it is reached."""
        heading = msg("Deal {code}", code=code)
        if played := await self._play(code, heading, msg("See the results"), fresh):
            tries, again = await self._tries([code]), played is Purpose.SECOND_TRY
            await self.frontend.show(daily_pages.results_page(heading, [code], tries, after_second_try=again))

    async def return_to(self, code: str) -> None:
        series = next((one for one in (self._today, self._yesterday) if code in one.codes), None)
        if series is None:
            await self.play_code(code, fresh=False)
        else:
            await self._play_on(series, _from(code, series.left(await self._mine())), fresh=False)
            await self.run()

    def review(self, *rounds: RoundRecord) -> Awaitable[None]:
        bots = [
            [Mover(seat, MoverKind.BOT, name) for seat, name in enumerate(round_.names) if seat != deals.SEAT]
            for round_ in rounds
        ]
        return open_review(self.study, Record(deals.RULES, rounds), 0, deals.SEAT, bots)

    async def _play(self, code: str, heading: Text, then: Text, fresh: bool) -> Purpose | None:
        """Play a deal, or go on with it. If they finish it and choose `then`, return which try it was."""
        async with self._tables.signed_in(self.name) as context:
            await self.career.tries([code])  # brings up to date the file from which the server goes on
            if not await self._tables.sit(context, OpenPrivate(Purpose.DEAL, code, fresh)):
                return None
            is_first = context.session.table and context.session.table.private == Purpose.DEAL
            heading = heading if is_first else msg("Again, for practice · {code}", code=code)
            guide = DealGuide(context, self.career, self.review, code, heading, then)
            par = asyncio.create_task(guide.learn_par())
            try:
                await guide.run()
            finally:
                par.cancel()
        if not guide.goes_on:
            return None
        # A try at another of this folder's servers may have ended first.
        counted = [one.record.moves for one in await self.career.tries([code]) if one.is_mine]
        return Purpose.DEAL if is_first and guide.record.moves in counted else Purpose.SECOND_TRY

    async def _play_on(self, series: _Series, codes: Sequence[str], fresh: bool = True) -> None:
        again = False
        for code in codes:
            heading = msg("Daily deal {number} of {count} · {code}", count=len(series.codes), code=code)
            heading = heading.fill(number=series.codes.index(code) + 1)
            then = msg("See the results") if code == codes[-1] else msg("Next deal")
            if not (played := await self._play(code, heading, then, fresh)):
                return
            again |= played is Purpose.SECOND_TRY
        await self._results(series, again)

    async def _results(self, series: _Series, after_second_try: bool = False) -> None:
        tries, days = await self._tries(series.codes), await self._streak()
        page = daily_pages.results_page(series.results, series.codes, tries, days, after_second_try)
        await self.frontend.show(page)

    async def _mine(self) -> dict[str, Try]:
        tries = await self._tries((*self._today.codes, *self._yesterday.codes), MENU_SECONDS)
        return {one.code: one for one in tries if one.is_mine}

    async def _again(self, finished: Sequence[Try]) -> None:
        choices = tuple(Choice(Verbatim(one.code), daily_pages.so_far([one])) for one in finished)
        if (index := await self.frontend.choose(Menu(msg("Which deal?"), choices))) is not None:
            await self.play_code(finished[index].code)

    async def _ask_for_code(self) -> None:
        typed = await self.frontend.ask(Prompt(msg("What is the deal's code?")))
        while typed and not parse_code(typed):
            typed = await self.frontend.ask(Prompt(MISTYPED, begun=typed))
        if code := parse_code(typed or ""):
            await self.play_code(code)

    async def _tries(self, codes: Sequence[str], patience: float = PAR_SECONDS) -> list[Try]:
        """List everybody's tries, after a short wait for any par of the reader's that is missing."""
        career = self.career
        missing = [one.code for one in await career.tries(codes) if one.is_mine and one.par is None]
        with suppress(TimeoutError):  # the work goes on, and is there the next time
            await asyncio.wait_for(asyncio.gather(*map(career.work_out_par, missing)), patience)
        return await career.tries(codes)

    async def _streak(self) -> int:
        return daily_pages.streak(await self.career.finished_codes(), self._date)


def _from(first: str, codes: Sequence[str]) -> list[str]:
    return [first, *(code for code in codes if code != first)]
