import shutil
from datetime import date, timedelta

import pytest

from mendikot_player.career.career import open_career
from mendikot_player.career.daily import open_daily
from mendikot_player.career.daily_pages import streak
from mendikot_player.core.dialogs import Page
from mendikot_player.core.offers import ActionId
from mendikot_player.study.review_scene import ReviewScene
from mendikot_player.table.play import Play
from mendikot_player.text import BotName
from mendikot_server.career.store import tries
from mendikot_server.career.store.tries import saved_series
from mendikot_server.export import export
from mendikot_shared.career.deals import daily_codes, deal_of
from mendikot_shared.rules import read_record
from tests.support.careers import laptop_with_careers
from tests.support.scripted import ScriptedFrontend, obvious_action, private_tables

pytestmark = pytest.mark.usefixtures("quick_bots")

DAY = date.today()
CODES = daily_codes(str(DAY))


def highest_card(scene):
    slots = getattr(scene.body.front, "slots", ()) if isinstance(scene.body, Play) else ()
    legal = [slot.move for slot in slots if slot.legal]
    return ActionId.MOVE.of(legal[-1]) if legal else obvious_action(scene)


def leaving_with(cards):
    def script(scene):
        slots = getattr(scene.body.front, "slots", ())
        return ActionId.LEAVE if len(slots) == cards else obvious_action(scene)

    return script


async def play_code(folder, name, script=obvious_action):
    frontend = ScriptedFrontend(script)
    async with laptop_with_careers(folder) as device, private_tables(frontend, device, folder) as tables:
        await open_daily(tables, device, name, "instant", DAY, CODES[0])
        return frontend, await (await device.careers.open(name)).tries(CODES)


async def test_a_day_is_five_deals_against_par_and_is_exported(tmp_path):
    frontend = ScriptedFrontend(answers=[0, 0])
    async with laptop_with_careers(tmp_path) as device, private_tables(frontend, device, tmp_path) as tables:
        await open_daily(tables, device, "Asha", "instant", DAY)
        career = await device.careers.open("ASHA")
        points = sum(one.points for one in await career.tries(CODES))
        assert (await career.overview()).summary.totals[::2] == (
            0,
            5,
            sum(one.points == 2 for one in await career.tries(CODES)),
        )
    assert frontend.has_read(f"{5 - points} points below par")
    assert frontend.has_read("Your streak: 1 day.")
    assert frontend.has_read("They won: tens") and not frontend.has_read("Jamun won")
    assert not {ActionId.HINT, ActionId.UNDO} & {
        o.id for scene in frontend.seen for o in getattr(scene, "offers", ())
    }
    (file,) = export(tmp_path, tmp_path / "out", daily=saved_series).written
    assert [round_.deal for round_ in read_record(file.read_bytes()).rounds] == [
        deal_of(code) for code in CODES
    ]


async def test_leaving_gives_no_fresh_try_and_a_second_try_does_not_count(tmp_path):
    _, (begun,) = await play_code(tmp_path, "Asha", leaving_with(9))
    assert begun.points is None and len(begun.record.moves) >= 13
    _, (first,) = await play_code(tmp_path, "Asha", highest_card)
    assert first.points is not None and first.record.moves[: len(begun.record.moves)] == begun.record.moves
    frontend, (kept,) = await play_code(tmp_path, "Asha", highest_card)
    assert frontend.has_read("Again, for practice") and kept == first
    assert frontend.has_read("These results are of your first try.")


async def test_a_deal_begun_before_midnight_is_still_offered_and_keeps_the_streak(tmp_path):
    await play_code(tmp_path, "Asha", leaving_with(9))
    frontend = ScriptedFrontend(answers=[0, None])
    async with laptop_with_careers(tmp_path) as device, private_tables(frontend, device, tmp_path) as tables:
        await open_daily(tables, device, "Asha", "instant", DAY + timedelta(days=1))
    assert frontend.has_read("Go on with yesterday's deal 1") and frontend.has_read("Yesterday's results")
    assert frontend.has_read("Your streak: 1 day.") and not frontend.has_read("your first try. A second")


async def test_a_laptop_that_has_lost_its_token_has_no_new_try(tmp_path):
    _, (first,) = await play_code(tmp_path, "Asha")
    shutil.rmtree(tmp_path / "client")
    frontend = ScriptedFrontend(answers=[1])  # "Yes, I am Asha"
    async with laptop_with_careers(tmp_path) as device, private_tables(frontend, device, tmp_path) as tables:
        await open_daily(tables, device, "Asha", "instant", DAY, CODES[0])
        assert await (await device.careers.open("Asha")).tries(CODES) == [first]
    assert frontend.has_read("Again, for practice")


async def test_the_family_is_listed_and_other_bots_are_marked(tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(tries, "GENERATION", 1)
        await play_code(tmp_path, "Nani")
    frontend, found = await play_code(tmp_path, "Asha", highest_card)
    assert {(one.name, one.is_mine, one.other_bots) for one in found} == {
        ("Nani", False, True),
        ("Asha", True, False),
    }
    assert isinstance(frontend.seen[-1], Page)
    assert frontend.has_read("Nani") and frontend.has_read("another version of the bots")


async def test_a_mistyped_code_is_asked_for_again(tmp_path):
    frontend = ScriptedFrontend(answers=[1, "6y3n s5qe", "es94 32m4", None])
    async with laptop_with_careers(tmp_path) as device, private_tables(frontend, device, tmp_path) as tables:
        await open_daily(tables, device, "Asha", "instant", DAY + timedelta(days=9))
    assert frontend.has_read("That is not the code") and frontend.has_read("Deal ES94-32M4")


def test_a_streak_lasts_until_a_day_is_missed():
    week = {code for back in range(7) for code in daily_codes(str(DAY - timedelta(days=back)))}
    assert [streak(week, DAY + timedelta(days=later)) for later in (0, 1, 2)] == [7, 7, 0]
    assert streak(week - {daily_codes(str(DAY - timedelta(days=3)))[4]}, DAY) == 3


async def test_the_bots_keep_their_translated_names_in_the_review_of_a_deal_then_and_later(tmp_path):
    asked = ["review"]

    def review_once(scene):
        is_offered = any(offer.id == "review" for offer in scene.offers)
        return asked.pop() if asked and is_offered else obvious_action(scene)

    then, later = (await play_code(tmp_path, "Asha", review_once))[0], ScriptedFrontend(answers=[2, 0, None])
    async with laptop_with_careers(tmp_path) as device:
        await open_career(later, device, "Asha")
    for frontend in (then, later):
        review = next(scene for scene in frontend.seen if isinstance(scene, ReviewScene))
        assert [hand.name for hand in review.trick.hands if not isinstance(hand.name, BotName)] == ["Asha"]
