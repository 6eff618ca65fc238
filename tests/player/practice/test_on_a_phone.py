"""A phone's private tables, through the sessions that serve its page."""

import json
from datetime import date

import pytest
from msgspec.structs import asdict

from mendikot_player.career.daily import open_daily
from mendikot_server.web.phone import phone, private
from mendikot_shared.career.deals import daily_codes, deal_of
from tests.support import browser
from tests.support.careers import laptop_with_careers
from tests.support.devices import until
from tests.support.pages import opened, pages_at, play_round, quiet, words
from tests.support.scripted import ScriptedFrontend, obvious_action, private_tables

pytestmark = pytest.mark.usefixtures("quick_bots")

CODE = "6Y3N-S5QD"


async def with_bots(night, name="Asha"):
    return await opened(night, "bots", "Easy", name=name)


async def in_daily_deal(night):
    return await opened(night, "daily", "Play deal 1")


async def in_first_game(night):
    page = await opened(night, "learn", "I know my cards")
    await page.take("first_game")
    await until(lambda: page.scene.get("score"))
    return page


async def after_a_card(page):
    """Give the hand at the next turn."""
    card = await until(lambda: page.first)
    page.do(f"move:{card}")
    await until(lambda: "play_anyway" in page.offers or card not in page.hand)
    if "play_anyway" in page.offers:
        page.do("play_anyway")
    return await until(lambda: page.first and len(page.hand) == 12 and page.hand)


async def play_to_the_end(page):
    """It plays its last legal card, where the terminal's script plays its first."""
    while await until(lambda: page.first or "next_step" in page.offers) is not True:
        page.do("move:" + [slot["move"] for slot in page.body["front"]["slots"] if slot.get("legal")][-1])
        await quiet()


def heading(page):
    return words(page.scene["where"][0])


async def test_play_with_bots_asks_their_strength_once_and_its_round_is_in_the_career(tmp_path):
    async with pages_at(tmp_path, target=1) as night:
        asha = await opened(night, "bots", "Family")
        await until(lambda: asha.first)
        assert night.service.tables.summaries() == ()
        await play_round(asha)
        assert not asha.body.get("standings")
        assert {"chat", "tables", "invite", "to_lobby", "add_player"}.isdisjoint(asha.offers)
        await asha.leave()
        await quiet()
        asha.do("career")
        assert "of 1 round." in words((await until(lambda: asha.dialog))["text"])
        asha.do("close")
        await until(lambda: not asha.dialog)
        await quiet()
        asha.do("bots")
        await until(lambda: asha.first)
        (runner,) = night.service.tables.private_runners.values()
        assert (len(asha.hand), {seat.level for seat in runner.table.seats}) == (13, {"family"})

        asha.do("strength")
        await asha.choose("Easy")
        await until(lambda: {seat.level for seat in runner.table.seats} == {"easy"})
        assert json.loads(asha.stored["settings"])["bots"] == "easy"
        asha.do("new_match")
        await asha.choose("End it")
        await until(lambda: runner.table.id not in night.service.tables.private_runners and asha.first)


@pytest.mark.parametrize("begin", [with_bots, in_daily_deal, in_first_game])
async def test_a_closed_browser_and_a_restart_return_to_the_same_hand(tmp_path, begin):
    async with pages_at(tmp_path) as night:
        page = await begin(night)
        hand, where = await after_a_card(page), heading(page)
        page.sleep()
        again = night.page(stored=page.stored)
        assert await until(lambda: again.hand) == hand
    async with pages_at(tmp_path) as night:
        last = night.page(stored=again.stored)
        assert (await until(lambda: last.hand), heading(last)) == (hand, where)
        last.do("leave")
        await until(lambda: last.scene["type"] == "Entry")
        await night.page(stored=last.stored).shows("Entry")


async def test_the_lesson_comes_back_to_a_step_that_was_answered(tmp_path):
    async with pages_at(tmp_path) as night:
        page = await opened(night, "learn", "I know my cards")
        await page.take("skip_step")
        await until(lambda: page.first and heading(page).startswith("Rule 2"))
        page.do("move:2H")
        await until(lambda: page.main == "next_step")
    async with pages_at(tmp_path) as night:
        page = night.page(stored=page.stored)
        await page.take("next_step")
        await until(lambda: page.first and heading(page).startswith("Rule 3"))


async def test_a_first_game_that_was_left_is_offered_again(tmp_path):
    async with pages_at(tmp_path) as night:
        hand = await after_a_card(page := await in_first_game(night))
        page.do("leave")
        await page.shows("Entry")
        await quiet()
        page.do("learn")
        await page.choose("Go on with my game")
        assert await until(lambda: page.hand) == hand


async def test_on_another_day_the_page_opens_at_the_first_screen(tmp_path, monkeypatch):
    async with pages_at(tmp_path) as night:
        await after_a_card(page := await with_bots(night))
        monkeypatch.setattr(private, "RETURN_SECONDS", 0)
        assert (await night.page(stored=page.stored).shows("Entry")).main == "join"


async def test_settings_in_the_first_game_show_at_once_and_are_kept(tmp_path):
    async with pages_at(tmp_path) as night:
        page = await in_first_game(night)
        page.do("settings")
        await page.choose("Text size", "colour", "Language", "ગુજરાતી")
        where, look = await until(lambda: "Round" not in heading(page) and heading(page)), page.frame["look"]
        assert (look["text_size"], look["four_colours"]) == ("large", True)
        again = await night.page(stored=page.stored).shows("Play")
        assert (again.frame["look"], heading(again)) == (look, where)


async def test_a_second_tab_takes_the_deal_and_the_first_cannot_play_on(tmp_path):
    async with pages_at(tmp_path) as night:
        hand = await after_a_card(first := await in_daily_deal(night))
        second = night.page(stored=first.stored)
        assert await until(lambda: second.hand) == hand
        await until(lambda: first.dialog and not first.hand)
        assert "private" in "".join(first.stored)  # the tabs share it, so the first must not take it away


async def test_a_new_phone_waits_for_a_yes_before_it_has_the_hand(tmp_path):
    async with pages_at(tmp_path) as night:
        hand = await after_a_card(old := await in_daily_deal(night))
        new = await night.page().pick("Asha", "daily")
        await old.take("yes")
        assert not old.dialog  # the table asks, so nothing else does
        await new.choose("Go on with deal 1")
        await until(lambda: new.dialog and "Say yes on that one" in words(new.dialog.get("text") or ()))
        assert not new.hand
        await old.take("yes")
        assert await until(lambda: new.hand) == hand
        await until(lambda: not old.hand)


async def in_career(night):
    page = await opened(night, "career", "Results and progress")
    await until(lambda: page.dialog and page.dialog["type"] == "Page")
    return page


def is_asked(page):
    return page.dialog and "is that you on another device" in words(page.dialog["title"])


@pytest.mark.parametrize(("answer", "is_let_in"), [("Yes", True), ("No", False)])
async def test_someone_with_their_career_open_is_asked_there_and_nobody_else_is(tmp_path, answer, is_let_in):
    async with pages_at(tmp_path) as night:
        old, ravi = await in_career(night), await night.page().join("Ravi")
        before, new = old.dialog, await night.page().pick("Asha", "career")
        await until(lambda: is_asked(old) and new.dialog)
        assert "Say yes on that one" in words(new.dialog["text"]) and "yes" not in ravi.offers
        await old.choose(answer)
        await until(lambda: old.dialog == before)
        if is_let_in:
            await new.choose("Results and progress")
        else:
            assert "not let in" in words(await until(lambda: new.scene.get("problem")))


async def test_the_question_leaves_a_career_that_sleeps_and_that_device_can_be_signed_out(tmp_path):
    async with pages_at(tmp_path) as night:
        old, ravi = await in_career(night), await night.page().join("Ravi")
        before, new = old.dialog, await night.page().pick("Asha", "career")
        await until(lambda: is_asked(old))
        old.sleep()
        await ravi.take("yes")
        await new.choose("Results and progress")
        old.wake()
        await until(lambda: old.dialog == before)
        tab = await night.page(stored=old.stored).shows("Entry")
        tab.do("career")
        await tab.choose("That is not me")
        await until(lambda: not new.dialog and new.scene.get("problem"))


async def test_a_long_sleep_in_a_review_at_the_familys_table_ends_at_the_same_result(tmp_path, monkeypatch):
    monkeypatch.setattr(phone, "SLEEP_SECONDS", 0)
    async with pages_at(tmp_path) as night:
        asha, ravi = await night.page().join("Asha"), await night.page().join("Ravi")
        asha.do("start")
        await play_round(asha, ravi)
        await asha.take("review")
        (await asha.shows("ReviewScene")).sleep()
        (runner,) = night.service.tables.runners.values()
        await until(lambda: len(runner.table.players_present()) == 1)
        asha.wake()
        await asha.shows("RoundResult")
        assert len(runner.table.players_present()) == 2
        await asha.take("review")
        await asha.shows("ReviewScene")


async def test_the_daily_deal_in_another_tab_leaves_the_seat_at_the_familys_table(tmp_path):
    async with pages_at(tmp_path) as night:
        asha, ravi = await night.page().join("Asha"), await night.page().join("Ravi")
        asha.do("start")
        hand = await until(lambda: asha.hand)
        tab = night.page(stored=asha.stored, deal=CODE)
        await after_a_card(tab)
        (table,) = (runner.table for runner in night.service.tables.runners.values())
        assert (asha.hand, table.players_present(), ravi.banner) == (hand, [m.id for m in table.members], "")


async def test_a_link_opens_its_deal_for_a_newcomer_too_and_the_table_gives_the_link(tmp_path):
    async with pages_at(tmp_path) as night:
        page = await night.page(deal=CODE.lower()).shows("Entry")
        assert words(page.scene["offers"][0]["label"]) == f"Play deal {CODE}"
        page.do(page.main, "Nani")
        assert set(await until(lambda: page.hand)) == set(deal_of(CODE).hands[0])
        await page.take("send_deal")
        blocks = (await until(lambda: page.dialog))["blocks"]
        lines = [block["text"] for block in blocks if block["type"] == "Copyable"]
        assert lines == [CODE, f"http://192.168.1.20:10410/?deal={CODE}"]
        wrong = await night.page(stored=page.stored, deal="6Y3N-S5DQ").shows("Entry")
        assert "not the code" in words(wrong.scene["problem"])


async def test_a_restart_returns_a_link_to_its_deal_whatever_seat_the_browser_once_had(tmp_path):
    async with pages_at(tmp_path) as night:
        (last_week := await night.page().join("Asha")).sleep()
        hand = await after_a_card(page := night.page(stored=last_week.stored, deal=CODE))
    async with pages_at(tmp_path) as night:
        page.wake(night.phones)
        assert await until(lambda: page.hand) == hand
        await page.take("leave")
        await until(lambda: not any(key.startswith("private") for key in page.stored))
    async with pages_at(tmp_path) as night:
        page.wake(night.phones)
        await page.shows("Lobby")


async def test_every_screen_outlives_a_long_sleep(tmp_path, monkeypatch):
    monkeypatch.setattr(phone, "SLEEP_SECONDS", 0)

    async def is_kept(page):
        before = page.session, page.frame["screen"]["layer"], page.frame["dialog"]
        page.sleep()
        await quiet()
        page.wake()
        await until(lambda: page.frame)
        return (page.session, page.frame["screen"]["layer"], page.frame["dialog"]) == before

    async with pages_at(tmp_path) as night:
        page = await opened(night, "daily", "Play a friend's deal")
        await until(lambda: page.dialog and page.dialog["type"] == "Prompt")
        assert await is_kept(page)
        await page.answer(f"Daily deal 1 of 5 · {daily_codes(str(date.today()))[0]}")
        await play_to_the_end(page)
        assert await is_kept(page)
        await page.take("review")
        assert await is_kept(await page.shows("ReviewScene"))
        career = await opened(night, "career", "Results and progress", name="Ravi")
        await until(lambda: career.dialog and career.dialog["type"] == "Page")
        assert await is_kept(career)


async def test_a_sleeping_screen_gives_way_when_there_is_no_room_but_a_seat_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(phone, "MAX_PHONES", 2)
    async with pages_at(tmp_path) as night:
        seated, alone = await night.page().join("Ravi"), await (await with_bots(night)).shows("Play")
        seated.sleep()
        alone.sleep()
        assert [night.page().closed for _ in range(2)] == [False, True]


async def test_a_try_at_the_hosts_terminal_is_the_same_try_on_their_phone(tmp_path):
    def five_cards(scene):
        return "leave" if len(scene.body.front.slots) == 8 else obvious_action(scene)

    async def at_the_terminal(script):
        frontend = ScriptedFrontend(script)
        async with (
            laptop_with_careers(tmp_path) as device,
            private_tables(frontend, device, tmp_path) as tables,
        ):
            await (await device.careers.open("Asha")).overview()
            await open_daily(tables, device, "Asha", "instant", date.today(), CODE)

    async with pages_at(tmp_path) as night:
        session = await night.laptop("Asha", folder=".")
        token = session.profile.seat_token(server := night.service.server_id, "Asha")
        stored = {"settings": '{"name": "Asha"}', f"seats/{server}/asha": json.dumps(asdict(token))}
        await at_the_terminal(five_cards)
        page = night.page(stored=stored, deal=CODE)
        assert len(await until(lambda: page.hand)) == 8
        await at_the_terminal(obvious_action)
        await play_to_the_end(page)
        await page.take("next_step")
        assert "of your first try" in words((await until(lambda: page.dialog))["blocks"][0]["text"])


async def test_a_link_is_copied_over_plain_http_and_opens_the_deal(home, phone, tmp_path):
    async with home.server(tmp_path):
        page = await phone()
        await page.goto(f"{home.url}?deal={CODE}")
        await page.fill("input[name=name]", "Asha")
        await page.tap(browser.MAIN)
        assert set(await browser.cards(page)) == set(deal_of(CODE).hands[0])
        await browser.choose(page, "Send this deal")
        await page.tap(".copyable:has-text('http') button")
        await page.wait_for_selector(".copyable button:has-text('Copied')")
        assert await page.evaluate("navigator.clipboard") is None and await browser.axe(page) == []

        await page.tap(browser.MAIN)
        await browser.choose(page, "Stop for now")
        await page.tap("[data-key=daily]")
        await page.tap(".choice:has-text('friend')")
        await page.press(".field input", "Control+v")
        assert await page.input_value(".field input") == f"{home.url}?deal={CODE}"
        # The browser drops the page while it is out of sight, and loads it again.
        await page.add_init_script("Object.defineProperty(document, 'wasDiscarded', { value: true })")
        await page.goto(home.url)
        assert await page.input_value(".field input") == f"{home.url}?deal={CODE}"
        await page.tap(browser.MAIN)
        assert set(await browser.cards(page)) == set(deal_of(CODE).hands[0])
