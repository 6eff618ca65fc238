"""Two laptops on one cable, each in a network namespace made here, so that no announcement leaves them."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from mendikot_client.files.store import FileStore
from mendikot_player.core.profile import Profile
from tests.support.namespaces import namespace
from tests.support.playing import BRISK, hand_on
from tests.support.terminal import CTRL_C, ENTER, Terminal

HOST, GUEST, MOVED = "10.77.0.1", "10.77.0.2", "10.77.0.9"
STUCK_IMPORT = """
import pathlib, threading
pathlib.Path(__file__).with_name("begun").touch()
threading.Event().wait()
"""


class Laptop:
    def __init__(self, prefix, folder):
        self.prefix, self.folder = prefix, folder

    def shell(self, script):
        subprocess.run([*self.prefix, "sh", "-ec", script], check=True)

    def open(self, program, *arguments, **env):
        return Terminal(program, "--data-dir", self.folder, *arguments, prefix=self.prefix, **env)


@contextmanager
def holder(prefix):
    command = [*prefix, "unshare", "--net", "sh", "-c", "echo $$ && exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield int(process.stdout.readline())


@pytest.fixture
def laptops(tmp_path):
    if not shutil.which("ip"):
        pytest.skip("this needs iproute2")
    with namespace("--net", "ip link add wifi type veth peer name far") as first, holder(first.prefix) as pid:
        host = Laptop(first.prefix, tmp_path / "host")
        guest = Laptop(
            ["nsenter", f"--target={pid}", "--user", "--preserve-credentials", "--net"], tmp_path / "guest"
        )
        host.shell(f"ip link set far netns {pid}")
        for laptop, device, address in ((host, "wifi", HOST), (guest, "far", GUEST)):
            laptop.shell(f"ip link set lo up; ip addr add {address}/24 dev {device}; ip link set {device} up")
        yield host, guest


def test_a_guest_finds_the_table_and_the_host_is_warned_before_quitting(laptops):
    host, guest = laptops
    with host.open("mendikot-client", "--name", "Asha") as asha:
        asha.choose("Host a table")
        asha.wait_for(f"mendikot-client {HOST} ")
        asha.wait_for("For phones, press c to show a code")
        with guest.open("mendikot-client", "--name", "Ravi") as ravi:
            ravi.wait_for("▸ Asha's table +1 of 4 seats taken")
            ravi.press(ENTER)
            asha.wait_for("Ravi has joined")
            asha.press(CTRL_C)
            asha.wait_for("the match stops for 1")


def test_an_unknown_host_offers_what_is_found_and_a_new_address_is_followed(laptops):
    host, guest = laptops
    with host.open("mendikot-server", *BRISK) as server:
        server.wait_for(HOST)
        with guest.open("mendikot-client", "host", "--name", "Ravi") as ravi:
            ravi.wait_for("(?s)No computer called 'host'.*" + HOST)
            ravi.press(ENTER)
            ravi.click_on("Start the match")
            hand = hand_on(ravi)
            server.process.kill()
            ravi.wait_for("Connection lost")
            host.shell("ip addr flush dev wifi; ip addr add 10.77.0.9/24 dev wifi")
            with host.open("mendikot-server", *BRISK):
                ravi.wait_for("Connected again")
                assert hand_on(ravi) == hand


def test_with_multicast_blocked_the_guest_is_told_to_join_by_address_and_can(laptops):
    if not shutil.which("nft"):
        pytest.skip("this needs nftables")
    host, guest = laptops
    chain = "chain in { type filter hook input priority 0; meta pkttype multicast drop; }"
    for laptop in laptops:
        laptop.shell(f"echo 'table inet wifi {{ {chain}; }}' | nft -f -")
    with host.open("mendikot-server") as server:
        server.wait_for(HOST)
        with guest.open("mendikot-client", "--name", "Ravi") as ravi:
            ravi.wait_for("None found.*Join by address")
            ravi.choose("Join by address")
            ravi.wait_for("What address")
            ravi.press(HOST, ENTER)
            ravi.wait_for("Start the match")


def test_a_host_whose_address_changes_in_mid_game_is_found_again(laptops):
    host, guest = laptops
    with host.open("mendikot-server", *BRISK), guest.open("mendikot-client", "--name", "Ravi") as ravi:
        ravi.wait_for(f"▸ A game +At {HOST}")
        ravi.press(ENTER)
        ravi.click_on("Start the match")
        hand = hand_on(ravi)
        host.shell("ip addr flush dev wifi; ip addr add 10.77.0.9/24 dev wifi")
        ravi.wait_for("Connection lost")
        ravi.wait_for("Connected again")
        assert hand_on(ravi) == hand
    assert remembered(guest) == {MOVED}


def test_two_hosts_of_one_name_are_both_listed(laptops):
    host, guest = laptops
    with ExitStack() as stack:
        for laptop in (host, Laptop(host.prefix, host.folder / "another")):
            asha = stack.enter_context(laptop.open("mendikot-client", "--name", "Asha"))
            asha.choose("Host a table")
            asha.wait_for("Start the match")
        with guest.open("mendikot-client", "--name", "Ravi") as ravi:
            ravi.wait_for("(?s)Asha's table.*Asha's table")


def test_no_screen_waits_for_zeroconf(laptops, tmp_path):
    (tmp_path / "zeroconf.py").write_text(STUCK_IMPORT)
    with laptops[0].open("mendikot-client", "--name", "Asha", PYTHONPATH=str(tmp_path)) as asha:
        asha.wait_until((tmp_path / "begun").exists)
        asha.choose("Host a table")
        asha.click_on("Start the match")
        asha.wait_for("Round 1")


def test_a_crashed_host_drops_off_the_list(laptops):
    host, guest = laptops
    with host.open("mendikot-server") as server, guest.open("mendikot-client") as ravi:
        ravi.wait_for(f"A game +At {HOST}")
        server.process.kill()
        ravi.wait_for("None found")


@pytest.mark.parametrize(
    ("leave", "front"),
    [("ip addr flush dev far", ()), ("ip link set far down", ()), ("ip addr flush dev far", ("--plain",))],
    ids=["a new address", "the same address", "plain"],
)
def test_a_home_screen_opened_before_the_wifi_was_joined_finds_the_table(laptops, leave, front):
    host, guest = laptops
    guest.shell(leave)
    with host.open("mendikot-server") as server, guest.open("mendikot-client", *front) as ravi:
        server.wait_for("mendikot-client")
        ravi.wait_for("None found|No table was found")
        guest.shell(f"ip addr replace {GUEST}/24 dev far; ip link set far up")
        ravi.wait_for(f"A game.*At {HOST}")


def remembered(laptop):
    profile = Profile(FileStore(laptop.folder))
    return {profile.preferences.address, *(match.place for match in profile.unfinished_matches())}


@pytest.mark.parametrize("way_back", ["the home screen", "the old address"])
def test_what_a_guest_remembers_follows_a_host_that_moved_overnight(laptops, way_back):
    host, guest = laptops
    with host.open("mendikot-server", *BRISK) as server:
        server.wait_for(HOST)
        with guest.open("mendikot-client", HOST, "--name", "Ravi") as ravi:
            ravi.click_on("Start the match")
            hand = hand_on(ravi)
    host.shell(f"ip addr flush dev wifi; ip addr add {MOVED}/24 dev wifi")
    with host.open("mendikot-server", *BRISK) as server:
        server.wait_for(MOVED)
        typed = [HOST] if way_back == "the old address" else []
        with guest.open("mendikot-client", *typed, "--name", "Ravi") as ravi:
            if not typed:
                ravi.wait_for("Ravi's seat is waiting|A game")
                ravi.choose("Continue")
            assert hand_on(ravi) == hand
    assert remembered(guest) == {MOVED}
