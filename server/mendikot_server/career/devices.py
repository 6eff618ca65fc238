"""Whose career a name opens: on a laptop its person's everywhere, and on a phone theirs at this server."""

import time
from functools import partial
from pathlib import Path

from mendikot_player.career.values import SeenMatch
from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import Profile
from mendikot_player.text import msg

from ..net.context import Context
from ..store.database import FILES
from ..store_faults import told_in_words
from .person import SavedCareer, unattended
from .service import CareerService
from .store import indexing, people
from .store.people import Scope


class LaptopCareers:
    def __init__(self, folder: Path, profile: Profile, sealed: indexing.Sealed) -> None:
        self._profile = profile
        sources = [folder / name for name in FILES]
        self._service = CareerService(folder, sources, sealed, self._owns)

    async def open(self, name: str, to_play: bool = False) -> SavedCareer:
        who = people.on_laptop(name)
        if to_play:
            await self._service.call(partial(people.note, who=who, name=name, owner=who))
        return SavedCareer(self._service, Scope(who))

    def keep(self, match: SeenMatch) -> None:
        service = self._service
        unattended(
            service.call(partial(indexing.add_seen, match=match, own=service.sources, now=time.time()))
        )
        for name in match.people.values():
            service.follow(Scope(people.on_laptop(name)), at_once=False)

    async def close(self) -> None:
        await self._service.close()

    def _owns(self, server: str, person: int, name: str) -> bool:
        token = self._profile.seat_token(server, name)
        return token is not None and token.person == person


class PhoneCareers:
    """A phone proves who it is with its seat token, as it does at a table."""

    def __init__(self, service: CareerService, context: Context, profile: Profile) -> None:
        self._service, self._context, self._profile = service, context, profile
        self._server = context.journal.server_id

    async def open(self, name: str, to_play: bool = False) -> SavedCareer:
        token, roster = self._profile.seat_token(self._server, name), self._context.roster
        with told_in_words():
            device = roster.recognise(token.token if token else None)
            if device is None or device.asks:
                raise PlayerError(msg("Careers and daily deals are for those whom the family has let in."))
            if to_play and not device.person.has_played:
                roster.note_play(device.person.id)
        await self._service.catch_up()  # which learns their name, and which IDs are theirs
        return SavedCareer(self._service, self._scope(device.person.id))

    def keep(self, match: SeenMatch) -> None:
        """The rounds are in the server's own database already."""
        for person in match.people:
            self._service.follow(self._scope(person), at_once=False)

    def _scope(self, person: int) -> Scope:
        return Scope(people.at_server(self._server, person), self._server)
