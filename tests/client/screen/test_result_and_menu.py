"""The result, the menu and the felt, as they are drawn."""

import re

import pytest

from mendikot_client.screen.toolkit.canvas import Box, Canvas
from mendikot_client.screen.toolkit.theme import PALETTE, Theme
from mendikot_client.screen.widgets.cards import LARGE, SMALL, draw_card
from mendikot_player.table.hand import first_pick
from mendikot_player.text import Renderer
from mendikot_protocol import requests
from mendikot_shared.rules.cards import PACK, TENS
from tests.support.devices import english, play_round, running_server, start, until
from tests.support.window import text_of, window


def focus_column(text):
    return next(line.index("▸ ") for line in text.splitlines() if "│" in line and "▸ " in line)


@pytest.mark.parametrize(
    ("players", "size"), [(4, (60, 18)), (4, (80, 24)), (8, (80, 24)), (4, (120, 36)), (8, (120, 36))]
)
async def test_the_result_has_the_tens_the_score_and_a_moment_and_no_standings(tmp_path, players, size):
    async with running_server(tmp_path, players=players) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await play_round(asha)
        async with window(asha) as screen:
            text = screen.text(*size)
        result = asha.table.match.result
    assert text.count("● Us") == text.count("■ Them") == 2  # in the title bar, and beside the tens
    assert "Mango" not in text and "0 of" not in text
    assert f"0 → {result.points}" in text
    assert all(re.search(f"(10|2×){suit}", text) for suit in "♠♥♣♦")
    assert re.search(r"Trick \d+: |It all came down", text)
    assert "the deal" in text and "Press Enter for the next round" in text


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 36)])
async def test_each_ten_in_the_hand_is_marked(tmp_path, size):
    async with running_server(tmp_path) as night:
        sessions = [await night.laptop(name) for name in ("Asha", "Ravi", "Nani", "Meera")]
        await start(*sessions)
        for session in sessions:
            async with window(session) as screen:
                tens = set(session.turns.view.hand) & set(TENS)
                assert screen.text(*size).count("☼") == len(tens) * (2 if size == (120, 36) else 1)


async def test_the_fullest_result_keeps_every_sentence_at_80x24(tmp_path):
    async with running_server(tmp_path, players=8, target=1) as night:
        sessions = [await night.laptop(f"{letter * 15} {letter * 15}") for letter in "ABC"]
        await start(*sessions)
        sessions[1].send(requests.StandIn(1, True))
        await until(lambda: sessions[1].table.seats[1].stand_in)
        await play_round(*sessions)
        for session in sessions:
            async with window(session) as screen:
                result, words = screen.frontend.app.stack[-1]._table.scene().body, screen.text().split()
            assert result.notes
            for sentence in (*result.lines, result.moment.text, *result.notes, result.what_next):
                assert set(english(sentence).split()) <= set(words)


async def test_a_shared_laptop_and_a_watcher_have_no_us(tmp_path, no_guard):
    async with running_server(tmp_path) as night:
        pair, watcher = await night.laptop("Asha", "Ravi"), await night.laptop("Nani", watch=True)
        await start(pair, watcher)
        for session in (pair, watcher):
            async with window(session) as screen:
                assert screen.text().count("● Mango") == 3 and " Us" not in screen.text()


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("look", ["plain", "hot", "off"])
def test_only_a_ten_has_the_mark_even_with_no_colour_and_in_ascii(size, look):
    def drawn(card):
        canvas = Canvas(*size, Theme(False, False, False, False, ascii=True), Renderer())
        draw_card(canvas, Box(0, 0, *size), card, look, star=look == "hot")
        assert not canvas.unsure_rows  # which would be passed on as they are
        return text_of(canvas)

    assert all(drawn(card).isascii() for card in PACK)
    assert {card for card in PACK if "@" in drawn(card)} == set(TENS)
    if size == LARGE:
        figures = {"".join(drawn(f"{rank}H").splitlines()[2:5]) for rank in "JQK"}
        assert len(figures) == 3 and all("(o" in figure for figure in figures)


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
