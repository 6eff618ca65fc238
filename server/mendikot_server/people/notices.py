"""What clients are shown of the questions: a table's polls and events, and how their own sign-in stands."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import ceil
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from mendikot_protocol.events import EventKind
from mendikot_protocol.limits import MAX_PEOPLE_AT_TABLE
from mendikot_protocol.people import PersonInfo, Waiting
from mendikot_protocol.replies import Event, PollInfo, TableInfo, You

from ..live.tables import LiveTables
from ..store.database import StoreError
from ..store.people import Roster
from ..table.model import Table
from .cases import Claim, Question, SignIn, is_newcomer
from .consent import Voter
from .presence import Presence, Presences


class Notices:
    """It gathers what has changed, and sends it all on `show`. `questions` is the list of open ones."""

    def __init__(
        self, questions: Sequence[Question], presences: Presences, roster: Roster, tables: LiveTables
    ) -> None:
        self._questions, self._presences, self._roster, self._tables = questions, presences, roster, tables
        self._polls: dict[int, dict[Question, tuple[int, ...]]] = {}  # by table, each with its voters
        self._sent: dict[int, dict[Question, tuple[int, ...]]] = {}  # those that its last state had
        self._news: dict[int, list[tuple[Question, Event]]] = defaultdict(list)
        self._asked: dict[int, PollInfo] = {}  # by device, of those that have no table to be asked at
        self._hidden: Question | None = None
        self._told: WeakKeyDictionary[Presence, You] = WeakKeyDictionary()
        self._to_tell: list[Presence] = []

    @property
    def may_change(self) -> bool:
        return bool(self._sent or self._news or self._to_tell or self._asked)

    def polls_at(self, table: TableInfo) -> tuple[PollInfo, ...]:
        """List the polls for a state that is about to be sent."""
        if table.id not in self._polls:
            return ()
        polls = self._polls[table.id].items()
        sent = {q: voters for q, voters in polls if q in self._questions and q is not self._hidden}
        self._sent[table.id], seats = sent, [seat.person for seat in table.seats]
        return tuple(_poll(question, _seat(question, table.id, seats), sent[question]) for question in sent)

    @contextmanager
    def without(self, question: Question) -> Iterator[None]:
        """The state that grants a question must not still ask it."""
        self._hidden = question
        try:
            yield
        finally:
            self._hidden = None

    def ended(self, question: Question, why: EventKind, name: str | None = None) -> None:
        asker = question.asker
        about = name if why == EventKind.DECLINED else asker.name
        if table := question.table if isinstance(question, Claim) else asker.table and asker.table.id:
            self._news[table].append((question, Event(why, name=about)))
        self.tell(*self._presences.of_device(asker.device))

    def granted(self, question: SignIn, by: Sequence[Voter] | None) -> None:
        """Tell the asker's table, and those of whoever said yes. `by` is None if nobody had to."""
        if by is not None:
            event = Event(EventKind.IDENTIFIED, name=question.person.name, by=_names(by))
            for table in {self._presences.voter(question.asker).table, *(voter.table for voter in by)}:
                if table:
                    self._news[table].append((question, event))
        self.tell(*self._presences.of_person(question.person.id))

    def tell(self, *presences: Presence) -> None:
        """Have these told how their sign-in stands, if that has changed."""
        self._to_tell += presences

    def answer(self, presence: Presence) -> None:
        """Tell a client how its sign-in stands, whether or not that is news."""
        self._told[presence] = you = self._you(presence)
        presence.client.send(you)

    def waiting(self, question: Question) -> Waiting:
        ruling, person = question.ruling, question.person
        return Waiting(
            question.id,
            question.kind,
            _about(question),
            _names(ruling.voters[:MAX_PEOPLE_AT_TABLE]),
            ruling.needs,
            person.id if person else None,
            question.seat if isinstance(question, Claim) else None,
        )

    def show(self) -> None:
        self._polls, before, self._sent = _polls_by_table(self._questions), self._sent, {}
        news, self._news = self._news, defaultdict(list)
        for table in sorted({*self._polls, *before, *news}):
            if table not in news and self._polls.get(table, {}) == before.get(table, {}):
                self._sent[table] = before.get(table, {})
            elif runner := self._tables.all_runners().get(table):
                runner.refresh(*(_with_seat(*told, runner.table) for told in news.get(table, ())))
        self._sent = {table: polls for table, polls in self._sent.items() if polls}
        self._tell_changes()

    def _tell_changes(self) -> None:
        before, self._asked = self._asked, _polls_by_device(self._questions)
        devices = *(question.asker.device for question in self._questions), *before, *self._asked
        concerned = (one for device in devices for one in self._presences.of_device(device))
        due, self._to_tell = dict.fromkeys([*self._to_tell, *concerned]), []
        for presence in due:
            you = self._you(presence) if presence.follows and presence in self._presences else None
            if you and you != self._told.get(presence):
                self._told[presence] = you
                presence.client.send(you)

    def _you(self, presence: Presence) -> You:
        """A guest's claim comes before their sign-in, which will still be waiting afterwards."""
        device, news = self._presences.device(presence), None
        asked = [question for question in self._questions if question.asker.device == device.id]
        waiting = self.waiting(max(asked, key=lambda one: isinstance(one, Claim))) if asked else None
        if presence.sits:  # or else it may have no screen on which to say so
            with suppress(StoreError):  # it is told when the disk has room again
                news = self._roster.take_news(device.id)
        person, untold = device.person, tuple(self._roster.untold(device))
        is_new = is_newcomer(device, self._roster, self._tables)
        poll = self._asked.get(device.id)
        return You(person.name, person.face, device.owner, waiting, untold, news, is_new, poll)


def _poll(question: Question, seat: int, voters: tuple[int, ...]) -> PollInfo:
    if isinstance(question, Claim):
        seconds, same_as = max(0, ceil(question.expires - asyncio.get_running_loop().time())), None
    else:
        seconds, same_as = 0, PersonInfo((question.place or question.person).id, question.person.name)
    return PollInfo(
        id=question.id,
        kind=question.kind,
        person=question.asker.id,
        name=question.asker.name,
        seat=seat,
        voters=voters,
        seconds=seconds,
        same_as=same_as,
        about=_about(question),
        own=question.ruling.is_own,
    )


def _polls_by_table(questions: Sequence[Question]) -> dict[int, dict[Question, tuple[int, ...]]]:
    """A question is shown where someone can answer it, and where it was asked."""
    polls: dict[int, dict[Question, tuple[int, ...]]] = defaultdict(dict)
    for question in questions:
        voters, by_table = question.ruling.voters, defaultdict(list)
        for voter in voters:
            by_table[voter.table].append(voter.id)
        if voters and question.asker.table:
            by_table.setdefault(question.asker.table.id, [voter.id for voter in voters[:MAX_PEOPLE_AT_TABLE]])
        for table, ids in by_table.items():
            if table:
                polls[table][question] = tuple(ids)
    return dict(polls)


def _polls_by_device(questions: Sequence[Question]) -> dict[int, PollInfo]:
    """Give the oldest question of each device that is asked, but is at no table."""
    polls = {}
    for question in reversed(questions):
        voters = question.ruling.voters
        at_tables = {voter.device for voter in voters if voter.table}
        for voter in voters:
            if voter.device not in at_tables:
                polls[voter.device] = _poll(question, 0, (voter.id,))
    return polls


def _with_seat(question: Question, event: Event, table: Table) -> Event:
    if event.kind == EventKind.IDENTIFIED:
        return replace(event, seat=table.seat_of(question.asker.id))
    return replace(event, seat=_seat(question, table.id, [seat.person for seat in table.seats]))


def _seat(question: Question, table: int, seats: Sequence[int | None]) -> int:
    """Return the seat that a question is about. The wire needs one even if it is not at this table."""
    if isinstance(question, Claim):
        return question.seat if question.table == table and question.seat < len(seats) else 0
    return seats.index(question.place.id) if question.place and question.place.id in seats else 0


def _about(question: Question) -> str:
    return question.seat_name if isinstance(question, Claim) else question.person.name


def _names(voters: Sequence[Voter]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(voter.name for voter in voters))
