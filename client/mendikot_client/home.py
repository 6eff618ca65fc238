"""The home screen's choices, and where each leads."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import partial
from time import monotonic

from mendikot_player.core.actions import ask_name
from mendikot_player.core.dialogs import Page, Paragraph, Prompt
from mendikot_player.core.errors import PlayerError, QuitError
from mendikot_player.core.profile import HOSTED, LOCAL, UnfinishedMatch
from mendikot_player.core.settings import edit_settings
from mendikot_player.evening.afterwards import past_nights
from mendikot_player.evening.listing import on_offer
from mendikot_player.text import Day, Text, Verbatim, by_team, msg, sentences
from mendikot_protocol.links import MAX_PASTED
from mendikot_protocol.people import ROSTER_FILE

from .client import Client
from .frontend import Home, HomeChoice
from .net import discovery
from .net.address import find_link, parse_place

NIGHTS_SHOWN = 60
LINKS_SHOWN = 2


async def home(client: Client) -> None:
    while True:
        choice = await _choose(client)
        try:
            await choice.run()
        except PlayerError as error:
            await client.frontend.show(Page(msg("Sorry"), (Paragraph(error.text),)))


async def _choose(client: Client) -> HomeChoice:
    others, began = tuple(_others(client)), monotonic()
    async with AsyncExitStack() as stack:
        browser: discovery.Browser | None = None
        followed = set()

        def servers_changed() -> None:
            for found in browser.servers if browser else []:
                if (sighting := (found.welcome.server, found.address)) not in followed:
                    followed.add(sighting)
                    discovery.follow(client.device.profile, found)
            client.frontend.refresh()

        if client.discover:
            browser = await stack.enter_async_context(discovery.browsing(servers_changed))

        def offer() -> Home:
            tables = tuple(_numbered(_tables(client, browser.servers if browser else [])))
            searching = browser is not None and monotonic() - began < discovery.LOOK_SECONDS
            return Home(tables, others, searching, partial(_by_link, client))

        return await client.frontend.home(offer)


def _tables(client: Client, servers: list[discovery.FoundServer]) -> Iterator[HomeChoice]:
    for address, welcome in servers:
        live = [one for one in on_offer(welcome.tables) if one.table.present]
        unfinished = client.device.profile.unfinished_match(welcome.server)
        if not live:
            locked, empty = msg("At {address}, needs a password"), msg("At {address}, nobody there yet")
            where = (locked if welcome.password else empty).fill(address=str(address))
            yield HomeChoice(f"server:{welcome.server}", msg("A game"), where, partial(client.join, address))
        for table, name, status, _ in live:
            if unfinished and unfinished.table == table.id and table.phase != "lobby":
                status = msg(
                    "Round {round}, {name}'s seat is waiting", round=table.round, name=unfinished.name
                )
            yield HomeChoice(
                f"table:{welcome.server}:{table.id}",
                name,
                status,
                partial(client.join, address, table.id),
            )


def _by_link(client: Client, pasted: str) -> HomeChoice | None:
    link = find_link(pasted)
    return link and HomeChoice(
        link.url, msg("Join far away"), Verbatim(link.site), partial(client.join, link)
    )


def _numbered(choices: Iterator[HomeChoice]) -> Iterator[HomeChoice]:
    """Tell apart the tables that have the same name."""
    seen: Counter[Text] = Counter()
    for choice in choices:
        seen[choice.label] += 1
        if (number := seen[choice.label]) > 1:
            # Translators: the second table with the same name, as in "Asha's table 2".
            choice = choice._replace(label=msg("{table} {number}", table=choice.label, number=number))
        yield choice


def _others(client: Client) -> Iterator[HomeChoice]:
    frontend, profile = client.frontend, client.device.profile
    for match in profile.unfinished_matches()[:1]:
        about = msg(
            "{day}, round {round}, {score}",
            day=Day(match.when),
            round=match.round,
            score=by_team(match.score),
        )
        yield HomeChoice("continue", msg("Continue"), about, partial(_continue, client, match))
    yield from filter(None, (_by_link(client, link) for link in profile.links()[:LINKS_SHOWN]))
    if not client.watch:
        about = msg("Alone with bots, or pass it around")
        yield HomeChoice("local", msg("Play on this laptop"), about, partial(client.host, private=True))
        about = msg("Others join from phones or laptops")
        yield HomeChoice("host", msg("Host a table"), about, partial(client.host, private=False))
        yield HomeChoice("bots", msg("Play with bots"), msg("Start at once"), client.play_with_bots)
    yield HomeChoice("learn", msg("Learn"), msg("A first lesson, about five minutes"), client.learn)
    if not client.watch:
        about = msg("Five deals, the same for everyone today")
        yield HomeChoice("daily", msg("Daily deal"), about, client.daily)
    about = msg("Or paste a link that you were sent")
    yield HomeChoice("join", msg("Join by address"), about, partial(_join_by_address, client))
    if client.names or profile.preferences.name:  # a newcomer has none yet
        yield HomeChoice("career", msg("My career"), msg("Results, progress and puzzles"), client.career)
    if profile.preferences.name and not client.names:
        not_them = msg("Not {name}?", name=profile.preferences.name)
        yield HomeChoice("someone", not_them, msg("Play as someone else"), partial(_be_someone_else, client))
    if (client.folder / ROSTER_FILE).exists() and not client.watch:
        yield HomeChoice("family", msg("Family"), msg("Everyone who has played here"), client.family)
    yield HomeChoice("nights", msg("Past nights"), msg("Who won what"), partial(_past_nights, client))
    about = msg("Colours, sorting, the bell")
    yield HomeChoice("settings", msg("Settings"), about, partial(edit_settings, frontend, profile))
    yield HomeChoice("quit", msg("Quit"), None, _quit)


async def _continue(client: Client, offered: UnfinishedMatch) -> None:
    # Its server may have been found at a new address since the choice was offered.
    stored = client.device.profile.unfinished_matches()
    match = next((match for match in stored if match.when == offered.when), offered)
    if match.place in (LOCAL, HOSTED):
        await client.host(private=match.place == LOCAL, resume=match.name)
    else:
        await client.join(parse_place(match.place), resume=match.name)


async def _join_by_address(client: Client) -> None:
    question = sentences(msg("What address does the host's screen show?"), msg("Or paste a link."))
    prompt = Prompt(question, client.device.profile.preferences.address, longest=MAX_PASTED)
    if typed := await client.frontend.ask(prompt):
        await client.join(parse_place(typed))


async def _past_nights(client: Client) -> None:
    from mendikot_player.season.pages import with_seasons

    from . import hosting  # imports the server, which the home screen need not wait for

    saved = hosting.past_nights(client.folder, NIGHTS_SHOWN)
    nights = {night.since: night for night in (*client.device.profile.nights(), *saved)}
    newest = [nights[since] for since in sorted(nights, reverse=True)[:NIGHTS_SHOWN]]
    await client.frontend.show(with_seasons(past_nights(newest), hosting.seasons(client.folder)))


async def _be_someone_else(client: Client) -> None:
    if name := await ask_name(client.frontend, msg("What is your name?")):
        client.device.profile.prefer(name=name)


async def _quit() -> None:
    raise QuitError
