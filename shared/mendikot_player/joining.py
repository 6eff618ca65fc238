"""Bringing everyone at this device to a table, and staying until they leave."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Welcome

from .career.careers import CareerDevice
from .career.feature import CareerFeature
from .core.actions import ActionContext, ask_name
from .core.device import OwnServer, Transport
from .core.dialogs import Choice, Menu, Prompt
from .core.errors import PlayerError, QuitError, TurnedAwayError
from .core.frontend import Frontend
from .core.session.autoplay import OnlyCard
from .core.session.connection import Arrival, Endpoint
from .core.session.people import WATCHER
from .core.session.session import Session
from .evening.feature import EveningFeature
from .people import identity
from .people.seats import People
from .study.feature import study_features
from .table.feature import Feature
from .table.presenter import Presenter
from .text import Text, listed, msg, sentences

# What a table calls someone who gave no name. A name is the same for every reader, so it is not translated.
PLAYER, GUEST = "Player", "Guest"


def features_of(context: ActionContext, device: CareerDevice) -> list[Feature]:
    """Every feature at a real table. The evening comes last, since it changes what the others offer."""
    careers = [CareerFeature(context, device, device.careers)] if device.careers else []
    return [People(context), *study_features(context, device), *careers, EveningFeature(context, device)]


@dataclass
class Joining:
    frontend: Frontend
    device: CareerDevice
    names: Sequence[str] = ()
    watch: bool = False
    password: str | None = None
    displace: bool = True  # whether the names given may take their seats from another window
    scripted: bool = False  # the answers come from a pipe, which would not expect a question about a name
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
        endpoint = Endpoint(transport, welcome.server, self.device.profile, self.password, welcome.page)
        session = Session(endpoint, place)
        session.updates.observers.append(OnlyCard(session))
        context = ActionContext(self.frontend, session, self.device, server)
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

    async def _enter(
        self, context: ActionContext, welcome: Welcome, table: int | None, resume: str | None
    ) -> bool:
        """Returns False if they think better of it."""
        profile, session, players = self.device.profile, context.session, context.session.players
        unfinished = profile.unfinished_match(welcome.server)
        known = next(iter(self.names), WATCHER if self.watch else resume)
        if not await self._enter_first(context, welcome, table, known):
            return False
        for name in self.names[1:]:
            await self._add(context, name, Arrival())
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
            if first.seat is None or unseated:
                session.notices.warn(_seats_gone(first.name if first.seat is None else None, unseated))
        if failure := profile.store.failure:
            session.notices.warn(
                msg(
                    "Your seat cannot be saved on this computer ({cause}), so keep this window open.",
                    cause=str(failure.strerror),
                )
            )
        return True

    async def _enter_first(
        self, context: ActionContext, welcome: Welcome, table: int | None, name: str | None
    ) -> bool:
        """Ask for what is missing: a name, the password, or whether to take a seat from another window."""
        endpoint, profile = context.session.endpoint, self.device.profile
        displace, suggestion = bool(self.names) and self.displace, profile.preferences.name or PLAYER
        while name := name or await ask_name(self.frontend, msg("What is your name?"), suggestion):
            token = profile.seat_token(welcome.server, name)
            endpoint.password = endpoint.password or (token.password if token and welcome.password else None)
            if welcome.password and not endpoint.password and not await self._ask_password(endpoint):
                break
            try:
                return await self._add(context, name, Arrival(self.watch, displace, table))
            except TurnedAwayError as refusal:
                if refusal.code == Code.WRONG_PASSWORD and not self.password:
                    if not await self._ask_password(endpoint, msg("That password did not work.")):
                        break
                elif refusal.code != Code.ALREADY_CONNECTED or not self.displace:
                    raise
                elif not (displace := await self._is_moving_here(name)):
                    name, suggestion = None, GUEST
        return False

    async def _add(self, context: ActionContext, name: str, arrival: Arrival) -> bool:
        """Returns False if they think better of it."""
        session, profile = context.session, self.device.profile
        if self.watch or self.scripted:
            await session.players.add(name, arrival)
            return True
        if name in (PLAYER, GUEST):  # these are nobody's own, so the server just numbers them
            await identity.offer_absent(context, await session.players.add(name, arrival))
            return True
        player = await identity.add_by_name(context, name, arrival)
        if player is None:
            return False
        server = session.endpoint.server
        if (
            name in self.names
            and not profile.seat_token(server, name)
            and (token := profile.seat_token(server, player.given_name))
        ):
            profile.keep_seat_token(server, name, token)  # so that the same command finds the seat again
        if self.frontend.input.is_touch and player.name == name:
            await identity.offer_absent(context, player)  # a browser's storage is easily lost
        return True

    async def _ask_password(self, endpoint: Endpoint, preface: Text | None = None) -> bool:
        question = sentences(preface, msg("What is this table's password?"))
        try:
            endpoint.password = await self.frontend.ask(Prompt(question, secret=True))
        except QuitError:
            raise PlayerError(
                msg("This table has a password. Ask the host, and give it with --password.")
            ) from None
        return bool(endpoint.password)

    async def _is_moving_here(self, name: str) -> bool:
        title = msg("{name} is already playing in another window", name=name)
        choices = Choice(msg("I am someone else")), Choice(msg("I am {name}: play here instead", name=name))
        return await self.frontend.choose(Menu(title, choices, is_question=False)) == 1


def _seats_gone(first: str | None, companions: Sequence[str]) -> Text:
    if not companions:
        return msg("Someone else has taken your seat while you were away.")
    names = listed(filter(None, (first, *companions)))
    return msg("No seat was waiting for {names}. Someone else may have taken it.", names=names)
