"""The requests of a person who is at a table. Most go straight to it; a few need more than it knows."""

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code
from mendikot_protocol.text import tidy

from ..live.runner import Runner
from ..rate_limit import RateLimit
from ..table import machine, reactions
from ..table.guards import a_match, host_in_lobby
from ..table.model import require
from .context import Context
from .peer import Peer


class TableRequests:
    def __init__(self, context: Context, peer: Peer) -> None:
        self._context, self._peer = context, peer
        self._chats = RateLimit(limits.CHATS_PER_SECOND, limits.CHAT_BURST)
        self._reactions = RateLimit(limits.REACTIONS_PER_MINUTE / 60, limits.REACTION_BURST)

    def handle(self, runner: Runner, person: int, request: requests.Request) -> None:
        context = self._context
        match request:
            case requests.Chat():
                text = tidy(request.text)
                require(text, Code.BAD_VALUE)
                require(len(text) <= limits.MAX_CHAT_LENGTH, Code.TOO_LONG)
                require(self._chats.spend(), Code.SLOW_DOWN)
                runner.say(person, text, request.phrase)
            case requests.React():
                reacted = reactions.of_person(runner.table, person, request.reaction)
                require(self._reactions.spend(), Code.SLOW_DOWN)
                runner.show(reacted)
            case requests.GetRounds():
                require(runner.table.shows_play_to(person), Code.NOT_SEATED)
                self._peer.send(context.tables.rounds(a_match(runner.table).id, request.start))
            case requests.SpreadOut():
                host_in_lobby(runner.table, person)
                context.tables.spread_out(runner)
            case requests.TakeCharge():
                machine.check_player(runner.table, person)
                require(runner.table.policy is None, Code.FIXED)
                runner.alter(lambda table: table.but(founder=person))
            case _:
                runner.request(person, request)
