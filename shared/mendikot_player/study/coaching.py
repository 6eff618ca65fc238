"""The coach at a real table: it asks once before a costly move, and praises a good one."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from mendikot_protocol import requests
from mendikot_protocol.replies import Coaching, Why
from mendikot_shared.rules import Move

from ..core.session.connection import Connection
from ..core.session.local_players import LocalPlayers

PATIENCE_SECONDS = 1.5  # a move waits no longer than this for a slow coach


class Verdict(NamedTuple):
    move: Move
    why: Why


class TableCoach:
    """`play` makes a move that was held back."""

    def __init__(self, players: LocalPlayers, play: Callable[[Move], None]) -> None:
        self.warning: Verdict | None = None  # the question that is waiting for an answer
        self.held: Move | None = None  # a move that is waiting for the coach
        self.warned: list[Move] = []  # on this turn
        self.on_praise: Callable[[Why], None] = lambda _: None
        self._players, self._play = players, play
        self._wanted: set[int] = set()  # people, since a server forgets this when it restarts
        self._turn: tuple[int, int] | None = None  # the table and position that the coach was asked about
        self._coaching: Coaching | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._last_praise = ""

    def is_on(self, player: Connection) -> bool:
        state = player.state
        return state is not None and state.seat is not None and state.table.seats[state.seat].coached

    def switch(self, player: Connection, on: bool) -> None:
        (self._wanted.add if on else self._wanted.discard)(player.person or 0)
        player.send(requests.SetCoach(on))

    def restore(self, player: Connection) -> None:
        """Ask for the coach again, once a lost connection is back."""
        if player.person in self._wanted:
            player.send(requests.SetCoach(True))

    def follow(self, mover: Connection | None) -> None:
        """Ask about each new turn of a coached person, and forget the one before."""
        state = mover.state if mover and self.is_on(mover) and not self._players.tries else None
        has_choice = state and state.view and len(state.view.legal) > 1
        turn = (state.table.id, state.table.position) if state and has_choice else None
        if turn != self._turn:
            self._stop_waiting()
            self._turn, self._coaching, self.warning, self.warned = turn, None, None, []
            if mover and turn:
                mover.send(requests.GetCoaching(turn[1]))

    def hear(self, coaching: Coaching) -> None:
        if self._turn and coaching.position == self._turn[1]:
            self._coaching, held = coaching, self.held
            self._stop_waiting()
            if held:
                self._play(held)

    def allows(self, move: Move) -> bool:
        """Asked before a legal move is sent."""
        self.warning = None
        if self._turn is None:
            return True
        if self._coaching is None:
            silence = Coaching(self._turn[1], {}, {})
            self._stop_waiting()
            self.held = move
            self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.hear, silence)
            return False
        if (why := self._coaching.warnings.get(move)) and move not in self.warned:
            self.warning = Verdict(move, why)
            self.warned.append(move)
            return False
        # The same praise twice running would soon go unread.
        if (why := self._coaching.praise.get(move)) and why.code != self._last_praise:
            self._last_praise = why.code
            self.on_praise(why)
        return True

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.held = self._timer = None
