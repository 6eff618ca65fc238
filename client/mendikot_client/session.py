"""What this keyboard knows of its table. Both front ends draw from here, and send through here."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from mendikot_protocol import requests
from mendikot_protocol.limits import WANDER_SECONDS
from mendikot_protocol.pace import PACES, Pace
from mendikot_protocol.replies import (
    Hint,
    PollInfo,
    Refused,
    Reply,
    Rounds,
    Said,
    Standings,
    State,
    TableInfo,
    Tables,
)
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import is_card
from mendikot_shared.rules.position import Trick
from mendikot_shared.rules.round import why_illegal

from .coach import Coach
from .hotseat import Curtain, Turn
from .ledger import Ledger
from .link import Link, Route
from .party import Party
from .words import faults, news

NOTICE_SECONDS = 6
ANSWER_SECONDS = 3
CHAT_LINES_KEPT = 200


class Notice(NamedTuple):
    text: str
    tone: str  # news, good, warn or chat
    until: float


class Session:
    def __init__(self, route: Route, place: str | None = None) -> None:
        self.route, self.storage = route, route.storage
        self.party = Party(route, self._heard, self.end)
        self.ledger = Ledger(route, place)
        self.curtain = Curtain()
        self.shared = False  # whether hands need the curtain
        self.state: State | None = None
        self.tables: Tables | None = None
        self.resting: Trick | None = None  # a finished trick, left on the table for a moment
        self.hint: Hint | None = None
        self.coach: Coach | None = None  # at a practice table
        self.notice: Notice | None = None
        self.chat: deque[Said] = deque(maxlen=CHAT_LINES_KEPT)
        self.observers: list[Callable[[State | Notice | None], None]] = []
        self._loop = asyncio.get_running_loop()
        self.over: asyncio.Future[None] = self._loop.create_future()
        self._changed = asyncio.Event()
        self._state_at = self._loop.time()
        self._unanswered: set[Link] = set()
        self._moved_at: int | None = None  # the position for which a move is on its way
        self._in_doubt: int | None = None  # the same, once the connection has gone from under it
        self._offline = False
        self._rest_timer: asyncio.TimerHandle | None = None

    # What may be shown

    @property
    def table(self) -> TableInfo | None:
        return self.state.table if self.state else None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.table.seats] if self.table else []

    @property
    def view(self) -> View | None:
        """The only way to a hand: behind the curtain it is the public view."""
        if self.state is None or self.state.view is None:
            return None
        if not self.shared:
            return self.state.view
        holder = self.party.at(self.curtain.turn.seat) if self.curtain.turn and self.curtain.lifted else None
        return holder.state.view if holder and holder.state else self.state.view.public()

    @property
    def move_on_its_way(self) -> bool:
        return self.table is not None and self._moved_at == self.table.position

    @property
    def mover(self) -> Link | None:
        """The person here whose move the table is waiting for."""
        state = self.state
        if state is None or state.view is None or state.table.pause or self.move_on_its_way:
            return None
        link = self.party.at(state.view.to_move)
        if link is None or link.state is None or link.seat is None or state.table.seats[link.seat].stand_in:
            return None
        return (
            link if link.state.table.position == state.table.position and not link.state.table.pause else None
        )

    @property
    def legal(self) -> tuple[Move, ...]:
        """The moves that this keyboard can make right now."""
        view = None if self.coach and self.coach.holding else self.view
        return view.legal if view and self.mover and not self.undo_pending and not self.tries else ()

    @property
    def behind_curtain(self) -> Link | None:
        """Who should take the laptop now."""
        return self.mover if self.shared and not (self.curtain.lifted or self.undo_pending) else None

    @property
    def me(self) -> Link:
        """Who speaks for this keyboard."""
        party = self.party
        return self.mover or party.at(self.curtain.last_seat) or (party.seated or party.links)[0]

    @property
    def host(self) -> Link | None:
        return self.party.of(self.table.host) if self.table else None

    @property
    def invitations(self) -> tuple[str, ...]:
        """The addresses to give a guest, the likeliest first."""
        address, told = self.route.address, self.party.links[0].addresses
        return told if told and address.is_loopback else tuple(dict.fromkeys((str(address), *told)))

    @property
    def tries(self) -> int:
        """How often a lost connection has been tried again."""
        return max((link.tries for link in self.party.links), default=0)

    @property
    def host_closed(self) -> bool:
        return any(link.host_closed for link in self.party.links)

    @property
    def pace(self) -> Pace:
        return PACES.get(self.table.pace if self.table else "", PACES["normal"])

    @property
    def age(self) -> int:
        """Seconds since the last state, to add to the times in it."""
        return int(self._loop.time() - self._state_at)

    @property
    def undo_pending(self) -> bool:
        return self.table is not None and any(poll.kind == "undo" for poll in self.table.polls)

    @property
    def poll(self) -> PollInfo | None:
        """The question that someone here is being asked."""
        polls = self.table.polls if self.table else ()
        return next((poll for poll in polls if any(map(self.party.of, poll.voters))), None)

    def awaited(self) -> list[int]:
        """The seats whose people the table is waiting for."""
        state = self.state
        if state is None or state.view is None or state.table.pause:
            return []
        view = state.view
        return [
            number
            for number, seat in enumerate(state.table.seats)
            if seat.person is not None and not seat.stand_in
            if (not seat.ready if view.is_over else view.to_move == number)
        ]

    def others_here(self) -> bool:
        """Whether anyone at the table is at another keyboard."""
        return self.table is not None and not all(map(self.party.of, news.people_at(self.table)))

    def missing(self) -> list[int]:
        """The seats elsewhere for which a bot could stand in, the most pressing first."""
        table = self.table
        if table is None or table.match is None or self.undo_pending:
            return []
        awaited, long_wait = self.awaited(), table.match.waited + self.age >= WANDER_SECONDS
        # While this keyboard is not ready either, nobody is being kept waiting.
        long_wait &= not any(map(self.party.at, awaited))
        seats = [
            number
            for number, seat in enumerate(table.seats)
            if not seat.stand_in and not self.party.at(number)
            if seat.away is not None or (long_wait and number in awaited)
        ]
        return sorted(seats, key=lambda number: number not in awaited)

    def fresh_notice(self) -> Notice | None:
        return self.notice if self.notice and self._loop.time() < self.notice.until else None

    def why_not(self, move: Move) -> str | None:
        """Why a move cannot be made now, if it cannot."""
        view = self.view
        if move in self.legal:
            return None
        if view is None or not self.legal:
            return faults.refusal(
                "offline" if self.tries else "undo_pending" if self.mover else "not_your_turn"
            )
        return faults.illegal(why_illegal(move, view.legal, view.hand, view.trick), move, view)

    # What can be done

    def send(self, request: requests.Request, link: Link | None = None) -> None:
        link = link or self.me
        if link.send(request):
            self._unanswered.add(link)
        else:
            self.tell(faults.refusal("offline"), "warn")

    def play(self, move: Move) -> None:
        mover = self.mover
        if mover and self.table and move in self.legal and (not self.coach or self.coach.allows(move)):
            self.send(requests.Move(self.table.position, move), mover)
            self._moved_at = self.table.position
            # After hiding, calling or asking, the same person moves again.
            self.curtain.lifted &= not is_card(move)
            self.end_rest()

    def lift_curtain(self, by_click: bool = False) -> None:
        if self.behind_curtain:
            self.curtain.lift(self._loop.time(), by_click)
            self.changed()

    def end_rest(self) -> None:
        self._rest(None)
        self.changed()

    def tell(self, text: str, tone: str = "news") -> None:
        self.notice = Notice(text, tone, self._loop.time() + NOTICE_SECONDS + len(text) / 20)
        self.changed(self.notice)

    def end(self, error: BaseException | None = None) -> None:
        if error and not self.over.done():
            self.over.set_exception(error)
        elif not self.over.done():
            self.over.set_result(None)
        self.changed()

    async def next_change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait, though not for long, for something that the server should bring about."""
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                while not (condition() or self.tries or self.over.done()):
                    await self.next_change()

    async def settled(self) -> None:
        """Wait for the answers to what has been sent."""
        await self.until(lambda: not self._unanswered and self.ledger.up_to_date and self._all_here())
        self._unanswered.clear()

    async def close(self, leave: bool) -> None:
        self.end()
        self.observers.clear()
        await self.party.close(leave)

    def changed(self, what: State | Notice | None = None) -> None:
        self._follow_turn()
        self._changed.set()
        for observer in list(self.observers):
            observer(what)

    # What the server says

    def _heard(self, link: Link, reply: Reply | None) -> None:
        if self.over.done() or link not in self.party.links:
            return
        if not isinstance(reply, Rounds | Standings):  # the ledger asked for those
            self._unanswered.discard(link)
        first = link is self.party.links[0]
        if reply and first:
            self.ledger.follow(link, reply)
        match reply:
            case None:
                self._connection_changed(link)
            case State() if first:
                self._take_state(reply)
            case Tables() if first:
                self.tables, self.state = reply, link.state
            case Said() if first:
                self.chat.append(reply)
                self.tell(f"{reply.name}: {reply.text}", "chat")
            case Hint() if self.table and reply.position == self.table.position:
                self.hint = reply
            case Refused():
                self._moved_at = None
                self.tell(faults.refusal(reply.code), "warn")
        if isinstance(reply, State) and self._in_doubt is not None and not self.tries:
            if reply.table.position == self._in_doubt:
                self.tell(*news.MOVE_LOST)
            self._in_doubt = None
        self.changed()

    def _connection_changed(self, link: Link) -> None:
        if self.move_on_its_way:
            self._in_doubt = self._moved_at
        self._moved_at = None
        self.ledger.ask_again()
        if link.farewell and len(self.party.links) == 1:
            self.end(link.farewell)
        elif link.farewell:
            self.party.links.remove(link)
            self.state = self.party.links[0].state
            self.tell(f"{link.name}: {link.farewell}", "warn")
        elif self._offline != bool(self.tries):
            self._offline = not self._offline
            self.tell(
                *(news.HOST_CLOSED if self.host_closed else news.OFFLINE if self._offline else news.ONLINE)
            )

    def _take_state(self, state: State) -> None:
        before, self.state, self._state_at = self.table, state, self._loop.time()
        if before is None or (before.id, before.position) != (state.table.id, state.table.position):
            self.hint = self._moved_at = None
        kinds = {event.kind for event in state.events}
        elsewhere = before is not None and before.id != state.table.id
        if (elsewhere or kinds & {"dealt", "round_over"}) and self.notice and self.notice.tone == "news":
            self.notice = None
        if state.view is None or kinds & {"dealt", "undone", "finished"}:
            self._rest(None)
        elif "trick" in kinds and state.view.tricks and self.pace.rest:
            self._rest(state.view.tricks[-1])
        self.changed(state)
        for event in state.events:
            own = event.kind in news.ABOUT_OTHERS and self._is_own(event.seat, event.name)
            if not own and (told := news.table_news(event, state)):
                self.tell(*told)

    def _rest(self, trick: Trick | None) -> None:
        if self._rest_timer:
            self._rest_timer.cancel()
        self.resting = trick
        self._rest_timer = self._loop.call_later(self.pace.rest, self.end_rest) if trick else None

    def _all_here(self) -> bool:
        """Each link hears for itself, so the first may not yet have heard that another has joined."""
        people = news.people_at(self.table) if self.table else None
        return people is None or all(link.person in people for link in self.party.links)

    def _is_own(self, seat: int | None, name: str | None) -> bool:
        return self.party.at(seat) is not None or any(link.name == name for link in self.party.links)

    def _follow_turn(self) -> None:
        state, turn = self.state, None
        view, match = (state.view, state.table.match) if state else (None, None)
        # Someone who has left the keyboard may still be beside it, so the curtain stays for the round.
        self.shared = len(self.party.links) > 1 or (self.shared and view is not None and not view.is_over)
        awaited = [] if self.undo_pending else self.awaited()  # whoever answers an undo sees the screen
        if view and match and view.to_move in awaited and self.party.at(view.to_move):
            turn = Turn(view.to_move, (match.id, match.round), view.played)
        self.curtain.follow(turn, self._loop.time())
