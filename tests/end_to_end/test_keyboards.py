"""Real keyboards and terminals, against the real command."""

import shlex
import shutil

import pytest

from tests.support.playing import BRISK, hand_on, server
from tests.support.terminal import BIN, ENTER, ESC, RIGHT, Terminal, client

LOCAL = ("--local", "--name", "Asha", *BRISK)


@pytest.fixture
def chatting(tmp_path):
    """Asha has the chat line open at a table of two."""
    with server(tmp_path) as host, client(tmp_path, host.address, "--name", "Asha") as asha:
        asha.wait_for("Start the match")
        with client(tmp_path, host.address, "--name", "Ravi", "--plain") as ravi:
            asha.wait_for("Ravi has joined")
            asha.press(ENTER)
            asha.wait_for("Round 1")
            asha.press("/")
            asha.wait_for("Say:")
            yield asha, ravi


def test_no_sequence_costs_the_chat_draft_and_keypad_keys_work(chatting):
    asha, ravi = chatting
    option_left, keypad_7, keypad_enter = "\x1bb", "\x1bOw", "\x1bOM"
    asha.press(
        "good game", option_left, "\x1bu\x1b[25;2~\x1b[?62;4c\x1b]11;rgb:b/b/b\x07\x1b[98;9u", keypad_7
    )
    asha.press("\x1b[32;2u", keypad_enter)
    ravi.wait_for("Asha: good 7 game")


def test_lines_pasted_without_brackets_stay_in_the_chat(chatting):
    asha, ravi = chatting
    asha.press("dinner is ready\rbring plates\r")
    asha.wait_for("Say: dinner is ready bring plates")
    asha.press(ENTER)
    ravi.wait_for("Asha: dinner is ready bring plates")
    asha.press("by the way\r")
    asha.wait_for("pasted text was left out")
    ravi.press("say coming\rquit asking\r")
    asha.wait_for("Ravi: coming quit asking")


def test_other_layouts_work_or_say_why_not(tmp_path):
    with client(tmp_path, *LOCAL) as asha:
        asha.wait_for("Start the match")
        for menu_key in "ьसસ":
            asha.press(menu_key)
            asha.wait_for("Esc back")
            asha.press(ESC)
            asha.wait_for("Enter start")
        asha.press("μ")
        asha.wait_for("not set to English, so that key does nothing")
        asha.press("+")
        asha.wait_for("Esc goes back")
        asha.press("નાની ૨", ENTER)  # what is typed at a prompt stays as it is
        asha.wait_until(lambda: "૨".encode() in asha.raw)


def test_a_hint_asked_for_again_picks_its_card_again(tmp_path):
    with client(tmp_path, *LOCAL, "--trump", "call") as asha:
        asha.click_on("Start the match")
        hand_on(asha)
        asha.press("i")
        asha.wait_for("Hint:")
        picked = asha.lines[16:23]
        asha.press(RIGHT, ESC)
        asha.wait_for("Enter pick ")
        asha.press("i")
        asha.wait_until(lambda: asha.lines[16:23] == picked)


def test_ctrl_z_gives_the_shell_a_working_terminal_and_fg_takes_it_back(tmp_path):
    if not (bash := shutil.which("bash")):
        pytest.skip("this needs bash")
    command = shlex.join(map(str, [BIN / "mendikot-client", "--data-dir", tmp_path, *LOCAL]))
    with Terminal(bash, "--norc", "-i", PS1="$ ", HISTFILE="") as shell:
        shell.press(command, ENTER)
        try:
            shell.wait_for("Start the match")
            shell.press("\x1a")
            shell.wait_for("(?s)Type fg to go on.*Stopped")
            assert shell.raw.rindex(b"?1000l") > shell.raw.rindex(b"?1000h")  # the mouse is the shell's again
            shell.press("clear; fg", ENTER)
            shell.wait_until(lambda: shell.raw.rindex(b"?1000h") > shell.raw.rindex(b"?1000l"))
            shell.click_on("Start the match")
            shell.wait_for("Round 1")
        finally:
            shell.hang_up()


def test_esc_goes_back_to_the_home_screen_when_there_is_nothing_else_to_go_back_to(tmp_path):
    with client(tmp_path, "--local") as newcomer:
        newcomer.wait_for("Esc goes back")
        newcomer.press(ESC)
        newcomer.wait_for("Play on this laptop")


def test_esc_at_a_question_of_the_lesson_goes_back_to_the_home_screen(tmp_path):
    with client(tmp_path, "--learn", "--name", "Asha", "--pace", "instant") as learner:
        learner.wait_for("Esc back")
        learner.press(ESC)
        learner.wait_for("Play on this laptop")


def test_a_terminal_that_cannot_erase_gets_no_escapes_and_still_hides_each_hand(tmp_path):
    with client(tmp_path, *LOCAL, "--name", "Nani", TERM="dumb") as pair:
        pair.wait_for("> ")
        pair.press(ENTER)
        for _ in range(2):
            pair.wait_for(r"(?s)Pass the laptop.*> +\n[ \n]*$|(?s:Pass the laptop.*> +$)")
            assert not pair.shows("Your turn")
            pair.press(ENTER)
            pair.wait_for(r"Your card.*> ")
            seen = len(pair.raw)
            pair.press(ENTER)
            pair.wait_until(lambda seen=seen: b"Pass the laptop" in pair.raw[seen:])
        assert b"cannot erase" in pair.raw
        assert b"\x1b" not in pair.raw


def test_plain_does_not_echo_the_password_but_does_what_follows(tmp_path):
    with (
        server(tmp_path / "host", "--password", "laddoo") as host,
        client(tmp_path, host.address, "--name", "Asha", "--plain") as asha,
    ):
        asha.wait_for("password.*> ")
        asha.press("laddoo", ENTER)
        asha.wait_for("(?s)Start the match.*> ")
        asha.press("рудз", ENTER)
        asha.wait_for("(?s)рудз.*typed in English letters")
        assert b"laddoo" not in asha.raw
