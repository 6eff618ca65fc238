"""Whatever people do, in whatever order, and whenever the server is killed."""

import logging
from collections import defaultdict
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import asdict

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Refused, State
from mendikot_shared.rules import view_of
from tests.support.game.rounds import EVERY_RULES
from tests.support.simulated import SimulatedServer

NAMES = ("Asha", "Ravi", "Ravi", "Dev", "Nani", "TV")
WHO = st.integers(0, len(NAMES) - 1)
SEAT = st.integers(0, 5)
RULES = st.builds(
    lambda rules, length: asdict(rules) | length,
    st.sampled_from([rules for rules in EVERY_RULES if rules.packs == 1]),
    st.sampled_from([{"target": 1}, {"target": 3}, {"minutes": 1}]),
)


class AnyNight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.faults = TemporaryDirectory(), BufferingHandler(1000)
        self.server = SimulatedServer(Path(self.folder.name))
        self.people = [self.server.visitor(name) for name in NAMES]
        self.hands_seen = defaultdict(set)  # (person, match, round) -> seats
        self.positions = {}  # table -> the latest shown
        logging.root.addHandler(self.faults)

    def teardown(self):
        logging.root.removeHandler(self.faults)
        self.server.close()
        self.folder.cleanup()

    @property
    def here(self):
        return [person for person in self.people if person.connected and person.state]

    def id_of(self, who):
        return self.people[who].person or 0

    def someone(self, who, request, that=lambda _: True):
        """One of those who are here, and for whom it makes sense, asks. A refusal must change nothing."""
        if people := [person for person in self.here if that(person)]:
            person = people[who % len(people)]
            before = self.server.journal.sql.total_changes
            answer = person.send(request(person) if callable(request) else request)[0]
            if isinstance(answer, Refused):
                assert answer.code not in ("server_fault", "not_saved")
                is_waiting = (answer.code, answer.request) == ("nobody_to_ask", "identify")
                assert self.server.journal.sql.total_changes == before or is_waiting

    @initialize(rules=RULES, seated=st.integers(1, 4), seed=st.integers(0, 99))
    def begin(self, rules, seated, seed):
        self.server.luck.seed(seed)
        for who in range(seated):
            self.join(who)
        self.start(0, rules)

    @rule(who=WHO)
    def join(self, who):
        key, table = self.server.key if NAMES[who] == "Nani" else None, self.here and self.here[0].table.id
        self.people[who].join(watch=NAMES[who] == "TV", table=table or None, key=key)

    @rule(who=WHO, on_purpose=st.booleans())
    def go(self, who, on_purpose):
        if on_purpose:
            self.someone(who, ask.Leave())
        else:
            self.people[who].drop()

    @rule(who=WHO, rules=RULES)
    def start(self, who, rules):
        for request in (ask.SetRules(rules), ask.Start()):
            self.someone(who, request, lambda person: person.table.host == person.person)

    @rule(moves=st.sampled_from([60, 1, 3, 10]), choice=st.integers(0, 13))
    def play(self, moves, choice):
        def move(person):
            return ask.Move(person.table.position, person.view.legal[choice % len(person.view.legal)])

        for _ in range(moves):
            self.someone(0, move, lambda person: person.view and person.view.legal)

    @rule(people=st.sampled_from([1, len(NAMES)]))
    def get_ready(self, people):
        for who in range(people):
            self.someone(who, lambda person: ask.Ready(person.table.position))

    @rule(
        who=WHO, kind=st.sampled_from([ask.Undo, ask.Undo, ask.Finish, ask.GetHint]), votes=st.integers(0, 3)
    )
    def at_this_position(self, who, kind, votes):
        self.someone(who, lambda person: kind(person.table.position), lambda person: person.seat is not None)
        for _ in range(votes):
            self.vote(who, True)

    @rule(who=WHO, yes=st.booleans())
    def vote(self, who, yes):
        self.someone(
            who,
            lambda person: ask.Vote(person.table.polls[0].id, yes),
            lambda person: person.table.polls and person.person in person.table.polls[0].voters,
        )

    @rule(who=WHO, seat=SEAT, how=st.sampled_from(["code", "yes", "unanswered"]))
    def come_and_claim(self, who, seat, how):
        self.join(who)
        claim = ask.Claim(seat, self.server.admission.seat_code if how == "code" else None)
        self.someone(who, claim, lambda person: person.seat is None)
        if how == "yes":
            self.vote(who, True)

    @rule(who=WHO, same_as=WHO, how=st.sampled_from(["code", "yes", "unanswered"]))
    def come_as_someone_else(self, who, same_as, how):
        self.join(who)
        code = self.server.admission.seat_code if how == "code" else None
        self.someone(who, ask.Identify(self.id_of(same_as), code))
        if how == "yes":
            self.vote(who, True)

    @rule(who=WHO)
    def withdraw(self, who):
        self.someone(
            who, lambda person: ask.Withdraw(person.table.polls[0].id), lambda person: person.table.polls
        )

    @rule(who=st.integers(0, 3), seat=SEAT)
    def lose_a_seat_and_ask_for_another(self, who, seat):
        if self.people[who] in self.here and (own := self.people[who].seat) is not None:
            self.people[who].drop()
            self.come_and_claim(NAMES.index("Nani"), own, "code")
            self.come_and_claim(who, seat, "code")

    @rule(
        who=WHO,
        request=st.builds(ask.Pause, st.booleans())
        | st.builds(ask.StandIn, SEAT, st.booleans())
        | st.builds(ask.Sit, SEAT)
        | st.builds(ask.GoTo, st.integers(1, 3))
        | st.sampled_from([ask.OpenTable(), ask.EndMatch(), ask.MixPartners("shuffle"), ask.GetStandings()]),
    )
    def request(self, who, request):
        self.someone(who, request)

    @rule(who=WHO, kind=st.sampled_from([ask.Remove, ask.Part]), other=WHO)
    def request_about(self, who, kind, other):
        self.someone(who, kind(self.id_of(other)))

    @rule(who=WHO, one=WHO, into=WHO)
    def merge(self, who, one, into):
        self.someone(who, ask.Merge(self.id_of(one), self.id_of(into)))

    @rule(seconds=st.sampled_from([1, 21, 61]))
    def wait(self, seconds):
        self.server.wait(seconds)

    @rule()
    def kill_and_restart(self):
        before = [runner.table for runner in self.server.tables.runners.values()]
        here = self.here
        self.server.restart()
        for table in before:
            assert lasting(self.server.journal.load(table.id, 0).table) == lasting(table)
        for person in here:
            person.join(watch=person.name == "TV", table=person.table.id)

    @invariant()
    def nothing_has_failed(self):
        assert not self.faults.buffer

    @invariant()
    def what_is_shown_is_saved(self):
        for number, runner in self.server.tables.runners.items():
            assert lasting(self.server.journal.load(number, 0).table) == lasting(runner.table)

    @invariant()
    def those_present_are_those_connected_and_have_one_seat_each(self):
        tables = [runner.table for runner in self.server.tables.runners.values()]
        present = [(table.id, member.id) for table in tables for member in table.members if member.present]
        assert sorted(present) == sorted((person.table.id, person.person) for person in self.here)
        for table in tables:
            seated = [seat.person for seat in table.seats if seat.person is not None]
            assert len(seated) == len(set(seated))
            assert all(not table.member(person).watching for person in seated)

    @invariant()
    def everyone_sees_the_table_as_it_is_from_their_own_seat(self):
        for person in self.here:
            table = self.server.truth(person)
            seat = None if table.pause else table.seat_of(person.person)
            assert person.view == (view_of(table.match.round, seat) if table.match else None)
            assert person.table.position == table.position >= self.positions.get(table.id, 0)
            self.positions[table.id] = table.position

    @invariant()
    def nobody_has_seen_two_hands_of_one_round(self):
        for person in self.people:
            for state in person.heard:
                if isinstance(state, State) and state.view and state.view.hand:
                    seen = self.hands_seen[person.person, *round_of(state)]
                    seen.add(state.view.seat)
                    assert len(seen) == 1
                    assert person.name != "TV"
            person.heard.clear()

    @invariant()
    def a_poll_waits_only_for_people_who_can_answer_it(self):
        for table in (runner.table for runner in self.server.tables.runners.values()):
            for poll in table.polls:
                assert poll.voters and table.is_present(poll.person)
                assert all(table.member(voter) for voter in poll.voters)

    @invariant()
    def a_running_table_waits_only_for_a_person_or_a_poll(self):
        for person in self.here:
            table = self.server.truth(person)
            if table.running and table.phase == "playing" and not table.polls:
                assert not table.seats[table.match.round.to_move].bot_plays


def round_of(state):
    return state.table.match.id, state.table.match.round


def lasting(table):
    """All that a restart must keep."""
    match = table.match and asdict(table.match) | {"clock": None}
    names = [table.seat_name(seat) for seat in range(len(table.seats)) if table.seats[seat].person]
    return table.position, table.rules, table.pace, table.hints, table.seats, table.pause, names, match


TestAnyNight = AnyNight.TestCase
TestAnyNight.settings = settings(max_examples=30, stateful_step_count=40)
