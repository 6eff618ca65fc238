"""A club evening through the real commands, and in a browser."""

import asyncio
import csv

from mendikot_protocol import replies, requests
from tests.server.peer import Peer
from tests.server.process import run_command, server_process
from tests.support.browser import axe
from tests.support.release_1 import unpack
from tests.terminal import run_client

SHORT = ("--games", 2, "--deals", 1, "--bots", "easy")
MAIN = "[data-main]:enabled"

TAP_THROUGH = """() => new Promise((done) => {
  const timer = setInterval(() => {
    if (document.querySelector(".podium")) done(clearInterval(timer));
    else document.querySelector("[data-main]:enabled")?.click();
  }, 15);
})"""


async def enter_alone(folder, server, *names, **variables):
    words = [f"127.0.0.1:{server.port}", "--plain", *(word for name in names for word in ("--name", name))]
    done = await asyncio.to_thread(run_client, folder, *words, typed="\n" * 150, **variables)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


async def standings(folder):
    status, _, errors = await run_command(folder, "--standings", folder / "ranking.csv")
    assert (status, errors) == (0, "")
    return list(csv.DictReader((folder / "ranking.csv").read_text(encoding="utf-8-sig").splitlines()))


async def test_enter_alone_starts_an_evening_and_gets_through_it(tmp_path):
    async with server_process(tmp_path / "host", "--evening", "pairs", *SHORT) as server:
        said = await enter_alone(tmp_path / "guest", server, "Asha")
        assert [(row["rank"], row["name"], row["deals"]) for row in await standings(tmp_path / "host")] == [
            ("1", "Asha", "2")
        ]
    for news in ("It takes about 10 minutes.", "Game 2, table 1: your partner is", "Asha wins the evening!"):
        assert news in " ".join(said.split())


async def test_release_1s_client_plays_through_an_evening(tmp_path):
    old = unpack(tmp_path / "release-1")
    async with server_process(tmp_path / "host", "--evening", "progressive", "--duplicate", *SHORT) as server:
        television = await (await Peer.connect(server.port)).join("Television", watch=True)
        ending = asyncio.create_task(television.expect(replies.Board, lambda board: board.phase == "over"))
        await enter_alone(tmp_path / "guest", server, "Asha", **old.variables)
        assert [(row.name, row.deals, row.possible) for row in (await ending).ranking] == [("Asha", 2, 4)]
        television.send(requests.Leave())
        television.hang_up()


async def test_a_phone_taps_through_an_evening_that_a_television_follows(home, phone, tmp_path):
    async with home.server(tmp_path / "host", "--evening", "progressive", *SHORT, "--games", 1):
        asha = await phone(2)
        television = await phone(2, viewport={"width": 1280, "height": 720}, is_mobile=False)
        await television.goto(f"{home.url}?watch")
        await asha.goto(home.url)
        await asha.fill("input[name=name]", "=આશા")
        await asha.tap(MAIN)
        await television.wait_for_selector(".gathered :text('=આશા')")
        assert await television.is_visible(".room .qr-code")
        await asha.evaluate(TAP_THROUGH)
        await television.wait_for_selector(".podium :text('=આશા')")
        assert await axe(asha) == []
        assert await asha.inner_text(MAIN) == "Lobby"
        async with asha.expect_download() as saving:
            await asha.tap("[data-key=save_ranking]")
        await standings(tmp_path / "host")
        assert (await (await saving.value).path()).read_bytes() == (
            tmp_path / "host/ranking.csv"
        ).read_bytes()
