"""One person's connection to a server. It comes back by itself, to the same seat."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.replies import Addresses, Joined, Refused, Reply, State, Tables, You

from ..device import Channel, Transport
from ..errors import PlayerError, TurnedAwayError
from ..profile import Profile, SeatToken
from .greeting import next_reply
from .people import people_at, with_bot_names
from .proof import demand_proof
from .refusals import ANOTHER_SERVER, UNPROVEN, not_a_server, refusal

RETURN_SECONDS = 2  # between tries at a table whose host's disk is full

JOIN_SECONDS = 4
RETRY_SECONDS = (0.1, 0.3, 0.6, 1.0)  # the last is repeated
LOOK_ELSEWHERE_EVERY = 3  # tries

_FINAL = (
    UNPROVEN,
    Code.REPLACED,
    Code.ALREADY_CONNECTED,
    Code.REMOVED,
    Code.KEPT_OUT,
    Code.SIGNED_OUT,
    Code.OUTSIDE,
    Code.NOT_INVITED,
    Code.LEFT,
    Code.WRONG_PASSWORD,
    Code.WRONG_VERSION,
)


class Arrival(NamedTuple):
    watch: bool = False
    displace: bool = True  # whether they take their seat from another window
    table: int | None = None
    unique_name: bool = False  # a newcomer is refused if someone has their name
    same_as: int | None = None  # who a newcomer says they are
    sit: bool = True  # or else they sign in, and go to no table
    key: str | None = None  # the owner's

    def request(self, name: str, token: str | None, password: str | None, client: str) -> requests.Join:
        return requests.Join(
            name=name,
            token=token,
            password=password,
            watch=self.watch,
            table=self.table,
            client=client,
            replace=self.displace,
            unique_name=self.unique_name,
            same_as=self.same_as,
            updates=True,
            key=self.key,
            sit=self.sit,
        )


class WayBack:
    """Asks again and again for a person's last table, until the host's disk has room."""

    def __init__(self, send: Callable[[requests.Request], object]) -> None:
        self.table: int | None = None
        self._send = send
        self._timer: asyncio.TimerHandle | None = None
        self._has_asked = False

    def arrived(self, table: int) -> None:
        if self._timer:
            self._timer.cancel()
        self.table, self._timer, self._has_asked = table, None, False

    def refused(self) -> bool:
        """Try again soon. Returns whether it was such a try that failed, which is no news to the player."""
        own, self._has_asked = self._has_asked, False
        if self.table is not None and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(RETURN_SECONDS, self._ask, self.table)
        return own

    def _ask(self, table: int) -> None:
        self._timer, self._has_asked = None, bool(self._send(requests.GoTo(table)))


@dataclass
class Endpoint:
    """How this device reaches one server. The people who share the device share it."""

    transport: Transport
    server: str  # its ID
    profile: Profile
    password: str | None = None
    has_page: bool = False  # whether the server serves the page for phones
    client: str = field(default_factory=lambda: secrets.token_hex(8))

    def token_holder(self, name: str, watch: bool) -> str:
        """A watcher with no token is let in from far away by that of whoever last played on the device."""
        borrows = watch and not self.profile.seat_token(self.server, name)
        return self.profile.preferences.name if borrows else name


class Connection:
    """`on_change` gets each reply, and None when the connection comes, goes or ends."""

    def __init__(
        self,
        endpoint: Endpoint,
        name: str,
        on_change: Callable[["Connection", Reply | None], None],
        watch: bool = False,
    ) -> None:
        self.given_name, self.watch = name, watch
        self.person: int | None = None
        self.refusal: str | None = None  # the code with which the last request was refused, if it was
        self.you: You | None = None  # how their sign-in stands
        self.addresses: tuple[str, ...] = ()  # by which others can join
        self.join_key: str | None = None  # which spares them the password
        self.state: State | None = None
        self.seat: int | None = None  # in that state
        self.state_time = 0.0  # when it came, by the event loop's clock
        self.tries = 0  # to connect again; 0 while connected
        self.host_closed = False  # the server stopped on purpose, and is not back yet
        self.farewell: TurnedAwayError | None = None  # why it has stopped for good
        self.private_table: requests.OpenPrivate | None = None  # asked for again after a lost connection
        self._endpoint, self._on_change = endpoint, on_change
        self._channel: Channel | None = None
        self._task: asyncio.Task[None] | None = None
        self.sits = True  # or else it has signed in only to be known, or for private tables
        self._way_back = WayBack(self.send)

    @property
    def name(self) -> str:
        """The name that the table knows this person by, which is Raj 2 if there are two."""
        people = people_at(self.state.table) if self.state else {}
        return people.get(self.person or -1, self.given_name)

    async def open(self, arrival: Arrival) -> asyncio.Task[None]:
        """Join, or raise PlayerError. Returns the task that keeps the connection up until it is closed."""
        self.sits = arrival.sit
        await self._connect(arrival)
        self._task = asyncio.create_task(self._stay_connected())
        return self._task

    def send(self, request: requests.Request) -> bool:
        """Returns False if there is no connection just now."""
        self.refusal = None
        if self._channel:
            self._channel.send(request)
        return self._channel is not None

    async def close(self, leave: bool) -> None:
        """Leaving hands the seat to a bot; otherwise the table waits."""
        if self._task:
            if leave and self.send(requests.Leave()):
                await asyncio.wait([self._task], timeout=1)
            self._task.cancel()
            await asyncio.wait([self._task])
        self._hang_up()

    async def _connect(self, arrival: Arrival) -> None:
        transport = self._endpoint.transport
        channel, welcome = await transport.open()
        try:
            if welcome.server != self._endpoint.server:
                raise TurnedAwayError(ANOTHER_SERVER, refusal(ANOTHER_SERVER))
            async with asyncio.timeout(JOIN_SECONDS):
                first = await self._join(channel, arrival)
        except BaseException as error:
            channel.close()
            if isinstance(error, OSError | ProtocolError):
                raise PlayerError(not_a_server(transport.address)) from error
            raise
        self._channel, self.tries, self.host_closed = channel, 0, False
        if self.private_table:
            self.send(self.private_table)
        self._on_change(self, None)
        self._take(first)

    async def _join(self, channel: Channel, arrival: Arrival) -> Reply:
        endpoint, name = self._endpoint, self.given_name
        saved = endpoint.profile.seat_token(endpoint.server, endpoint.token_holder(name, self.watch))
        token = saved.token if saved else None
        await demand_proof(channel, token)
        channel.send(arrival.request(name, token, endpoint.password, endpoint.client))
        while True:
            match await next_reply(channel):
                case Joined() as joined:
                    self._take_joined(joined)
                case Refused(code=code, person=person):
                    raise TurnedAwayError(code, refusal(code), person)
                case State() | Tables() as first:
                    return first

    def _take_joined(self, joined: Joined) -> None:
        endpoint, name = self._endpoint, self.given_name
        self.person = joined.person
        self._take_invitation(joined)
        if not self.watch:
            saved = endpoint.profile.seat_token(endpoint.server, name)
            fresh = SeatToken(joined.person, joined.token, endpoint.password)
            kept = replace(fresh, companions=saved.companions) if saved else fresh
            endpoint.profile.keep_seat_token(endpoint.server, name, kept)

    def _take_invitation(self, told: Joined | Addresses) -> None:
        """The key stands in for the password from now on, so a new password shuts out nobody who is here."""
        self.addresses, self.join_key = told.addresses, told.join_key
        self._endpoint.password = told.join_key or self._endpoint.password

    def _save_password(self) -> None:
        endpoint, name = self._endpoint, self.given_name
        if not self.watch and (saved := endpoint.profile.seat_token(endpoint.server, name)):
            endpoint.profile.keep_seat_token(
                endpoint.server, name, replace(saved, password=endpoint.password)
            )

    def _take_you(self, you: You) -> None:
        """They can then sign in under the name that the roster has for them, whatever they typed."""
        self.you = you
        if not you.waiting:
            self._endpoint.profile.share_seat_token(self._endpoint.server, self.given_name, you.name)

    async def _stay_connected(self) -> None:
        while not self.farewell:
            try:
                if self._channel is None:
                    await self._connect_again()
                while self._channel:
                    self._take(await next_reply(self._channel))
            except (OSError, ProtocolError, PlayerError) as error:
                self._hang_up()
                self.tries += 1
                await self._relocate_or_give_up(error)
                self._on_change(self, None)

    async def _connect_again(self) -> None:
        await asyncio.sleep(RETRY_SECONDS[min(self.tries, len(RETRY_SECONDS)) - 1])
        # A watcher has no token by which the server could remember its table.
        table = self._way_back.table if self.watch else None
        try:
            await self._connect(
                Arrival(self.watch, displace=False, table=table, unique_name=True, sit=self.sits)
            )
        except TurnedAwayError as error:
            if error.code == Code.NAME_TAKEN:  # the token was removed meanwhile, and must not make a namesake
                raise TurnedAwayError(Code.SIGNED_OUT, refusal(Code.SIGNED_OUT)) from error
            raise

    async def _relocate_or_give_up(self, error: Exception) -> None:
        """Now and then look for the server at another address, and give up if it has said to."""
        turned_away = error if isinstance(error, TurnedAwayError) else None
        code = turned_away.code if turned_away else None
        self.host_closed |= code == Code.STOPPING
        time_to_look = code == ANOTHER_SERVER or self.tries % LOOK_ELSEWHERE_EVERY == 0
        if time_to_look and await self._endpoint.transport.relocate(self._endpoint.server):
            return
        if code == ANOTHER_SERVER or code in _FINAL:
            self.farewell = turned_away

    def _take(self, reply: Reply) -> None:
        match reply:
            case State(table=table):
                reply = with_bot_names(reply)
                self.state, self.seat = reply, reply.seat
                self.state_time = asyncio.get_running_loop().time()
                self._way_back.arrived(table.id)
            case Tables(yours=None) if not self.private_table:
                self.state = self.seat = None
            case Joined():  # they have been vouched for, and go on as the person that they said they were
                self._take_joined(reply)
            case You():
                self._take_you(reply)
            case Addresses():
                self._take_invitation(reply)
                self._save_password()
            case Refused(code=code):
                self.refusal = code
                if code == Code.NOT_SAVED and self.state is None and self._way_back.refused():
                    return
        self._on_change(self, reply)

    def _hang_up(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel = None
