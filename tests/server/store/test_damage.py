"""A damaged row or page costs only what was in it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from mendikot_protocol import requests as ask
from mendikot_server.cli import main
from mendikot_server.export import export
from mendikot_server.store.database import HOSTED_FILE, LOCAL_FILE
from mendikot_shared.rules import read_record
from tests.benchmarks.server.length import ROUNDS_A_MATCH, save_history

PAGE = 4096
MATCHES = 6


@pytest.fixture
def third_round(server):
    (asha,) = server.match("Asha", target=99, players=6, packs=1)
    server.play([asha], until=lambda: asha.table.match.round == 3)
    return asha


def spoil(server, change):
    with server.journal.sql as sql:
        sql.execute(change)
    server.restart()


@pytest.mark.parametrize("result", ["NULL", "'{'", "'[1]'", "7", "CAST(x'ff' AS TEXT)"])
def test_a_result_that_cannot_be_read_is_worked_out_again(server, third_round, result):
    def told():
        asha = third_round
        return asha.table.match.score, asha.ask(ask.GetRounds()), asha.ask(ask.GetStandings())

    before = told()
    spoil(server, f"UPDATE rounds SET result = {result} WHERE number < 3")
    third_round.join()
    assert told() == before


@pytest.mark.parametrize(
    "change",
    [
        "rounds SET result = NULL, deal = '' WHERE number = 1",
        "rounds SET result = NULL, deal = '' WHERE number = 2",
        "rounds SET holders = NULL, movers = 3 WHERE number = 1",
        "rounds SET finished = 'dusk' WHERE number = 1",
        "rounds SET finished = 1e18 WHERE number = 1",
    ],
)
def test_a_round_past_repair_leaves_everyone_able_to_join_and_the_rest_counted(server, third_round, change):
    spoil(server, f"UPDATE {change}")
    rows = server.join("Ravi").ask(ask.GetStandings()).rows
    assert {row.rounds_played for row in rows} == {1}


@pytest.mark.parametrize(
    "change",
    [
        "tables SET touched = 'dusk'",
        "tables SET seating = 7",
        "matches SET winner = 'us'",
        "moves SET mover = 'cat', clock = 'late'",
        "meta SET value = '{' WHERE key IN ('rules', 'flags_since')",
    ],
)
def test_other_nonsense_in_a_row_still_lets_a_newcomer_play(server, third_round, change):
    third_round.move()
    spoil(server, f"UPDATE {change}")
    assert server.join("Ravi").ask(ask.OpenTable()).table.phase == "lobby"


def test_watchers_are_not_saved(server):
    server.join("Asha")
    changes = server.journal.sql.total_changes
    assert len({server.join("TV", watch=True).person for _ in range(3)}) == 3
    assert server.journal.sql.total_changes == changes


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    save_history(folder, MATCHES)
    return folder / HOSTED_FILE


def zeroed(history, folder, page):
    data = history.read_bytes()
    (folder / HOSTED_FILE).write_bytes(data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :])


def test_with_any_page_zeroed_each_match_is_exported_truly_or_named(history, tmp_path):
    whole = {file.name: read_record(file.read_bytes()) for file in export(history.parent, tmp_path).written}
    pages, rescued, unreadable = history.stat().st_size // PAGE, [], []
    for page in range(1, pages):
        zeroed(history, tmp_path, page)
        done = export(tmp_path, tmp_path / str(page))
        records = {file.name: read_record(file.read_bytes()) for file in done.written}
        assert all(one.rounds == whole[name].rounds[: len(one.rounds)] for name, one in records.items())
        rescued.append(sum(len(one.rounds) == ROUNDS_A_MATCH for one in records.values()))
        assert rescued[-1] + len(done.damaged) == (0 if done.unreadable else MATCHES)
        unreadable += done.unreadable
    # Every match needs only the roots of the matches, the rounds and the moves, and the page that names them.
    assert sum(count < MATCHES - 2 for count in rescued) == 4
    assert len(unreadable) == 1  # without a root, each lost match is still named


def test_the_command_names_what_is_lost_and_spares_an_earlier_export(history, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("mendikot_server.cli.start_logging", lambda *_, **__: None)
    first = export(history.parent, tmp_path / "out").written[0]
    complete = first.read_bytes()
    shutil.copy(history, tmp_path)
    (tmp_path / LOCAL_FILE).write_bytes(b"scribble" * 100)
    with closing(sqlite3.connect(tmp_path / HOSTED_FILE)) as sql, sql:
        sql.execute(
            "DELETE FROM moves WHERE round = 3 AND match = (SELECT match FROM rounds WHERE rowid = 1)"
        )
    assert main(["--data-dir", str(tmp_path), "--export", str(tmp_path / "out")]) == 1
    said = capsys.readouterr()
    assert f"Wrote {MATCHES - 1} matches" in said.out
    assert "local.sqlite is damaged" in said.err
    assert "Kiran, Tara, Mohan, Leela) can be read only as far as round 2." in said.err
    assert first.read_bytes() == complete


def test_a_file_that_was_cut_short_gives_up_its_earlier_matches(history, tmp_path):
    (tmp_path / HOSTED_FILE).write_bytes(history.read_bytes()[: -2 * PAGE])
    done = export(tmp_path, tmp_path / "out")
    assert done.damaged and len(done.written) >= MATCHES - 2
