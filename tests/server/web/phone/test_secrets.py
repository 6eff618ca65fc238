"""What a phone is sent, and what it is trusted with."""

import json
import secrets
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from mendikot_player.core.session import turns
from mendikot_server.live import tables
from mendikot_server.table import play
from mendikot_server.web.phone import phone
from mendikot_shared.rules import make_rules, shuffle
from tests.support.devices import until
from tests.support.pages import phone_server, quiet

MOVES = 9


def redealt(deal, played):
    """The other three seats pass on, suit by suit, the cards that the first seat never sees."""
    hands = [list(hand) for hand in deal.hands]
    for suit in "SHCD":
        places = [
            (seat, place)
            for seat in (1, 2, 3)
            for place, card in enumerate(hands[seat])
            if card[1] == suit and card not in played
        ]
        cards = [hands[seat][place] for seat, place in places]
        for (seat, place), card in zip(places, cards[1:] + cards[:1], strict=True):
            hands[seat][place] = card
    return replace(deal, hands=tuple(map(tuple, hands)))


async def all_that_is_sent(monkeypatch, port, trump, deal, moves=None):
    """To the first seat's phone and to a television, with every other source of chance held still."""
    numbers = count()
    monkeypatch.setattr(secrets, "token_urlsafe", lambda _: f"secret-{next(numbers)}")
    monkeypatch.setattr(secrets, "token_hex", lambda _: f"id-{next(numbers)}")
    monkeypatch.setattr(secrets, "randbelow", lambda _: 1)
    monkeypatch.setattr(secrets, "randbits", lambda _: next(numbers))
    monkeypatch.setattr(tables, "SystemRandom", lambda: Random(1))
    monkeypatch.setattr(play, "shuffle", lambda *_: deal)
    monkeypatch.setattr(phone, "TICK_SECONDS", 1000)
    async with phone_server(port=port, trump=trump) as server:
        pages = []
        for name in ("Asha", "Ravi", "Nani", "Dev"):
            pages.append(server.page(address=f"192.168.1.{len(pages) + 30}"))
            await quiet()
            pages[-1].do("join", name)
            await quiet()
        television = server.page(watch=True)
        await quiet()
        pages[0].do("start")
        for number in range(MOVES):
            await quiet()
            mover = next(page for page in pages if page.first)
            move = moves[number] if moves else mover.first
            if move.startswith("hide") and moves:
                # The hidden card is unseen too, so it is whichever now lies in its place.
                move = next(
                    slot["move"] for slot in mover.body["front"]["slots"] if slot["move"][-1] == move[-1]
                )
            mover.do(f"move:{move}")
            await quiet()
            for action in ("menu", "close", "last_trick", "leave" if number > 4 else "score_sheet", "close"):
                pages[0].do(action)
                await quiet()
        return server.port, server.table().match.round, pages[0].sent + television.sent


@pytest.mark.parametrize("trump", ["cut", "band"])
async def test_dealing_the_unseen_cards_differently_changes_no_byte_sent_to_a_phone(monkeypatch, trump):
    deal = shuffle(make_rules(trump=trump), 0, Random(3))
    port, first, sent = await all_that_is_sent(monkeypatch, 0, trump, deal)
    other_deal = redealt(deal, first.moves)
    _, second, sent_again = await all_that_is_sent(monkeypatch, port, trump, other_deal, first.moves)
    assert (len(second.moves), second.hands[0]) == (MOVES, first.hands[0])
    assert all(second.hands[seat] != first.hands[seat] for seat in (1, 2, 3))
    assert len(sent) > 4 * MOVES
    assert sent_again == sent


async def test_a_covered_hand_is_in_no_message_to_a_shared_tablet(monkeypatch):
    monkeypatch.setattr(turns, "GUARD_SECONDS", 0)
    async with phone_server() as server:
        tablet = await server.page().join("Asha")
        tablet.do("add_player")
        await until(lambda: tablet.dialog)
        tablet.do("answer", "Nani")
        await until(lambda: tablet.body["seats"][1]["name"] == "Nani" and not tablet.dialog)
        tablet.sent.clear()
        tablet.do("start")
        await until(lambda: tablet.body.get("front", {}).get("is_curtain"))
        round_ = server.table().match.round
        held = {card for hand in round_.hands for card in hand if card[0] != "T"}
        assert {card for card in held for text in tablet.sent if f'"{card}"' in text} == set()
        tablet.do("lift_curtain")
        assert sorted(await until(lambda: tablet.hand)) == sorted(round_.hands[round_.to_move])


async def test_a_phone_is_never_taken_for_the_hosts_machine():
    async with phone_server() as server:
        first = await server.page(address="127.0.0.1").join("Asha")
        second = await server.page(address="192.168.1.32").join("Ravi")
        assert [offer["id"] for offer in first.scene["offers"]].count("family") == 0
        assert (first.body["waiting"], bool(second.body["waiting"])) == (None, True)
        first.do("invite")
        page = json.dumps(await until(lambda: first.dialog))
        assert ("http://192.168.1.20:10410/" in page, server.seat_code in page) == (True, False)


async def test_a_guessed_session_opens_nothing():
    async with phone_server() as server:
        asha = await server.page().join("Asha")
        stranger = server.page(address="192.168.1.99")
        stranger.sleep()
        stranger.session = asha.session[:-1]
        stranger.wake()
        await stranger.shows("Entry")
        assert not asha.closed
