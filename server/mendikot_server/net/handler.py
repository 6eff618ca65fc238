"""One connection's conversation: hello, join, and then passing each request to the part that acts on it."""

from mendikot_protocol import OLDEST_VERSION, VERSION, limits, requests
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.replies import Call, Tables
from mendikot_protocol.text import tidy

from ..table.model import Member, require
from . import credentials, joining, people_requests
from .attendee import Attendee
from .context import Asker, Context
from .peer import Peer
from .table_requests import TableRequests


class Handler:
    def __init__(self, context: Context, peer: Peer) -> None:
        context.admission.enter(peer)
        self._context, self._peer, self._greeted = context, peer, False
        self._may_prove = False  # once only, since a stranger may ask and it costs a query
        self._attendee, self._table_requests = Attendee(context, peer), TableRequests(context, peer)

    @property
    def has_joined(self) -> bool:
        return self._attendee.member is not None

    def handle(self, request: requests.Request) -> None:
        if self._attendee.member:
            self._handle_joined(self._attendee.member, request)
        elif isinstance(request, requests.Hello) and not self._greeted:
            self._hello(request)
        elif isinstance(request, requests.Prove) and self._may_prove:
            self._may_prove = False
            self._peer.send(credentials.prove(self._context, self._peer, request))
        elif isinstance(request, requests.GetRoster) and self._greeted:
            self._send_roster(request)
        elif isinstance(request, requests.Join) and self._greeted:
            self._join(request)
        elif not isinstance(request, requests.Sleep):
            raise RefusalError(Code.NOT_NOW)

    def ended(self) -> None:
        self._context.admission.exit(self._peer)
        self._context.broadcasts.unfollow(self._peer)
        self._attendee.ended()

    def _hello(self, hello: requests.Hello) -> None:
        version = min(hello.version, VERSION)
        if version < max(OLDEST_VERSION, hello.version if hello.oldest is None else hello.oldest):
            raise ProtocolError(Code.WRONG_VERSION)
        self._greeted = self._may_prove = True
        welcome = self._context.far_welcome if self._peer.far else self._context.welcome
        self._peer.send(welcome(version))

    def _send_roster(self, request: requests.GetRoster) -> None:
        shown = credentials.check(self._context, self._peer, request.token, request.password, request.key)
        self._peer.send(self._context.keeper.roster(shown.device, shown.invited))

    def _join(self, join: requests.Join) -> None:
        attendee, name = self._attendee, tidy(join.name)
        # A watcher is never the person in a seat, so a television cannot displace anyone.
        token = None if join.watch and not self._peer.far else join.token
        shown = credentials.check(self._context, self._peer, token, join.password, join.key)
        require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
        try:
            if join.watch:
                joining.watch(self._context, attendee, join, name)
            else:
                joining.sign_in(self._context, attendee, self._peer, join, name, shown)
        finally:
            if attendee.member and join.updates:
                self._context.broadcasts.follow(self._peer, attendee.table_id)
                if self._context.call:
                    self._peer.send(Call(self._context.call))
            if attendee.member and attendee.runner is None:
                self._list_tables()
            if attendee.presence:
                self._context.questions.notices.tell(attendee.presence)
                self._context.questions.settle()
        if attendee.presence and join.same_as is not None:
            joining.ask_same_as(self._context, attendee.presence, join.same_as)

    def _handle_joined(self, member: Member, request: requests.Request) -> None:
        context, tables, runner = self._context, self._context.tables, self._attendee.runner
        attendee, presence = self._attendee, self._attendee.presence
        may_sit = presence is None or presence.sits
        match request:
            case requests.Pong():
                pass
            case requests.Hello() | requests.Prove() | requests.Join():
                raise RefusalError(Code.NOT_NOW)
            case requests.Sleep():
                attendee.sleep(request.on)
            case requests.ListTables():
                self._list_tables()
            case requests.OpenTable() if may_sit:
                require(presence, Code.ONLY_WATCHING)
                attendee.go_to(tables.open())
            case requests.GoTo() if may_sit:
                wanted = tables.go_to(request.table)
                for feature in context.features:
                    wanted = feature.instead_of(member.id, wanted)
                attendee.go_to(wanted)
            case requests.OpenPrivate():
                require(not may_sit, Code.NOT_NOW)
                attendee.open_private(request)
            case requests.GetStandings():
                self._peer.send(tables.standings())
            case requests.PinCall():
                require(presence and context.presences.device(presence).owner, Code.NOT_OWNER)
                context.pin_call(request.link, self._peer)
            case requests.Leave():
                attendee.leave()
            case _ if people_requests.handle(context, self._peer, presence, request):
                pass
            case _ if not isinstance(request, requests.Move) and self._is_answered(member, request):
                pass
            case _ if runner:
                if not any(one.handle(self._peer, runner, member.id, request) for one in context.features):
                    self._table_requests.handle(runner, member.id, request)
                if isinstance(request, requests.Remove):
                    context.keeper.sent_away(request.person, request.keep_out)
            case _:
                raise RefusalError(Code.NO_SUCH_TABLE)

    def _is_answered(self, member: Member, request: requests.Request) -> bool:
        presence, runner = self._attendee.presence, self._attendee.runner
        device = self._context.presences.device(presence) if presence else None
        is_host = bool(runner and not runner.table.private and runner.table.host == member.id)
        asker = Asker(
            self._peer, device.person.id if device else None, bool(device and device.owner), is_host
        )
        return any(feature.answer(asker, request) for feature in self._context.features)

    def _list_tables(self) -> None:
        self._peer.send(Tables(self._context.tables.summaries(), self._attendee.table_id()))
