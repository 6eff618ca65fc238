"""Standings, nights and --export."""

import pytest

from mendikot_player.core.errors import PlayerError
from mendikot_protocol import requests as ask
from mendikot_protocol.setup import Setup
from mendikot_server.export import export
from mendikot_server.store.database import LOCAL_FILE, reading
from mendikot_server.store.nights import past_nights
from mendikot_shared.rules import read_record, replay
from tests.support.simulated import HOUR

SHORT = {"players": 6, "packs": 1}


def win(server, people):
    server.play(people, until=lambda: people[0].table.phase == "match_over")


def standings(visitor):
    return {row.name: row for row in visitor.ask(ask.GetStandings()).rows}


def nights(server):
    with reading(server.settings.database) as sql:
        return [night.standings() for night in past_nights(sql, 10)]


def test_standings_follow_people_from_seat_to_seat_and_through_a_restart(server):
    asha, _ = people = server.match("Asha", "Ravi", target=3, **SHORT)
    games, won = 0, []
    for _ in range(2):
        win(server, people)
        games += asha.table.match.winner == asha.seat % 2
        results = [round_.result for round_ in asha.ask(ask.GetRounds()).rounds]
        won += [result.reason for result in results if result.winner == asha.seat % 2]
        for request in (ask.EndMatch(), ask.Swap(0, 1), ask.Start()):
            asha.ask(request)
    before = standings(asha)
    row = before["Asha"]
    assert (row.games, row.rounds) == (games, len(won))
    assert (row.mendikots, row.whitewashes) == (won.count("mendikot"), won.count("whitewash"))
    assert before["Ravi"].games == 2 - games
    assert {name for name, row in before.items() if not row.bot} == {"Asha", "Ravi"}
    server.restart_and_return()
    assert standings(asha) == before


def test_a_night_ends_after_six_hours_without_play_and_not_before(server):
    (asha,) = server.match("Asha", target=1, **SHORT)
    win(server, [asha])
    for hours, tonight in [(5.9, 1), (5.9, 2), (6.1, 0)]:
        server.restart(after=hours * HOUR)
        assert asha.join().ask(ask.GetStandings()).games == tonight
        asha.ask(ask.Start())
        win(server, [asha])
    assert [night.games for night in nights(server)] == [1, 3]


def test_a_round_saved_while_the_clock_was_a_year_fast_hides_nothing(server):
    (asha,) = server.match("Asha", target=99, **SHORT)
    server.restart(after=365 * 24 * HOUR, setup=Setup(level="easy", pace="instant"))
    asha.join().ask(ask.Pause(False))
    server.play([asha], until=lambda: asha.view.is_over)
    server.restart(after=-365 * 24 * HOUR)
    asha.join().ask(ask.Pause(False))
    server.play([asha], until=lambda: asha.table.match.round == 3)
    assert standings(asha)["Asha"].rounds_played == 2
    # The flags that were new in that year are not new again at every return to a lobby.
    asha.ask(ask.EndMatch())
    asha.ask(ask.Sit(2))
    assert asha.join().seat == 2


def test_a_match_dated_next_year_is_a_night_of_its_own(server):
    for shift in (365, -365):
        server.restart(after=shift * 24 * HOUR)
        win(server, people := server.match(f"Asha {shift}", target=1, **SHORT))
    assert [name for name, row in standings(people[0]).items() if not row.bot] == ["Asha -365"]


def test_the_standings_rank_people_and_say_what_they_played(server):
    people = server.match("A", "B", "C", "D", target=1)
    win(server, people)
    rows, winner = standings(people[0]), people[0].table.match.winner
    for person in people:
        row, won = rows[person.name], person.seat % 2 == winner
        assert (row.person, row.rank, row.games) == (person.person, 1 if won else 3, won)
        assert (row.games_played, row.rounds_played) == (1, 1)


def test_export_writes_finished_rounds_only_while_the_server_runs(server, tmp_path):
    (asha,) = server.match("Asha", target=99, trump="cut-five", **SHORT)
    assert export(server.folder, tmp_path / "out") == ([], [], [], [])
    server.play([asha], until=lambda: asha.table.match.round == 3)
    (file,), *_ = export(server.folder, tmp_path / "out")
    record = read_record(file.read_bytes())
    assert record.rounds == tuple(round_.record for round_ in asha.ask(ask.GetRounds()).rounds)
    assert [replay(record.rules, one.deal, one.moves).is_over for one in record.rounds] == [True, True]


def test_export_sorts_hosted_and_local_matches_by_time(server, tmp_path):
    hosted = server.settings.database
    for name, database in [("A", hosted), ("B", server.folder / LOCAL_FILE), ("C", hosted)]:
        server.restart(after=24 * HOUR, database=database)
        win(server, server.match(name, target=1, **SHORT))
    export(server.folder, tmp_path / "out")
    files = sorted((tmp_path / "out").iterdir())
    assert [read_record(file.read_bytes()).rounds[0].names[0] for file in files] == ["A", "B", "C"]


def test_export_brings_its_own_files_up_to_date_and_spares_edited_ones(server, tmp_path):
    (asha,) = server.match("Asha", target=99, **SHORT)
    for number in (2, 3):
        server.play([asha], until=lambda number=number: asha.table.match.round == number)
        (file,), *_ = export(server.folder, tmp_path / "out")
        assert len(read_record(file.read_bytes()).rounds) == number - 1
    file.write_bytes(edit := file.read_bytes().replace(b"Asha", b"Aunt Asha"))
    assert export(server.folder, tmp_path / "out") == ([], [file], [], [])
    assert file.read_bytes() == edit


def test_export_says_what_is_wrong_with_either_folder(server, tmp_path):
    with pytest.raises(PlayerError, match="no saved games in"):
        export(tmp_path / "nowhere", tmp_path / "out")
    with pytest.raises(PlayerError, match="Cannot write to"):
        export(server.folder, server.settings.database)
