"""The requests of a person who is at a table. Most go straight to it; a few need more than it knows."""

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.replies import PersonInfo
from mendikot_protocol.text import tidy

from ..live.runner import Runner
from ..people.names import name_tonight
from ..people.roster import Person
from ..table import identity, polls, seating
from ..table.guards import a_match, as_host, host_in_lobby
from ..table.model import require
from .context import Context
from .peer import Peer
from .rate_limit import RateLimit


class TableRequests:
    def __init__(self, context: Context, peer: Peer) -> None:
        self._context, self._peer = context, peer
        self._chats = RateLimit(limits.CHATS_PER_SECOND, limits.CHAT_BURST)

    def handle(self, runner: Runner, person: int, request: requests.Request) -> None:
        context = self._context
        match request:
            case requests.Chat():
                text = tidy(request.text)
                require(text, Code.BAD_VALUE)
                require(len(text) <= limits.MAX_CHAT_LENGTH, Code.TOO_LONG)
                require(self._chats.spend(), Code.SLOW_DOWN)
                runner.say(person, text, request.phrase)
            case requests.GetRounds():
                require(runner.table.shows_play_to(person), Code.NOT_SEATED)
                self._peer.send(context.tables.rounds(a_match(runner.table).id, request.start))
            case requests.Claim(seat=seat, code=str(code)):
                context.admission.check_code(self._peer, code)
                runner.change(person, lambda table, _: seating.take_seat(table, person, seat))
                context.admission.renew_code()
            case requests.SpreadOut():
                host_in_lobby(runner.table, person)
                context.tables.spread_out(runner)
            case requests.Identify():
                self._identify(runner, person, request)
            case requests.Merge():
                self._check_may_edit_standings(runner, person)
                context.people.merge(self._person(request.person).id, self._person(request.into).id)
                self._standings_edited()
            case requests.Part():
                self._check_may_edit_standings(runner, person)
                self._person(request.person)
                context.people.part(request.person)
                self._standings_edited()
            case _:
                runner.request(person, request)

    def _identify(self, runner: Runner, person: int, request: requests.Identify) -> None:
        other = self._person(request.same_as)
        name = runner.table.name_of(other.id) or name_tonight(other, self._context.tables)
        same_as = PersonInfo(other.id, name)
        if request.code is None:
            runner.change(person, lambda table, moment: polls.identify(table, person, same_as, moment))
        else:
            self._context.admission.check_code(self._peer, request.code)
            runner.change(person, lambda table, _: identity.confirm(table, person, same_as))
            self._context.admission.renew_code()

    def _person(self, number: int) -> Person:
        if person := self._context.people.find(number):
            return person
        raise RefusalError(Code.BAD_VALUE)

    def _check_may_edit_standings(self, runner: Runner, person: int) -> None:
        """All the tables share the standings, so a player at the server's machine outranks their hosts."""
        as_host(runner.table, person)
        present = self._context.present.values()
        outranked = any(other.peer.local and not other.watching for other in present)
        require(self._peer.local or not outranked, Code.NOT_HOST)

    def _standings_edited(self) -> None:
        self._peer.send(self._context.tables.standings())
        self._context.broadcasts.send_soon()
