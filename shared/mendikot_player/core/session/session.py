"""One device's time at one server. It passes each reply to the part that it concerns."""

from collections.abc import Callable

from mendikot_protocol import requests
from mendikot_protocol.addresses import is_public, page_url
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import (
    Addresses,
    Call,
    Coaching,
    Event,
    Joined,
    Reacted,
    Refused,
    Reply,
    Rounds,
    Said,
    Standings,
    State,
    TableInfo,
    Tables,
    You,
)
from mendikot_shared.rules.position import team_of

from ...text import msg
from ...text.terms import Tone
from . import news
from .connection import Connection, Endpoint
from .local_players import LocalPlayers
from .match_history import MatchHistory
from .notices import Notices
from .people import people_at, seat_names
from .reactions import Reactions
from .refusals import OFFLINE, refusal
from .turns import Turns
from .updates import Updates

ANSWER_SECONDS = 3

_GOING_ON = {
    type_of(kind) for kind in (requests.Start, requests.Ready, requests.Pause, requests.PauseEvening)
}
_OUTDATES_NEWS = {EventKind.DEALT, EventKind.ROUND_OVER}


class Session:
    """`place` says how to come back to an unfinished match. Without one, nothing of the match is kept."""

    def __init__(self, endpoint: Endpoint, place: str | None = None) -> None:
        self.endpoint, self.profile = endpoint, endpoint.profile
        self.updates = Updates()
        self.notices = Notices(self.updates.announce)
        self.reactions = Reactions(self.updates.announce)
        self.players = LocalPlayers(endpoint, self._hear, self.updates.end)
        # Each hears every reply, and None for a change of connection. True hushes the notices about it.
        self.listeners: list[Callable[[Connection, Reply | None], bool]] = []
        self.history = MatchHistory(endpoint, place)
        self.turns = Turns(self.players, self.send, self.updates.announce)
        self.tables: Tables | None = None
        self.updates.observers += [self.turns.follow, self._follow_reader]
        self._unanswered: dict[Connection, requests.Request] = {}
        self._table_id: int | None = None
        self._in_doubt: int | None = None  # the position of a move whose connection was lost under it
        self._offline = False

    @property
    def table(self) -> TableInfo | None:
        state = self.players.state
        return state.table if state else None

    @property
    def us(self) -> int | None:
        """The team of this device's only player. A shared screen has no "us", and nor has a watcher's."""
        players = self.players.all
        return team_of(players[0].seat) if len(players) == 1 and players[0].seat is not None else None

    @property
    def names(self) -> list[str]:
        return seat_names(self.table) if self.table else []

    @property
    def host(self) -> Connection | None:
        """The table's host, if they are at this device."""
        table = self.table
        return self.players.of(table.host) if table else None

    @property
    def is_far(self) -> bool:
        """Whether this device has come by the server's public address."""
        return any(map(is_public, self.players.all[0].addresses))

    @property
    def invitations(self) -> tuple[str, ...]:
        """The addresses to give a guest, the likeliest first. From far away there is only the public link."""
        transport, told = self.endpoint.transport, self.players.all[0].addresses
        if self.is_far:
            return (page_url(told[0], self.players.all[0].join_key),)
        return told if told and transport.is_loopback else tuple(dict.fromkeys((transport.address, *told)))

    def send(self, request: requests.Request, player: Connection | None = None) -> None:
        player = player or self.turns.me
        if player.send(request):
            self._unanswered[player] = request
        else:
            self.notices.warn(refusal(OFFLINE))

    async def until(self, condition: Callable[[], object], seconds: float = ANSWER_SECONDS) -> None:
        """Wait, though not for long, for something that the server should bring about."""
        await self.updates.until(lambda: condition() or self.players.tries, seconds)

    async def settled(self) -> None:
        """Wait for the answers to what has been sent."""
        await self.until(lambda: not self.turns.check.held)
        await self.until(lambda: not self._unanswered and self.history.up_to_date and self._all_here())
        self._unanswered.clear()

    async def close(self, leave: bool) -> None:
        self.updates.end()
        self.updates.observers.clear()
        self.profile.reader = None
        await self.players.close(leave)

    def _hear(self, player: Connection, reply: Reply | None) -> None:
        if self.updates.over.done() or player not in self.players.all:
            return
        if player in self._unanswered and _answers(reply, self._unanswered[player]):
            del self._unanswered[player]
        first = player is self.players.all[0]
        if reply and first:
            self.history.follow(player, reply)
        hushed = True in [hear(player, reply) for hear in self.listeners]
        if isinstance(reply, State):
            self._hear_state(reply, first, hushed)
            return
        if isinstance(reply, Refused) and reply.request == type_of(requests.Move):
            self.turns.put_back()
        match reply:
            case None:
                self._connection_changed(player)
            case Tables() if first:
                self.tables = reply
            case Said() if first:
                self.notices.add_chat(reply)
            case Reacted() if first and (self.profile.preferences.reactions or self.players.of(reply.person)):
                self.reactions.add(reply)
            case Refused(code=Code.SLOW_DOWN, request="react"):
                self.notices.warn(msg("That is a lot of reactions. Wait a moment."))
            case Refused() if not (hushed or _is_done_already(reply)):
                self.notices.warn(refusal(reply.code))
        self.updates.announce()

    def _hear_state(self, state: State, first: bool, hushed: bool) -> None:
        if first:
            self._take_state(state, hushed)
        else:
            self.updates.announce()
        if self._in_doubt is not None and not self.players.tries:
            if state.table.position == self._in_doubt:
                self.notices.warn(
                    msg("Connected again. Your move did not reach the table. Make it once more.")
                )
            self._in_doubt = None

    def _connection_changed(self, player: Connection) -> None:
        if sent := self.turns.move_on_its_way:
            self._in_doubt = sent.position
        self.turns.sent = None
        self.history.ask_again()
        if player.farewell and len(self.players.all) == 1:
            self.updates.end(player.farewell)
        elif player.farewell:
            self.players.drop(player)
            self.notices.warn(msg("{name}: {text}", name=player.name, text=player.farewell.text))
        elif self._offline != bool(self.players.tries):
            self._offline = not self._offline
            if self.players.host_closed:
                self.notices.tell(news.HOST_CLOSED)
            elif self._offline:
                self.notices.warn(msg("Connection lost. Trying again… Your seat is safe."))
            else:
                self.notices.tell(msg("Connected again."), Tone.GOOD)

    def _take_state(self, state: State, hushed: bool) -> None:
        moved, self._table_id = self._table_id not in (None, state.table.id), state.table.id
        if moved or not _OUTDATES_NEWS.isdisjoint([event.kind for event in state.events]):
            self.notices.drop_news()
        self.turns.take_state(state)
        self.updates.announce(state)
        for event in () if hushed else state.events:
            if event.moves and self._is_about_someone_here(event):
                name = event.name if len(self.players.all) > 1 else None
                self.notices.tell(news.played_for(event.moves, name), Tone.GOOD)
            elif (told := news.table_news(event, state)) and not (
                event.kind in news.ABOUT_OTHERS and self._is_about_someone_here(event)
            ):
                self.notices.tell(*told)

    def _follow_reader(self, _: object) -> None:
        """A shared device speaks the language of whoever has it, or should take it next."""
        self.profile.reader = self.turns.me.given_name if len(self.players.all) > 1 else None

    def _all_here(self) -> bool:
        """Each connection hears for itself, so the first may not yet have heard that another has joined."""
        people = people_at(self.table) if self.table else None
        return people is None or all(player.person in people for player in self.players.all)

    def _is_about_someone_here(self, event: Event) -> bool:
        players = self.players
        return players.at(event.seat) is not None or any(player.name == event.name for player in players.all)


def _is_done_already(refused: Refused) -> bool:
    """A second tap on a button that starts play finds that the first one has done it."""
    return refused.request in _GOING_ON and refused.code in (Code.NOT_NOW, Code.STALE)


def _answers(reply: Reply | None, request: requests.Request) -> bool:
    """Some replies also come unasked, or because the history or a feature asked for them."""
    if isinstance(reply, Tables):
        return isinstance(request, requests.ListTables)
    if isinstance(reply, Standings):
        return isinstance(request, requests.Merge | requests.Part)
    if isinstance(reply, Call):
        return isinstance(request, requests.PinCall)
    if isinstance(reply, Reacted):
        return isinstance(request, requests.React)
    if isinstance(reply, You):
        return isinstance(
            request, requests.SetFace | requests.ConfirmDevice | requests.Identify | requests.Withdraw
        )
    return not isinstance(reply, Joined | Rounds | Addresses | Coaching)
