import re
from collections import Counter
from random import Random

import pytest

from mendikot_player.text.names import face
from mendikot_shared.rules.trump import METHODS
from tests.support.devices import lift, play_round, running_server, start, take_turn, until
from tests.support.window import window

TABLES = [(4, 1), (6, 2), (8, 2), (6, 1), (8, 1), (4, 1)]
LONG_NAME = "Wolfeschlegelsteinhausenberger"


def cards_in(text):
    return Counter(re.findall("(?:10|[2-9JQKA])[♠♥♣♦]", text))


@pytest.mark.parametrize(("trump", "table"), list(zip(METHODS, TABLES, strict=True)))
async def test_every_card_and_the_turn_can_be_seen_at_every_size(tmp_path, trump, table):
    players, packs = table
    game = "dehla-pakad" if players != 6 else "mendikot"
    async with running_server(tmp_path, trump=trump, players=players, packs=packs, game=game) as night:
        session = await night.laptop(LONG_NAME)
        session.profile.prefer(memory_aid=True)
        async with window(session) as screen:
            await start(session)
            while await until(lambda: session.turns.legal or session.turns.view.is_over) is not True:
                await screen.press("left")
                wanted = Counter(map(face, session.turns.view.hand + session.turns.view.trick.cards))
                for size in [(80, 24), (100, 30), (120, 36)] + [(60, 18)] * (players == 4):
                    text = screen.text(*size)
                    assert not wanted - cards_in(text), text
                    assert "Your turn" in text
                    assert text.rstrip().endswith("? help")
                await screen.press("enter")
            await screen.sees("is over")


@pytest.mark.parametrize("trump", ["band", "band-ask"])
async def test_the_curtain_shows_nothing_that_a_watcher_does_not_see(tmp_path, no_guard, trump):
    async with running_server(tmp_path, trump=trump) as night:
        four = await night.laptop("A", "B", "C", "D")
        four.profile.prefer(memory_aid=True)
        async with window(four) as screen:
            await start(four)
            for _ in range(20):
                await until(lambda: four.turns.mover)
                if four.turns.behind_curtain:
                    await screen.press("enter", "right", "enter", "i")
                    round_ = night.round
                    secret = {*(card for hand in round_.hands for card in hand), round_.hidden}
                    public = {round_.trump and round_.trump.card, None, "TS", "TH", "TC", "TD"}
                    assert not set(cards_in(screen.text(120, 36))) & set(map(face, secret - public))
                    assert "show my cards" in screen.text()
                await take_turn(four)


async def test_a_stray_enter_only_picks_and_a_refused_card_says_why(tmp_path):
    async with running_server(tmp_path, target=99) as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            await start(asha)
            while not set((await until(lambda: asha.turns.legal and asha.turns.view)).hand) - set(
                asha.turns.legal
            ):
                await take_turn(asha)
                if asha.turns.view.is_over:
                    await screen.press("enter")
            wrong = next(card for card in asha.turns.view.hand if card not in asha.turns.legal)
            await screen.press(*wrong.lower())
            assert re.search(r"! You have \w+, so you must play one", screen.text())
            position, first = asha.table.position, asha.turns.legal[0]
            await screen.press("enter")
            assert (f"Enter plays {face(first)}" in screen.text(), asha.table.position) == (True, position)
            await screen.press("enter")
            await until(lambda: first not in night.round.hands[0])


async def test_a_window_too_small_says_so_and_plays_nothing(tmp_path):
    async with running_server(tmp_path, players=6) as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            await start(asha)
            await until(lambda: asha.turns.legal)
            assert "at least 80x24" in " ".join(screen.text(70, 20).split())
            await screen.press("enter", "enter")
            assert asha.turns.legal


async def test_ascii_mode_draws_nothing_else(tmp_path, no_guard):
    async with running_server(tmp_path, trump="band", players=8, game="dehla-pakad") as night:
        pair = await night.laptop("Asha", "Nani")
        pair.profile.prefer(ascii=True)
        async with window(pair) as screen:
            seen = screen.text()
            await start(pair)
            for _ in range(6):
                await until(lambda: pair.turns.mover)
                seen += screen.text()
                await screen.press(" ", "right")
                seen += screen.text() + screen.text(120, 36)
                await take_turn(pair)
            await play_round(pair)
            for key in "v?m":
                await screen.press(key)
                seen += screen.text()
                await screen.press("escape")
            assert {char for char in seen + screen.text() if not char.isascii()} == set()


@pytest.mark.parametrize("seed", range(3))
async def test_no_keys_or_clicks_at_any_size_can_crash_the_screen(tmp_path, no_guard, seed):
    rng = Random(seed)
    keys = [*"mmvlupbfyno+-/?w 10qhsद", "escape", "tab", "backspace", *["up", "down", "left", "right"] * 2]
    async with running_server(tmp_path, target=1) as night:
        pair = await night.laptop("Asha", "આશા")
        async with window(pair) as screen:
            for _ in range(500):
                canvas = screen.frontend.app.paint(
                    *rng.choice([(80, 24), (60, 18), (120, 36), (30, 5), (1, 1)])
                )
                assert {len(part) for row in canvas.rows for part in row} == {canvas.width}
                if pair.updates.over.done():
                    break
                if canvas.targets and rng.random() < 0.2:
                    rng.choice(canvas.targets)[1]()
                await screen.press(rng.choice(keys), *["enter"] * rng.randrange(3))


async def test_the_last_trick_can_be_looked_at_again(tmp_path, no_guard):
    async with running_server(tmp_path) as night:
        four = await night.laptop("A", "B", "C", "D")
        async with window(four) as screen:
            await start(four)
            for _ in range(4):
                await take_turn(four)
            await lift(four)
            await screen.press("l")
            assert not Counter(map(face, night.round.tricks[0].cards)) - cards_in(screen.text())
            assert "★ won" in screen.text()
