"""The daily deal: five deals a day, the same for everyone, and any deal by its code.

Each is played at a practice table, against bots that answer the same play in the same way.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace

from mendikot_protocol.errors import Code
from mendikot_protocol.replies import State
from mendikot_shared.career import deals
from mendikot_shared.career.deals import daily_codes, parse_code
from mendikot_shared.career.sums import net_points
from mendikot_shared.rules import Record, RoundRecord, Tally, replay, score_round

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Menu, Prompt
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..core.offers import ActionId, Group, Offer
from ..core.session.refusals import refusal
from ..core.session.turns import Remark
from ..study.device import StudyContext
from ..study.feature import NOT_OVER_YET
from ..study.hints import HINT
from ..study.practice import GO_ON, PracticeGuide, only, practice
from ..study.review import open_review
from ..study.round_story import outcome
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


async def open_daily(
    frontend: Frontend,
    device: CareerDevice,
    name: str,
    pace: str | None,
    today: date,
    code: str | None = None,
) -> None:
    """Open today's deals, or else the one with this code. The day stays the same, even past midnight."""
    day = await _Day(StudyContext(frontend, device, pace), device.careers, today).open_for(name)
    await (day.play_code(code) if code else day.run())


class _Day(PersonsMenu):
    to_play = True

    def __init__(self, study: StudyContext, careers: Careers | None, today: date) -> None:
        super().__init__(study, careers)
        self._today, self._codes = today, daily_codes(today.isoformat())

    async def contents(self) -> tuple[Text, Text | None, list[Entry]]:
        mine = {one.code: one for one in await self._tries(self._codes, MENU_SECONDS) if one.is_mine}
        finished = [one for code in self._codes if (one := mine.get(code)) and one.points is not None]
        left = [code for code in self._codes if code not in {one.code for one in finished}]
        entries = [DONE]
        if left:
            label = msg("Go on with deal {number}") if left[0] in mine else msg("Play deal {number}")
            as_whom = msg("As {name}", name=self.name)
            first = Choice(label.fill(number=self._codes.index(left[0]) + 1), as_whom)
            entries = [Entry(first, partial(self._play_on, left))]
        if finished:
            records = [one.record for one in finished]
            entries += (
                Entry(Choice(msg("Today's results"), msg("Yours and the family's")), self._show_results),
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

    async def play_code(self, code: str) -> None:
        """A code of today's counts as that daily deal, however it is reached."""
        series = self._today.isoformat() if code in self._codes else code
        heading = msg("Deal {code}", code=code)
        if await self._play(code, series, heading, msg("See the results")):
            await self.frontend.show(daily_pages.results_page(heading, [code], await self._tries([code])))

    def review(self, *rounds: RoundRecord) -> Awaitable[None]:
        return open_review(self.study, Record(deals.RULES, rounds), 0, deals.SEAT)

    async def _play(self, code: str, series: str, heading: Text, then: Text) -> bool:
        """Play a deal, or go on with a first try at it. Returns whether they finished and chose `then`."""
        career = self.career
        first = next((one for one in await career.tries([code]) if one.is_mine), None)
        counts = first is None or first.points is None
        position = replay(deals.RULES, deals.deal_of(code), first.record.moves if first and counts else ())
        heading = heading if counts else msg("Again, for practice · {code}", code=code)
        async with practice(self.study, [position], deals.SEAT, [self.name], career.bot_move) as (context, _):
            guide = _DealGuide(context, self, code, heading, then)
            keep, observers = partial(career.keep_try, code, series), context.session.updates.observers
            if counts:
                await keep(guide.record)  # a disk that cannot be written is found before the deal, not after
                observers.append(lambda update: isinstance(update, State) and keep(guide.record))
            par = asyncio.create_task(guide.learn_par())
            try:
                await guide.run()
            finally:
                par.cancel()
            if counts:
                await keep(guide.record)
        return guide.goes_on

    async def _play_on(self, left: Sequence[str]) -> None:
        for code in left:
            heading = msg("Daily deal {number} of {count} · {code}", count=len(self._codes), code=code)
            heading = heading.fill(number=self._codes.index(code) + 1)
            then = msg("See the results") if code == left[-1] else msg("Next deal")
            if not await self._play(code, self._today.isoformat(), heading, then):
                return
        await self._show_results()

    async def _show_results(self) -> None:
        tries, days = await self._tries(self._codes), await self._streak()
        await self.frontend.show(daily_pages.results_page(msg("Today's results"), self._codes, tries, days))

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
        return daily_pages.streak(await self.career.finished_codes(), self._today)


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
        with suppress(PlayerError):  # the try's own save says what is wrong with the disk
            self._par = await self._day.career.work_out_par(self._code)
        self.session.updates.announce()

    def actions(self, usual: list[Action]) -> list[Action]:
        if self.holding:
            first = [Action(self._go_on, self.go_on), Action(_REVIEW, self._day.review, (self.record,))]
        else:
            first = only(usual, *_KEPT)
        return [*first, self.leaving(_LEAVE)]

    def why_not_offered(self, asked: str) -> Text | None:
        if asked in (HINT.key, HINT.word):
            return refusal(Code.HINTS_OFF)
        return NOT_OVER_YET if asked in (_REVIEW.key, _REVIEW.word) else None
