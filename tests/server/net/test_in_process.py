"""Clients in the server's own process, and practice tables."""

import asyncio
import socket
from random import Random

import pytest

from mendikot_player.study.device import Practice
from mendikot_protocol import VERSION, limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Bye, Joined, Refused, Said, State
from mendikot_server.net import in_process
from mendikot_server.practice.tables import practice_tables
from mendikot_server.workers.worker import Thought
from mendikot_shared.rules import make_rules, shuffle, start

RULES = make_rules()
POSITION = start(RULES, shuffle(RULES, 3, Random(1)))


async def expect(channel, kind, that=lambda _: True):
    async with asyncio.timeout(30):
        while not (isinstance(reply := await channel.receive(), kind) and that(reply)):
            pass
    return reply


def join(channel, name="Asha", **fields):
    channel.send(ask.Hello(VERSION))
    channel.send(ask.Join(name, **fields))
    return channel


async def test_a_channel_shares_a_table_with_a_socket_and_the_first_to_come_is_the_host(serve, dial):
    server = await serve()
    phone = join(server.connect("192.168.2.7", local=False), "Nani")
    laptop = await (await dial(server)).join()
    state = await expect(phone, State, lambda state: state.table.seats[1].person)
    assert (state.table.host, server.people_connected()) == (state.table.seats[0].person, 2)
    phone.close()
    await laptop.expect(State, lambda state: state.table.seats[0].away is not None)
    with pytest.raises(ConnectionResetError):
        await expect(phone, Bye)


async def test_a_channel_meets_the_same_checks_and_limits_as_a_socket(serve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 1)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10)
    server = await serve()
    phone = join(server.connect("192.168.2.7", local=False))
    assert (await server.connect("192.168.2.7", local=False).receive()).code == "server_full"
    phone.send(ask.Sit(-1))
    assert await expect(phone, Refused) == Refused("bad_value", "sit")
    for _ in range(1000):
        phone.send(ask.Pong())
    assert (await expect(phone, Bye)).code == "too_fast"
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
    assert (await server.connect().receive()).code == "timed_out"


async def test_a_channel_that_is_never_read_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(in_process, "MAX_QUEUED_REPLIES", 8)
    server = await serve()
    stalled, asha = join(server.connect(), "Stalled"), join(server.connect())
    for _ in range(8):
        asha.send(ask.Chat("hello"))
        await expect(asha, Said)
    with pytest.raises(ConnectionResetError):
        await stalled.receive()


@pytest.mark.parametrize("chooser", ["script", "think"])
async def test_practice_tables_open_no_socket_and_play_as_told(monkeypatch, chooser):
    async def script(view):
        return view.legal[-1]

    async def think(view, *_):
        return Thought(view.legal[-1])

    monkeypatch.setattr(socket, "socket", None)
    setting = Practice(POSITION, 1, ["Kiran", "Asha"], "instant", script if chooser == "script" else None)
    async with practice_tables(setting, think if chooser == "think" else None) as practice:
        channel = join(practice.connect(), token=practice.token)
        assert (await expect(channel, Joined)).person == practice.person
        state = await expect(channel, State, lambda state: state.view.legal)
        assert (state.view.hand, state.view.trick.cards) == (POSITION.hands[1], POSITION.hands[0][-1:])
    assert (await expect(channel, Bye)).code == "stopping"
