"""One connection's conversation: hello, join, and then each request to where it belongs."""

from contextlib import suppress
from typing import NamedTuple

from mendikot_protocol import OLDEST_VERSION, VERSION, limits, requests
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.replies import Joined, Tables, Welcome
from mendikot_protocol.text import tidy

from .allowance import Allowance
from .connection import Connection
from .door import Door
from .hall import Hall
from .runner import Runner
from .store.database import StoreError
from .store.people import People, Person
from .table.guards import a_match
from .table.model import Member, require


class Venue(NamedTuple):
    """What all the guests of one server share."""

    server_id: str
    addresses: tuple[str, ...]
    door: Door
    people: People
    hall: Hall
    present: dict[int, "Guest"]


class Guest:
    def __init__(self, venue: Venue, connection: Connection) -> None:
        venue.door.enter(connection)
        self._venue, self._connection = venue, connection
        self._greeted = False
        self._member: Member | None = None
        self._runner: Runner | None = None
        self._chats = Allowance(limits.CHATS_PER_SECOND, limits.CHAT_BURST)

    @property
    def has_joined(self) -> bool:
        return self._member is not None

    @property
    def _table_id(self) -> int | None:
        return self._runner.table.id if self._runner else None

    def handle(self, request: requests.Request) -> None:
        if self._member:
            self._handle_joined(self._member, request)
        elif isinstance(request, requests.Hello) and not self._greeted:
            self._hello(request)
        elif isinstance(request, requests.Join) and self._greeted:
            self._join(request)
        else:
            raise RefusalError(Code.NOT_NOW)

    def ended(self) -> None:
        self._venue.door.exit(self._connection)
        if self._member and self._venue.present.get(self._member.id) is self:
            del self._venue.present[self._member.id]
        if self._member and (runner := self._runner):
            if runner.listeners.get(self._member.id) is self._connection:
                runner.lose(self._member.id)
            self._venue.hall.tidy(runner)

    def _hello(self, hello: requests.Hello) -> None:
        version = min(hello.version, VERSION)
        if version < max(OLDEST_VERSION, hello.version if hello.oldest is None else hello.oldest):
            raise ProtocolError(Code.WRONG_VERSION)
        venue = self._venue
        tables = () if venue.door.has_password else venue.hall.summaries()
        self._greeted = True
        self._connection.send(Welcome(version, venue.server_id, venue.door.has_password, tables))

    def _join(self, join: requests.Join) -> None:
        venue, name = self._venue, tidy(join.name)
        venue.door.check_password(self._connection, join.password)
        require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
        # A watcher is never the person in a seat, so a television cannot displace anyone.
        known = None if join.watch else venue.people.recognise(join.token)
        person = known or venue.people.enrol(name)
        earlier = venue.present.get(person.id)
        if earlier and not join.replace and not self._follows(earlier, join.client):
            raise ProtocolError(Code.ALREADY_CONNECTED)
        runner = self._table_for(person, join.table)
        if earlier:
            earlier._connection.close(Code.REPLACED)
        venue.present[person.id] = self
        self._member = Member(person.id, person.name, join.watch, self._connection.local, client=join.client)
        self._connection.send(Joined(person.id, person.token, venue.addresses))
        try:
            if runner:
                self._move(self._member, person.last_table, runner)
        finally:
            if self._runner is None:
                self._list_tables()

    def _follows(self, earlier: "Guest", client: str | None) -> bool:
        """Whether this is the same client trying again, and not an older try of its that was held up."""
        same = client is not None and earlier._member is not None and client == earlier._member.client
        return same and self._connection.opened >= earlier._connection.opened

    def _table_for(self, person: Person, asked: int | None) -> Runner | None:
        hall = self._venue.hall
        return hall.find(asked) or hall.find(person.last_table) or hall.for_newcomer()

    def _move(self, member: Member, last_table: int | None, runner: Runner) -> None:
        """Arrive at a table, and leave the last one if that was another."""
        hall = self._venue.hall
        try:
            runner.admit(member, self._connection)
            self._runner = runner
        finally:
            hall.tidy(runner)
        # If the last table cannot be woken, they are merely away from it.
        with suppress(RefusalError, StoreError):
            if last_table != runner.table.id and (left := hall.find(last_table)):
                left.release(member.id)
                hall.tidy(left)

    def _handle_joined(self, member: Member, request: requests.Request) -> None:
        hall = self._venue.hall
        match request:
            case requests.Pong():
                pass
            case requests.Hello() | requests.Join():
                raise RefusalError(Code.NOT_NOW)
            case requests.ListTables():
                self._list_tables()
            case requests.OpenTable():
                require(not member.watching, Code.ONLY_WATCHING)
                self._move(member, self._table_id, hall.open())
            case requests.GoTo():
                self._move(member, self._table_id, hall.go_to(request.table))
            case requests.GetStandings():
                self._connection.send(hall.standings())
            case requests.Leave():
                if self._runner:
                    self._runner.release(member.id)
                self._connection.close(Code.LEFT)
            case _ if self._runner:
                self._handle_at_table(self._runner, member.id, request)
            case _:
                raise RefusalError(Code.NO_SUCH_TABLE)

    def _handle_at_table(self, runner: Runner, person: int, request: requests.Request) -> None:
        match request:
            case requests.Chat():
                text = tidy(request.text)
                require(text, Code.BAD_VALUE)
                require(len(text) <= limits.MAX_CHAT_LENGTH, Code.TOO_LONG)
                require(self._chats.spend(), Code.SLOW_DOWN)
                runner.say(person, text)
            case requests.GetRounds():
                self._connection.send(self._venue.hall.rounds(a_match(runner.table).id, request.start))
            case requests.Claim(code=str(code)):
                self._venue.door.check_code(self._connection, code)
                runner.seat(person, request.seat)
                self._venue.door.renew_code()
            case _:
                runner.request(person, request)

    def _list_tables(self) -> None:
        self._connection.send(Tables(self._venue.hall.summaries(), self._table_id))
