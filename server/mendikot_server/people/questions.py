"""The open questions about who someone is, and about who may have a seat.

A question belongs to the whole server, since whoever has to answer it may be at any table. After any change,
`settle` works out afresh how each one stands, grants or ends those that are decided, and shows the rest.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from mendikot_protocol import limits
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind

from ..live.tables import LiveTables
from ..rate_limit import RateLimits
from ..store.database import StoreError
from ..store.people import Person, Roster
from ..table import seating
from ..table.model import require
from .cases import UNASKED, Cases, Claim, Question, SignIn
from .consent import Ruling
from .notices import Notices
from .presence import Presence, Presences

log = logging.getLogger(__name__)


class Questions:
    def __init__(self, presences: Presences, cases: Cases, roster: Roster, tables: LiveTables) -> None:
        self.open: list[Question] = []
        self.notices = Notices(self.open, presences, roster, tables)
        self._presences, self._cases, self._roster = presences, cases, roster
        self._allowed = RateLimits(limits.QUESTIONS_PER_MINUTE / 60, limits.QUESTION_BURST)
        self._hosts_pages: list[Callable[[], bool]] = []
        self._due: asyncio.Handle | None = None
        self._closed = False
        tables.observers.append(self.settle_soon)

    def find(self, poll: int) -> Question | None:
        return next((question for question in self.open if question.id == poll), None)

    def sign_in_of(self, device: int) -> SignIn | None:
        return next((q for q in self.open if isinstance(q, SignIn) and q.asker.device == device), None)

    def count(self, address: str) -> None:
        """Count one more question from an address, or refuse it."""
        require(self._allowed.of(address).spend(), Code.SLOW_DOWN)

    def identify(self, asker: Presence, person: Person, by_code: bool) -> None:
        """Ask to be a known person, or as one of their devices to have their place."""
        earlier = self.sign_in_of(asker.device)
        question = earlier if earlier and earlier.person.id == person.id else SignIn(asker, person)
        if question is not earlier or asker.waits:  # a guest who was dealt in meanwhile can still be named
            self._cases.check_sign_in(asker, person)
        if self._grant_if_decided(question, by_code):
            return
        require(not (earlier and earlier.ruling.voters), Code.ALREADY_ASKED)
        if question is not earlier:
            self.count(asker.address)
            self._roster.set_asks(asker.device, person.id)
            self._replace(earlier, question)
        # It goes on waiting for someone to come, but the asker has to be told that at once.
        require(question.ruling.voters, Code.NOBODY_TO_ASK)

    def claim(self, asker: Presence, seat: int, by_code: bool) -> None:
        """Ask for a bot's or an absent person's seat. A guest may, while their sign-in waits."""
        table, loop = asker.table, asyncio.get_running_loop()
        assert table
        seating.check_claim(table, asker.id, seat)
        holder, expires = self._cases.holder(table, seat), loop.time() + limits.CLAIM_SECONDS
        claim = Claim(asker, holder, table.id, seat, table.seat_name(seat), expires)
        if self._grant_if_decided(claim, by_code):
            return
        require(not any(isinstance(q, Claim) and q.asker is asker for q in self.open), Code.ALREADY_ASKED)
        require(self._can_be_answered(claim, claim.ruling), Code.NOBODY_TO_ASK)
        self.count(asker.address)
        self.open.append(claim)
        loop.call_at(expires, self.settle_soon)

    def vote(self, presence: Presence, question: Question, yes: bool) -> None:
        voter, ruling = self._presences.voter(presence), self._cases.rule(question)
        if not ruling or not (voter in ruling.voters or (voter.owner and not ruling.is_own)):
            is_standing = presence.table and presence.id not in presence.table.seated
            raise RefusalError(Code.NOT_SEATED if is_standing else Code.NOT_ASKED)
        if not yes:
            self.end(question, EventKind.DECLINED, voter.name)
        elif (ruling := self._cases.rule(question, voter)) and not ruling.needs:
            self._grant(question, ruling)
        else:
            question.agreed.append(voter)

    @contextmanager
    def asking_owner(self, is_awake: Callable[[], bool]) -> Iterator[None]:
        """Within the block a host's page is open, so while it `is_awake` there is someone to ask."""
        self._hosts_pages.append(is_awake)
        try:
            yield
        finally:
            self._hosts_pages.remove(is_awake)

    def for_owner(self) -> list[Question]:
        """List the questions that the owner's yes would settle."""
        rulings = ((question, self._cases.rule(question, by_code=True)) for question in self.open)
        return [question for question, ruling in rulings if ruling and not ruling.needs]

    def answer_as_owner(self, question: Question, yes: bool) -> None:
        """Take an answer from the host's page, which is nobody's device. Its yes is like the seat code."""
        require(question in self.for_owner(), Code.NOT_ASKED)
        if yes:
            self._grant_if_decided(question, by_code=True)
        else:
            self.end(question, EventKind.DECLINED)
        self.settle()

    def let_in(self, owner: Presence | None) -> None:
        """Let in every guest whose person is not there to be asked. No hand moves."""
        by = [self._presences.voter(owner)] if owner else []
        for question in self._each():
            is_guests = isinstance(question, SignIn) and not question.asker.waits
            if is_guests and (ruling := self._cases.rule(question)) and not ruling.is_own:
                self._grant(question, Ruling((), 0, by), with_hand=False)

    def sent_away(self, person: int) -> None:
        """Someone who is sent away cannot answer, and what was theirs to decide must not pass to others."""
        for question in self._each():
            if question.ruling.is_own and question.person and question.person.id == person:
                self.end(question, EventKind.LAPSED)

    def follow(self, presence: Presence) -> None:
        """Ask whatever a connection's device is waiting for, now that it has come, moved or changed."""
        question, person = self.sign_in_of(presence.device), self._cases.wanted_by(presence)
        if question and not presence.sits and question.asker is not presence:
            return  # the device is asking already, perhaps from a table
        if question and person and question.person.id == person.id:
            question.asker, question.person = presence, person
        else:
            self._replace(question, person and SignIn(presence, person))

    def gone(self, presence: Presence) -> None:
        """A guest's sign-in is saved, and is asked again when they are back."""
        for question in self._each():
            if question.asker is presence:
                self.open.remove(question)
                if question.ruling.voters:
                    self.notices.ended(question, EventKind.WITHDRAWN)
        for other in self._presences.of_device(presence.device):
            self.follow(other)
        self.settle_soon()

    def end(self, question: Question, why: EventKind, name: str | None = None) -> None:
        self.open.remove(question)
        self.notices.ended(question, why, name)
        if isinstance(question, SignIn) and question.asker.waits:
            self.notices.show()
            question.asker.client.close(Code.ALREADY_CONNECTED)  # it was here only to wait for the place
        elif isinstance(question, SignIn):
            with _logging_faults():
                self._roster.set_asks(question.asker.device, None)

    def settle_soon(self) -> None:
        if self._due is None and not self._closed and (self.open or self.notices.may_change):
            self._due = asyncio.get_running_loop().call_soon(self.settle)

    def settle(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = None
        for question in self._each():
            with _logging_faults():  # it is tried again at the next change
                self._settle(question)
        self.notices.show()

    def close(self) -> None:
        self._closed = True
        if self._due:
            self._due.cancel()

    def _each(self) -> Iterator[Question]:
        """Dealing with one question can end another."""
        return (question for question in list(self.open) if question in self.open)

    def _replace(self, old: Question | None, new: Question | None) -> None:
        if old:
            self.notices.tell(*self._presences.of_device(old.asker.device))
        self.open[:] = [question for question in (*self.open, new) if question and question is not old]
        self.settle_soon()

    def _settle(self, question: Question) -> None:
        ruling = self._cases.rule(question)
        if isinstance(question, Claim) and question.has_left:
            self.end(question, EventKind.WITHDRAWN)
        elif ruling and not ruling.needs:
            self._grant(question, ruling)
        elif not ruling or (
            isinstance(question, Claim)
            and (_is_late(question) or not self._can_be_answered(question, ruling))
        ):
            self.end(question, EventKind.LAPSED)
        else:
            if question.ruling.voters and not ruling.voters and not question.asker.follows:
                self.notices.ended(question, EventKind.LAPSED)  # nothing else would tell this client
            question.ruling = ruling

    def _can_be_answered(self, claim: Claim, ruling: Ruling) -> bool:
        """With no voter there is no poll, so only a client that follows its questions knows to wait."""
        return bool(ruling.voters) or (claim.asker.follows and any(awake() for awake in self._hosts_pages))

    def _grant_if_decided(self, question: Question, by_code: bool) -> bool:
        ruling = self._cases.rule(question, by_code=by_code)
        assert ruling  # whoever asks has checked that it makes sense
        if not ruling.needs:
            self._grant(question, ruling)
            return True
        require(not by_code, Code.STILL_HERE)
        question.ruling = ruling
        return False

    def _grant(self, question: Question, ruling: Ruling, with_hand: bool = True) -> None:
        """Raises StoreError, and then the question stands as it did."""
        asker, by = question.asker, tuple(voter.name for voter in ruling.by)
        if isinstance(question, Claim):
            assert asker.client.runner
            with self.notices.without(question):
                asker.client.runner.alter(
                    partial(seating.take_seat, person=asker.id, seat=question.seat, by=by)
                )
            self._replace(question, None)
            return
        if not asker.waits:
            is_confirmed = ruling.is_own or all(voter.owner for voter in ruling.by)
            self._roster.let_in(asker.device, question.person.id, by, is_confirmed, untold=not ruling.is_own)
        elif ruling.is_own:
            self._roster.confirm(asker.device)
        self._replace(self.sign_in_of(asker.device), None)
        for other in self._each():  # one may have been about this guest, or asked by this person
            self.follow(other.asker)
        _take_place(question, with_hand)
        self.notices.granted(question, None if ruling is UNASKED else ruling.by)


def _take_place(question: SignIn, with_hand: bool) -> None:
    """Take a device that has been let in to its person's place, or else give it their name."""
    asker, place = question.asker, question.place
    if place:
        asker.client.take_place(place, with_hand)
    elif asker.waits:
        asker.client.arrive_again()
    elif runner := asker.client.runner:
        name, face = question.person.name, question.person.face
        with _logging_faults():
            runner.alter(partial(seating.known_as, person=asker.id, name=name, face=face))


def _is_late(claim: Claim) -> bool:
    return claim.expires <= asyncio.get_running_loop().time()


@contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        log.error("%s", error)
