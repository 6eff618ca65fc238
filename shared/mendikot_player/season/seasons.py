"""The menu of a season: its table, and what the owner can change."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from mendikot_protocol import requests
from mendikot_protocol.replies import Season, Seasons
from mendikot_protocol.season import BEST, OnTelevision, SeasonInfo

from ..core.actions import ask_name
from ..core.dialogs import Choice, Prompt
from ..core.errors import PlayerError
from ..evening.afterwards import PAST_NIGHTS
from ..evening.csv import season_csv
from ..text import Day, Text, Verbatim, msg, msg_in, plural, same_plural, sentences
from . import pages
from .menus import SAVE, Contents, Menus, Way
from .nights import NightList, open_nights
from .tonight import tonight_in_words


async def open_season(menus: Menus) -> None:
    """Open the latest season, of a server that has one."""
    await SeasonMenu(menus).run()


async def begin_season(menus: Menus) -> None:
    if await (menu := SeasonMenu(menus)).begin():
        await menu.run()


class SeasonMenu:
    def __init__(self, menus: Menus) -> None:
        self._menus, self._context = menus, menus.context
        self._id: int | None = None  # with None, it is the latest

    async def run(self) -> None:
        await self._menus.stay(self._contents)

    async def begin(self) -> bool:
        question = msg("A season adds up its nights into one table. What shall it be called?")
        if name := await ask_name(self._menus.frontend, question):
            self._id = (await self._menus.send(requests.BeginSeason(name))).seasons[0].id
        return bool(name)

    async def _contents(self) -> Contents:
        menus = self._menus
        known = await menus.send(requests.GetSeasons())
        self._id = self._id or known.seasons[0].id
        table = await menus.ask(requests.GetSeason(self._id), Season)
        tonight = tonight_in_words(known) if table.season.open else None
        text = sentences(pages.progress(table), pages.leaders(table), pages.own_place(table), tonight)
        ways = [*self._looking(table, known), *(self._changing(table.season, known) if menus.owner else ())]
        return Contents(Verbatim(table.season.name), text, ways)

    def _looking(self, table: Season, known: Seasons) -> Iterator[Way]:
        menus = self._menus
        if table.rows:
            yield Way(
                Choice(msg("See the points table")), lambda: menus.frontend.show(pages.season_page(table))
            )
        yield Way(Choice(PAST_NIGHTS), partial(open_nights, menus))
        if table.rows:
            yield Way(SAVE, lambda: self._context.save("csv", season_csv(table), msg("The ranking is in")))
            yield from menus.television(OnTelevision(table.season.id), known)
        if len(known.seasons) > 1:
            yield Way(Choice(msg("Another season")), partial(self._another, known))

    def _changing(self, season: SeasonInfo, known: Seasons) -> Iterator[Way]:
        sending, owners = self._menus.sending, msg("For the owner")
        yield Way(Choice(msg("Add earlier nights"), group=owners), partial(self._add_nights, season))
        if season.open and known.tonight == season.id:
            yield sending(Choice(msg("Leave tonight out")), requests.CountTonight(False))
        elif season.open:
            yield sending(Choice(msg("Count tonight in this season")), requests.CountTonight(True))
        best = same_plural("the best {count}", season.best) if season.best else msg_in("nights", "all")
        yield Way(Choice(msg("Nights that count for each person"), best), partial(self._set_best, season))
        yield Way(Choice(msg("Rename")), partial(self._rename, season))
        if season.open:
            yield Way(Choice(msg("End the season")), partial(self._end, season))
        elif not known.seasons[0].open:
            yield Way(Choice(msg("Begin a new season")), self.begin)
            yield sending(Choice(msg("Go on with this season")), requests.SetSeasonOpen(season.id, True))

    async def _another(self, known: Seasons) -> None:
        choices = [Choice(Verbatim(one.name), msg("going on") if one.open else None) for one in known.seasons]
        if (index := await self._context.choose(msg("Which season?"), choices)) is not None:
            self._id = known.seasons[index].id

    async def _add_nights(self, season: SeasonInfo) -> None:
        """Add the night that is chosen and those after it, up to the next that is in a season already."""
        listed = NightList(self._menus)
        advice = msg("Choose the earliest. The nights after it are added too.")
        if (place := await listed.pick(msg("Add earlier nights"), advice)) is None:
            return
        nights = [one.since for one in takewhile(lambda one: not one.season, listed.nights[place::-1])]
        if not nights:
            raise PlayerError(msg("That night is in a season already."))
        question = plural(
            "Add the night of {day}?",
            "Add {count} nights, from {day} on?",
            len(nights),
            day=Day(nights[0], to_keep=True),
        )
        later = msg("You can leave any of them out again, under Past nights.")
        if await self._context.confirm(question, later, msg("Yes"), msg("No")):
            await self._menus.send(requests.CountNights(tuple(nights), season.id))

    async def _set_best(self, season: SeasonInfo) -> None:
        choices = (
            Choice(msg("All of them")),
            Choice(msg("Only their best"), msg("so a missed night costs less")),
        )
        question = msg("Which of a person's nights count?")
        index = await self._context.choose(question, choices, start=int(season.best is not None))
        if index == 0:
            await self._menus.send(requests.SetBest(season.id, None))
        elif index and (best := await self._ask_best(season)):
            await self._menus.send(requests.SetBest(season.id, best))

    async def _ask_best(self, season: SeasonInfo) -> int | None:
        question = msg("How many of their best nights?")
        asked: Text = question
        while typed := (await self._menus.frontend.ask(Prompt(asked, str(season.best or ""))) or "").strip():
            if typed.isdecimal() and len(typed) < 20 and int(typed) in BEST:
                return int(typed)
            wrong = msg("Type a number from {least} to {most}.", least=BEST[0], most=BEST[-1])
            asked = sentences(wrong, question)
        return None

    async def _rename(self, season: SeasonInfo) -> None:
        if name := await ask_name(self._menus.frontend, msg("What shall the season be called?"), season.name):
            await self._menus.send(requests.RenameSeason(season.id, name))

    async def _end(self, season: SeasonInfo) -> None:
        question = msg("End the season “{name}”?", name=season.name)
        text = msg("Its table is kept, with every night that has begun. Later nights do not count in it.")
        if await self._context.confirm(question, text, msg("Yes"), msg("No"), harmless=False):
            await self._menus.send(requests.SetSeasonOpen(season.id, False))
