"""One connection's conversation: hello, join, and then passing each request to the part that acts on it."""

from contextlib import suppress

from mendikot_protocol import OLDEST_VERSION, VERSION, limits, requests
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.replies import Joined, Reply, Tables
from mendikot_protocol.text import tidy

from ..live.runner import Runner
from ..people.names import name_tonight, owner_of
from ..people.roster import Person
from ..store.database import StoreError
from ..table.model import Member, require
from .context import Context, Presence
from .peer import Peer
from .table_requests import TableRequests


class Handler:
    """A handler answers one peer, and listens to the table for that peer's person."""

    def __init__(self, context: Context, peer: Peer) -> None:
        context.admission.enter(peer)
        self._context, self._peer = context, peer
        self._greeted = False
        self._token = ""
        self._member: Member | None = None
        self._runner: Runner | None = None
        self._table_requests = TableRequests(context, peer)

    @property
    def has_joined(self) -> bool:
        return self._member is not None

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
        self._context.admission.exit(self._peer)
        self._context.broadcasts.unfollow(self._peer)
        self._sign_out()
        if self._member and (runner := self._runner):
            if runner.listeners.get(self._member.id) is self:
                runner.lose(self._member.id)
            self._context.tables.free_if_empty(runner)

    def send(self, reply: Reply) -> None:
        self._peer.send(reply)

    def close(self, code: Code) -> None:
        self._peer.close(code)

    def follow(self, runner: Runner) -> None:
        self._runner = runner

    def become(self, person: int) -> None:
        found, member, runner = self._context.people.find(person), self._member, self._runner
        assert found and member and runner
        self._sign_out()
        known = self._sign_in(found._replace(token=self._token), member.client, watching=False)
        self._go_to(known, found.last_table, runner)
        self._tell_left(member)

    def _hello(self, hello: requests.Hello) -> None:
        version = min(hello.version, VERSION)
        if version < max(OLDEST_VERSION, hello.version if hello.oldest is None else hello.oldest):
            raise ProtocolError(Code.WRONG_VERSION)
        self._greeted = True
        self.send(self._context.welcome(version))

    def _join(self, join: requests.Join) -> None:
        context, name = self._context, tidy(join.name)
        # A watcher is never the person in a seat, so a television cannot displace anyone.
        known = None if join.watch else context.people.recognise(join.token)
        context.admission.check_password(self._peer, join.password, known.id if known else None)
        require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
        earlier = context.present.get(known.id) if known else None
        if earlier and not join.replace and not self._is_retry_of(earlier, join.client):
            raise ProtocolError(Code.ALREADY_CONNECTED)
        same_as = None if join.same_as is None else context.people.find(join.same_as)
        require(same_as or join.same_as is None, Code.BAD_VALUE)
        runner = self._table_for(join.table, same_as or known)
        try:
            person = known or self._newcomer(name, join)
            member = self._sign_in(person, join.client, join.watch)
            if join.updates:
                context.broadcasts.follow(self._peer, self._table_id)
            if runner:
                self._go_to(member, person.last_table, runner)
        finally:
            if runner:
                context.tables.free_if_empty(runner)
            if self._member and self._runner is None:
                self._list_tables()
        if same_as and same_as.id != person.id:
            self._handle_joined(member, requests.Identify(same_as.id))
        self._tell_arrived(member)

    def _is_retry_of(self, earlier: Presence, client: str | None) -> bool:
        """Tell whether this is the same client trying again, and not an older try that was held up."""
        return client is not None and client == earlier.client and self._peer.opened >= earlier.peer.opened

    def _table_for(self, asked: int | None, person: Person | None) -> Runner | None:
        tables = self._context.tables
        return (
            next(filter(None, (feature.table_for(asked, person) for feature in self._context.features)), None)
            or tables.find(asked)
            or tables.find(person.last_table if person else None)
            or tables.for_newcomer()
        )

    def _newcomer(self, name: str, join: requests.Join) -> Person:
        context = self._context
        if join.watch:
            return Person(next(context.watcher_ids), name, "", None)
        if join.unique_name and join.same_as is None and (owner := owner_of(name, context.tables)):
            raise RefusalError(Code.NAME_TAKEN, owner)
        return context.people.enrol(name)

    def _sign_in(self, person: Person, client: str | None, watching: bool) -> Member:
        context = self._context
        if earlier := context.present.get(person.id):
            earlier.peer.close(Code.REPLACED)
        context.present[person.id] = Presence(self._peer, client, watching)
        name, self._token = name_tonight(person, context.tables), person.token
        self._member = Member(person.id, name, watching, self._peer.local, client=client)
        self.send(Joined(person.id, person.token, context.addresses))
        return self._member

    def _sign_out(self) -> None:
        present = self._context.present
        if self._member and self._member.id in present and present[self._member.id].peer is self._peer:
            del present[self._member.id]

    def _go_to(self, member: Member, last_table: int | None, runner: Runner) -> None:
        """Arrive at a table, and leave the last one if that was another."""
        tables = self._context.tables
        try:
            runner.admit(member, self)
            self._runner = runner
        finally:
            tables.free_if_empty(runner)
        # If the last table cannot be loaded, the person just shows as away there.
        with suppress(RefusalError, StoreError):
            if last_table != runner.table.id and (left := tables.find(last_table)):
                left.release(member.id)
                tables.free_if_empty(left)

    def _handle_joined(self, member: Member, request: requests.Request) -> None:
        tables, features = self._context.tables, self._context.features
        match request:
            case requests.Pong():
                pass
            case requests.Hello() | requests.Join():
                raise RefusalError(Code.NOT_NOW)
            case requests.ListTables():
                self._list_tables()
            case requests.OpenTable():
                require(not member.watching, Code.ONLY_WATCHING)
                self._go_to(member, self._table_id(), tables.open())
                self._tell_arrived(member)
            case requests.GoTo():
                wanted = tables.go_to(request.table)
                for feature in features:
                    wanted = feature.instead_of(member.id, wanted)
                self._go_to(member, self._table_id(), wanted)
                self._tell_arrived(member)
            case requests.GetStandings():
                self.send(tables.standings())
            case requests.Leave():
                if self._runner:
                    self._runner.release(member.id)
                self._tell_left(member)
                self.close(Code.LEFT)
            case _ if self._runner:
                if not any(one.handle(self._peer, self._runner, member.id, request) for one in features):
                    self._table_requests.handle(self._runner, member.id, request)
            case _:
                raise RefusalError(Code.NO_SUCH_TABLE)

    def _tell_arrived(self, member: Member) -> None:
        if self._runner:
            for feature in self._context.features:
                feature.arrived(member.id, self._runner)

    def _tell_left(self, member: Member) -> None:
        for feature in self._context.features:
            feature.left(member.id)

    def _table_id(self) -> int | None:
        return self._runner.table.id if self._runner else None

    def _list_tables(self) -> None:
        self.send(Tables(self._context.tables.summaries(), self._table_id()))
