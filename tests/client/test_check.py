import json
from pathlib import Path

import pytest

from mendikot_client.cli import main
from tests.terminal import run_client

CASES = json.loads((Path(__file__).parents[1] / "shared/rules/cases.json").read_text())
TWO_ROUNDS = next(case for case in CASES if case["name"] == "the score adds up over rounds")


def write(folder, record, name="match.json"):
    (folder / name).write_text(json.dumps(record))
    return str(folder / name)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_worked_example_gives_its_answer(case, tmp_path, capsys):
    status = main(["--check", write(tmp_path, case["record"])])
    out, err = capsys.readouterr()
    illegal = "illegal_move" in case["expect"][-1]
    assert [json.loads(line) for line in out.splitlines()] == case["expect"]
    assert (status, "match.json: round" in err) == (int(illegal), illegal)


@pytest.mark.parametrize("move", ["pass", "", 7, None, "AH AH", "call X", "\x1b[2J"])
def test_what_is_no_move_is_an_illegal_move(move, tmp_path, capsys):
    round_ = TWO_ROUNDS["record"]["rounds"][0]
    record = {"format": "mendikot/1", "rounds": [round_ | {"moves": [round_["moves"][0], move]}]}
    assert main(["--check", write(tmp_path, record)]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out) == {"illegal_move": 1}
    assert "is not a card" in err
    assert "\x1b" not in err


def test_only_the_last_round_may_be_unfinished(tmp_path, capsys):
    first, *rest = TWO_ROUNDS["record"]["rounds"]
    record = TWO_ROUNDS["record"] | {"rounds": [first | {"moves": first["moves"][:8]}, *rest]}
    assert main(["--check", write(tmp_path, record)]) == 1
    assert "match.json: round 1: it stops after 8 moves" in capsys.readouterr().err


def test_a_bad_file_is_named_and_the_rest_are_still_checked(tmp_path):
    done = run_client(tmp_path, "--check", tmp_path, tmp_path / "gone", write(tmp_path, TWO_ROUNDS["record"]))
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        f"{tmp_path}: it is a folder. Name a record file inside it.",
        f"{tmp_path / 'gone'}: there is no such file.",
    ]
    assert [json.loads(line) for line in done.stdout.splitlines()] == TWO_ROUNDS["expect"]
