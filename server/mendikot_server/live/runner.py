"""One table in play: check, apply, save, then send. It also keeps the table's timers and its bots going."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial, reduce
from random import Random
from typing import Protocol

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Event, Reacted, Refused, Reply, Said
from mendikot_protocol.setup import PACES

from ..store.database import StoreError
from ..store.journal import Journal
from ..table import machine, play, reactions, seating, views
from ..table.machine import Change
from ..table.model import Member, Moment, Table
from ..tasks import spawn
from ..workers.worker import COACH, HINT, Thought
from .bot_names import BotNames
from .thoughts import Think, Thoughts, advice

log = logging.getLogger(__name__)

SAVE_AGAIN_SECONDS = 2


class Listener(Protocol):
    """Someone connected to the table."""

    def send(self, reply: Reply) -> None: ...

    def close(self, code: Code) -> None: ...

    def follow(self, runner: "Runner") -> None:
        """Take note that the server has moved this person to another table."""


class Runner:
    def __init__(
        self,
        table: Table,
        journal: Journal,
        bot_names: BotNames,
        think: Think,
        rng: Random,
        on_change: Callable[[], None],
    ) -> None:
        """`on_change` is called after anything that can alter the list of tables or the standings."""
        self.table, self._saved = (
            bot_names.give(table),
            table,
        )  # on a full disk, they can differ in who is here
        self._bot_names = bot_names
        self.listeners: dict[int, Listener] = {}
        self._journal, self._thoughts, self._rng, self._on_change = journal, Thoughts(think), rng, on_change
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._reaction: asyncio.TimerHandle | None = None
        self._bot: tuple[int, asyncio.Task[None]] | None = None  # with the position that it answers
        self._unsaved_arrivals: set[int] = set()

    def admit(
        self, member: Member, listener: Listener, takes_hand: bool = False, instead_of: int | None = None
    ) -> None:
        """Let a person in. This works even when nothing can be saved.

        An ID that they had here is given up in the same step, so that no round is dealt in between.
        """
        table = machine.pass_time(self.table, self._loop.time())
        arrived = seating.arrive(
            seating.give_up(table, instead_of) if instead_of else table, member, takes_hand
        )
        if instead_of:
            del self.listeners[instead_of]
        self.listeners[member.id] = listener
        self._unsaved_arrivals.add(member.id)
        self._accept_unsaved(arrived)

    def release(self, person: int, elsewhere: bool = False) -> None:
        """Let a person leave on purpose, or go to another table. If that is not saved, they show as away."""
        table = self._with_bots(self._stepped(partial(seating.leave, person=person, elsewhere=elsewhere)))
        try:
            self._save(table)
        except StoreError as error:
            log.error("%s", error)
            if self.table.is_present(person):
                self.lose(person)
        else:
            self.listeners.pop(person, None)
            self._publish(table)

    def lose(self, person: int) -> None:
        """Mark a person away because their connection has gone. This works even when nothing can be saved."""
        self.listeners.pop(person, None)
        self._accept_unsaved(seating.drop_out(machine.pass_time(self.table, self._loop.time()), person))

    def give_up(self, person: int) -> None:
        """Let someone go who has another ID at another table. This works even when nothing can be saved."""
        del self.listeners[person]
        self._accept_unsaved(seating.give_up(machine.pass_time(self.table, self._loop.time()), person))

    def request(self, person: int, request: requests.Request) -> None:
        self._commit(machine.answer(self.table, person, request, self._moment()))
        if isinstance(request, requests.GetHint | requests.GetCoaching):
            self._advise(person, request)

    def refresh(self, *events: Event) -> None:
        """Send everyone the table again, with news of something that is not the table's to save."""
        self._commit_or_try_later(self._stepped(lambda table: table.with_events(*events)))

    def alter(self, change: Change) -> None:
        """Make a change that nobody at the table asked for. One that alters nothing is not sent."""
        current = self.table.but(now=self._loop.time())
        if change(current) != current:
            self._commit(self._stepped(change))

    def hand_over(self, person: int, to: "Runner") -> None:
        """Move a connected person to another table."""
        member, listener = self.table.member(person), self.listeners[person]
        assert member
        to.admit(member, listener)
        listener.follow(to)
        self.release(person, elsewhere=True)

    def take_over(self, listeners: dict[int, Listener]) -> None:
        """Show a new table to the people for whom it was opened."""
        self.listeners = listeners
        for listener in listeners.values():
            listener.follow(self)
        self._publish(self.table)

    def forget(self, people: Iterable[int]) -> None:
        """Remove people who are not listening to this table. This works even when nothing can be saved."""
        table = machine.pass_time(self.table, self._loop.time())
        self._accept_unsaved(seating.fill_seats(reduce(seating.forget, people, table)))

    def say(self, person: int, text: str, phrase: str | None = None) -> None:
        said = Said(person, self.table.name_of(person), text, phrase)
        for hearer, listener in self.listeners.items():
            if hearer == person or self.table.shows_play_to(hearer):
                listener.send(said)

    def show(self, reacted: Reacted) -> None:
        for person, listener in list(self.listeners.items()):
            if self.table.shows_play_to(person):
                listener.send(reacted)

    def touch(self) -> None:
        """Save the clock and the time of last use. A failure is only logged, since no move depends on it."""
        try:
            self._journal.touch(self.table)
        except StoreError as error:
            log.error("%s", error)

    def close(self) -> None:
        self._thoughts.cancel()
        for pending in (self._timer, self._reaction, self._bot and self._bot[1]):
            if pending:
                pending.cancel()

    def _moment(self) -> Moment:
        return Moment(self._loop.time(), self._rng)

    def _stepped(self, change: Change) -> Table:
        return machine.step(self.table, self._moment(), change)

    def _with_bots(self, table: Table) -> Table:
        """A bot needs another name or face only when the seats or the people change, which no move does."""
        is_same = table.seats is self.table.seats and table.members is self.table.members
        return table if is_same else self._bot_names.give(table)

    def _save(self, table: Table) -> None:
        self._journal.save(self._saved, table, self._unsaved_arrivals)
        self._saved = table
        self._unsaved_arrivals.clear()

    def _commit(self, table: Table) -> None:
        table = self._with_bots(table)
        self._save(table)
        self._publish(table)

    def _accept_unsaved(self, table: Table) -> None:
        """Take a change in who is here at once, and then try to save it with whatever follows from it."""
        self.table = self._with_bots(table)
        self._commit_or_try_later(self._stepped(lambda later: later.with_events(*table.events)))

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
        self._schedule_reaction()
        if not (table.phase == "playing" and table.events and table.events[0].kind == EventKind.MOVED):
            self._on_change()

    def _tick(self) -> None:
        """Act on a deadline: a poll lapses, or the match's clock moves on."""
        table = machine.step(self.table, self._moment())
        if table.events or self._unsaved_arrivals:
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

    def _schedule_reaction(self) -> None:
        """A bot takes as long to react as to move. At the instant pace nobody could follow it."""
        delay = PACES[self.table.pace].bot
        if delay and any(event.kind == EventKind.TRICK for event in self.table.events):
            self._reaction = self._loop.call_later(delay, self._react, self.table)

    def _react(self, after_trick: Table) -> None:
        is_current = after_trick.base == self.table.base and after_trick.seats == self.table.seats
        if is_current and (reacted := reactions.of_bot(after_trick)):
            self.show(reacted)

    async def _play_bot(self, seat: int) -> None:
        # A pause cancels this task, but the thinking goes on and is used when play resumes.
        thought = await asyncio.shield(self._thoughts.about(self.table, self.table.seats[seat].level))
        await asyncio.sleep(machine.bot_due(self.table) - self._loop.time())
        while True:
            table = self._stepped(partial(play.make_move, chosen=thought.move))
            try:
                self._save(table)
                break
            except StoreError as error:
                self._not_saved(error)
                await asyncio.sleep(SAVE_AGAIN_SECONDS)
        self._bot = None
        self._publish(table)

    def _advise(self, person: int, request: requests.Request) -> None:
        position, kind = self.table.position, HINT if isinstance(request, requests.GetHint) else COACH

        def deliver(task: asyncio.Task[Thought]) -> None:
            if task.cancelled() or position != self.table.position or person not in self.listeners:
                return
            if task.exception():
                self.listeners[person].send(Refused(Code.SERVER_FAULT, type_of(request)))
            else:
                self.listeners[person].send(advice(kind, position, task.result()))

        self._thoughts.about(self.table, kind).add_done_callback(deliver)
