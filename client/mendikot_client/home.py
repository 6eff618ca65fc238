"""The home screen's choices, and where each leads."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from time import monotonic

from mendikot_protocol.text import distinct

from . import discovery
from .address import Address, parse_address
from .front import Choice, Home, Page
from .journey import HOSTED, LOCAL, Journey
from .preferences import edit_preferences
from .storage import Bookmark
from .study.lesson import learn
from .trouble import QuitError, TroubleError
from .words import news, pages
from .words.terms import by_team, day

NIGHTS_SHOWN = 60

Ways = dict[Choice, Callable[[], Awaitable[None]]]


async def home(journey: Journey) -> None:
    while True:
        way = await _choose(journey)
        try:
            await way()
        except TroubleError as trouble:
            await journey.front.show(Page("Sorry", [str(trouble)]))


async def _choose(journey: Journey) -> Callable[[], Awaitable[None]]:
    others, began = _other_ways(journey), monotonic()
    offered = dict(others)
    async with AsyncExitStack() as stack:
        lookout = (
            await stack.enter_async_context(discovery.looking(journey.front.refresh))
            if journey.discover
            else None
        )

        def offer() -> Home:
            tables = _tables(journey, lookout.sightings if lookout else [])
            offered.update(tables)
            return Home(
                list(tables), list(others), bool(lookout) and monotonic() - began < discovery.LOOK_SECONDS
            )

        return offered[await journey.front.home(offer)]


def _tables(journey: Journey, sightings: list[discovery.Sighting]) -> Ways:
    ways: Ways = {}

    def offer(name: str, status: str, address: Address, table: int | None = None) -> None:
        label = distinct(name, [choice.label for choice in ways])
        ways[Choice(label, status)] = partial(journey.join, address, table)

    for address, welcome in sightings:
        live, bookmark = [t for t in welcome.tables if t.present], journey.storage.bookmark(welcome.server)
        if not live:
            status = "needs a password" if welcome.password else "nobody there yet"
            offer("A game", f"At {address}, {status}", address)
        for table in live:
            status = news.table_status(table)
            if bookmark and bookmark.table == table.id and table.phase != "lobby":
                status = f"Round {table.round}, {bookmark.name}'s seat is waiting"
            offer(news.table_name(table), status, address, table.id)
    return ways


def _other_ways(journey: Journey) -> Ways:
    ways: Ways = {}
    for bookmark in journey.storage.bookmarks()[:1]:
        about = f"{day(bookmark.when)}, round {bookmark.round}, {by_team(bookmark.score)}"
        ways[Choice("Continue", about)] = partial(_continue, journey, bookmark)
    if not journey.watch:
        ways[Choice("Play on this laptop", "Alone with bots, or pass it around")] = partial(
            journey.host, LOCAL
        )
        ways[Choice("Host a table", "Others join from their own laptops")] = partial(journey.host, HOSTED)
    return ways | {
        Choice("Learn", "A first lesson, about five minutes"): partial(learn, journey),
        Choice("Join by address", "If your table is not listed"): partial(_join_by_address, journey),
        Choice("Past nights", "Who won what"): partial(_past_nights, journey),
        Choice("Settings", "Colours, sorting, the bell"): partial(
            edit_preferences, journey.front, journey.storage
        ),
        Choice("Quit"): _quit,
    }


async def _continue(journey: Journey, bookmark: Bookmark) -> None:
    if bookmark.place in (LOCAL, HOSTED):
        await journey.host(bookmark.place, resume=bookmark.name)
    else:
        await journey.join(parse_address(bookmark.place), resume=bookmark.name)


async def _join_by_address(journey: Journey) -> None:
    question = "What address does the host's screen show?"
    if typed := await journey.front.ask(question, journey.storage.preferences.address):
        await journey.join(parse_address(typed))


async def _past_nights(journey: Journey) -> None:
    from .hosting import saved_nights  # brings in the server, which the home screen need not wait for

    saved = saved_nights(journey.storage.folder, NIGHTS_SHOWN)
    nights = {night.since: night for night in (*journey.storage.nights(), *saved)}
    newest = [nights[since] for since in sorted(nights, reverse=True)[:NIGHTS_SHOWN]]
    await journey.front.show(pages.past_nights(newest))


async def _quit() -> None:
    raise QuitError
