"""The room of forty people, in every size of window."""

import pytest

from mendikot_client.screen.screens.room import draw_room
from mendikot_client.screen.toolkit.canvas import Canvas
from mendikot_client.screen.toolkit.theme import choose_theme
from mendikot_player.core.profile import Preferences
from mendikot_player.evening.room import Guest, Rank, Room, RoomTable, Step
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


def drawn(size, **parts):
    empty = {"lines": (), "people": (), "tables": (), "ranking": (), "podium": ()}
    titles = dict.fromkeys(("headline", "people_title", "ranking_title", "waiting"), Verbatim("Title"))
    canvas = Canvas(*size, choose_theme(Preferences(), False), Renderer())
    draw_room(canvas, Room(announcement=None, address="192.0.2.1", **titles, **empty | parts), None, None)
    return text_of(canvas)


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 36), (200, 50)])
def test_everyone_can_find_themself(size):
    for parts in ({"people": tuple((guest,) for guest in GUESTS)}, {"tables": TABLES, "ranking": RANKING}):
        text = drawn(size, **parts)
        assert [name for name in NAMES if name not in text] == []
    text = drawn(size, podium=PODIUM, ranking=RANKING)
    assert text.count("7 points") == 3 and "40 P39" in text
