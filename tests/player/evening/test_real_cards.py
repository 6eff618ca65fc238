"""Entering rounds with real cards, worked as a phone works it."""

from mendikot_player.evening.evening_words import ranking_grid
from mendikot_player.table import banners
from mendikot_protocol.evening import Placing, Plan
from tests.support.devices import english, until
from tests.support.pages import phone_server, quiet, words


def lines(page):
    return " ".join(map(words, page.body["lines"]))


async def press(page, id_):
    """Tap the main button, once it is this."""
    await until(lambda: (page.main or "").startswith(id_) and not page.dialog)
    page.do(page.main)


async def at_one_table(server, *names):
    """The first is the organiser, who does not play. Return them, and the others."""
    organiser, *players = [await server.page().join(name) for name in ("Host", *names)]
    await organiser.menu("Run a club evening")
    await organiser.choose("Cards", "Real cards", "Use this plan")
    await organiser.take("set_playing")
    await until(lambda: "You are not playing." in lines(organiser))
    for button in ("start", "start_game"):
        await press(organiser, button)
    await until(lambda: all(page.main == "enter_round:1-1-1" for page in players))
    return organiser, players


async def test_two_at_a_table_who_mean_the_same_round_count_it_once():
    async with phone_server() as server:
        organiser, (asha, ravi, meena, dev) = await at_one_table(server, "Asha", "Ravi", "Meena", "Dev")
        assert not {"pause_room", "hurry", "correct_round"} & {*organiser.offers, *asha.offers}
        for page in (asha, ravi):
            await press(page, "enter_round")
        await until(lambda: ravi.dialog)
        await asha.choose("3 tens")
        await until(lambda: not ravi.dialog)
        assert "3 tens. Entered by Asha." in lines(ravi)
        meena.do("enter_round:1-1-1")  # a tap that was on its way
        await meena.is_told("That can no longer be done.")
        await press(dev, "enter_round:1-1-2")  # and someone who has not looked
        await dev.choose("3 tens", "No, it is the same one")
        await press(ravi, "enter_round:1-1-2")  # or who counted it differently
        await ravi.choose("4 tens", "No, it is the same one")
        await quiet()
        assert organiser.body["tables"][0]["score"] == [1, 0]

        await organiser.take("correct_round")
        await organiser.choose("Round 1", "Every trick")
        await dev.is_told("every trick. Corrected by Host.")
        await organiser.take("correct_round")
        await organiser.choose("Round 1", "Take it back")
        await dev.is_told("Round 1 was taken back.")


async def test_the_organiser_corrects_an_evening_that_is_closed_from_the_past_nights():
    async with phone_server() as server:
        organiser, _ = await at_one_table(server, "Asha", "Ravi", "Meena", "Dev")
        await press(organiser, "enter_round")
        await organiser.choose("3 tens")
        for is_shown in (lambda: organiser.body["ranking"], lambda: organiser.body["podium"]):
            await until(is_shown)
            await organiser.take("end_evening")
            await organiser.choose("Yes")
        await (await organiser.shows("Lobby")).take("nights")
        await until(lambda: organiser.dialog)
        organiser.do("0")
        await organiser.choose("Correct a round", "Round 1", "4 tens")
        (told,) = (await until(lambda: organiser.dialog))["blocks"]
        assert words(told["text"]).endswith("4 tens. Corrected by Host.")


async def test_one_phone_keeps_score_for_a_kitchen_table(monkeypatch):
    monkeypatch.setattr(banners, "LONELY_SECONDS", 0)
    async with phone_server(target=3) as server:
        phone = await server.page().join("Asha")
        await phone.menu("Keep score for real cards")
        await phone.choose("Player 2")
        await phone.answer("Nani")
        await phone.choose("Start keeping score")
        await (await phone.shows("Scorepad")).take("set_dealer")
        await phone.choose("Nani")
        await until(lambda: words(phone.body["headline"]) == "Nani deals round 1")
        assert not phone.banner and not {"start", "plan_evening"} & set(phone.offers)
        await press(phone, "enter_round")
        await phone.choose("4 tens")
        await press(phone, "enter_round:1-2")
        assert words(phone.body["why"]) == "The dealer's team lost, so the deal stays with Nani."
        await phone.choose("2 tens")
        await until(lambda: words(phone.body["headline"]) == "Mango wins the match, 3 to 0")
        assert (
            words(phone.body["rounds"][0]["outcome"])
            == "Round 2 to Asha and Player 3: level tens, more tricks."
        )
        await phone.menu("Stop keeping score")
        await phone.choose("Yes")
        await phone.shows("Lobby")


def test_the_ranking_shows_what_sitting_out_gave_and_no_tricks():
    row = Placing(1, "Asha", 1, deals=6, points=4, tens=11, sat_out=1, given_points=4 / 3, given_tens=11 / 3)
    grid = ranking_grid(Plan("progressive", real_cards=True), [row])
    assert dict(zip(map(english, grid.headers), map(english, grid.rows[0]), strict=True)) == {
        "Rank": "1", "Name": "Asha", "Points": "5.33", "Tens": "14.67", "Sat out": "1", "Rounds": "6",
    }  # fmt: skip


async def test_someone_who_was_entered_by_name_signs_in_during_a_game_and_enters_their_tables_round():
    async with phone_server() as server:
        organiser = await server.page().join("Host")
        await organiser.menu("Run a club evening")
        await organiser.choose("Cards", "Real cards", "Use this plan")
        await organiser.take("enter_people")
        await organiser.answer("Asha\nRavi\nMeena")
        await organiser.choose("Add them")
        await until(lambda: len(organiser.body["people"]) == 4)
        for button in ("start", "start_game"):
            await press(organiser, button)
        asha = await server.page(address="192.168.1.77").pick("Asha")
        await asha.shows("Room")
        assert "not playing" not in lines(asha) and "set_playing" not in asha.offers
        await organiser.take("yes")
        await press(asha, "enter_round")
        await asha.choose("4 tens")
        await until(lambda: "Entered by Asha." in lines(organiser))
