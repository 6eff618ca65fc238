"""The result, the menu and the felt, as they are drawn."""

import pytest

from mendikot_client.screen.toolkit.theme import PALETTE
from mendikot_player.table.hand import first_pick
from mendikot_protocol.replies import Standing, Standings
from tests.support.devices import english, play_round, running_server, start, until
from tests.support.window import window


def focus_column(text):
    return next(line.index("▸ ") for line in text.splitlines() if "│" in line and "▸ " in line)


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 36)])
async def test_the_result_shows_the_readers_row_and_counts_those_left_out(tmp_path, size):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await play_round(asha)
        async with window(asha) as screen:
            others = [Standing(f"P{n}", False, 1, 30 - n, 0, 0, 2, 30, n, 100 + n) for n in range(1, 24)]
            own = Standing("Asha", False, 0, 1, 0, 0, 2, 30, 24, asha.players.ids[0])
            asha.history.standings = Standings(0, 2, (*others, own))
            text = screen.text(*size)
    assert "24. Asha" in text
    assert f"and {23 - text.count('. P')} more" in text


async def test_the_whole_menu_shows_at_80x24_and_enter_picks_the_lowest_card(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await play_round(asha)
        async with window(asha) as screen:
            await screen.press("enter")
            lowest = first_pick(await until(lambda: asha.turns.legal))
            await screen.press("enter", "enter")
            await until(lambda: lowest in night.round.moves and asha.turns.legal)
            offers = screen.frontend.app.stack[-1]._table.scene().offers
            await screen.press("m")
            text = screen.text()
            assert all(english(offer.label) in text for offer in offers)
            await screen.press("right")
            assert focus_column(screen.text()) > focus_column(text) + 20


@pytest.mark.parametrize(("direction", "arrow"), [("anticlockwise", "→"), ("clockwise", "←")])
async def test_six_players_see_which_way_play_goes(tmp_path, direction, arrow):
    async with running_server(tmp_path, players=6, direction=direction) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        async with window(asha) as screen:
            assert f"{arrow} play goes this way {arrow}" in screen.text()


def luminance(colour):
    parts = (int(colour[at : at + 2], 16) / 255 for at in (0, 2, 4))
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("ink", ["ink-black", "ink-dark-red", "ink-blue", "ink-green"])
def test_an_unplayable_card_has_the_contrast_that_wcag_asks_of_text(ink):
    for paper in "/".join(PALETTE["card-off"]).split("/"):
        assert (luminance(paper) + 0.05) / (luminance(PALETTE[ink][0]) + 0.05) >= 4.5
