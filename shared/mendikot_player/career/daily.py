"""The daily deal: five deals a day, the same for everyone, and any deal by its code.

Each is played at a private table, against bots that answer the same play in the same way.
"""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import Mover
from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose
from mendikot_shared.career import deals
from mendikot_shared.career.deals import daily_codes, parse_code
from mendikot_shared.career.sums import net_points
from mendikot_shared.rules import Record, RoundRecord, Tally, score_round

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Menu, Prompt
from ..core.errors import PlayerError
from ..core.offers import ActionId, Group, Offer
from ..core.session.refusals import refusal
from ..core.session.turns import Remark
from ..practice.private import ALWAYS_KEPT, PrivateTables
from ..study.device import StudyContext
from ..study.feature import NOT_OVER_YET
from ..study.hints import HINT
from ..study.practice import GO_ON, PracticeGuide, only
from ..study.review import open_review
from ..study.round_story import outcome
from ..table.help import page_code
from ..text import Text, Tone, Verbatim, msg, sentences
from . import daily_pages
from .careers import CareerDevice, Careers
from .menus import DONE, Entry, PersonsMenu, beside_par, signed
from .values import Try

# How long the results, and the menu, wait for a par that is not ready.
PAR_SECONDS, MENU_SECONDS = 2, 0.1

MISTYPED = msg("That is not the code of a deal. A code has eight letters and digits: check each one.")
_TITLE = msg("The daily deal")
_INVITATION = msg("Five deals, the same for everyone today. Your first try counts.")

_KEPT = (ActionId.FINISH, ActionId.LAST_TRICK)  # of a match's actions: a try has no hints and no undo
_REVIEW = Offer("review", msg("Review this deal"), "review", "r", msg("review"), group=Group.LOOK_BACK)
_LEAVE = Offer(ActionId.LEAVE, msg("Stop for now"), "quit", group=Group.LEAVE)
_SEND = Offer("send_deal", msg("Send this deal to a friend"), "send", group=Group.PEOPLE)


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
            guide = _DealGuide(context, self, code, heading, then)
            par = asyncio.create_task(guide.learn_par())
            try:
                await guide.run()
            finally:
                par.cancel()
        return (Purpose.DEAL if is_first else Purpose.SECOND_TRY) if guide.goes_on else None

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


class _DealGuide(PracticeGuide):
    """This guide says nothing until the deal is over, and then compares it with par."""

    def __init__(self, context: ActionContext, day: _Day, code: str, heading: Text, then: Text) -> None:
        super().__init__(context)
        self.heading, self._day, self._code, self._deal = heading, day, code, deals.deal_of(code)
        self._go_on = replace(GO_ON, label=then)
        self._par: int | None = None

    @property
    def record(self) -> RoundRecord:
        """Under these rules every move is a card that all can see."""
        view = self.session.turns.view
        cards = [card for trick in (*view.tricks, view.trick) for card in trick.cards] if view else []
        return RoundRecord(self._deal, tuple(cards), tuple(map(str, self.session.names)))

    @property
    def holding(self) -> bool:
        view = self.session.turns.view
        return view is not None and view.is_over

    @property
    def remark(self) -> Remark | None:
        view, par = self.session.turns.view, self._par
        if view is None or not view.is_over:
            return None
        points = net_points(score_round(view, Tally()), deals.SEAT)
        made = msg("You made {points}. Par is still being worked out.")
        if par is not None:
            made = msg("You scored {points}, where an expert with your cards scored {par}: {verdict}.")
            made = made.fill(par=signed(par), verdict=beside_par(points, par))
        text = sentences(msg("{outcome}.", outcome=outcome(view)), made.fill(points=signed(points)))
        return Remark(text, Tone.GOOD if par is not None and points >= par else Tone.TURN)

    async def learn_par(self) -> None:
        with suppress(PlayerError):  # the table says what is wrong with the disk
            self._par = await self._day.career.work_out_par(self._code)
        self.session.updates.announce()

    def actions(self, usual: list[Action]) -> list[Action]:
        if self.holding:
            first = [Action(self._go_on, self.go_on), Action(_REVIEW, self._day.review, (self.record,))]
        else:
            first = only(usual, *_KEPT)
        return [*first, Action(_SEND, self._send), *only(usual, *ALWAYS_KEPT), self.leaving(_LEAVE)]

    def why_not_offered(self, asked: str) -> Text | None:
        if asked in (HINT.key, HINT.word):
            return refusal(Code.HINTS_OFF)
        return NOT_OVER_YET if asked in (_REVIEW.key, _REVIEW.word) else None

    async def _send(self) -> None:
        page = page_code(self.session)
        await self.context.frontend.show(daily_pages.sending_page(self._code, page.url if page else None))
