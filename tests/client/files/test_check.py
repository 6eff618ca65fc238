import json
import re

import pytest

from mendikot_client.cli import main
from mendikot_client.files.records import finished_rounds
from mendikot_player.core.errors import PlayerError
from mendikot_player.text.language import languages, renderer_for
from tests.support.game.records import BROKEN
from tests.support.paths import CASES_FILE
from tests.support.terminal import run_client

CASES = json.loads(CASES_FILE.read_text())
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


def test_a_record_pasted_from_a_chat_is_read_and_its_misspelt_rule_is_named(tmp_path):
    text = json.dumps(TWO_ROUNDS["record"] | {"rules": TWO_ROUNDS["record"].get("rules", {}) | {"targt": 3}})
    pasted = "```json\n// Diwali\n" + re.sub('"(.*?)"', r"“\1”", text).replace(" ", "\u00a0")[:-1] + ",}\n```"
    (tmp_path / "match.json").write_text(pasted, encoding="utf-8")
    done = run_client(tmp_path, "--check", tmp_path / "match.json")
    assert (done.returncode, list(map(json.loads, done.stdout.splitlines()))) == (0, TWO_ROUNDS["expect"])
    assert 'warning: "targt" is ignored: it may be meant as "target".' in done.stderr


def test_a_review_tells_of_an_ignored_rule_and_of_the_fault_that_it_caused(tmp_path):
    record = TWO_ROUNDS["record"] | {"rules": {"playres": 4, "players": 6}}
    done = run_client(tmp_path, "--review", write(tmp_path, record | {"names": None}))
    assert done.returncode == 1
    assert re.search('meant as "players". .*round 1: There are 4 hands for 6 players.', done.stderr)


@pytest.mark.parametrize("cause", BROKEN)
def test_a_player_is_told_the_cause_whole_in_each_language(cause, tmp_path):
    (file := tmp_path / "match.json").write_bytes(BROKEN[cause])
    with pytest.raises(PlayerError) as refusal:
        finished_rounds(file, print)
    english, *others = (renderer_for(code).text(refusal.value.text) for code in languages())
    assert re.fullmatch(re.escape(str(file)) + r": [^{}]+\.", english)
    assert [told for told in others if english.split(": ")[-1] in told or "{" in told] == []


def test_a_pattern_that_the_shell_left_alone_is_expanded_in_order(tmp_path):
    (folder := tmp_path / "out [1]").mkdir()
    write(folder, TWO_ROUNDS["record"], "b.json")
    write(folder, CASES[0]["record"], "a.json")
    done = run_client(tmp_path, "--check", folder / "*.json", folder / "*.txt")
    assert list(map(json.loads, done.stdout.splitlines())) == CASES[0]["expect"] + TWO_ROUNDS["expect"]
    assert done.stderr.splitlines() == [f"{folder / '*.txt'}: there is no such file."]
