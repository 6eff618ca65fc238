"""A club evening through the real commands, and in a browser."""

import csv

from tests.support.browser import MAIN, axe, tap_through
from tests.support.process import run_command, server_process
from tests.support.tapping import FIT
from tests.support.terminal import press_enter

SHORT = ("--games", 2, "--deals", 1, "--bots", "easy")


async def standings(folder):
    status, _, errors = await run_command(folder, "--standings", folder / "ranking.csv")
    assert (status, errors) == (0, "")
    return list(csv.DictReader((folder / "ranking.csv").read_text(encoding="utf-8-sig").splitlines()))


async def test_enter_alone_starts_an_evening_and_gets_through_it(tmp_path):
    async with server_process(tmp_path / "host", "--evening", "pairs", *SHORT) as server:
        said = await press_enter(150, tmp_path / "guest", server.address)
        assert [(row["rank"], row["name"], row["deals"]) for row in await standings(tmp_path / "host")] == [
            ("1", "Asha", "2")
        ]
    for news in ("It takes about 10 minutes.", "Game 2, table 1: your partner is", "Asha wins the evening!"):
        assert news in " ".join(said.split())
    assert said.count("wins the game") == 2 and "cannot be done" not in said


async def test_a_phone_taps_through_an_evening_that_a_television_follows(home, phone, tmp_path):
    async with home.server(tmp_path / "host", "--evening", "progressive", *SHORT, "--games", 1):
        asha = await phone(2)
        television = await phone(2, viewport={"width": 1280, "height": 720}, is_mobile=False)
        await television.add_init_script(path=FIT)
        await television.goto(f"{home.url}?watch")
        await asha.goto(home.url)
        await asha.fill("input[name=name]", "=આશા")
        await asha.tap(MAIN)
        await television.wait_for_selector(".gathered :text('=આશા')")
        assert await television.is_visible(".room .qr-code")
        assert await television.evaluate("faultsOfFit()") == []
        await tap_through(asha, ".podium")
        await television.wait_for_selector(".podium :text('=આશા')")
        assert await axe(asha) == []
        assert await asha.inner_text(MAIN) == "Lobby"
        async with asha.expect_download() as saving:
            await asha.tap("[data-key=save_ranking]")
        await standings(tmp_path / "host")
        assert (await (await saving.value).path()).read_bytes() == (
            tmp_path / "host/ranking.csv"
        ).read_bytes()
