import json
import re
import subprocess
import sys
from random import Random

import pytest

from mendikot_player.table.banners import reminder
from mendikot_player.text import Renderer
from mendikot_protocol import requests
from mendikot_shared.rules import Record, RoundRecord, make_rules, play, write_record
from tests.support.careers import share_verdicts
from tests.support.devices import play_round, running_server, start, take_turn, until
from tests.support.game.bot_rounds import random_round
from tests.support.game.positions import played_out, question
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, client, run_client

# In trick 12 Asha throws the ace that would have caught the last ten, and loses the round by it.
LOST = played_out(play(question("remember"), "AC"))
RECORD = RoundRecord(LOST.deal, LOST.moves, ("Asha", "Ravi", "Nani", "Tara"))

said = Renderer().text


@pytest.fixture
def file(tmp_path, tmp_path_factory):
    share_verdicts(tmp_path, tmp_path_factory)
    (tmp_path / "match.json").write_bytes(write_record(Record(LOST.rules, (RECORD,))))
    return tmp_path / "match.json"


def rewrite(file, *moves):
    record = json.loads(file.read_text())
    record["rounds"] = [record["rounds"][0] | {"moves": played} for played in moves]
    file.write_text(json.dumps(record))


def test_with_no_input_plain_prints_each_finished_rounds_turning_points(tmp_path, file):
    rewrite(file, LOST.moves, LOST.moves, LOST.moves[:5])
    done = run_client(tmp_path, "--review", file, "--plain")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.findall(r"Round (\d), for Asha. Jamun won: tens 3-1", done.stdout) == ["1", "2"]
    assert done.stdout.count("trick 12, a mistake. You played the ace of clubs.") == 2


def test_plain_looks_deeper_and_the_next_review_of_that_round_begins_there(tmp_path):
    end = random_round(make_rules(players=8, packs=1, trump="open"), Random(1))[-1]
    file = tmp_path / "short.json"
    file.write_bytes(write_record(Record(end.rules, (RoundRecord(end.deal, end.moves),))))
    first, later = (run_client(tmp_path, "--review", file, typed=typed).stdout for typed in ("look\n", ""))
    usual, deep, kept = re.findall("trick by trick: .*", first + later)
    assert usual != deep == kept
    assert (first.count(") Look deeper"), later.count(") Look deeper")) == (1, 0)


def test_plain_steps_through_another_seats_round_and_tries_it_again(tmp_path, file):
    typed = ["step", *[""] * 11, "try", "9s", "", "", ""]
    done = run_client(
        tmp_path, "--review", file, "--seat", 1, "--pace", "instant", typed="\n".join([*typed, ""])
    )
    assert done.returncode == 0
    assert "Round 1, for Ravi." in done.stdout
    assert "Trick 12.\nRavi held: Spades: 9. Clubs: 10.\nNani held: Spades: 4. Hearts: 7." in done.stdout
    assert "The first time: Jamun won: tens 3-1, tricks 7-6." in done.stdout


@pytest.mark.parametrize(("seat", "tellings"), [(0, 1), (1, 0)])
def test_a_plain_retry_opens_with_the_count_and_the_trick_so_far(tmp_path, file, seat, tellings):
    typed = "step" + "\n" * 12 + "try\n"
    retry = run_client(tmp_path, "--review", file, "--seat", seat, typed=typed).stdout.split("Trying it")[1]
    counts = "Tens: Us 1, Them 2. Tricks: Us 6, Them 5.", "Tens: Us 2, Them 1. Tricks: Us 5, Them 6."
    assert counts[seat % 2] in retry
    assert retry.count("Ravi led the 9 of spades") == tellings


@pytest.mark.parametrize(
    ("moves", "flags", "status", "cause"),
    [
        (LOST.moves[:5], (), 1, "no finished round"),
        (("2S", *LOST.moves[1:]), (), 1, "round 1: trick 1, moves[0]"),
        (LOST.moves, ("--seat", 4), 2, "from 0 to 3"),
        (LOST.moves, ("--learn",), 2, "not allowed with"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_in_a_sentence(tmp_path, file, moves, flags, status, cause):
    rewrite(file, moves)
    done = run_client(tmp_path, "--review", file, *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr


def test_on_the_screen_a_turning_point_is_shown_with_open_hands_and_tried_again(tmp_path, file):
    with client(tmp_path, "--review", file, "--pace", "instant", NO_COLOR="1") as reader:
        reader.wait_for("Chances")
        while not reader.shows(r"▸\? Trick 12"):
            before = reader.text
            reader.press(DOWN)
            reader.wait_until(lambda before=before: reader.text != before)
        reader.wait_for("It was better to play A♥")
        assert reader.shows(r"Ravi ★ +won, led.*\n.*♣ 10")
        assert reader.shows(r"♥ \[A\]")
        reader.press(ENTER)
        reader.wait_for("Your turn. You have no spades")
        reader.press("ah", ENTER)
        reader.wait_for("Follow clubs")
        reader.press(ENTER, ENTER)
        reader.wait_for("Mango won: tens 2-2, tricks 7-6. The first time: ■ Jamun won")
        reader.press(ENTER)
        reader.wait_for("Turning points")
        reader.press(LEFT)
        reader.wait_for(r"\[11[●■]\]")
        reader.press(ESC)
        assert reader.wait_for_exit() == 0


def test_a_review_and_a_retry_in_mid_match_leave_the_score_and_the_saved_game_alone(tmp_path):
    flags = ("--players", 8, "--packs", 1, "--trump", "open", "--bots", "easy", "--pace", "instant")
    with client(tmp_path, "--local", "--name", "Asha", *flags) as asha:
        asha.wait_for("Lobby")
        asha.press(ENTER)
        for trick in range(1, 7):
            asha.wait_for(rf"(?s)Trick {trick} of.*Your turn")
            asha.press(ENTER, ENTER)
        asha.wait_for("r review")
        title = asha.lines[0]
        asha.press("r")
        asha.wait_for("Chances")
        asha.press(*[RIGHT] * 5, ENTER)
        asha.wait_for("Your turn")
        asha.press(ENTER, ENTER)
        asha.wait_for("[Tt]he first time")
        asha.press("r")
        asha.wait_for("Turning points")
        asha.press(ESC)
        asha.wait_for("Round 1 is over")
        assert asha.lines[0] == title
        assert len(list(tmp_path.glob("client/seats/*"))) == 1


def test_the_client_starts_without_numpy():
    code = "import sys, mendikot_client.launch, mendikot_client.screen.frontend\n"
    code += "sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def test_a_reader_is_called_back_when_the_table_is_waiting_for_them_alone(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await play_round(asha, ravi)
        assert reminder(asha) is None
        ravi.send(requests.Ready(ravi.table.position))
        assert said(await until(lambda: reminder(asha))) == "The others are ready to play on."
        asha.send(requests.Ready(asha.table.position))
        await until(lambda: not asha.turns.view.is_over and not ravi.turns.view.is_over)
        while await until(lambda: ravi.turns.mover or asha.turns.mover) is ravi.turns.mover:
            await take_turn(ravi)
        assert said(await until(lambda: reminder(asha))) == "It is your turn at the table."
