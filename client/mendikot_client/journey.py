"""Getting to a table: on this laptop, as its host, or by address."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Welcome
from mendikot_protocol.setup import Setup

from . import discovery
from .actions import Sitting
from .address import Address
from .autopilot import OnlyCard
from .front import Choice, Front
from .link import Route
from .naming import ask_name
from .session import Session
from .storage import Storage
from .trouble import QuitError, TroubleError
from .wire import TurnedAwayError, UnknownHostError, probe
from .words import faults, news

if TYPE_CHECKING:
    from .hosting import OwnServer

LOCAL, HOSTED = "local", "hosted"


@dataclass
class Journey:
    front: Front
    storage: Storage
    names: Sequence[str] = ()
    watch: bool = False
    password: str | None = None
    setup: Setup = field(default_factory=Setup)
    discover: bool = True
    web: bool = True

    async def host(self, place: str, resume: str | None = None) -> None:
        """Run a server here and sit at it. `resume` names the person whose match is to go on."""
        from . import hosting  # a guest has no need to wait for the server's imports

        private = place == LOCAL
        serving = hosting.serving(
            self.storage.folder, self.setup, private, self.discover, self.password, self.web
        )
        async with serving as server:
            await self.sit(server.address, await probe(server.address), place, server, resume=resume)

    async def join(self, address: Address, table: int | None = None, resume: str | None = None) -> None:
        self.front.busy(f"Looking for {address}…")
        try:
            welcome = await probe(address)
        except UnknownHostError:
            if (found := await self._offer_what_is_there(address)) is None:
                return
            address, welcome = found
        self.storage.prefer(address=str(address))
        await self.sit(address, welcome, str(address), table=table, resume=resume)

    async def sit(
        self,
        address: Address,
        welcome: Welcome,
        place: str,
        server: "OwnServer | None" = None,
        table: int | None = None,
        resume: str | None = None,
    ) -> None:
        relocate = discovery.find_server if self.discover and not address.is_loopback else None
        session = Session(Route(address, welcome.server, self.storage, self.password, relocate), place)
        session.observers.append(OnlyCard(session))
        on_purpose = True
        try:
            if await self._enter(session, welcome, table, resume):
                await self.front.play(Sitting(self.front, session, server))
        except (Exception, asyncio.CancelledError) as error:
            on_purpose = isinstance(error, QuitError)
            raise
        finally:
            # When the server stops with this client, nobody should come back to find bots in the seats.
            stopping = server is not None and session.table is not None and session.table.match is not None
            await session.close(leave=on_purpose and not stopping)

    async def _enter(self, session: Session, welcome: Welcome, table: int | None, resume: str | None) -> bool:
        """Bring in everyone at this keyboard. False if they think better of it."""
        bookmark = self.storage.bookmark(welcome.server)
        known = next(iter(self.names), "Watcher" if self.watch else resume)
        if not await self._enter_first(session, welcome, table, known):
            return False
        for name in self.names[1:]:
            await session.party.add(name)
        unseated = await session.party.call_back_companions()
        await session.settled()
        first, here = session.party.links[0], session.table
        if not self.watch:
            self.storage.prefer(name=first.given_name)
        if (
            here
            and here.match
            and bookmark
            and (bookmark.name, bookmark.table) == (first.given_name, here.id)
        ):
            if first.seat is not None and resume and here.pause:
                session.send(requests.Pause(False), first)
                await session.settled()
            if first.seat is None:
                session.tell(news.seats_gone([first.name, *unseated]) if unseated else news.SEAT_GONE, "warn")
            elif unseated:
                session.tell(news.seats_gone(unseated), "warn")
        if self.storage.failure:
            session.tell(faults.not_remembered(self.storage.failure), "warn")
        return True

    async def _enter_first(
        self, session: Session, welcome: Welcome, table: int | None, name: str | None
    ) -> bool:
        """Ask for what is missing: a name, the password, or whether to take a seat from another window."""
        route, displace, suggestion = session.route, bool(self.names), self.storage.preferences.name
        while name := name or await ask_name(self.front, "What is your name?", suggestion or "Player"):
            ticket = self.storage.ticket(welcome.server, name)
            route.password = route.password or (ticket.password if ticket and welcome.password else None)
            if welcome.password and not route.password and not await self._ask_password(route):
                break
            try:
                await session.party.add(name, self.watch, displace, table)
                return True
            except TurnedAwayError as refusal:
                if refusal.code == Code.WRONG_PASSWORD and not self.password:
                    if not await self._ask_password(route, "That password did not work. "):
                        break
                elif refusal.code != Code.ALREADY_CONNECTED:
                    raise
                elif not (displace := await self._is_moving_here(name)):
                    name, suggestion = None, "Guest"
        return False

    async def _ask_password(self, route: Route, preface: str = "") -> bool:
        try:
            route.password = await self.front.ask(f"{preface}What is this table's password?", secret=True)
        except QuitError:
            raise TroubleError(
                "This table has a password. Ask the host, and give it with --password."
            ) from None
        return bool(route.password)

    async def _is_moving_here(self, name: str) -> bool:
        choices = [Choice("I am someone else"), Choice(f"I am {name}: play here instead")]
        return await self.front.choose(f"{name} is already playing in another window", choices) == 1

    async def _offer_what_is_there(self, address: Address) -> discovery.Sighting | None:
        sightings = await discovery.look(enough=bool) if self.discover else []
        if not sightings:
            raise UnknownHostError(faults.unknown_host(address.host))
        choices = [Choice(news.server_name(seen.welcome), str(seen.address)) for seen in sightings]
        text = "But a game is being hosted on your network:"
        index = await self.front.choose(f"No computer called {address.host!r} was found", choices, text)
        return None if index is None else sightings[index]
