"""Bringing everyone at this device to a table, and staying until they leave."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Roster, Welcome

from .career.careers import CareerDevice
from .career.feature import CareerFeature
from .core.actions import ActionContext
from .core.device import OwnServer, Transport
from .core.dialogs import Choice, Menu, Prompt
from .core.errors import PlayerError, QuitError, TurnedAwayError
from .core.frontend import Frontend
from .core.session.autoplay import OnlyCard
from .core.session.connection import Arrival, Connection, Endpoint
from .core.session.people import WATCHER
from .core.session.refusals import UNPROVEN
from .core.session.session import Session
from .evening.feature import EveningFeature
from .people import devices, signing, vouching
from .people.answering import answering
from .people.call import VideoCall
from .people.family import open_family
from .people.feature import People
from .people.roster import fetch_roster
from .people.signing import GUEST, PLAYER, Named
from .people.who_else import WhoElse
from .scorekeeping.feature import ScorekeepingFeature
from .season.feature import SeasonFeature
from .study.feature import study_features
from .table.feature import Feature
from .table.presenter import Presenter
from .text import Text, listed, msg, sentences


def features_of(context: ActionContext, device: CareerDevice) -> list[Feature]:
    """Every feature at a public table. Each may change what those before it show and offer."""
    people, *own = features_with_bots(context, device)
    scorekeeping, evening = ScorekeepingFeature(context), EveningFeature(context, device)
    return [people, WhoElse(context), VideoCall(context), *own, scorekeeping, evening, SeasonFeature(context)]


def features_with_bots(context: ActionContext, device: CareerDevice) -> list[Feature]:
    """The features that are also at a private table with bots."""
    careers = [CareerFeature(context, device, device.careers)] if device.careers else []
    return [People(context), *study_features(context, device), *careers]


@dataclass
class Joining:
    frontend: Frontend
    device: CareerDevice
    names: Sequence[str] = ()
    watch: bool = False
    password: str | None = None
    displace: bool = True  # whether the names given may take their seats from another window
    scripted: bool = False  # the answers come from a pipe, which would not expect a question about a name
    first: Named | None = None  # whoever a first screen has asked for already; they come before `names`
    key: str | None = None  # the owner's
    on_arrival: Callable[[], object] | None = None

    async def sit(
        self,
        transport: Transport,
        welcome: Welcome,
        place: str | None,
        server: OwnServer | None = None,
        table: int | None = None,
        resume: str | None = None,
    ) -> None:
        """`resume` names the person whose unfinished match is to go on."""
        context = self._context(transport, welcome, place, server)
        session = context.session
        session.updates.observers.append(OnlyCard(session))
        features = features_of(context, self.device)
        on_purpose = True
        try:
            if await self._enter(context, welcome, table, resume):
                if self.on_arrival:
                    self.on_arrival()
                await self.frontend.open(Presenter(context, features))
        except (Exception, asyncio.CancelledError) as error:
            on_purpose = isinstance(error, QuitError)
            raise
        finally:
            # When the server stops with this program, nobody should come back to find bots in the seats.
            stopping = server is not None and session.table is not None and session.table.match is not None
            await session.close(leave=on_purpose and not stopping)

    @asynccontextmanager
    async def signed_in(
        self, transport: Transport, welcome: Welcome, wait: bool
    ) -> AsyncIterator[str | None]:
        """Be known to a server, at no table. Yield the name that this device then has a token for."""
        context = self._context(transport, welcome)
        try:
            player = await self._sign_in(context)
            if player is None or (wait and not await vouching.wait_for_yes(context, player)):
                yield None
            elif vouching.is_guest(player):
                await context.session.close(leave=False)  # so that they ask from the table that they go to
                yield player.given_name
            else:
                async with answering(context, player):
                    yield player.given_name
        finally:
            await context.session.close(leave=False)

    async def open_family(self, transport: Transport, welcome: Welcome) -> None:
        """Show the owner's list, at no table."""
        context = self._context(transport, welcome)
        try:
            if owner := await self._sign_in(context):
                await open_family(context, owner)
        finally:
            await context.session.close(leave=False)

    async def open_season(self, transport: Transport, welcome: Welcome) -> None:
        """Show the latest season, at no table. With `watch`, nobody has to say who they are."""
        from .season.menus import Menus  # most families have none
        from .season.seasons import open_season

        context = self._context(transport, welcome)
        try:
            looking = Arrival(watch=True, sit=False), Named(WATCHER)
            if await (self._enter_first(context, *looking) if self.watch else self._sign_in(context)):
                await open_season(Menus(context))
        finally:
            await context.session.close(leave=False)

    async def _sign_in(self, context: ActionContext) -> Connection | None:
        session = context.session
        session.listeners.append(lambda _, reply: vouching.goes_on_waiting(reply))
        if not await self._enter_first(context, Arrival(sit=False), self.first):
            return None
        player = session.players.all[0]
        self.device.profile.prefer(name=player.given_name)
        if self.on_arrival:
            self.on_arrival()
        await session.until(lambda: player.you)
        await devices.catch_up(context, player)
        return player

    def _context(
        self,
        transport: Transport,
        welcome: Welcome,
        place: str | None = None,
        server: OwnServer | None = None,
    ) -> ActionContext:
        endpoint = Endpoint(transport, welcome.server, self.device.profile, self.password, welcome.page)
        return ActionContext(self.frontend, Session(endpoint, place), self.device, server)

    async def _enter(
        self, context: ActionContext, welcome: Welcome, table: int | None, resume: str | None
    ) -> bool:
        """Returns False if they think better of it."""
        profile, session, players = self.device.profile, context.session, context.session.players
        unfinished = profile.unfinished_match(welcome.server)
        given = [*filter(None, [self.first]), *map(Named, self.names)]
        known = WATCHER if self.watch else resume
        who = given[0] if given else Named(known) if known else None
        arrival = Arrival(self.watch, displace=bool(given) and self.displace, table=table)
        if not await self._enter_first(context, arrival, who):
            return False
        for other in given[1:]:
            await self._add(context, other, Arrival())
        unseated = await players.call_back_companions()
        await session.settled()
        first, here = players.all[0], session.table
        if not self.watch:
            profile.prefer(name=first.given_name)
        if (
            here
            and here.match
            and unfinished
            and (unfinished.name, unfinished.table) == (first.given_name, here.id)
        ):
            if first.seat is not None and resume and here.pause:
                session.send(requests.Pause(False), first)
                await session.settled()
            # A device that only watches is waiting for its person's hand, and the seat is still theirs.
            waits = any(one.person == first.person and one.watching for one in here.onlookers)
            if (first.seat is None or unseated) and not waits:
                session.notices.warn(_seats_gone(first.name if first.seat is None else None, unseated))
        if failure := profile.store.failure:
            session.notices.warn(
                msg(
                    "Your seat cannot be saved on this computer ({cause}), so keep this window open.",
                    cause=str(failure.strerror),
                )
            )
        return True

    async def _enter_first(self, context: ActionContext, arrival: Arrival, who: Named | None) -> bool:
        """Ask for what is missing: who they are, the password, or whether to leave another window."""
        endpoint, profile = context.session.endpoint, self.device.profile
        last_name = profile.preferences.name
        if who is None and not self.scripted and profile.seat_token(endpoint.server, last_name):
            who = Named(last_name)  # a device that is known goes straight on
        default = last_name or PLAYER
        while True:
            try:
                if (who := who or await self._ask_who(endpoint, default)) is None:
                    return False
                token = profile.seat_token(endpoint.server, who.name)
                endpoint.password = endpoint.password or (token.password if token else None)
                return await self._add(context, who, arrival)
            except TurnedAwayError as refusal:
                if refusal.code == Code.WRONG_PASSWORD and not self.password:
                    if not await self._ask_password(endpoint):
                        return False
                elif refusal.code == UNPROVEN and who and await self._trusts_link(refusal.text):
                    holder = endpoint.token_holder(who.name, self.watch)
                    profile.keep_seat_token(endpoint.server, holder, None)
                    endpoint.password = self.password  # the one that was kept with the token goes with it
                elif refusal.code != Code.ALREADY_CONNECTED or not (self.displace and who):
                    raise
                elif await self._is_moving_here(who.name):
                    arrival = arrival._replace(displace=True)
                else:
                    who, default = None, GUEST

    async def _ask_who(self, endpoint: Endpoint, default: str) -> Named | None:
        """A script is shown nobody, since a number from it is a name."""
        request = requests.GetRoster(None, endpoint.password, self.key)
        roster = Roster(()) if self.scripted else await fetch_roster(endpoint.transport, request)
        if invited := next((one for one in roster.people if one.person == roster.invited), None):
            return Named(invited.name, invited.person)
        return await signing.who_are_you(self.frontend, roster.people, default)

    async def _add(self, context: ActionContext, who: Named, arrival: Arrival) -> bool:
        """Returns False if they think better of it."""
        session, arrival = context.session, arrival._replace(same_as=who.same_as, key=self.key)
        await signing.set_aside_token(session.endpoint, who)
        # A stock name is nobody's own, so the server just numbers it.
        if self.watch or self.scripted or who.name in (PLAYER, GUEST):
            await session.players.add(who.name, arrival)
            return True
        player = await signing.add_by_name(context, who.name, arrival)
        if player and who.name in self.names:  # so that the same command finds the seat again
            session.profile.share_seat_token(session.endpoint.server, player.given_name, who.name)
        return player is not None

    async def _ask_password(self, endpoint: Endpoint) -> bool:
        wrong = msg("That password did not work.") if endpoint.password else None
        question = sentences(wrong, msg("What is this table's password?"))
        try:
            endpoint.password = await self.frontend.ask(Prompt(question, secret=True))
        except QuitError:
            raise PlayerError(
                msg("This table has a password. Ask the host, and give it with --password.")
            ) from None
        return bool(endpoint.password)

    async def _trusts_link(self, doubt: Text) -> bool:
        """No comes first, since a yes forgets the token."""
        choices = Choice(msg("No, leave"), key="n"), Choice(msg("Yes, sign in again"), key="y")
        menu = Menu(msg("Did your host send you this link?"), choices, doubt)
        return not self.scripted and await self.frontend.choose(menu) == 1

    async def _is_moving_here(self, name: str) -> bool:
        title = msg("{name} is already playing in another window", name=name)
        choices = Choice(msg("I am someone else")), Choice(msg("I am {name}: play here instead", name=name))
        return await self.frontend.choose(Menu(title, choices, is_question=False)) == 1


def _seats_gone(first: str | None, companions: Sequence[str]) -> Text:
    if not companions:
        return msg("Someone else has taken your seat while you were away.")
    names = listed(filter(None, (first, *companions)))
    return msg("No seat was waiting for {names}. Someone else may have taken it.", names=names)
