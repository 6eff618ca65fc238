"""What a phone's first screen does. It leads to a table, public or private, and comes back afterwards."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from msgspec import Struct

from mendikot_player.career.careers import CareerDevice
from mendikot_player.core.actions import usable_name
from mendikot_player.core.device import Transport
from mendikot_player.core.errors import PlayerError, TurnedAwayError
from mendikot_player.core.session.refusals import refusal
from mendikot_player.core.settings import next_value
from mendikot_player.joining import Joining
from mendikot_player.people.roster import fetch_roster
from mendikot_player.people.signing import PLAYER, Named
from mendikot_player.text import Text, msg
from mendikot_player.text.language import languages
from mendikot_protocol.errors import Code
from mendikot_protocol.people import key_digest
from mendikot_protocol.replies import Roster, Welcome
from mendikot_protocol.requests import GetRoster, OpenPrivate
from mendikot_protocol.setup import Purpose
from mendikot_shared.career.deals import parse_code

from .entry import Entry, EntryAction, company, entry_of
from .frontend import PageFrontend
from .keys import Keys
from .private import PrivatePlay

_SENT_AWAY = (Code.REMOVED, Code.KEPT_OUT, Code.SIGNED_OUT)
_NOT_THE_KEY = (Code.WRONG_PASSWORD, Code.SLOW_DOWN, Code.NOT_INVITED)
_FOR_GUESTS_TOO = (EntryAction.BOTS, EntryAction.LEARN)  # a deal and a career wait for the yes


class Seated(Struct, frozen=True):
    """Stored while this phone is at a table, so that any reload returns to it without a tap."""

    watching: bool


class FirstScreen:
    """`welcome` gives the server's tables as they are now."""

    def __init__(
        self,
        frontend: PageFrontend,
        device: CareerDevice,
        transport: Transport,
        welcome: Callable[[], Welcome],
        has_seasons: Callable[[], bool],
        warning: Text | None = None,
    ) -> None:
        self._has_seasons = has_seasons
        self._frontend, self._device, self._transport, self._welcome = frontend, device, transport, welcome
        self._profile, self._store, self._server = device.profile, device.profile.store, welcome().server
        self._keys = Keys(self._store, self._server)
        self._problem = PlayerError(warning) if warning else None
        self._roster = Roster(())
        self._private = PrivatePlay(frontend, device, transport, self._server)
        frontend.backdrop = self._entry
        self.is_idle = False  # it is on show, and nothing is under way

    async def run(self, watch: bool, displace: bool, deal: str | None = None) -> None:
        """Run until cancelled. A page that has only lost its connection must not `displace` another tab."""
        # The first screen says what the owner's link does, so it is not skipped.
        link = self._keys.owner_link.read()
        seated = None if link else self._store.read("seated", (self._server,), Seated)
        if link and key_digest(link) != self._welcome().key_digest:
            self._problem = PlayerError(msg("That link is not this game's owner link, or it has been used."))
            self._keys.owner_link.write(None)
        if deal and not displace:
            # This tab came by a link, so the seat that is stored may be another tab's, or last week's.
            seated = None if self._private.marked else seated
        elif code := parse_code(deal or ""):
            self._private.mark(OpenPrivate(Purpose.DEAL, code))
            seated = None
        elif deal:
            from mendikot_player.career.daily import MISTYPED

            self._problem, seated = PlayerError(MISTYPED), None
        if watch or (seated and seated.watching):
            if self._keys.join.read():
                await self._fetch_roster()  # which drops a key that no longer works
            await self._attempt(EntryAction.WATCH, "", displace, remember=not watch)
        elif seated and await self._is_still_known():
            await self._attempt(EntryAction.JOIN, "", displace, remember=True)
        elif self._private.marked and not (link or self._problem) and await self._is_still_known():
            await self._attempt(EntryAction.GO_BACK, "", displace, remember=True)
        while True:
            await self._fetch_roster()
            self.is_idle = True
            action, typed = await self._frontend.answer(
                self._entry, is_dialog=False, handle=self._change_look
            )
            self.is_idle = False
            await self._attempt(action, typed, displace=True, remember=True)

    def _joining(self) -> Joining:
        """Whoever plays in the browser that has the host's page is the owner."""
        keys = self._keys
        owners = keys.owner_link.read() or keys.host.read()
        spend_link = partial(keys.owner_link.write, None)
        return Joining(
            self._frontend, self._device, password=keys.join.read(), key=owners, on_arrival=spend_link
        )

    async def _fetch_roster(self) -> None:
        """With a password, a stranger is shown nobody."""
        token, joining = (
            self._profile.seat_token(self._server, self._profile.preferences.name),
            self._joining(),
        )
        password = joining.password or (token.password if token else None)
        try:
            request = GetRoster(token.token if token else None, password, joining.key)
            self._roster = await fetch_roster(self._transport, request)
        except PlayerError as error:
            self._roster = Roster(())
            if joining.password and isinstance(error, TurnedAwayError) and error.code in _NOT_THE_KEY:
                self._keys.join.write(None)  # the password has changed since it was scanned
                await self._fetch_roster()

    async def _is_still_known(self) -> bool:
        """A device that the owner has removed must not come back as a newcomer by itself."""
        await self._fetch_roster()
        return self._roster.you is not None or self._roster.guest

    def _change_look(self, action: str, code: str) -> bool:
        """This leaves the screen on show, with whatever has been typed into it."""
        if action == EntryAction.LANGUAGE and code in languages():
            self._profile.choose_language(code)
        elif action == EntryAction.TEXT_SIZE:
            next_value(self._profile, "text_size")
        return action in (EntryAction.LANGUAGE, EntryAction.TEXT_SIZE)

    async def _attempt(self, action: str, typed: str, displace: bool, remember: bool) -> None:
        action, _, picked = action.partition(":")
        self._problem = None
        try:
            if action == EntryAction.WATCH:
                await self._sit(replace(self._joining(), watch=True, on_arrival=None), remember)
                return
            if action == EntryAction.FAMILY:
                await self._open_family()
                return
            if action == EntryAction.SEASON and self._has_seasons():
                joining = replace(self._joining(), watch=self._roster.you is None)
                await joining.open_season(self._transport, self._welcome())
                return
            who = self._who(picked, typed)
            self._check_invited(who)
            if action == EntryAction.JOIN:
                self._private.mark(None)
                await self._join(who, displace)
            elif action in self._own_ways:
                await self._open_own(action, who)
        except PlayerError as error:
            self._problem = error

    def _who(self, picked: str, typed: str) -> Named | None:
        """A typed name comes before a picked face, and that before whoever last played on this device."""
        if typed.strip():
            if not (name := usable_name(typed)):
                raise PlayerError(refusal(Code.BAD_NAME))
            return Named(name)
        for one in self._roster.people:
            if str(one.person) == picked and one.person != self._roster.you:
                return Named(one.name, one.person)
        return Named(name) if (name := self._profile.preferences.name) else None

    def _check_invited(self, who: Named | None) -> None:
        """A personal invitation would sign in its own person, whatever name was typed."""
        invited = self._roster.invited
        if (
            invited
            and who
            and who.same_as != invited
            and not self._profile.seat_token(self._server, who.name)
        ):
            raise PlayerError(
                msg(
                    "This invitation is for one person. "
                    "To share the device, join, and add a player from the menu."
                )
            )

    async def _join(self, who: Named | None, displace: bool = True) -> None:
        """Whoever shared this device with them comes back too, if they never left the table."""
        # Behind a password the roster has not been seen yet, so joining will ask who they are.
        if who is None and (self._roster.people or not self._welcome().password):
            who = Named(PLAYER)
        token = self._profile.seat_token(self._server, who.name) if who else None
        companions = token.companions if token and self._store.read("seated", (self._server,), Seated) else ()
        joining = replace(self._joining(), names=companions, displace=displace, first=who)
        await self._sit(joining, remember=True)

    @property
    def _own_ways(self) -> dict[str, Callable[[str], Awaitable[bool | None]]]:
        """Each takes a name, and returns True if they then want a full match."""
        return {
            EntryAction.BOTS: self._private.with_bots,
            EntryAction.DAILY: self._private.daily,
            EntryAction.LEARN: self._private.learn,
            EntryAction.GO_BACK: self._private.go_back,
            EntryAction.CAREER: self._open_career,
        }

    async def _open_career(self, name: str) -> None:
        from mendikot_player.career.career import open_career  # on most nights nobody asks for it

        await open_career(self._frontend, self._device, name)

    async def _open_own(self, action: str, who: Named | None) -> None:
        marked = self._private.marked if action == EntryAction.GO_BACK else None
        is_for_guests = marked.purpose != Purpose.DEAL if marked else action in _FOR_GUESTS_TOO
        joining = replace(self._joining(), first=who)
        async with joining.signed_in(self._transport, self._welcome(), wait=not is_for_guests) as name:
            wants_a_match = name and await self._own_ways[action](name)
        if name and wants_a_match:
            await self._join(Named(name))

    async def _open_family(self) -> None:
        """It is the device's own token that is the owner's, whichever face is picked."""
        await self._joining().open_family(self._transport, self._welcome())

    async def _sit(self, joining: Joining, remember: bool) -> None:
        """The mark stays if the session is cancelled or its seat moves to another tab."""
        store, keys = self._store, (self._server,)
        on_arrival = joining.on_arrival

        def arrived() -> None:
            if on_arrival:
                on_arrival()
            if remember:
                store.write("seated", keys, Seated(joining.watch))

        joining.on_arrival = arrived
        try:
            await joining.sit(self._transport, self._welcome(), None)
        except TurnedAwayError as error:
            if error.code in _SENT_AWAY:
                store.write("seated", keys, None)
            raise
        if remember:
            store.write("seated", keys, None)

    def _entry(self) -> Entry:
        owners = msg("This device will be the owner's. Join, and find Family in the menu.")
        note = owners if self._keys.owner_link.read() else company(self._welcome())
        has_careers, has_seasons = self._device.careers is not None, self._has_seasons()
        return entry_of(
            self._roster, self._profile, note, self._problem, has_careers, has_seasons, self._private.marked
        )
