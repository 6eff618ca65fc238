"""Whose turn it is at this device, the curtain that decides which hand may show, and making a move."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import State
from mendikot_protocol.setup import PACES, Pace
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import is_card
from mendikot_shared.rules.position import Trick

from ...text import Text, Tone
from . import refusals
from .connection import Connection
from .local_players import LocalPlayers
from .waiting import awaited, undo_pending

GUARD_SECONDS = 0.3  # so that a doubled key press cannot lift it
CLICK_GUARD_SECONDS = 1.5  # the curtain falls under the pointer that just played, and people click thrice

_CLEARS_THE_TABLE = {EventKind.DEALT, EventKind.UNDONE, EventKind.FINISHED}


class Turn(NamedTuple):
    """One person's go, which lasts until a card is played or taken back."""

    seat: int
    round: tuple[int, int]  # the match and the round's number
    played: int | None  # None for a look at the cards out of turn


class Sent(NamedTuple):
    """A move that the server has not answered yet."""

    position: int
    seat: int
    move: Move


class Curtain:
    def __init__(self) -> None:
        self.turn: Turn | None = None  # of someone at this device
        self.lifted = False
        self.last_seat: int | None = None  # who last had the device
        self._since = 0.0

    def follow(self, turn: Turn | None, now: float) -> None:
        """The curtain falls whenever the turn changes."""
        if turn != self.turn:
            self.turn, self.lifted, self._since = turn, False, now

    def guard(self, by_click: bool) -> float:
        changes_hands = self.turn is not None and self.last_seat not in (None, self.turn.seat)
        return CLICK_GUARD_SECONDS if by_click and changes_hands else GUARD_SECONDS

    def guard_left(self, now: float, by_click: bool = False) -> float:
        return max(0.0, self._since + self.guard(by_click) - now)

    def lift(self, now: float, by_click: bool = False) -> None:
        if self.turn and not self.guard_left(now, by_click):
            self.lifted, self.last_seat = True, self.turn.seat


class Remark(NamedTuple):
    text: Text
    tone: Tone
    number: int = 0  # so that a thing said twice is heard twice


class Advice(NamedTuple):
    move: Move
    text: Text  # the reason for a suggested move, or the question about a doubtful one


class MoveCheck:
    """A check looks at each legal move before it is sent. This one lets them all through."""

    doubt: Advice | None = None  # the question that is waiting for an answer
    held: Move | None = None  # a move that is waiting for the check
    doubted: tuple[Move, ...] = ()  # on this turn

    def allows(self, move: Move) -> bool:
        """The session announces a change afterwards."""
        return True


class Guide:
    """A guide runs a table with set cards, and speaks in place of the usual talk."""

    heading: Text  # to show in place of the round and the score

    @property
    def remark(self) -> Remark | None:
        return None

    @property
    def holding(self) -> bool:
        """Whether play has stopped, with the last trick left on the table."""
        return False

    @property
    def suggestion(self) -> Move | None:
        """The move to pick out for the player."""
        return None


class Turns:
    def __init__(
        self,
        players: LocalPlayers,
        send: Callable[[requests.Request, Connection], None],
        on_change: Callable[[], None],
    ) -> None:
        self.curtain = Curtain()
        self.check = MoveCheck()
        self.guide: Guide | None = None
        self.shared = False  # whether hands need the curtain
        self.withheld = False  # whether a hand waits until it is known who else can see the screen
        self.looker: Connection | None = None  # who has the device out of turn, to look at their cards
        self.resting: Trick | None = None  # a finished trick, left on the table for a moment
        self.advice: Advice | None = None  # for this position
        self.sent: Sent | None = None
        self.moves_put_back = 0  # so that a front end can tell a refusal from a slow answer
        self._players, self._send, self._on_change = players, send, on_change
        self._loop = asyncio.get_running_loop()
        self._position: tuple[int, int] | None = None  # with its table
        self._rest_timer: asyncio.TimerHandle | None = None

    @property
    def view(self) -> View | None:
        """A hand is reached only through this. Behind the curtain it gives the public view."""
        state = self._players.state
        if state is None or state.view is None:
            return None
        if not self.shared:
            return state.view.public() if self.withheld else state.view
        turn = self.curtain.turn
        holder = self._players.at(turn.seat) if turn and self.curtain.lifted else None
        return holder.state.view if holder and holder.state else state.view.public()

    @property
    def move_on_its_way(self) -> Sent | None:
        state, sent = self._players.state, self.sent
        return sent if state and sent and sent.position == state.table.position else None

    @property
    def mover(self) -> Connection | None:
        """The person here whose move the table is waiting for."""
        state = self._players.state
        if state is None or state.view is None or state.table.pause or self.move_on_its_way:
            return None
        player = self._players.at(state.view.to_move)
        own = player.state if player else None
        if own is None or own.seat is None or state.table.seats[own.seat].stand_in:
            return None
        return player if own.table.position == state.table.position and not own.table.pause else None

    @property
    def me(self) -> Connection:
        """The person who speaks for this device."""
        players = self._players
        if len(players.all) == 1:
            return players.all[0]
        return (
            self.looker
            or self.mover
            or players.at(self.curtain.last_seat)
            or (players.seated or players.all)[0]
        )

    @property
    def legal(self) -> tuple[Move, ...]:
        """The moves that this device can make right now."""
        view = None if self.guide and self.guide.holding else self.view
        if view is None or not view.legal or not self.mover or self.looker:
            return ()
        return () if undo_pending(self._players.state) or self._players.tries else view.legal

    @property
    def suggestion(self) -> Move | None:
        """The move that advice or a guide has picked out."""
        return self.advice.move if self.advice else self.guide.suggestion if self.guide else None

    @property
    def remark(self) -> Remark | None:
        return self.guide.remark if self.guide else None

    @property
    def doubt(self) -> Advice | None:
        """The question about a move. It tells of a hand, so it shows only while that hand does."""
        return self.check.doubt if self.check.doubt and self.legal else None

    @property
    def behind_curtain(self) -> Connection | None:
        """The person who should take the device now."""
        covered = self.shared and not self.curtain.lifted and not undo_pending(self._players.state)
        return self.looker or self.mover if covered else None

    @property
    def may_look(self) -> list[Connection]:
        """The people who may look at their cards out of turn. Nobody may while an undo is voted on."""
        state = self._players.state
        if not self.shared or state is None or state.table.phase != "playing":
            return []
        if state.table.pause or undo_pending(state):
            return []
        return [player for player in self._players.seated if player.seat not in awaited(state)]

    @property
    def pace(self) -> Pace:
        state = self._players.state
        return PACES.get(state.table.pace if state else "", PACES["normal"])

    def why_not(self, move: Move) -> Text | None:
        """Why a move cannot be made now, if it cannot."""
        view, legal = self.view, self.legal
        if move in legal:
            return None
        if view and legal:
            return refusals.illegal(move, view)
        if self._players.tries:
            return refusals.refusal(refusals.OFFLINE)
        return refusals.refusal(Code.UNDO_PENDING if self.mover else Code.NOT_YOUR_TURN)

    def play(self, move: Move) -> None:
        mover, state = self.mover, self._players.state
        if not (mover and mover.seat is not None and state and move in self.legal):
            return
        if self.check.allows(move):
            self.sent = Sent(state.table.position, mover.seat, move)
            self._send(requests.Move(state.table.position, move), mover)
            # After hiding, calling or asking, the same person moves again.
            self.curtain.lifted &= not is_card(move)
            self._rest(None)
        self._on_change()

    def put_back(self) -> None:
        self.sent = None
        self.moves_put_back += 1

    def think_again(self) -> None:
        self.check.doubt = None
        self._on_change()

    def lift_curtain(self, by_click: bool = False) -> None:
        if self.behind_curtain:
            self.curtain.lift(self._loop.time(), by_click)
            self._on_change()

    def lower_curtain(self) -> None:
        self.curtain.lifted = False
        self._on_change()

    def look(self, player: Connection | None) -> None:
        """The curtain falls, and this person may lift it out of turn. None gives the device back."""
        self.looker = player
        self._on_change()

    def end_rest(self) -> None:
        self._rest(None)
        self._on_change()

    def take_state(self, state: State) -> None:
        before, self._position = self._position, (state.table.id, state.table.position)
        if before != self._position:
            self.advice = self.sent = None
        kinds = {event.kind for event in state.events}
        if state.view is None or kinds & _CLEARS_THE_TABLE or (before and before[0] != state.table.id):
            self._rest(None)
        elif EventKind.TRICK in kinds and state.view.tricks and self.pace.rest:
            self._rest(state.view.tricks[-1])

    def follow(self, _: object = None) -> None:
        """Keep the curtain in step with the turn. This must run before anything is shown."""
        state, turn = self._players.state, None
        view, match = (state.view, state.table.match) if state else (None, None)
        # Someone who has left the device may still be beside it, so the curtain stays for the round.
        self.shared = len(self._players.all) > 1 or (self.shared and view is not None and not view.is_over)
        seat = view.to_move if view and not undo_pending(state) else None  # a voter sees the screen
        is_here = self._players.at(seat) is not None
        if self.looker and self.looker not in self.may_look:
            self.looker = None
        if match and self.looker and self.looker.seat is not None:
            turn = Turn(self.looker.seat, (match.id, match.round), None)
        elif view and match and seat is not None and is_here and seat in awaited(state):
            turn = Turn(seat, (match.id, match.round), view.played)
        self.curtain.follow(turn, self._loop.time())

    def _rest(self, trick: Trick | None) -> None:
        if self._rest_timer:
            self._rest_timer.cancel()
        self.resting = trick
        self._rest_timer = self._loop.call_later(self.pace.rest, self.end_rest) if trick else None
