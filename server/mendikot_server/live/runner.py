"""One table in play: check, apply, save, then send. It also keeps the table's timers and its bots going."""

import asyncio
import logging
from functools import partial
from random import Random
from typing import Protocol

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Event, Hint, Refused, Reply, Said

from ..store.database import StoreError
from ..store.journal import Journal
from ..table import machine, play, seating, views
from ..table.machine import Change
from ..table.model import Member, Moment, Table
from ..tasks import spawn
from ..workers.worker import HINT, Thought
from .thoughts import Think, Thoughts

log = logging.getLogger(__name__)

SAVE_AGAIN_SECONDS = 2


class Listener(Protocol):
    """Someone connected to the table. It need not be over TCP."""

    def send(self, reply: Reply) -> None: ...

    def close(self, code: Code) -> None: ...


class Runner:
    def __init__(self, table: Table, journal: Journal, think: Think, rng: Random) -> None:
        self.table = table
        self.listeners: dict[int, Listener] = {}
        self._journal, self._thoughts, self._rng = journal, Thoughts(think), rng
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._bot: tuple[int, asyncio.Task[None]] | None = None  # with the position that it answers

    def admit(self, member: Member, listener: Listener) -> None:
        table = self._stepped(partial(seating.arrive, arriving=member))
        self._journal.save(self.table, table, arriving=member.id)
        self.listeners[member.id] = listener
        self._publish(table)

    def release(self, person: int) -> None:
        """Let a person leave on purpose. If that cannot be saved, they just show as away."""
        table = self._stepped(partial(seating.leave, person=person))
        try:
            self._journal.save(self.table, table)
        except StoreError as error:
            log.error("%s", error)
            if person in self.listeners:
                self.lose(person)
        else:
            self.listeners.pop(person, None)
            self._publish(table)

    def lose(self, person: int) -> None:
        """Mark a person away because their connection has gone. This works even when nothing can be saved."""
        del self.listeners[person]
        self.table = dropped = seating.drop_out(machine.pass_time(self.table, self._loop.time()), person)
        self._commit_or_try_later(self._stepped(lambda table: table.with_events(*dropped.events)))

    def request(self, person: int, request: requests.Request) -> None:
        self._commit(machine.answer(self.table, person, request, self._moment()))
        if isinstance(request, requests.GetHint):
            self._give_hint(person)

    def grant_seat(self, person: int, seat: int) -> None:
        """Give a person a seat without a vote, since their claim came with the seat code."""
        machine.check_player(self.table, person)
        self._commit(self._stepped(partial(seating.take_seat, person=person, seat=seat)))

    def say(self, person: int, text: str) -> None:
        said = Said(person, self.table.name_of(person), text)
        for listener in self.listeners.values():
            listener.send(said)

    def touch(self) -> None:
        """Save the clock and the time of last use. A failure is only logged, since no move depends on it."""
        try:
            self._journal.touch(self.table)
        except StoreError as error:
            log.error("%s", error)

    def close(self) -> None:
        self._thoughts.cancel()
        for pending in (self._timer, self._bot and self._bot[1]):
            if pending:
                pending.cancel()

    def _moment(self) -> Moment:
        return Moment(self._loop.time(), self._rng)

    def _stepped(self, change: Change) -> Table:
        return machine.step(self.table, self._moment(), change)

    def _commit(self, table: Table) -> None:
        self._journal.save(self.table, table)
        self._publish(table)

    def _publish(self, table: Table) -> None:
        self.table = table
        told = views.states(table)
        for person, listener in list(self.listeners.items()):
            if person in told:
                listener.send(told[person])
            else:
                del self.listeners[person]
                listener.close(Code.REMOVED)
        self._set_timer(machine.next_deadline(table))
        self._schedule_bot()

    def _tick(self) -> None:
        """Act on a deadline: a poll lapses, or the match's clock moves on."""
        table = machine.step(self.table, self._moment())
        if table.events:
            self._commit_or_try_later(table)
        else:  # only the clock has moved, and the clients count that themselves
            self.table = table
            self.touch()
            self._set_timer(machine.next_deadline(table))

    def _commit_or_try_later(self, table: Table) -> None:
        try:
            self._commit(table)
        except StoreError as error:
            self._not_saved(error)
            self._schedule_bot()
            self._set_timer(self._loop.time() + SAVE_AGAIN_SECONDS)

    def _set_timer(self, deadline: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if deadline is None else self._loop.call_at(deadline, self._tick)

    def _not_saved(self, error: StoreError) -> None:
        log.error("%s", error)
        for person, state in views.states(self.table.but(events=(Event(EventKind.NOT_SAVED),))).items():
            self.listeners[person].send(state)

    def _schedule_bot(self) -> None:
        seat, position = machine.bot_to_move(self.table), self.table.position
        self._thoughts.follow(position)
        if self._bot and (seat is None or self._bot[0] != position):
            self._bot[1].cancel()
            self._bot = None
        if seat is not None and self._bot is None:
            self._bot = position, spawn(self._play_bot(seat))

    async def _play_bot(self, seat: int) -> None:
        # A pause cancels this task, but the thinking goes on and is used when play resumes.
        thought = await asyncio.shield(self._thoughts.about(self.table, self.table.seats[seat].level))
        await asyncio.sleep(machine.bot_due(self.table) - self._loop.time())
        while True:
            table = self._stepped(partial(play.make_move, chosen=thought.move))
            try:
                self._journal.save(self.table, table)
                break
            except StoreError as error:
                self._not_saved(error)
                await asyncio.sleep(SAVE_AGAIN_SECONDS)
        self._bot = None
        self._publish(table)

    def _give_hint(self, person: int) -> None:
        position = self.table.position

        def deliver(task: asyncio.Task[Thought]) -> None:
            if task.cancelled() or position != self.table.position or person not in self.listeners:
                return
            if task.exception():
                self.listeners[person].send(Refused(Code.SERVER_FAULT, type_of(requests.GetHint)))
            else:
                thought = task.result()
                self.listeners[person].send(Hint(position, thought.move, thought.reason, thought.values))

        self._thoughts.about(self.table, HINT).add_done_callback(deliver)
