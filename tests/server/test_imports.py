"""The server has little memory to spare, so a family pays for no feature that it does not use."""

import subprocess
import sys

from tests.support.paths import ROOT

ONLY_WHEN_ASKED = {
    "mendikot_player.career.daily",
    "mendikot_player.study.review",
    "mendikot_player.evening.planning",
    "mendikot_player.evening.room",
    "mendikot_player.season.menus",
    "mendikot_server.evening.machine",
    "mendikot_server.season.keeper",
}

A_NIGHT = """
import asyncio, sys
import mendikot_server.cli
from tests.support.pages import phone_server, play_round

async def night():
    async with phone_server() as server:
        phone = await server.page().join("Asha")
        await phone.take("start")
        await play_round(phone)

asyncio.run(night())
print(*sys.modules)
"""


def test_an_ordinary_night_loads_no_evening_season_career_or_review():
    loaded = subprocess.check_output([sys.executable, "-c", A_NIGHT], cwd=ROOT, text=True).split()
    assert "mendikot_server.service" in loaded and not ONLY_WHEN_ASKED.intersection(loaded)
