"""Any comings and goings, on screens or with real cards. It needs no server, so it can try a great many."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_server.evening import machine, sheets
from mendikot_server.evening.board import board_of
from mendikot_server.evening.model import Entrant, Evening, GameTable
from mendikot_server.evening.tables import upcoming_tables
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules
from tests.support.evenings import Promises, places_on
from tests.support.real_cards import THREE_TENS

EVERYONE = range(1, 15)


class AnyEvening(RuleBasedStateMachine):
    @initialize(
        count=st.integers(4, 13), format=st.sampled_from(["pairs", "progressive"]), real=st.booleans()
    )
    def start(self, count, format, real):
        self.luck, self.promises = Random(count), Promises()
        evening = Evening(id=1, plan=Plan(format, games=99, deals=1, real_cards=real), room=1)
        for person in EVERYONE[:count]:
            evening = machine.enter(evening, Entrant(person, "Guest"))
        if format == "pairs":
            evening = machine.choose_partner(evening, 1, count)
        self.evening = machine.start(evening, new_table(1, Rules(), "easy", "instant"), self.luck)
        self.promises.check(self.board())

    @rule(people=st.lists(st.sampled_from(EVERYONE), min_size=1, max_size=3))
    def some_go_or_come(self, people):
        for person in people:
            before, goes = self.board(), any(one.id == person for one in self.evening.active)
            if goes:
                self.evening = machine.leave(self.evening, person)
            else:
                evening = machine.enter(self.evening, Entrant(person, "Guest"))
                self.evening = machine.seat_latecomers(evening, EVERYONE, {})
            after = self.board()
            self.promises.check(after)
            old, new = places_on(before.upcoming), places_on(after.upcoming)
            kept = (one for one in old if one != person and old[one][0] < len(after.upcoming))
            moved = [one for one in kept if new.get(one) != old[one]]
            assert len(moved) <= (4 if after.plan.real_cards else 0 if goes else 1), "too many were moved"

    @precondition(lambda self: self.evening.upcoming)
    @rule()
    def the_game_begins(self):
        evening = self.evening
        if evening.plan.real_cards:
            self.evening = sheets.start_game(evening, len(evening.games) + 1)
        else:
            tables = [GameTable(n, n, seats) for n, seats in enumerate(evening.upcoming, 2)]
            self.evening = machine.open_game(evening, tables)

    @precondition(lambda self: self.evening.phase == "playing")
    @rule()
    def the_game_ends(self):
        evening = self.evening
        for table in range(len(evening.games[-1].sheets)):
            entry = ask.EnterRound(len(evening.games), table + 1, 1, THREE_TENS)
            evening = sheets.enter_round(evening, entry, "", 1, self.luck)
        self.evening = (
            evening if evening.plan.real_cards else machine.finish_game(evening, EVERYONE, {}, self.luck)
        )

    @invariant()
    def pairs_last_and_no_seat_changes_untold(self):
        self.promises.check(self.board())

    def board(self):
        upcoming = [] if self.evening.plan.real_cards else upcoming_tables(self.evening, {}, (), {}, 0)
        return board_of(self.evening, {}, upcoming, {}, {}, {}, ())


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(max_examples=40, stateful_step_count=25, deadline=None, derandomize=True)
