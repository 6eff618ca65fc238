"""The password, tokens, and requests that make no sense."""

import sys

import pytest

from mendikot_protocol import VERSION, limits
from mendikot_protocol import requests as ask
from mendikot_protocol.codec import REQUESTS
from mendikot_protocol.framing import frame
from mendikot_protocol.replies import Refused, Welcome
from tests.support.fuzz import damaged


async def test_a_password_keeps_out_players_and_watchers_even_with_a_token(serve, dial):
    server = await serve(password="crème")
    asha = await (await dial(server)).join(password=" cre\u0300me ")
    for fields in ({}, {"password": "creme"}, {"watch": True}, {"token": asha.joined.token}):
        stranger = await dial(server)
        stranger.send(ask.Hello(VERSION), ask.ListTables())
        welcome = await stranger.expect(Welcome)
        assert (welcome.password, welcome.tables, await stranger.code()) == (True, (), "not_now")
        assert await stranger.code(ask.Join("Stranger", **fields)) == "wrong_password"


def test_guessing_is_slowed_for_that_address_alone_and_for_a_while(server):
    server.restart(password="word")
    guesser = server.visitor("Guesser")
    codes = [guesser.join(password="guess").heard[-1].code for _ in range(limits.GUESS_BURST + 1)]
    assert codes == ["wrong_password"] * limits.GUESS_BURST + ["slow_down"]
    assert guesser.join(password="word").heard[-1].code == "slow_down"
    assert server.join("Asha", password="word").seat == 0
    server.wait(60 / limits.GUESSES_PER_MINUTE)
    assert guesser.join(password="word").seat == 1


async def test_wrong_passwords_do_not_lock_out_a_good_token_from_the_same_address(serve, dial):
    server = await serve(password="word")
    token = (await (await dial(server)).join(password="word")).joined.token

    async def refusal(**fields):
        return await (await dial(server)).code(ask.Hello(1), ask.Join("Asha", **fields))

    for _ in range(limits.GUESS_BURST):
        await refusal(password="guess")
    assert await refusal(password="word", token=token + "x") == "slow_down"
    assert await refusal(password="guess", token=token) == "wrong_password"
    assert (await (await dial(server)).join(password="word", token=token)).joined.token == token


def test_guessing_the_seat_code_is_slowed_too(server):
    server.match("Asha")
    late = server.join("Late")
    codes = [late.refused(ask.Claim(1, "guess")) for _ in range(limits.GUESS_BURST + 1)]
    assert codes == ["wrong_code"] * limits.GUESS_BURST + ["slow_down"]


def test_one_address_may_open_only_so_many_connections_unless_it_is_the_servers_own(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 2)
    crowd = [server.visitor("Cousin") for _ in range(3)]
    for cousin in crowd:
        cousin.address = crowd[0].address
        cousin.connect().send(ask.Hello(VERSION))
    assert [cousin.connected for cousin in crowd] == [True, True, False]
    assert crowd[2].heard[-1].code == "server_full"
    for own in [server.visitor("Own", local=True) for _ in range(3)]:
        own.connect().send(ask.Hello(VERSION))
        assert own.connected


async def test_a_token_that_is_nearly_right_is_a_stranger(serve, dial):
    server = await serve()
    asha = await (await dial(server)).join()
    await asha.start()
    token = asha.joined.token
    number, _, secret = token.partition(".")
    others = f"१{token[1:]}", f"{int(number) + 1}.{secret}", "9" * 30 + ".x"
    for forged in (token[:-1], token + "x", f"{number}.", number, "", *others):
        stranger = await (await dial(server)).join(token=forged)
        assert (stranger.joined.person != asha.joined.person, stranger.state.view.hand) == (True, ())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_tokens_are_long_and_never_stored_and_the_hands_are_for_this_user_alone(serve, dial, tmp_path):
    folder = tmp_path / "new"
    asha = await (await dial(await serve(database=folder / "hosted.sqlite", password="sesame"))).join(
        password="sesame"
    )
    secret = asha.joined.token.partition(".")[2]
    saved = b"".join(file.read_bytes() for file in folder.iterdir())
    assert (len(secret), b"Asha" in saved, secret.encode() in saved, b"sesame" in saved) == (
        32,
        True,
        False,
        False,
    )
    assert {file.stat().st_mode & 0o077 for file in (folder, *folder.glob("*.sqlite*"))} == {0}


@pytest.mark.parametrize("in_a_match", [False, True])
def test_no_request_however_damaged_is_a_fault_in_the_server(server, monkeypatch, in_a_match):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10**6)
    asha = server.match("Asha")[0] if in_a_match else server.join("Asha")
    values = {"version": 1, "name": "A", "seat": 1, "other": 2, "table": 1, "person": 1, "position": 1}
    values |= {"how": "rotate", "level": "easy", "pace": "instant", "move": "AS", "poll": 1, "start": 0}
    values |= {"same_as": 1, "into": 1, "request_id": 1, "game": 1, "deal": 1, "phase": "playing"}
    values |= {"plan": {"format": "progressive", "games": 2, "deals": 2, "duplicate": True}}
    values |= {"face": "owl", "device": 1, "reaction": "wah", "purpose": "bots"}
    values |= {"key": "k", "nonce": "n", "link": "https://meet.example.org/a"}
    values |= {"yes": True, "on": True, "text": "hi", "rules": {"players": 6, "trump": "band", "minutes": 5}}
    values |= {"round": 1, "taken": {"tens": [3, 1]}, "names": ["A", "B", "C", "D"], "people": [1]}
    values |= {"season": 1, "best": 2, "since": 1, "nights": [1], "what": {"season": 1}}
    codes = set()
    for kind in (kind for kind in REQUESTS.values() if kind.__struct_fields__ != ("request_id",)):
        for body in damaged(
            kind(**{name: values[name] for name in kind.__struct_fields__ if name in values})
        ):
            answers = (asha if asha.connected else asha.join()).send(frame(body))
            codes |= {answer.code for answer in answers if isinstance(answer, Refused)}
    assert codes >= {"bad_value", "unknown_type"}
    assert "server_fault" not in codes
    assert asha.join().table.phase == ("playing" if in_a_match else "lobby")
