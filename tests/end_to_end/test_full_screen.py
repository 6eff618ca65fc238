import json
import signal
import subprocess
import termios

import pytest

from mendikot_client.files.store import FileStore
from mendikot_player.core.profile import Profile
from tests.support.playing import BRISK, hand_on, play_until, server
from tests.support.terminal import BIN, CTRL_C, ENTER, LEFT, RIGHT, client, run_client


def test_a_hot_seat_pair_a_network_player_and_a_bot_play_a_match(tmp_path):
    with (
        server(tmp_path, "--target", 1, "--trump", "band") as host,
        client(tmp_path / "pair", host.address, "--name", "Asha", "--name", "Nani") as pair,
    ):
        pair.wait_for("Nani")
        with client(tmp_path / "ravi", f" TCP://{host.address} ", "--name", "Ravi") as ravi:
            pair.wait_for("Ravi")
            pair.press(ENTER)
            play_until(" THE MATCH", pair, ravi)
            winner, score = pair.shows(r"(\w+) WINS THE MATCH, (\d)").groups()
            pair.press(ENTER)
            ravi.press(ENTER)
            ravi.wait_for("Round 1 · Trick 1 ")
        subprocess.run(
            [BIN / "mendikot-server", "--data-dir", tmp_path, "--export", tmp_path / "out"], check=True
        )
    (record,) = (tmp_path / "out").iterdir()
    result = json.loads(run_client(tmp_path, "--check", record).stdout)
    assert json.loads(record.read_text())["names"] == ["Asha", "Nani", "Ravi", "Leela"]
    assert (["MANGO", "JAMUN"][result["winner"]], result["points"]) == (winner, int(score))
    assert pair.raw.index(b"\x1b[?1049h") < pair.raw.index(b"Asha")  # nothing reaches the scrollback


def test_a_killed_client_and_a_killed_server_come_back_to_the_same_cards(tmp_path):
    with server(tmp_path) as host:
        with client(tmp_path, host.address, "--name", "Asha") as first:
            first.wait_for("Start the match")
            first.press("+", "Nani", ENTER)
            first.wait_for("this laptop")
            first.press(ENTER)
            whose = first.wait_for(r"Pass the laptop to \w+")[0]
            play_until("Enter pick", first)
            hand = hand_on(first)
        with client(tmp_path, host.address) as again:
            again.wait_for(whose)
            host.process.kill()
            again.wait_for("Connection lost")
            with server(tmp_path, port=host.address.split(":")[1]):
                again.wait_for("Connected again")
                play_until("Enter pick", again)
                assert hand_on(again) == hand


def test_a_frozen_client_is_displaced_and_told_so(tmp_path):
    with server(tmp_path) as host, client(tmp_path, host.address, "--name", "Asha") as frozen:
        frozen.wait_for("Start the match")
        frozen.press(ENTER)
        hand = hand_on(frozen)
        frozen.process.send_signal(signal.SIGSTOP)
        with client(tmp_path, host.address, "--name", "Asha") as fresh:
            assert hand_on(fresh) == hand
            frozen.process.send_signal(signal.SIGCONT)
            assert frozen.wait_for_exit() == 1
            assert b"another window" in frozen.raw
            assert fresh.process.poll() is None


def test_a_second_window_does_not_take_the_remembered_players_seat(tmp_path):
    with server(tmp_path) as host, client(tmp_path, host.address, "--name", "Asha") as asha:
        asha.wait_for("Start the match")
        with client(tmp_path, host.address) as second:
            second.wait_for("Asha is already playing")
            second.press(ENTER)
            second.wait_for("Who are you")
            second.press("Ravi", ENTER)
            second.wait_for("Waiting for Asha")
            asha.wait_for("Ravi has joined")


def test_an_unfinished_local_match_is_continued_from_home_or_set_aside(tmp_path):
    with client(tmp_path, *BRISK) as first:
        first.choose("Play on this laptop")
        first.wait_for("What is your name")
        first.press("Asha", ENTER)
        first.click_on("Start the match")
        hand = hand_on(first)
        first.press(CTRL_C)
        first.wait_for("The match is saved")
        first.press(ENTER)
        assert first.wait_for_exit() == 0
    with client(tmp_path) as second:
        second.wait_for("▸ Continue")
        second.press(ENTER)
        assert hand_on(second) == hand
    with client(tmp_path, "--local", "--name", "Asha", "--players", 6) as third:
        third.wait_for("left unfinished")
        third.press("n")
        third.wait_for(r"Players +6")


def test_the_mouse_plays_and_the_screen_follows_a_resize(tmp_path):
    with client(tmp_path, "--local", "--name", "Asha", *BRISK, NO_COLOR="1") as asha:
        asha.click_on("Start the match")
        hand_on(asha)
        column = next(x for x, char in enumerate(asha.lines[22]) if char.isalnum())  # under a legal card
        asha.click(column, 19)
        asha.wait_for("Enter (plays|cuts)")
        asha.click(column, 19)
        asha.wait_for("Trick 2")
        asha.resize(50, 12)
        asha.wait_for("too small")
        asha.resize(120, 36)
        asha.wait_for("╭───────╮")
        assert b"38;5;" not in asha.raw


@pytest.mark.parametrize("way_out", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, CTRL_C + CTRL_C])
def test_the_terminal_is_restored_on_every_way_out(tmp_path, way_out):
    with client(tmp_path, "--local", "--name", "Asha") as asha:
        asha.wait_for("Start the match")
        assert not termios.tcgetattr(asha.slave)[3] & termios.ECHO
        asha.press(way_out) if isinstance(way_out, str) else asha.process.send_signal(way_out)
        assert asha.wait_for_exit() == 0
        assert termios.tcgetattr(asha.slave)[3] & termios.ECHO
        for off, on in ((b"?1049l", b"?1049h"), (b"?1000l", b"?1000h"), (b"?25h", b"?25l")):
            assert asha.raw.rindex(off) > asha.raw.rindex(on)
        assert b"Traceback" not in asha.raw


def test_a_client_that_was_stopped_takes_the_terminal_back(tmp_path):
    with client(tmp_path, "--local", "--name", "Asha", *BRISK) as asha:
        cooked = termios.tcgetattr(asha.slave)
        cooked[3] |= termios.ECHO | termios.ICANON
        asha.click_on("Start the match")
        hand = hand_on(asha)
        asha.process.send_signal(signal.SIGSTOP)
        termios.tcsetattr(asha.slave, termios.TCSANOW, cooked)  # as a shell does
        asha.feed(b"\x1b[2J\x1b[H$ fg\r\n")
        asha.process.send_signal(signal.SIGCONT)
        assert hand_on(asha) == hand
        asha.press(RIGHT)
        asha.wait_for("Enter (plays|cuts)")
        asha.process.terminate()
        assert asha.wait_for_exit() == 0
        assert termios.tcgetattr(asha.slave)[3] & termios.ECHO


@pytest.mark.parametrize("name", ["आशा देवी", "ક્ષિતિજ", "👩‍👧 明", "\x1b[2J\u202e<b>x"])
def test_a_name_in_any_script_moves_nothing_else_on_its_line(tmp_path, name):
    with client(tmp_path, "--local", "--name", name, NO_COLOR="1") as terminal:
        terminal.wait_for("Start the match")
        terminal.wait_for(r"\? help")
        assert [terminal.screen.buffer[y][79].data for y in range(2, 15)] == ["│"] * 13
        assert "\u202e".encode() not in terminal.raw


def test_a_typed_line_is_edited_where_the_cursor_is(tmp_path):
    home, end, delete = "\x1b[H", "\x1b[F", "\x1b[3~"
    ctrl_a, ctrl_e, ctrl_u, ctrl_w = "\x01", "\x05", "\x15", "\x17"
    with client(tmp_path) as terminal:
        terminal.choose("Join by address")
        terminal.wait_for("What address")
        terminal.press("192.168.120", LEFT, LEFT, ".")
        terminal.wait_for(r"▸ 192\.168\.1\.20 ")
        terminal.press(home, delete, end, " one two", ctrl_w, ctrl_a, "<", ctrl_e, ">")
        terminal.wait_for(r"▸ <92\.168\.1\.20 one > ")
        terminal.press(LEFT, ctrl_u)
        terminal.wait_for("▸ > ")


def test_a_terminal_without_unicode_gets_ascii(tmp_path):
    with client(tmp_path, "--local", "--name", "Asha", *BRISK, PYTHONIOENCODING="cp1252") as asha:
        asha.click_on("Start the match")
        asha.wait_for("> Your turn")
        assert asha.raw.isascii()


def test_the_password_is_asked_for_until_it_is_right(tmp_path):
    with server(tmp_path / "host", "--password", "laddoo") as host:
        refused = run_client(tmp_path, host.address, "--name", "Ravi", "--password", "barfi")
        assert (refused.returncode, "password is missing or wrong" in refused.stderr) == (1, True)
        with client(tmp_path, host.address, "--name", "Asha") as asha:
            asha.wait_for("password")
            asha.press("barfi", ENTER)
            asha.wait_for("did not work")
            asha.press("laddoo", ENTER)
            asha.wait_for("Start the match")
            assert b"laddoo" not in asha.raw


@pytest.mark.parametrize(("alert", "sign"), [("bell", b"\a"), ("title", b"\x1b]2;Your turn!")])
@pytest.mark.parametrize("front", [(), ("--plain",)])
def test_a_turn_rings_the_bell_or_marks_the_title_when_asked_to(tmp_path, alert, sign, front):
    Profile(FileStore(tmp_path)).prefer(alert=alert)
    with client(tmp_path, "--local", "--name", "Asha", *BRISK, *front) as asha:
        asha.wait_for("Start the match")
        assert sign not in asha.raw
        asha.press(ENTER)
        asha.wait_until(lambda: sign in asha.raw)
