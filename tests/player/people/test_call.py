"""The pinned video call, on the host's page, a phone and a terminal."""

import asyncio
import json

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_server.people.owner import owner_key
from tests.support.devices import running_server, until
from tests.support.pages import pages_at, words
from tests.support.terminal import run_client
from tests.support.window import window

LINK = "https://meet.example/abc?pwd={name}&x=" + "y" * 350


async def test_the_host_pins_a_link_that_every_phone_has_until_it_is_taken_down(tmp_path):
    async with pages_at(tmp_path) as night:
        stored = {"owner": json.dumps({"key": owner_key(tmp_path)})}
        host = await night.page(hosts=True, stored=stored).shows("HostScene")
        early = await night.page().join("Asha")
        host.do("call")
        await host.answer("http://meet.example/abc")
        assert "begins with https://" in words((await until(lambda: host.dialog))["question"])
        await host.answer(f"Join my meeting: {LINK}.")
        await early.is_told("A video call is pinned")
        late = await night.page().join("Nani")
        await late.take("video")
        link, line = (await until(lambda: late.dialog))["blocks"]
        assert (link["url"], line["text"]) == (LINK, LINK)
        early.do("start")
        await early.shows("Play")
        assert "video" not in early.offers  # beside the cards it has no button
        await early.menu("Video call")
        assert (await until(lambda: early.dialog))["blocks"][0] == link
        late.do("close")
        host.do("call")
        await host.choose("Take the link down")
        await until(lambda: night.service._context.call is None)
        late.do("video")
        await late.is_told("That can no longer be done.")


async def test_only_the_owner_pins_and_the_link_outlives_a_restart(tmp_path):
    async with running_server(tmp_path) as night:
        owner, guest = await night.laptop("Asha", owner=True), await night.laptop("Ravi")
        for session, link, code in ((guest, LINK, Code.NOT_OWNER), (owner, "ftp://x", Code.BAD_VALUE)):
            session.send(requests.PinCall(link))
            assert await until(lambda session=session: session.turns.me.refusal) == code
        async with window(owner) as screen:
            await screen.menu("Pin a video call")
            await screen.sees("Paste the link")
            screen.frontend.app._stack.paste(LINK)
            await screen.press("enter")
            await screen.sees("o video call")
            await screen.press("o")
            await screen.sees("https://meet.example/abc?pwd={name}")
        await night.stop_server()
        await night.start_server()
        arguments = tmp_path / "nani", night.address, "--name", "Nani"
        assert LINK in (await asyncio.to_thread(run_client, *arguments, typed="video\n")).stdout
