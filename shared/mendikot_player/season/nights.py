"""The list of past nights, and the menu of one."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.replies import GameTables, Night, Nights, Seasons, Standings
from mendikot_protocol.season import NightInfo, OnTelevision

from ..core.dialogs import Choice, Page, Paragraph
from ..evening import correcting
from ..evening.afterwards import NO_NIGHTS, PAST_NIGHTS
from ..evening.csv import evening_csv, night_csv
from ..evening.evening_words import plan_in_brief
from ..text import Day, Text, Verbatim, msg
from . import pages
from .menus import SAVE, Contents, Menus, Way


class NightList:
    """The nights that have been fetched, the newest first. Earlier ones come a page at a time."""

    def __init__(self, menus: Menus) -> None:
        self._menus, self._more = menus, True
        self.nights: list[NightInfo] = []

    async def pick(self, title: Text, text: Text | None = None, start: int = 0) -> int | None:
        """Return the place of the night that is chosen."""
        seasons = (await self._menus.send(requests.GetSeasons())).seasons
        if not self.nights:
            await self._fetch()
        while True:
            choices = [pages.night_choice(night, seasons) for night in self.nights]
            earlier = [Choice(msg("Earlier nights"))] * self._more
            index = await self._menus.choose(title, choices + earlier, text if choices else NO_NIGHTS, start)
            if index != len(choices):
                return index
            await self._fetch()
            start = min(len(choices), len(self.nights) - 1)

    async def _fetch(self) -> None:
        page = await self._menus.ask(
            requests.GetNights(self.nights[-1].since if self.nights else None), Nights
        )
        self.nights += page.nights
        self._more = page.more


async def open_nights(menus: Menus) -> None:
    listed, place = NightList(menus), 0
    while (picked := await listed.pick(PAST_NIGHTS, start=place)) is not None:
        place = picked
        await menus.stay(partial(_contents, menus, listed, place))


async def _contents(menus: Menus, listed: NightList, place: int) -> Contents:
    since = listed.nights[place].since
    known, night = await menus.send(requests.GetSeasons()), await menus.ask(requests.GetNight(since), Night)
    listed.nights[place] = replace(listed.nights[place], season=night.season)
    show, narrow = menus.frontend.show, menus.frontend.input.is_touch
    earnings = Way(Choice(pages.EARNED), lambda: show(pages.earnings_page(night)))
    ways = [
        Way(Choice(msg("See the ranking")), lambda: show(pages.night_page(night, narrow))),
        *([earnings] if night.earned else ()),
        Way(SAVE, partial(_save, menus, night.standings)),
        *_correcting(menus, night),
        *menus.television(OnTelevision(night=since), known),
        *(_counting(menus, night, known) if menus.owner else ()),
    ]
    return Contents(Day(since), pages.about_night(night, known.seasons), ways)


def _correcting(menus: Menus, night: Night) -> Iterator[Way]:
    evenings = [
        one for one in night.standings.evenings if one.id and (menus.owner or one.organiser == night.you)
    ]
    for evening in evenings:
        choice = Choice(msg("Correct a round"), plan_in_brief(evening.plan) if len(evenings) > 1 else None)
        yield Way(choice, partial(_correct, menus, evening.id))


async def _correct(menus: Menus, evening: int | None) -> None:
    async def fetch(game: int) -> GameTables:
        return await menus.ask(requests.GetGame(game, evening), GameTables)

    found = await correcting.which_game(menus.context, (await fetch(1)).games, fetch)
    if found and (request := await correcting.ask_correction(menus.context, found, in_play=False)):
        after = await menus.ask(replace(request, evening=evening), GameTables)
        if change := correcting.change_in_words(found, after, request.table):
            await menus.frontend.show(Page(msg("Saved"), (Paragraph(change),)))


def _counting(menus: Menus, night: Night, known: Seasons) -> Iterator[Way]:
    if night.season:
        leave_out = requests.CountNights((night.standings.since,), None)
        yield menus.sending(Choice(msg("Leave it out of the season")), leave_out)
    elif known.seasons:
        yield Way(Choice(msg("Count it in a season")), partial(_count, menus, night.standings.since, known))


async def _count(menus: Menus, since: int, known: Seasons) -> None:
    names = [Choice(Verbatim(season.name)) for season in known.seasons]
    index = await menus.context.choose(msg("Which season?"), names) if len(names) > 1 else 0
    if index is not None:
        await menus.send(requests.CountNights((since,), known.seasons[index].id))


async def _save(menus: Menus, night: Standings) -> None:
    sheets = list(map(evening_csv, night.evenings)) or [night_csv(night)]
    plans = [Choice(plan_in_brief(evening.plan)) for evening in night.evenings]
    index = await menus.context.choose(msg("Which evening?"), plans) if len(sheets) > 1 else 0
    if index is not None:
        await menus.context.save("csv", sheets[index], msg("The ranking is in"))
