"""An evening whose server is killed at random, also between two saves, while people come and go."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from mendikot_protocol import limits, replies
from mendikot_protocol import requests as ask
from mendikot_protocol.setup import PACES, Pace
from mendikot_server.evening.feature import EveningFeature
from mendikot_server.evening.runner import EveningRunner
from mendikot_server.evening.running_tables import RunningTables
from mendikot_server.store.database import reading
from tests.support.evenings import Promises, board, gathered, play, take_turn
from tests.support.simulated import HOUR, SimulatedServer

GAMES = 3


class KilledEvening(RuleBasedStateMachine):
    @initialize(
        count=st.integers(2, 6),
        format=st.sampled_from(["progressive", "pairs"]),
        duplicate=st.booleans(),
        seed=st.integers(0, 99),
    )
    def start(self, count, format, duplicate, seed):
        self.folder = TemporaryDirectory()
        self.server = SimulatedServer(Path(self.folder.name), seed)
        self.people = gathered(self.server, count, format, games=GAMES, deals=1, duplicate=duplicate)
        self.organiser, self.counted = self.people[0], 0
        self.promises, self.boards_seen = Promises(), 0
        self.organiser.ask(ask.Start())

    @property
    def feature(self):
        return next(one for one in self.server.context.features if isinstance(one, EveningFeature))

    @rule(turns=st.integers(1, 25))
    def play_on(self, turns):
        for person in self.people * turns:
            take_turn(person)

    @rule()
    def kill(self):
        self.server.wait(0.1)
        before = self.on_show()
        self.server.restart_and_return()
        assert self.on_show() == before

    @precondition(lambda self: board(self.organiser).phase == "playing")
    @rule(
        step=st.sampled_from(
            [(EveningRunner, "_move_on"), (EveningRunner, "_seconds_to_move"), (RunningTables, "reseat")]
        )
    )
    def kill_between_games(self, step):
        """The server gets as far as this step of moving the room on, and no further."""
        game, everyone = len(board(self.organiser).counted), [one for one in self.people if one.connected]
        self.server.wait(limits.STAND_IN_SECONDS + 1)
        if len(board(self.organiser).counted) > game or board(self.organiser).phase != "playing":
            return
        room = self.feature.current().tables
        died = []

        def die(*_):
            if room.has_played_out():
                died.append(True)
                self.feature.stop()

        with patch.object(*step, die):
            play(self.server, everyone, lambda: died)
        self.server.restart_and_return()
        assert board(self.organiser).counted[game - 1] == 1

    @precondition(lambda self: board(self.organiser).phase == "playing")
    @rule(leavers=st.lists(st.integers(1, 9), min_size=1, max_size=2))
    def some_go_and_come_back_in_a_break(self, leavers):
        with patch.dict(PACES, instant=Pace(0, 0, HOUR)):
            self.server.wait(limits.STAND_IN_SECONDS + 1)
            play(self.server, self.people, lambda: board(self.organiser).phase != "playing")
            for which in leavers * 2:
                self.someone_goes_or_comes_back(which, on_purpose=True)
        self.server.wait(1)

    @rule()
    def someone_comes(self):
        self.people.append(self.server.join("Late"))

    @rule(which=st.integers(1, 9), on_purpose=st.booleans())
    def someone_goes_or_comes_back(self, which, on_purpose):
        person = self.people[1 + which % (len(self.people) - 1)]
        if not person.connected:
            person.join()
        elif on_purpose:
            person.send(ask.Leave())
            person.drop()
        else:
            person.drop()

    @invariant()
    def nobody_has_two_seats_and_no_result_is_lost(self):
        shown = board(self.organiser)
        seated = [seat.person for table in shown.tables for seat in table.seats if seat.person]
        assert len(seated) == len(set(seated))
        for person in self.people:
            if person.connected and person.person in seated:
                assert person.table.seats[person.seat].person == person.person
        assert sum(shown.counted) >= self.counted
        self.counted = sum(shown.counted)

    @invariant()
    def pairs_last_and_no_seat_changes_untold(self):
        for reply in self.organiser.heard[self.boards_seen :]:
            if isinstance(reply, replies.Board):
                self.promises.check(reply)
        self.boards_seen = len(self.organiser.heard)

    def on_show(self):
        here = [person for person in self.people if person.connected]
        return board(self.organiser).ranking, [(one.table.id, one.view) for one in here]

    def teardown(self):
        if not hasattr(self, "server"):
            return
        with self.folder, closing(self.server):
            for person in self.people:
                if not person.connected:
                    person.join()
            play(self.server, self.people, lambda: board(self.organiser).phase == "over")
            assert board(self.organiser).counted == (1,) * GAMES
            games = self.feature.current().evening.games
            with reading(self.server.settings.database) as sql:
                saved = sql.execute("SELECT count(*), count(finished) FROM rounds").fetchone()
            assert saved == (sum(len(game.tables) for game in games),) * 2


TestKilledEvening = KilledEvening.TestCase
TestKilledEvening.settings = settings(max_examples=5, stateful_step_count=12, deadline=None, derandomize=True)
