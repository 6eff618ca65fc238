"""The coach at a real table: it asks once before a costly move, and praises a good one."""

import asyncio
from collections.abc import Sequence

from mendikot_protocol import requests
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Coaching, Refused, Reply, Why
from mendikot_shared.rules import Move, Tally
from mendikot_shared.rules.cards import is_card
from mendikot_shared.rules.scoring import is_decided
from mendikot_shared.study.manners import exposed_ten

from ..core.actions import Action, ActionContext, inserted
from ..core.offers import ActionId, Group, Offer
from ..core.session.connection import Connection
from ..core.session.turns import Advice, MoveCheck
from ..table.feature import Feature
from ..table.match_actions import speaker
from ..text import Text, Tone, msg, sentences
from . import hints
from .hints import WARNINGS
from .reasons import REASONS

_COSTLY = msg("That looks costly.")  # for a warning that only a newer server knows

PATIENCE_SECONDS = 1.5  # a move waits no longer than this for a slow coach

_ON = Offer("coach", msg("Turn my coach on"), "coach", group=Group.HELP)
_OFF = Offer("coach", msg("Turn my coach off"), "coach", group=Group.HELP)


def warning(move: Move, why: Why, names: Sequence[str]) -> Text:
    question = msg("Play it anyway?") if is_card(move) else msg("Do it anyway?")
    return sentences(hints.filled(WARNINGS.get(why.code), why.values, names) or _COSTLY, question)


def praise(why: Why, names: Sequence[str], in_public: bool) -> Text:
    """A reason tells of the hand, so it is left out where others share the screen."""
    reason = None if in_public else hints.filled(REASONS.get(why.code), why.values, names)
    # Translators: {reason} is the second half of a hint, such as "the other team cannot beat it".
    return msg("Good move: {reason}.", reason=reason) if reason else msg("Good move!")


class Coach(Feature, MoveCheck):
    """The server judges every legal move as soon as the turn comes, so its answer is seldom waited for."""

    has_buttons = False

    def __init__(self, context: ActionContext, for_beginner: bool = False) -> None:
        """A beginner is also warned of a ten that is exposed early in a trick, whatever that costs."""
        super().__init__(context)
        self._for_beginner = for_beginner
        self.session.turns.check = self
        self.session.updates.observers.append(self._follow)
        self._wanted: set[int] = set()  # people, since a server forgets this when it restarts
        self._turn: tuple[int, int] | None = None  # the table and position that the coach was asked about
        self._coaching: Coaching | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._last_praise = ""

    def is_on(self, player: Connection) -> bool:
        state = player.state
        return state is not None and state.seat is not None and state.table.seats[state.seat].coached

    async def switch(self, player: Connection, on: bool) -> None:
        (self._wanted.add if on else self._wanted.discard)(player.person or 0)
        player.send(requests.SetCoach(on))
        await self.session.until(lambda: self.is_on(player) == on)

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if reply is None and not player.tries and player.person in self._wanted:
            player.send(requests.SetCoach(True))
        elif isinstance(reply, Coaching):
            self._take(reply)
        # If this was refused the table moved on first, and the player had not asked.
        return isinstance(reply, Refused) and reply.request == type_of(requests.GetCoaching)

    def actions(self, usual: list[Action]) -> list[Action]:
        table, me = self.session.table, speaker(self.session)
        if not (table and table.match and table.hints and me) or table.pause:
            return usual
        is_on = self.is_on(me)
        switch = Action(_OFF if is_on else _ON, self.switch, (me, not is_on))
        return inserted(usual, [switch], (ActionId.STOP_OWN_BOT, ActionId.LOOK, ActionId.SCORE_SHEET))

    def _follow(self, _: object) -> None:
        """Ask about each new turn of a coached person, and forget the one before."""
        mover = self.session.turns.mover
        state = mover.state if mover and self.is_on(mover) and not self.session.players.tries else None
        has_choice = state and state.view and len(state.view.legal) > 1
        turn = (state.table.id, state.table.position) if state and has_choice else None
        if turn != self._turn:
            self._stop_waiting()
            self._turn, self._coaching, self.doubt, self.doubted = turn, None, None, ()
            if mover and turn:
                mover.send(requests.GetCoaching(turn[1]))

    def _take(self, coaching: Coaching) -> None:
        if self._turn and coaching.position == self._turn[1]:
            self._coaching, held = coaching, self.held
            self._stop_waiting()
            if held:
                self.session.turns.play(held)

    def allows(self, move: Move) -> bool:
        session, self.doubt = self.session, None
        if self._turn is None:
            return True
        if self._coaching is None:
            silence = Coaching(self._turn[1], {}, {})
            self._stop_waiting()
            self.held = move
            self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._take, silence)
            return False
        fault = self._coaching.warnings.get(move) or self._beginners_fault(move)
        if fault and move not in self.doubted:
            self.doubt = Advice(move, warning(move, fault, session.names))
            self.doubted += (move,)
            return False
        # The same praise twice running would soon go unread.
        if not fault and (why := self._coaching.praise.get(move)) and why.code != self._last_praise:
            self._last_praise = why.code
            session.notices.tell(praise(why, session.names, session.turns.shared), Tone.GOOD)
        return True

    def _beginners_fault(self, move: Move) -> Why | None:
        """The coach does not contradict a hint."""
        view, hint = self.session.turns.view, self.session.turns.advice
        if not (self._for_beginner and view) or is_decided(view, Tally()) or (hint and hint.move == move):
            return None
        fault = exposed_ten(view, move)
        return Why(fault.code, fault.values) if fault.code else None

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.held = self._timer = None
