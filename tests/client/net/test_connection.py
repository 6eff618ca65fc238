"""Coming back, and servers that do not behave."""

import socket

import msgpack
import pytest

from mendikot_client.client import Client
from mendikot_client.device import laptop
from mendikot_client.net.address import Address
from mendikot_client.net.tcp import connect
from mendikot_player.core.errors import PlayerError, TurnedAwayError
from mendikot_player.core.session.notices import Notice
from mendikot_protocol import limits, requests
from mendikot_protocol.framing import frame
from tests.support.devices import english, play_round, running_server, start, take_turn, until
from tests.support.scripted import ScriptedFrontend
from tests.support.wifi import Wifi, listening


async def test_a_silent_connection_is_noticed_and_replaced_with_the_same_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.1)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1)
    async with running_server(tmp_path) as night, listening((wifi := Wifi(night.address)).carry) as address:
        asha = await night.laptop("Asha", via=address)
        await start(asha)
        await until(lambda: asha.turns.legal)
        before = asha.turns.view
        wifi.drop()
        asha.turns.play(asha.turns.legal[0])  # swallowed
        await until(lambda: asha.players.tries)
        assert "Connection lost" in english(asha.notices.last.text)
        await until(lambda: asha.turns.legal)
        assert asha.turns.view == before
        assert "did not reach the table" in english(asha.notices.last.text)
        await play_round(asha)


async def test_a_move_that_arrived_before_the_line_went_is_not_called_lost(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await until(lambda: asha.turns.legal)
        told = []
        asha.updates.observers.append(
            lambda update: isinstance(update, Notice) and told.append(english(update.text))
        )
        asha.turns.play(asha.turns.legal[0])
        asha.turns.me._channel.close()
        await until(lambda: "Connected again." in told and len(asha.turns.view.hand) == 12)
        assert not any("did not reach" in text for text in told)


@pytest.mark.parametrize("taken", [False, True])
async def test_a_shared_laptop_that_is_started_again_hears_of_a_seat_that_has_gone(tmp_path, taken):
    class Listener(ScriptedFrontend):
        async def play(self, table):
            self.connected = night.service.people_connected()
            await table.narrate(lambda line: self.read(line.text))

    async with running_server(tmp_path) as night:
        pair = await night.laptop("Asha", "Nani")
        pair.players.remember_companions()
        await start(pair)
        await pair.close(leave=False)
        borrowed = await night.laptop("Nani", folder="borrowed")
        await until(lambda: borrowed.table.seats[1].away is not None)
        if taken:
            borrowed.send(requests.Claim(1, night.service.seat_code))
            await until(lambda: borrowed.turns.me.seat == 1)
        folder, frontend = tmp_path / "Asha", Listener()
        await Client(frontend, laptop(folder), folder, ["Asha"]).join(night.address)
        assert frontend.connected == (2 if taken else 3)
        assert frontend.has_read("No seat was waiting for Nani") == taken


async def test_a_hot_seat_keeps_trying_until_a_restarted_server_is_up(tmp_path, no_guard):
    async with running_server(tmp_path) as night:
        pair = await night.laptop("Asha", "Nani")
        await start(pair)
        await take_turn(pair)
        await until(lambda: pair.turns.mover)
        before = night.round
        await night.stop_server()
        await until(lambda: pair.players.tries >= 3)
        await night.start_server()
        await until(lambda: not pair.players.tries)
        assert (night.round, [player.seat for player in pair.players.all]) == (before, [0, 1])
        await play_round(pair)


async def test_the_same_folder_and_name_displace_the_earlier_client_which_stops(tmp_path):
    async with running_server(tmp_path) as night:
        first = await night.laptop("Asha")
        other = await night.laptop("Ravi", folder="Asha")
        await start(first, other)
        second = await night.laptop("asha", folder="Asha")
        with pytest.raises(TurnedAwayError, match="moved to another window"):
            await first.updates.over
        assert (second.turns.me.seat, other.turns.me.seat, other.updates.over.done()) == (0, 1, False)


async def test_a_displaced_client_that_missed_the_news_does_not_take_the_seat_back(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.1)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1)
    async with running_server(tmp_path) as night, listening((wifi := Wifi(night.address)).carry) as address:
        first = await night.laptop("Asha", via=address)
        wifi.drop()
        second = await night.laptop("Asha")
        with pytest.raises(TurnedAwayError, match="another window"):
            await first.updates.over
        assert not second.updates.over.done()


async def test_a_name_alone_opens_no_hand(tmp_path):
    async with running_server(tmp_path) as night:
        await start(await night.laptop("Asha"))
        stranger = await night.laptop("Asha", folder="elsewhere")
        assert (stranger.turns.me.seat, stranger.turns.view.hand) == (None, ())


async def test_a_token_is_never_sent_to_another_server_at_the_same_address(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await night.stop_server()
        await night.start_server("other.sqlite")
        with pytest.raises(TurnedAwayError, match="A different game"):
            await asha.updates.over
        assert night.service.tables.runners == {}


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        (b"", "does not answer as a Mendikot server"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not answer as a Mendikot server"),
        (frame(b"\x91" * 5000), "does not answer as a Mendikot server"),
        (frame(msgpack.packb({"type": "welcome", "version": "x"})), "does not answer as a Mendikot server"),
        (
            frame(msgpack.packb({"type": "bye", "code": "wrong_version", "version": 7})),
            "version 7 .* version 1",
        ),
        (
            frame(msgpack.packb({"type": "bye", "code": "\x1b[2J", "version": 1})),
            "^The server did not allow that.$",
        ),
    ],
    ids=["silence", "http", "nested", "ill-typed", "newer", "unknown code"],
)
async def test_a_strange_server_gets_a_sentence(answer, sentence):
    async def reply(_, writer):
        writer.write(answer)

    async with listening(reply) as address:
        with pytest.raises(PlayerError, match=sentence):
            await connect(address, seconds=5 if answer else 0.3)


async def test_a_closed_port_gets_a_sentence():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(PlayerError, match="No game is being hosted at"):
            await connect(Address(*unused.getsockname()))
