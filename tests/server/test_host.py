"""The host's machine: its addresses, its sleep and its log."""

import asyncio
import logging
from contextlib import contextmanager

import ifaddr
import pytest
from wakepy import keep

from mendikot_server.live import awake
from mendikot_server.logs import start_logging
from mendikot_server.net import listener
from mendikot_server.tasks import spawn


def test_the_home_network_is_offered_before_a_vpn_or_a_container(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth1": "169.254.3.4"}
    adapters |= {"vEthernet (WSL)": "192.168.80.1", "Wi-Fi": "192.168.1.20"}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    first, *others = listener.own_addresses("::")
    assert (first, {*others, first, "127.0.0.1"}) == ("192.168.1.20", set(adapters.values()))
    assert listener.own_addresses("10.8.0.2") == ["10.8.0.2"]


@pytest.mark.parametrize(
    ("address", "port", "typed"),
    [("10.0.0.5", 10410, "10.0.0.5"), ("10.0.0.5", 99, "10.0.0.5:99"), ("::1", 99, "[::1]:99")],
)
def test_an_address_as_a_guest_types_it(address, port, typed):
    assert listener.as_typed(address, port) == typed


async def test_the_laptop_is_kept_awake_only_while_a_game_is_in_play(monkeypatch):
    loop, story, playing, real = asyncio.get_running_loop(), asyncio.Queue(), [True], keep.running

    @contextmanager
    def watched(**options):
        with real(**options) as mode:
            loop.call_soon_threadsafe(story.put_nowait, mode.active)
            yield
        loop.call_soon_threadsafe(story.put_nowait, mode.active)

    monkeypatch.setattr(keep, "running", watched)
    monkeypatch.setattr(awake, "CHECK_SECONDS", 0.01)
    task = spawn(awake.stay_awake(lambda: bool(playing)))
    assert await story.get()
    playing.clear()
    assert not await story.get()
    task.cancel()


async def test_a_fault_is_said_once_in_a_sentence_and_its_traceback_goes_to_the_file(
    tmp_path, capsys, monkeypatch
):
    async def fail():
        raise KeyError("the detail")

    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    start_logging(tmp_path / "server.log", aloud=True)
    await asyncio.wait([spawn(fail()), spawn(fail())])
    logging.getLogger("asyncio").error("Exception in callback")
    logging.captureWarnings(False)
    logging.root.handlers[0].close()
    assert capsys.readouterr().err == "A background task failed.\n"
    assert "KeyError: 'the detail'" in (tmp_path / "server.log").read_text()
