"""One connection's conversation: hello, join, and then passing each request to the part that acts on it."""

from contextlib import suppress

from mendikot_protocol import OLDEST_VERSION, VERSION, limits, requests
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.replies import Joined, Tables, Welcome
from mendikot_protocol.text import tidy

from ..live.runner import Runner
from ..store.database import StoreError
from ..store.people import Person
from ..table.guards import a_match
from ..table.model import Member, require
from .context import Context, Presence
from .peer import Peer
from .rate_limit import RateLimit


class Handler:
    def __init__(self, context: Context, peer: Peer) -> None:
        context.admission.enter(peer)
        self._context, self._peer = context, peer
        self._greeted = False
        self._member: Member | None = None
        self._runner: Runner | None = None
        self._chats = RateLimit(limits.CHATS_PER_SECOND, limits.CHAT_BURST)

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
        self._context.admission.exit(self._peer)
        presence = self._context.present.get(self._member.id) if self._member else None
        if self._member and presence and presence.peer is self._peer:
            del self._context.present[self._member.id]
        if self._member and (runner := self._runner):
            if runner.listeners.get(self._member.id) is self._peer:
                runner.lose(self._member.id)
            self._context.tables.free_if_empty(runner)

    def _hello(self, hello: requests.Hello) -> None:
        version = min(hello.version, VERSION)
        if version < max(OLDEST_VERSION, hello.version if hello.oldest is None else hello.oldest):
            raise ProtocolError(Code.WRONG_VERSION)
        context = self._context
        tables = () if context.admission.has_password else context.tables.summaries()
        self._greeted = True
        self._peer.send(Welcome(version, context.journal.server_id, context.admission.has_password, tables))

    def _join(self, join: requests.Join) -> None:
        context, name = self._context, tidy(join.name)
        # A watcher is never the person in a seat, so a television cannot displace anyone.
        known = None if join.watch else context.people.recognise(join.token)
        context.admission.check_password(self._peer, join.password, known.id if known else None)
        require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
        person = known or context.people.enrol(name)
        earlier = context.present.get(person.id)
        if earlier and not join.replace and not self._is_retry_of(earlier, join.client):
            raise ProtocolError(Code.ALREADY_CONNECTED)
        runner = self._table_for(person, join.table)
        if earlier:
            earlier.peer.close(Code.REPLACED)
        context.present[person.id] = Presence(self._peer, join.client)
        self._member = Member(person.id, person.name, join.watch, self._peer.local, client=join.client)
        self._peer.send(Joined(person.id, person.token, context.addresses))
        try:
            if runner:
                self._go_to(self._member, person.last_table, runner)
        finally:
            if self._runner is None:
                self._list_tables()

    def _is_retry_of(self, earlier: Presence, client: str | None) -> bool:
        """Tell whether this is the same client trying again, and not an older try that was held up."""
        return client is not None and client == earlier.client and self._peer.opened >= earlier.peer.opened

    def _table_for(self, person: Person, asked: int | None) -> Runner | None:
        tables = self._context.tables
        return tables.find(asked) or tables.find(person.last_table) or tables.for_newcomer()

    def _go_to(self, member: Member, last_table: int | None, runner: Runner) -> None:
        """Arrive at a table, and leave the last one if that was another."""
        tables = self._context.tables
        try:
            runner.admit(member, self._peer)
            self._runner = runner
        finally:
            tables.free_if_empty(runner)
        # If the last table cannot be loaded, the person just shows as away there.
        with suppress(RefusalError, StoreError):
            if last_table != runner.table.id and (left := tables.find(last_table)):
                left.release(member.id)
                tables.free_if_empty(left)

    def _handle_joined(self, member: Member, request: requests.Request) -> None:
        tables = self._context.tables
        match request:
            case requests.Pong():
                pass
            case requests.Hello() | requests.Join():
                raise RefusalError(Code.NOT_NOW)
            case requests.ListTables():
                self._list_tables()
            case requests.OpenTable():
                require(not member.watching, Code.ONLY_WATCHING)
                self._go_to(member, self._table_id, tables.open())
            case requests.GoTo():
                self._go_to(member, self._table_id, tables.go_to(request.table))
            case requests.GetStandings():
                self._peer.send(tables.standings())
            case requests.Leave():
                if self._runner:
                    self._runner.release(member.id)
                self._peer.close(Code.LEFT)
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
                self._peer.send(self._context.tables.rounds(a_match(runner.table).id, request.start))
            case requests.Claim(code=str(code)):
                self._context.admission.check_code(self._peer, code)
                runner.grant_seat(person, request.seat)
                self._context.admission.renew_code()
            case _:
                runner.request(person, request)

    def _list_tables(self) -> None:
        self._peer.send(Tables(self._context.tables.summaries(), self._table_id))
