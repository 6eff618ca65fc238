"""Signing in with the real commands, from several addresses."""

import re
from contextlib import closing

from mendikot_client.net.address import parse_address
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.people import Roster
from tests.support.devices import enrol
from tests.support.playing import server
from tests.support.terminal import DOWN, ENTER, client, run_client
from tests.support.wifi import seen_from


def test_ravi_picks_his_name_is_vouched_for_and_next_time_goes_straight_on(tmp_path):
    enrol(tmp_path, ["Ravi"])
    with (
        server(tmp_path) as host,
        seen_from(2, parse_address(host.address)) as elsewhere,
        client(tmp_path / "asha", host.address) as asha,
    ):
        asha.wait_for("Who are you")
        asha.press("Asha", ENTER)
        asha.wait_for("Start the match")
        with client(tmp_path / "ravi", elsewhere) as ravi:
            ravi.wait_for("Who are you")
            ravi.press("rav", DOWN, ENTER)
            ravi.wait_for("Waiting for Asha. Meanwhile")
            asha.wait_for("Is it really Ravi")
            asha.press("y")
            ravi.wait_for("Welcome back, Ravi. Asha said yes.")
        asha.wait_for("Ravi is away|Ravi has left")
        with client(tmp_path / "ravi", elsewhere) as again:
            again.wait_for(r"(?s)Ravi +▌.*you")
            assert b"Who are you" not in again.raw


def test_plain_lists_a_few_of_five_hundred_searches_the_rest_and_takes_the_seat_code(tmp_path):
    enrol(tmp_path, [*(f"Cousin {number}" for number in range(499)), "Zubin Mama"])
    with (
        server(tmp_path) as host,
        client(tmp_path / "zubin", host.address, "--plain", size=(200, 60)) as zubin,
    ):
        zubin.wait_for(r"(?s)12\) Cousin.*type \? and part of a name.*Who are you\? \(Enter for Player\)> ")
        zubin.press("?nobody", ENTER)
        zubin.wait_for("Nobody has such a name")
        zubin.press("?mama", ENTER)
        zubin.wait_for(r"1\) Zubin Mama")
        zubin.press("1", ENTER)
        zubin.wait_for("Nobody here can say that you are Zubin Mama.*Type code")
        zubin.press("code", ENTER)
        zubin.wait_for("What is the seat code")
        zubin.press(re.search(rb"Seat code: (\d+)", host.raw)[1].decode(), ENTER)
        zubin.wait_for("Welcome back, Zubin Mama. The owner allowed it.")


def test_a_script_gives_its_name_and_the_password_and_is_asked_nothing_else(tmp_path):
    enrol(tmp_path, ["Ravi"])
    with server(tmp_path, "--password", "laddoo", "--target", 1) as host:
        done = run_client(tmp_path / "script", host.address, typed="Ravi\nladdoo\n" + "\n" * 30)
    assert (done.returncode, "Your turn, Ravi 2." in done.stdout) == (0, True)
    assert re.search("Who are you|Are you", done.stdout) is None


def test_someone_else_borrows_a_known_laptop_from_its_home_screen(tmp_path):
    run_client(tmp_path, "--local", "--name", "Asha")
    with client(tmp_path) as laptop:
        laptop.choose("Not Asha?")
        laptop.wait_for("What is your name")
        laptop.press("Nani", ENTER)
        laptop.choose("Play on this laptop")
        laptop.wait_for(r"(?s)Who are you.*▸ Nani.*Asha")
        laptop.press(ENTER)
        laptop.wait_for("Host: Nani")


def test_the_owner_opens_the_family_from_the_home_screen_unless_the_game_is_running(tmp_path):
    enrol(tmp_path, ["Asha", "Ravi", "Ravi 2"])
    with client(tmp_path) as laptop:
        with server(tmp_path):
            laptop.choose("Family")
            laptop.wait_for("The game is running")
            laptop.press(ENTER)
        laptop.choose("Family")
        laptop.wait_for("Who are you")
        laptop.press("ash", DOWN, ENTER)
        laptop.choose("Are Ravi and Ravi 2 one person?")
        laptop.choose("Yes")
        laptop.choose("Done")
        laptop.wait_for("Not Asha")
    with closing(Database(tmp_path / HOSTED_FILE)) as database:
        assert sorted(one.name for one in Roster(database).listed()) == ["Asha", "Ravi"]
