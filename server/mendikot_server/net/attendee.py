"""One connection at the tables: who it is there, and taking it from one to another."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from mendikot_protocol import limits
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.replies import Joined, Reply, State
from mendikot_protocol.requests import OpenPrivate

from ..live.runner import Runner
from ..people.presence import Place, Presence
from ..store.database import StoreError
from ..table import seating
from ..table.model import Member, Table
from .context import Context
from .peer import Peer


class Attendee:
    """It listens to a table for one peer."""

    def __init__(self, context: Context, peer: Peer) -> None:
        self.member: Member | None = None  # None until it has joined
        self.runner: Runner | None = None
        self.presence: Presence | None = None  # a watcher has none
        self._context, self._peer, self._token = context, peer, ""
        self._asked: OpenPrivate | None = None  # the last private table that it asked for
        self._sleep_timer: asyncio.TimerHandle | None = None

    def sign_in(self, presence: Presence, token: str, runner: Runner | None) -> None:
        """If the table refuses them they have still joined, at no table."""
        self.presence, self._token = presence, token
        self._context.presences.add(presence)
        try:
            if runner:
                self.go_to(runner)
        finally:
            if self.member is None:
                self._arrive(None, self._member_at(None))

    def watch(self, name: str, runner: Runner | None) -> None:
        self._become(Member(next(self._context.passing_ids), name, watching=True))
        if runner:
            self.go_to(runner)

    def go_to(self, runner: Runner) -> None:
        """Go where the client asks. To wait there for a hand is to ask a question, which is counted."""
        try:
            member = self._member_at(runner.table)
            if self.presence and member.watching and not self.presence.waits:
                self._context.questions.count(self.presence.address)
            self._arrive(runner, member)
        finally:
            self._context.tables.free_if_empty(runner)

    def open_private(self, request: OpenPrivate, takes_hand: bool = False) -> None:
        """Go to a private table. Whatever place the person has at any other table is left as it is."""
        context, presence = self._context, self.presence
        assert presence
        self._step_away()
        device = context.presences.device(presence)
        runner = next(filter(None, (one.private_table(device, request) for one in context.features)))
        self._asked, member = replace(request, fresh=False), self._as(runner.table.members[0].id)
        try:
            if not takes_hand and runner.table.is_hand_elsewhere(member.id, device.id):
                context.questions.count(presence.address)
                presence.waits, presence.wants = True, runner.table
                raise RefusalError(Code.HAND_ELSEWHERE)
            if earlier := runner.listeners.get(member.id):
                earlier.close(Code.REPLACED)
            self._become(member)
            self.runner = runner
            runner.admit(member, self, takes_hand)
        finally:
            context.tables.free_if_empty(runner)
            context.questions.follow(presence)

    def take_place(self, place: Place, with_hand: bool) -> None:
        try:
            if self._asked:
                self.open_private(self._asked, with_hand)
                return
            runner = self._context.tables.go_to(place.table.id)
            member = self._as(place.id) if with_hand else self._member_at(runner.table, place.id)
            self._arrive(runner, member, with_hand)
        except (RefusalError, StoreError):
            self.close(Code.SERVER_FULL)  # its client joins again, as whoever it now is

    def arrive_again(self) -> None:
        try:
            if self._asked:
                self.open_private(self._asked)
            else:
                self._arrive(self.runner, self._member_at(self.runner.table if self.runner else None))
        except (RefusalError, StoreError):
            self.close(Code.SERVER_FULL)

    def leave(self) -> None:
        if self.member and self.runner:
            self.runner.release(self.member.id)
        if self.member and (self.presence is None or self.presence.sits):
            self._tell_left(self.member.id)
        self.close(Code.LEFT)

    def sleep(self, on: bool) -> None:
        """Someone asleep is not asked from then on, but keeps the host's role through a short drop."""
        if self.presence is None or self.presence.awake != on:
            return
        self.presence.awake = not on
        self._context.questions.settle_soon()
        if self._sleep_timer:
            self._sleep_timer.cancel()
        delay = limits.HOST_SLEEP_SECONDS if on else 0
        self._sleep_timer = asyncio.get_running_loop().call_later(delay, partial(self._show_sleep, on))

    def ended(self) -> None:
        self._sign_out()
        self._step_away()

    def send(self, reply: Reply) -> None:
        if isinstance(reply, State) and (polls := self._context.questions.notices.polls_at(reply.table)):
            reply = replace(reply, table=replace(reply.table, polls=reply.table.polls + polls))
        self._peer.send(reply)

    def close(self, code: Code) -> None:
        self._sign_out()
        self._peer.close(code)

    def follow(self, runner: Runner) -> None:
        self.runner = runner

    def table_id(self) -> int | None:
        return self.runner.table.id if self.runner else None

    def _step_away(self) -> None:
        """Be at no table and wait for no hand. A seat is kept for them."""
        runner, self.runner = self.runner, None
        if self.presence and self.presence.wants:
            self.presence.waits, self.presence.wants = False, None
        if self.member and runner:
            if runner.listeners.get(self.member.id) is self:
                runner.lose(self.member.id)
            self._context.tables.free_if_empty(runner)

    def _member_at(self, table: Table | None, wanted: int | None = None) -> Member:
        """A device that needs a yes to take its person's place watches meanwhile, under a passing ID."""
        context, presence = self._context, self.presence
        if presence is None:
            assert self.member
            return self.member
        if id_ := context.places.id_for(presence, table, wanted):
            return self._as(id_)
        return replace(self._as(presence.id if presence.waits else next(context.passing_ids)), watching=True)

    def _as(self, id_: int) -> Member:
        assert self.presence
        screen, device = self.presence.screen, self._context.presences.device(self.presence)
        person, asleep = device.person, not self.presence.awake
        return Member(
            id_,
            person.name,
            client=screen,
            device=device.id,
            asleep=asleep,
            face=person.face,
            far=self._peer.far,
        )

    def _arrive(self, runner: Runner | None, member: Member, takes_hand: bool = False) -> None:
        """Go on as this member at this table, and leave whatever ID and table came before."""
        context, left, last_table = self._context, self.runner, self._last_table(member.id)
        former = self.member.id if self.member and self.member.id != member.id else None
        if runner:
            seating.check_room(runner.table, member)
        self._become(member)
        self.runner = runner
        if former and left and left is not runner:
            left.give_up(former)
            context.tables.free_if_empty(left)
        if runner:
            runner.admit(member, self, takes_hand, instead_of=former if left is runner else None)
            if last_table != runner.table.id:
                self._leave_table(last_table, member)
            for feature in context.features:
                feature.arrived(member.id, runner)
        if former:
            self._tell_left(former)
        if self.presence:
            context.questions.follow(self.presence)

    def _last_table(self, id_: int) -> int | None:
        if self.member and self.member.id == id_ and self.runner:
            return self.runner.table.id
        if (earlier := self._context.presences.playing(id_)) and earlier.table:
            return earlier.table.id
        return self._context.roster.last_tables(id_).get(id_)

    def _leave_table(self, table: int | None, member: Member) -> None:
        """If it cannot be loaded, the person just shows as away there."""
        with suppress(RefusalError, StoreError):
            if runner := self._context.tables.find(table):
                runner.release(member.id, elsewhere=True)
                self._context.tables.free_if_empty(runner)

    def _become(self, member: Member) -> None:
        """Take this ID, in place of any other connection that has it."""
        before, self.member = self.member, member
        if before is None or before.id != member.id:
            if self.presence:
                self.presence.waits = member.watching
                self._context.presences.give_id(self.presence, member.id)
            told = self._context.addresses_for(self._peer)
            self.send(Joined(member.id, self._token, told.addresses, told.join_key))

    def _sign_out(self) -> None:
        if self._sleep_timer:
            self._sleep_timer.cancel()
        if self.presence and self.presence in self._context.presences:
            self._context.presences.remove(self.presence)
            self._context.questions.gone(self.presence)

    def _show_sleep(self, on: bool) -> None:
        if (member := self.member) and self.runner:
            with suppress(StoreError):
                self.runner.alter(lambda table: table.with_member(member.id, asleep=on))

    def _tell_left(self, id_: int) -> None:
        for feature in self._context.features:
            feature.left(id_)
