"""What a guest from far away can do, and is shown."""

import json

from mendikot_player.table.banners import TRIES_BEFORE_DOUBT
from mendikot_protocol import VERSION, limits, replies, requests
from mendikot_server.people.owner import owner_key
from mendikot_server.web.phone.phone import Phones
from tests.support.devices import enrol, until
from tests.support.far import FAR, NAME, URL
from tests.support.pages import Page, pages_at, play_until, words
from tests.support.window import window


class FarPage(Page):
    host = NAME

    def __init__(self, service, key, **options):
        stored = {"join": json.dumps({"key": key})}
        super().__init__(service.door._site.phones, "far 203.0.113.7", stored, **options)


async def test_a_guest_is_marked_and_has_an_evening_the_daily_deal_and_a_career(service, tmp_path):
    key, at_home = service.invite_anyone(), Phones(service._for_phones)
    asha, meera = await Page(at_home).join("Asha"), await FarPage(service, key).join("Meera")
    host = Page(at_home, hosts=True, stored={"owner": json.dumps({"key": owner_key(tmp_path)})})
    await host.shows("HostScene")
    assert [words(one["tag"]) for one in host.scene["people"]] == ["host", "far away"]
    assert (meera.scene["page"]["url"], meera.body["address"]) == (URL, f"{URL}#{key}")

    await asha.menu("evening")
    await asha.choose("Games", "1", "Rounds", "1", "Use this plan")
    await meera.shows("Room")
    asha.do("start")
    await meera.shows("Play")
    assert [seat["name"] for seat in asha.body["seats"] if "far" in str(seat["tags"])] == ["Meera"]
    await play_until([asha, meera], lambda: meera.body.get("podium"))

    await meera.menu("career")
    assert "of 1 round." in words((await until(lambda: meera.dialog))["text"])
    meera.do("close")
    (await meera.leave()).do("daily")
    await meera.choose("Play deal 1")
    await until(lambda: meera.first)
    assert not any(word in "".join(meera.sent[3:]) for word in ("Wi-Fi", "127.0.0.1"))
    await at_home.close()


async def test_the_link_to_a_deal_keeps_its_key_at_the_end(service):
    key = service.invite_anyone()
    page = await FarPage(service, key, deal="6Y3N-S5QD").shows("Entry")
    page.do(page.main, "Nani")
    await page.take("send_deal")
    assert (await until(lambda: page.dialog))["blocks"][-1]["text"] == f"{URL}?deal=6Y3N-S5QD#{key}"


async def test_compression_carries_a_long_reply_and_unpacks_no_long_request(serve, afar, tmp_path):
    enrol(tmp_path, [f"Relative {number}" for number in range(400)])
    service = await serve(**FAR)
    guest = await afar(service)
    assert guest.socket.protocol.extensions
    guest.send(requests.Hello(VERSION), requests.GetRoster(password=service.invite_anyone()))
    assert (len((await guest.expect(replies.Roster)).people), len(guest.heard) > 2) == (400, True)
    guest.send(bytes(100 * limits.MAX_REQUEST_BYTES))
    await guest.reading
    assert guest.socket.close_code == 1009  # too big


async def test_a_terminal_far_away_that_stays_cut_off_is_told_to_ask_for_a_new_link(tmp_path):
    async with pages_at(tmp_path) as night:
        ravi = await night.laptop("Ravi")
        async with window(ravi) as screen:
            ravi.players.all[0].tries = TRIES_BEFORE_DOUBT
            assert "Your seat is safe" in screen.text()
            ravi.players.all[0].addresses = (URL,)
            assert "ask the host for a new link" in screen.text()
