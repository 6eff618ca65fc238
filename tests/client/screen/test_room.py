"""The room of an evening, in every size of window."""

import asyncio
import re

import pytest
from msgspec.structs import replace

from mendikot_client.screen.screens.room import draw_room
from mendikot_client.screen.toolkit.canvas import Canvas
from mendikot_client.screen.toolkit.theme import choose_theme
from mendikot_client.screen.widgets import pages
from mendikot_command.qr import qr_modules
from mendikot_player.core.dialogs import QrCode
from mendikot_player.core.profile import Preferences
from mendikot_player.evening.room import Guest, Rank, Room, RoomTable, Step
from mendikot_player.evening.seating import SeatCard
from mendikot_player.text import Renderer, Verbatim
from tests.support.window import text_of

NAMES = [f"P{number:02}" for number in range(40)]
GUESTS = [Guest(name, "owl", own=name == "P39") for name in NAMES]
RANKING = tuple(Rank(str(rank), name, "owl", "7", name == "P39") for rank, name in enumerate(NAMES, 1))
TABLES = tuple(
    RoomTable(
        Verbatim("Table"), (GUESTS[n : n + 2], GUESTS[n + 2 : n + 4]), (1, 2), Verbatim("on"), 0.5, n == 36
    )
    for n in range(0, 40, 4)
)
PODIUM = tuple(Step(rank, (one,), Verbatim("7 points")) for rank, one in enumerate(GUESTS[:3], 1))


def painted(size, page=None, turn=0, **parts):
    empty = {"lines": (), "people": (), "tables": (), "ranking": (), "podium": ()}
    titles = dict.fromkeys(("headline", "people_title", "ranking_title", "waiting"), Verbatim("Title"))
    canvas = Canvas(*size, choose_theme(Preferences(), False), Renderer())
    draw_room(
        canvas, Room(announcement=None, address="192.0.2.1", **titles, **empty | parts), page, None, turn
    )
    return canvas


def drawn(size, **parts):
    return text_of(painted(size, **parts))


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 36), (200, 50)])
def test_everyone_can_find_themself(size):
    for parts in ({"people": tuple((guest,) for guest in GUESTS)}, {"tables": TABLES, "ranking": RANKING}):
        text = drawn(size, **parts)
        assert [name for name in NAMES if name not in text] == []
    text = drawn(size, podium=PODIUM, ranking=RANKING)
    assert text.count("7 points") == 3 and "40 P39" in text


FIRST = "Asha", "Meenakshi", "Chandrakant", "Dev", "Élise", "Hasmukh", "Jyoti", "王"
CLUB = [f"{first} {last}{n}" for n in range(8) for first in FIRST for last in ("Deshpande", "Shah")]
CLUB[5] = "Chandrakantbhai Venkataraghavans"
MEMBERS = [Guest(name, "") for name in CLUB]
CLUB_TABLES = tuple(
    replace(TABLES[0], teams=(MEMBERS[n : n + 2], MEMBERS[n + 2 : n + 4])) for n in range(0, 128, 4)
)
CLUB_RANKING = tuple(Rank(str(n), name, "", "12.33", n == 99, ("31",)) for n, name in enumerate(CLUB, 1))
CARDS = tuple(SeatCard(name, n // 4 or None, n % 2) for n, name in enumerate(CLUB))


def every_page(size, **parts):
    first = drawn(size, **parts)
    pages = int(found[1]) if (found := re.search(r"Page 1 of (\d+)", first)) else 1
    return "\n".join([first, *(drawn(size, turn=turn, **parts) for turn in range(1, pages))])


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (200, 50)])
def test_a_club_of_128_is_shown_whole_by_turning_pages(size):
    steps = tuple(Step(n, (MEMBERS[n + 3],), Verbatim("7"), None, Verbatim("9 tens")) for n in (1, 2, 3))
    ranked = {"ranking": CLUB_RANKING, "ranked_by": (Verbatim("Points"), Verbatim("Tens"))}
    for parts, times in (
        ({"people": tuple(zip(MEMBERS[::2], MEMBERS[1::2], strict=True))}, 1),
        ({"tables": CLUB_TABLES, "seats": CARDS}, 1),
        ({"tables": CLUB_TABLES, **ranked}, 2),
        ({"podium": steps, **ranked}, 1),
        (ranked, 1),
    ):
        text = every_page(size, **parts)
        assert [name for name in CLUB if text.count(name) < times] == [] and "…" not in text
        assert ("9 tens" in text, "Points, Tens" in text) == ("podium" in parts, "ranking" in parts)


async def test_pages_turn_by_the_clock_and_by_keys(monkeypatch):
    monkeypatch.setattr(pages, "PAGE_SECONDS", 0)
    turned = asyncio.Event()
    turner = pages.PageTurner(turned.set)
    turner.count = 3
    assert turner.turn_of("game 1") == 0
    await turned.wait()
    assert turner.press("right") and not turner.press("x")
    assert (turner.turn_of("game 1"), turner.turn_of("game 2")) == (2, 0)
    turner.stop()


def test_a_code_with_a_key_fits_and_its_top_modules_are_backgrounds(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    url, shades = "http://192.168.100.100:10410/#" + "k" * 22, {"qr-dark": "1", "qr-light": "0"}
    modules = []
    for row in painted((80, 24), QrCode(url)).rows:
        if cells := [(text, *style) for text, style in zip(*row, strict=True) if style[1] in shades]:
            modules.append("".join(shades[fill] for _, _, fill, _ in cells))
            modules.append("".join(shades[{"▄": ink, " ": fill}[text]] for text, ink, fill, _ in cells))
    assert tuple(modules[:-1]) == qr_modules(url)
