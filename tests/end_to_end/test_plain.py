import json
import re
import signal
import socket

import pytest

from tests.support.playing import BRISK, server
from tests.support.terminal import ENTER, client, run_client

LOCAL = ("--local", "--name", "Asha", *BRISK)


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "--trump band-ask --players 6 --packs 1 --tie non-dealers",
        "--trump call --players 8 --game dehla-pakad",
    ],
)
def test_empty_lines_alone_play_a_match_through_a_pipe(tmp_path, rules):
    done = run_client(tmp_path, *LOCAL, "--target", 1, *rules.split(), typed="\n" * 60)
    assert (done.returncode, done.stderr) == (0, "")
    assert "wins the match" in done.stdout
    assert done.stdout.isascii()
    assert "\x1b" not in done.stdout
    lines = done.stdout.splitlines()
    assert all("1) " in lines[number - 1] for number, line in enumerate(lines) if line.endswith("> "))


def test_commands_and_cards_are_taken_as_people_type_them(tmp_path):
    with client(tmp_path, *LOCAL, "--plain", "--trump", "open", size=(200, 200)) as asha:
        asha.wait_for("Start the match\\)> ")
        asha.press("rules\r", "length\r", "another\r", "first\r", "7\r")
        asha.wait_for("Length: First to 7")
        asha.press(ENTER)
        asha.wait_for("Done\\)> (?s:.*)Start the match\\)> ")
        asha.press(ENTER)
        rank, suit = asha.wait_for(r"Your card \(Enter for the (\w+) of (\w+)\)> ").groups()
        asha.press("banana\r")
        asha.wait_for("'banana' is not a choice")
        asha.press(f"  {suit[0].upper()}{rank} \r")
        asha.wait_for(f"Asha (plays|leads) the {rank} of {suit}")
        asha.wait_for("trick 2")
        asha.press("undo\r")
        asha.wait_for("Asha took back a card")
        asha.press("quit\r")
        assert asha.wait_for_exit() == 0


def test_a_shared_terminal_is_wiped_at_each_curtain(tmp_path):
    with client(tmp_path, *LOCAL, "--name", "Nani", "--plain", size=(200, 60)) as pair:
        pair.wait_for("> ")
        pair.press(ENTER)
        for _ in range(3):
            name = pair.wait_for(r"Enter for Show (\w+)'s cards\)> ")[1]
            assert not pair.shows("Spades:|Hearts:|Clubs:|Your card")
            pair.press(ENTER)
            pair.wait_for(f"(?s)Your turn, {name}.*Your card")
            pair.press(ENTER)
        pair.wait_for("Pass the laptop")
        pair.process.send_signal(signal.SIGINT)
        assert pair.wait_for_exit() == 0
    assert pair.raw.index(b"\x1b[?1049h") < pair.raw.index(b"Your turn") < pair.raw.rindex(b"\x1b[?1049l")


def test_at_the_end_of_input_a_bot_takes_the_seat(tmp_path):
    with (
        server(tmp_path) as host,
        client(tmp_path, host.address, "--name", "Asha", "--plain", size=(200, 200)) as asha,
    ):
        asha.wait_for("> ")
        with client(tmp_path, host.address, "--name", "Ravi", "--plain") as ravi:
            asha.wait_for("Ravi has joined")
            asha.press(ENTER)
            ravi.wait_for("Round 1")
            ravi.press("say hello {0} \x1b[31mred\r")
            asha.wait_for(re.escape("Ravi: hello {0} red"))
            ravi.press("\x04")
            assert ravi.wait_for_exit() == 0
        asha.wait_for("(?s)Ravi has left.*Your card")
        asha.press(ENTER)
        asha.wait_for("Ravi's bot (plays|leads)")


def test_past_nights_and_settings_are_reached_from_home(tmp_path):
    run_client(tmp_path, *LOCAL, "--target", 1, typed="\n" * 16)
    out = run_client(tmp_path, typed="past\nsettings\nfour\n\nquit\n").stdout
    assert re.search(r"Today at [\d:]+: 1 match", out)
    assert re.search(r"1\. Asha, Matches won [01] of 1, Rounds won [01] of 1", out)
    assert json.loads((tmp_path / "client/settings.json").read_text())["four_colours"] is True


def test_a_closed_port_gets_one_sentence(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = run_client(tmp_path, f"127.0.0.1:{unused.getsockname()[1]}")
    assert done.returncode == 1
    assert re.fullmatch(r"No game is being hosted at 127\.0\.0\.1:\d+\. Ask the host .*\n", done.stderr)


def test_a_damaged_local_save_is_named_and_left_alone(tmp_path):
    (tmp_path / "local.sqlite").write_bytes(b"not a database" * 100)
    done = run_client(tmp_path, *LOCAL)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert f"{tmp_path / 'local.sqlite'} is damaged" in done.stderr
    assert (tmp_path / "local.sqlite").read_bytes() == b"not a database" * 100


def test_a_latecomer_at_a_full_table_is_told_so_and_a_script_still_ends(tmp_path):
    names = [word for name in "ABCD" for word in ("--name", name)]
    with server(tmp_path) as host, client(tmp_path, host.address, *names) as four:
        four.click_on("Start the match")
        four.wait_for("Pass the laptop")
        done = run_client(tmp_path / "late", host.address, "--name", "Late", typed="menu\nscore\n\n\n\n")
    assert done.returncode == 0
    assert re.search(r"(?s)Every seat is taken.*> .*No round has been finished", done.stdout)


def test_each_result_is_asked_about_once(tmp_path):
    out = run_client(tmp_path, *LOCAL, "--target", 1, "--trump", "open", typed="\n" * 45).stdout
    assert out.count("wins the match") == out.count("(Enter for Rematch)") == out.count("Save a record") == 3


def test_an_empty_line_takes_the_hint_just_given(tmp_path):
    out = run_client(tmp_path, *LOCAL, "--trump", "open", typed="\nidea\n\n").stdout
    advised = re.search(r"Hint: .*?the (\w+ of \w+)", out)[1]
    assert re.search(f"Asha (plays|leads) the {advised}", out)


def test_someone_who_is_practising_is_called_back_to_the_real_table(tmp_path):
    plain = {"size": (200, 400)}
    with (
        server(tmp_path, "--target", 99, "--trump", "open") as host,
        client(tmp_path, host.address, "--name", "Asha", "--plain", **plain) as asha,
    ):
        asha.wait_for("> ")
        with client(tmp_path, host.address, "--name", "Ravi", "--plain", **plain) as ravi:
            asha.wait_for("Ravi has joined")
            asha.press(ENTER)
            for turn in range(1, 14):
                waiting = [asha, ravi]
                while waiting:
                    for player in [one for one in waiting if one.pump(0.02) or one.shows(f"trick {turn}\\.")]:
                        player.press(ENTER)
                        waiting.remove(player)
            asha.wait_for("Save a record")
            asha.press("review\r")
            asha.wait_for("Leave the review")
            asha.press("step\r", "try\r")
            asha.wait_for("(?s)Try it again from here.*Your card")
            ravi.press(ENTER)
            asha.wait_for("The others are ready to play on. Type back to stop practising.")
            asha.press("back\r")
            asha.wait_for("(?s)> back.*Leave the review")
            assert not asha.shows("(?s)> back.*to stop practising")
