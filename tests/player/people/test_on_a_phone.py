"""Signing in on a phone: the first screen, waiting for a yes, and a person's other devices."""

import json

import pytest

from mendikot_player.core.session import turns
from mendikot_server.people.owner import owner_key
from tests.support.devices import enrol, until
from tests.support.pages import pages_at, play_round, quiet, words


async def dialog_text(page):
    return words(await until(lambda: page.dialog and page.dialog.get("text")))


async def waits_in_a_dialog(page, text):
    await until(lambda: page.dialog and text in words(page.dialog.get("text") or ()))
    assert words(page.dialog["title"]) == "Waiting for a yes"


async def has_played_a_round(night, name):
    """Return the storage of a phone whose person has played and gone home."""
    page = await night.page().join(name)
    page.do("start")
    await play_round(page)
    await page.take("to_lobby")
    await page.shows("Lobby")
    return (await page.leave()).stored


async def started(*pages):
    await pages[0].take("start")
    await until(lambda: all(page.body.get("type") == "Play" for page in pages))


async def test_a_known_device_has_its_own_face_first_and_picked_and_is_asked_nothing(tmp_path):
    async with pages_at(tmp_path) as night:
        nani = await (await night.page().join("Nani")).leave()
        await night.page().join("Asha")
        stranger, again = (
            await night.page().shows("Entry"),
            await night.page(stored=nani.stored).shows("Entry"),
        )
        assert (set(stranger.people), stranger.picked) == ({"Asha", "Nani"}, None)
        assert (list(again.people), again.picked) == (["Nani", "Asha"], "Nani")
        assert words(again.scene["people"][0]["main"]) == "Continue as Nani"
        await again.pick("Nani")
        assert (again.seated, "seat_code" in again.offers) == (["Asha", "Nani"], False)


async def test_two_people_take_turns_on_one_phone_without_a_question(tmp_path):
    async with pages_at(tmp_path) as night:
        page = night.page()
        for name in ("Nani", "Dev"):
            await (await page.join(name)).leave()
        assert (await page.pick("Nani")).seated == ["Nani"]


@pytest.mark.parametrize("action", ["join", "daily", "career", "learn"])
async def test_a_name_from_another_night_is_asked_about_at_every_way_in(tmp_path, action):
    enrol(tmp_path, ["Ravi"])
    async with pages_at(tmp_path) as night:
        (page := await night.page().shows("Entry")).do(action, " rAVI ")
        assert words((await until(lambda: page.dialog))["title"]) == "Are you Ravi?"
        assert list(page.people) == ["Ravi"]  # the first screen stays behind the question
        page.do("close")
        await until(lambda: not page.dialog)
        assert list((await night.page().shows("Entry")).people) == ["Ravi"]


async def test_a_week_later_a_new_phone_has_the_same_career_after_one_yes(tmp_path, quick_bots):
    async with pages_at(tmp_path, target=1) as night:
        asha = await has_played_a_round(night, "Asha")
        await has_played_a_round(night, "Ravi")
    async with pages_at(tmp_path) as night:
        (ravi := await night.page().shows("Entry")).do("career", "ravi")
        await ravi.choose("Yes, I am Ravi")
        await waits_in_a_dialog(ravi, "Nobody here can say that you are Ravi.")
        voter = await night.page(stored=asha).join("")
        await waits_in_a_dialog(ravi, "Waiting for Asha.")
        await voter.take("yes")
        await until(lambda: ravi.dialog and "of 1 round." in words(ravi.dialog.get("text") or ()))
        assert sorted((await night.page().shows("Entry")).people) == ["Asha", "Ravi"]


@pytest.mark.parametrize("action", ["daily", "career"])
async def test_two_tabs_cannot_become_someone_who_has_gone_home(tmp_path, quick_bots, action):
    async with pages_at(tmp_path, target=1) as night:
        own = await has_played_a_round(night, "Dev")
        await has_played_a_round(night, "Ravi")
        first = await night.page(address="192.168.1.9", stored=own).join("")
        second = await night.page(address="192.168.1.9").pick("Ravi", action)
        await waits_in_a_dialog(second, "Nobody here can say that you are Ravi.")
        first.do("yes")
        await first.is_told("That can no longer be done.")
        assert words(second.dialog["title"]) == "Waiting for a yes"


async def test_the_seat_code_opens_the_daily_deal_and_a_no_does_not(tmp_path, quick_bots):
    enrol(tmp_path, ["Ravi", "Nani"])
    async with pages_at(tmp_path) as night:
        ravi = await night.page().pick("Ravi", "daily")
        await ravi.choose("Type the seat code")
        await ravi.answer(night.service.seat_code)
        await ravi.choose("Play deal 1")
        asha, nani = await night.page().join("Asha"), await night.page().pick("Nani", "daily")
        await asha.take("no")
        assert "not let in as Nani" in words(await until(lambda: nani.scene.get("problem")))
        assert not nani.dialog


async def test_a_guest_plays_through_a_restart_with_no_career_and_the_round_is_then_theirs(
    tmp_path, quick_bots
):
    enrol(tmp_path, ["Ravi"])
    async with pages_at(tmp_path) as night:
        guest = await night.page().pick("Ravi")
        await guest.is_told("Meanwhile you can play as a guest.")
        await started(guest)
        assert guest.banner == ""
        await play_round(guest)
        await guest.is_told("Nobody here can say that you are Ravi.")
        guest.do("career")
        await guest.is_told("for those whom the family has let in")
    async with pages_at(tmp_path) as night:
        guest = night.page(stored=guest.stored)
        await guest.take("seat_code")
        await guest.answer(night.service.seat_code)
        await guest.is_told("Welcome back, Ravi. The owner allowed it.")
        await guest.menu("My career")
        assert "of 1 round." in await dialog_text(guest)


async def test_a_wrong_face_is_taken_back_and_leaves_no_namesake(tmp_path):
    enrol(tmp_path, ["Nani"])
    async with pages_at(tmp_path) as night:
        asha, child = await night.page().join("Asha"), await night.page().pick("Nani")
        await asha.is_told("Is it really Nani")
        await child.take("stop_waiting")
        await child.shows("Entry")
        assert (sorted(child.people), child.picked, child.scene["name"]) == (["Asha", "Nani"], None, "")
        await child.join("Chintu")
        await until(lambda: asha.seated == ["Asha", "Chintu"] and "yes" not in asha.offers)


@pytest.mark.parametrize("way_in", ["join", "career"])
@pytest.mark.parametrize("is_theirs", [False, True])
async def test_an_older_device_is_told_once_of_a_new_one_and_can_disown_it(tmp_path, way_in, is_theirs):
    async with pages_at(tmp_path) as night:
        old = await (await night.page().join("Ravi")).leave()
        asha, new = await night.page().join("Asha"), await night.page().pick("Ravi")
        await asha.take("yes")
        await new.is_told("Asha said yes.")
        await new.leave()
        old.do(way_in)
        story = "another device signed in as Ravi. Asha said yes."
        if way_in == "join":
            await old.is_told(story)
            await old.take("mine" if is_theirs else "not_mine")
            await until(lambda: "mine" not in old.offers)
        else:
            assert story in await dialog_text(old)
            await old.choose("That was me" if is_theirs else "That is not me")
            assert "Nothing yet" in await dialog_text(old)
        assert ((await night.page(stored=new.stored).shows("Entry")).picked == "Ravi") == is_theirs


async def test_that_is_not_me_can_be_said_while_the_new_device_has_the_hand(tmp_path):
    async with pages_at(tmp_path) as night:
        ravi, asha = await night.page().join("Ravi"), await night.page().join("Asha")
        await started(ravi, asha)
        ravi.sleep()
        other = await night.page().pick("Ravi")
        await asha.take("yes")
        await other.take("just_me")
        await until(lambda: other.hand)
        ravi = night.page(stored=ravi.stored)
        await ravi.take("not_mine")
        assert "signed out" in words((await other.shows("Entry")).scene["problem"])


async def test_a_tablet_that_lost_its_storage_shows_no_card_until_it_knows_who_shares_it(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(turns, "GUARD_SECONDS", 0)
    async with pages_at(tmp_path) as night:
        lost = await night.page().join("Asha")
        await lost.take("add_player")
        await lost.answer("Nani")
        dev = await night.page().join("Dev")
        await started(lost, dev)
        lost.sleep()
        tablet = await night.page().pick("Asha")
        await tablet.take("seat_code")
        await tablet.answer(night.service.seat_code)
        await until(lambda: tablet.main == "just_me")
        sent, tablet = tablet.sent, night.page(stored=tablet.stored)  # a reload does not answer the question
        await tablet.take("someone_else")
        await tablet.choose("Nani")
        await tablet.take("seat_code")
        await tablet.answer(night.service.seat_code)
        await tablet.is_told("Welcome back, Nani.")
        held = {card for hand in night.round.hands[:2] for card in hand if card[0] != "T"}
        frames = "".join(text for text in sent + tablet.sent if text.startswith('{"type":"Frame"'))
        assert {card for card in held if f'"{card}"' in frames} == set()
        while not tablet.body["front"].get("is_curtain"):
            if dev.first:
                dev.do(f"move:{dev.first}")
            await quiet()
        tablet.do("lift_curtain")
        assert sorted(await until(lambda: tablet.hand)) == sorted(night.round.hands[night.round.to_move])


async def test_a_face_is_chosen_in_the_lobby_and_kept_for_good(tmp_path):
    async with pages_at(tmp_path) as night:
        nani = await night.page().join("Nani")
        await until(lambda: nani.body["seats"][0]["face"] == "lotus")
        nani.do("face")
        await nani.choose("Owl")
        await until(lambda: nani.body["seats"][0]["face"] == "owl")
    async with pages_at(tmp_path) as night:
        assert [one["face"] for one in (await night.page().shows("Entry")).scene["people"]] == ["owl"]


async def test_behind_a_password_the_roster_is_shown_only_once_it_is_given(tmp_path):
    enrol(tmp_path, ["Nani"])
    async with pages_at(tmp_path, password="chai") as night:
        (page := await night.page().shows("Entry")).do("join")
        await until(lambda: page.dialog)
        assert not any("Nani" in text for text in page.sent)
        await page.answer("chai")
        (nani,) = (await until(lambda: page.dialog))["suggestions"]
        await page.answer(nani["answer"])
        await page.is_told("Nobody here can say that you are Nani.")
        assert list((await page.leave()).people) == ["Nani"]


@pytest.mark.parametrize("is_right", [False, True])
async def test_the_owners_key_is_kept_only_until_it_has_been_used(tmp_path, is_right):
    async with pages_at(tmp_path) as night:
        seated = await night.page().join("Asha")
        link = {"owner": json.dumps({"key": owner_key(tmp_path) if is_right else "guess"})}
        page = await night.page(stored=seated.stored | link).shows("Entry")
        assert ("will be the owner's" in words(page.scene["note"])) == is_right
        assert ("not this game's owner link" in words(page.scene["problem"] or ())) != is_right
        await page.join("")
        await until(lambda: "face" in page.offers)
        assert ("family" in page.offers, "owner" in page.stored) == (is_right, False)


async def test_a_face_is_its_own_person_on_a_phone_that_had_that_name_before(tmp_path):
    async with pages_at(tmp_path) as night:
        link = {"owner": json.dumps({"key": owner_key(tmp_path)})}
        owner = await night.page(stored=link).join("Asha")
        uncle = await (await night.page().join("Ravi")).leave()
        await (await night.page().join("Chintu")).leave()
        await owner.take("family")
        for old, new in (("Ravi", "Kaka"), ("Chintu", "Ravi")):
            await owner.choose(old, "Rename")
            await owner.answer(new)
            await owner.choose("Back")
        await owner.choose("Done")
        page = await night.page(stored=uncle.stored).pick("Ravi")
        await owner.take("yes")
        await page.is_told("Welcome back, Ravi.")
        assert sorted((await page.leave()).people) == ["Asha", "Kaka", "Ravi"]
        assert (await page.pick("Kaka")).seated == ["Asha", "Kaka"]


async def test_a_newcomer_can_still_say_who_they_are_in_a_new_session(tmp_path):
    enrol(tmp_path, ["Ravi"])
    async with pages_at(tmp_path) as night:
        first = await night.page().join("Ravvi")
        page = night.page(stored=first.stored)
        await page.take("identify")
        await page.choose("Ravi")
        await page.is_told("Nobody here can say that you are Ravi.")


async def test_picking_a_namesakes_face_does_not_cost_a_phone_its_own(tmp_path):
    async with pages_at(tmp_path) as night:
        page, other = [await (await night.page().join(name)).leave() for name in ("Ravi", "Dev")]
        own, namesake = page.scene["picked"], other.scene["picked"]
        night.service._context.roster.rename(int(namesake), "Ravi")  # as release 2 left some
        (page := await night.page(stored=page.stored).shows("Entry")).do(f"join:{namesake}")
        await page.take("stop_waiting")
        await until(lambda: "stop_waiting" not in page.offers)
        await page.leave()
        await until(lambda: page.scene["picked"] == own)


async def test_the_first_screen_does_not_take_a_television_for_a_person(tmp_path):
    async with pages_at(tmp_path) as night:
        await night.page(watch=True).shows("Lobby")
        asha = await night.page().shows("Entry")
        assert words(asha.scene["note"]) == "Catch the tens with your partner."
        await asha.join("Asha")
        assert words((await night.page().shows("Entry")).scene["note"]) == "Asha's table · 1 person is here"
