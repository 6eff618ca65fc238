"""The evening's comings and goings, by the keys that people press."""

import re

import pytest

from mendikot_player.core.session.waiting import missing
from mendikot_player.table import banners
from mendikot_player.table.house_rules import BOT_LEVELS
from mendikot_player.text.language import languages, renderer_for
from mendikot_player.text.names import SYMBOLS, face
from mendikot_protocol.requests import SetBot
from mendikot_shared.rules import make_rules, read_record
from mendikot_shared.rules.options import PRESETS
from tests.support.devices import play_round, running_server, start, take_turn, until
from tests.support.window import window


async def test_the_host_sets_rules_seats_and_bots_in_the_lobby(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            await screen.press(*["down"] * 6, "right")
            await screen.sees("Four players use one pack")
            await screen.menu("Change a rule", "Preset", "North Indian", "Done")
            await until(lambda: asha.table.rules == PRESETS["north-indian"])
            await screen.press("up", "up", "1", "2", "enter")
            await until(lambda: asha.table.rules.target == 12)
            await screen.press("tab", "down", "right")
            await until(lambda: asha.table.seats[1].level == "family")
            await screen.press("down", "enter")
            await until(lambda: asha.turns.me.seat == 2)
            await screen.press("+", *"Nani", "enter")
            await until(lambda: asha.names[0] == "Nani")
            await screen.press("enter")
            await screen.sees("Pass the laptop to")
        assert night.round.rules == make_rules(
            game="dehla-pakad", trump="cut-five", tie="non-dealers", scoring="kots", target=12
        )


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(("players", "size"), [(4, (60, 18)), (8, (80, 24))])
async def test_the_lobby_has_room_to_say_how_each_bot_plays(tmp_path, language, players, size):
    async with running_server(tmp_path, players=players) as night:
        asha = await night.laptop("Asha")
        async with window(asha, language) as screen:
            await screen.press("up")
            for level, (_, plays) in BOT_LEVELS.items():
                asha.send(SetBot(players - 1, level), asha.host)
                await until(lambda level=level: asha.table.seats[-1].level == level)
                await screen.press("down", "up")
                words = renderer_for(language).text(plays)
                assert "".join(words.split()) in "".join(screen.text(*size).split())


async def test_a_guest_is_told_who_runs_the_lobby_and_can_be_removed(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        async with window(ravi) as guest:
            await guest.press("down", "right")
            await guest.sees("Only the host, Asha")
        async with window(asha) as host:
            await host.sees("Ravi")
            await host.menu("Remove someone", "Ravi")
            await host.sees("Ravi has left")
            assert "taken you off" in str(
                await until(lambda: ravi.updates.over.done() and ravi.updates.over.exception())
            )


async def test_a_latecomer_takes_over_a_bot_with_a_yes(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await until(lambda: asha.turns.legal)
        dev = await night.laptop("Dev")
        async with window(asha) as host, window(dev) as late:
            await late.press("enter")
            await late.choose("Mohan")
            await host.sees("May Dev take over from Mohan? Press y or n")
            assert dev.turns.view.hand == ()
            await host.press("y")
            assert await until(lambda: dev.turns.view.hand) == night.round.hands[2]


async def test_the_seat_code_brings_someone_back_from_a_dead_laptop(tmp_path):
    async with running_server(tmp_path) as night:
        dead = await night.laptop("Asha")
        await start(dead)
        hand = await until(lambda: dead.turns.legal and dead.turns.view.hand)
        await dead.close(leave=False)
        borrowed = await night.laptop("Asha", folder="borrowed")
        async with window(borrowed) as screen:
            await screen.sees("Asha is away")
            await screen.press("enter")
            await screen.choose("Asha", "Yes, I am Asha")
            await screen.sees("Nobody here can say that you are Asha.")
            await screen.press("#", *night.service.seat_code, "enter")
            assert await until(lambda: borrowed.turns.view.hand) == hand


async def test_a_wrong_card_is_taken_back_when_the_opponent_agrees(tmp_path):
    async with running_server(tmp_path) as night:
        child, ravi = await night.laptop("Chhotu"), await night.laptop("Ravi")
        async with window(child) as asker, window(ravi) as opponent:
            await start(child, ravi)
            while len(night.round.hands[0]) == 13:
                await take_turn(child, ravi)
            (card,) = set(night.round.deal.hands[0]) - set(night.round.hands[0])
            await until(lambda: card not in child.turns.view.hand)
            await asker.press("u")
            await opponent.sees(f"May Chhotu take back {face(card)}?")
            await opponent.press("y")
            await until(lambda: child.turns.legal and len(child.turns.view.hand) == 13)


async def test_dinner_pauses_the_game_and_a_bot_stands_in_for_who_is_late_back(tmp_path):
    async with running_server(tmp_path, minutes=20) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        async with window(asha) as screen:
            await start(asha, ravi)
            await screen.sees(" left")
            await screen.press("p")
            await screen.sees("Paused by Asha")
            await until(lambda: ravi.turns.view.hand == ())
            await ravi.close(leave=False)
            await screen.press("enter")
            await until(lambda: missing(asha.players))
            await screen.press("b")
            await play_round(asha)
            assert asha.table.seats[1].stand_in


async def test_a_decided_round_is_finished_early_and_its_record_saved(tmp_path):
    async with running_server(tmp_path, target=99) as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            await start(asha)
            while not (
                await until(lambda: (asha.turns.legal or asha.turns.view.is_over) and asha.table.match)
            ).decided:
                if not await take_turn(asha):
                    await screen.press("enter")
                    await until(lambda: not asha.turns.view.is_over)
            await screen.press("f", "enter")
            await until(lambda: asha.turns.view.is_over and asha.history.up_to_date)
            await screen.press("w")
            await screen.sees("Saved")
        (file,) = (tmp_path / "Asha/records").iterdir()
        assert read_record(file.read_bytes()).rounds[-1].moves == night.round.moves


async def test_a_hot_seat_moves_to_another_table_together_and_a_newcomer_chooses(tmp_path):
    async with running_server(tmp_path) as night:
        await night.laptop("Asha")
        pair = await night.laptop("Meera", "Dev")
        async with window(pair) as screen:
            await screen.menu("See all tables", "Open another table")
            await until(lambda: pair.names[:2] == ["Meera", "Dev"])
        zoya = await night.laptop("Zoya")
        async with window(zoya) as screen:
            await screen.choose("Meera's table")
            await until(lambda: zoya.names[:3] == ["Meera", "Dev", "Zoya"])


async def test_chat_reaches_a_watcher_who_can_do_nothing_else(tmp_path):
    async with running_server(tmp_path) as night:
        asha, tv = await night.laptop("Asha"), await night.laptop("TV", watch=True)
        async with window(asha) as player, window(tv) as watcher:
            await start(asha, tv)
            await player.press("/", *"<b>hi {name}</b>", "enter")
            await watcher.sees("Asha: <b>hi {name}</b>")
            await watcher.press("m")
            assert not any(word in watcher.text() for word in ("Pause", "seat", "Undo", "End the match"))


async def test_the_curtain_calls_a_namesake_by_the_name_that_the_table_knows(tmp_path):
    async with running_server(tmp_path) as night:
        raj, pair = await night.laptop("Raj"), await night.laptop("Raj", "Nani", folder="other")
        async with window(pair) as screen:
            await start(raj, pair)
            while await until(lambda: raj.turns.mover or pair.turns.mover) is not pair.players.all[0]:
                await take_turn(raj, pair)
            await screen.sees("Pass the laptop to Raj 2")


async def test_guests_are_told_when_the_host_closes_the_game_on_purpose(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            await night.stop_server()
            await screen.sees("The host has closed the table")
            await night.start_server()
            await screen.sees("Connected again")


async def test_everyone_at_a_lost_laptop_is_named_and_nobody_offline_is_waited_for(tmp_path):
    async with running_server(tmp_path) as night:
        asha, pair = await night.laptop("Asha"), await night.laptop("Ravi", "Nani")
        async with window(asha) as screen:
            await start(asha, pair)
            await pair.close(leave=False)
            await until(lambda: len(missing(asha.players)) == 2)
            assert re.search("(Ravi and Nani|Nani and Ravi) are away", screen.text())
            await night.stop_server()
            await screen.sees("Waiting for the connection")


async def test_a_lobby_with_too_many_people_says_what_to_do(tmp_path):
    async with running_server(tmp_path) as night:
        five = await night.laptop("A", "B", "C", "D", "Chhotu")
        async with window(five) as screen:
            await screen.sees("No seat yet for Chhotu")
            await screen.menu("Change a rule", "Players", "6")
            await until(lambda: len(five.players.seated) == 5)
            assert "at least 80x24" in " ".join(screen.text(60, 18).split())


async def test_someone_reading_the_help_is_called_back_for_their_turn(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        async with window(ravi) as screen:
            await screen.press("?")
            await start(asha, ravi)
            while await until(lambda: asha.turns.mover or ravi.turns.mover) is not ravi.turns.me:
                await take_turn(asha)
            await screen.sees("It is your turn at the table")


async def test_a_host_whom_nobody_has_joined_is_offered_help(tmp_path, monkeypatch):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            assert "Nobody can join?" not in screen.text()
            monkeypatch.setattr(banners, "LONELY_SECONDS", 0)
            await screen.sees("Nobody can join?")
            await screen.menu("How others can join")
            assert all(cause in screen.text() for cause in ("firewall", "Local Network", "Guest Wi-Fi"))


async def test_escape_leads_from_a_retry_through_the_review_back_to_the_table(tmp_path):
    async with running_server(tmp_path, players=8, packs=1, trump="open") as night:
        asha = await night.laptop("Asha")
        async with window(asha) as screen:
            await start(asha)
            await play_round(asha)
            await screen.press("r")
            await screen.sees(f"Trump {SYMBOLS[night.round.trump.suit]}")
            await screen.press("enter")
            await screen.sees("Trying it again")
            await screen.press("escape")
            await screen.sees("Turning points")
            await screen.press("escape")
            await screen.sees("Round 1 is over")
