"""What Enter picks, looking at one's cards out of turn, and the menu."""

import pytest

from mendikot_client.wording import LINES
from mendikot_player.core.offers import ActionId
from mendikot_player.table.hand import first_pick
from mendikot_player.table.play import Cover, TagKind
from tests.support.devices import english, lift, running_server, start, take_turn, until
from tests.support.seats import person_at


@pytest.mark.parametrize(
    ("legal", "picked"),
    [
        (["TS", "9S"], "9S"),
        (["AS", "JS", "TS"], "JS"),
        (["TS"], "TS"),
        (["KS", "TH", "3D", "4C"], "3D"),
        (["ask", "TH"], "TH"),
        (["hide AS", "hide TS", "hide QD"], "hide QD"),
        (["call H", "call S"], "call S"),
        ([], None),
    ],
)
def test_enter_picks_the_lowest_card_and_a_ten_only_if_there_is_no_other(legal, picked):
    assert first_pick(legal) == picked


async def test_the_main_button_and_the_first_choice_agree_all_round(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha, LINES)
        await start(asha)
        for _ in range(13):
            lowest = first_pick(await until(lambda: asha.turns.legal))
            await asha.settled()
            assert person.body.front.first == lowest
            assert person.table.question().choices[0].id == ActionId.MOVE.of(lowest)
            await take_turn(asha)


async def test_looking_out_of_turn_shows_one_hand_behind_the_curtain_and_plays_nothing(tmp_path, no_guard):
    async with running_server(tmp_path) as night:
        laptop = await night.laptop("Asha", "Nani")
        person = person_at(laptop, LINES)
        await start(laptop)
        await lift(laptop)
        await laptop.settled()
        mover = laptop.turns.mover
        (other,) = (player for player in laptop.players.all if player is not mover)
        await person.do(ActionId.LOOK)
        assert english(person.body.front.title) == f"Pass the laptop to {other.name}"
        assert laptop.turns.view.hand == ()
        await person.table.do(ActionId.LIFT_CURTAIN)
        slots = person.body.front.slots
        assert {slot.card for slot in slots} == set(night.round.hands[other.seat])
        assert not any(slot.legal for slot in slots)
        assert person.table.question().private
        assert person.table.scene().turn is None
        await person.do(ActionId.STOP_LOOKING)
        assert english(person.body.front.title) == f"Pass the laptop to {mover.name}"
        await person.do(ActionId.LOOK)
        await person.table.do(ActionId.LIFT_CURTAIN)
        await person.do(ActionId.PAUSE)
        await person.do(ActionId.CONTINUE)
        await until(lambda: laptop.turns.mover)
        assert isinstance(person.body.front, Cover)
        assert laptop.turns.behind_curtain is mover


async def test_with_six_the_partners_and_the_order_of_play_are_told(tmp_path):
    async with running_server(tmp_path, players=6) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha)
        await start(asha)
        kinds = [{tag.kind for tag in seat.tags} for seat in person.body.seats]
        assert [number for number, tags in enumerate(kinds) if TagKind.PARTNER in tags] == [2, 4]
        assert f"The order of play is {', '.join(asha.names)}." in person.heard


async def test_the_menu_is_grouped_loses_nothing_and_calls_a_match_a_match(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha)
        for begin in (False, True):
            if begin:
                await start(asha)
                await until(lambda: asha.turns.legal)
            person.answers.append(None)
            await person.table.do(ActionId.MENU)
            choices = person.seen[-1].choices
            assert {choice.label for choice in choices} == {one.label for one in person.table.scene().offers}
            headings = [english(choice.group) for choice in choices if choice.group]
            assert [heading for heading in headings if heading != "Look back"] == [
                "Play",
                "People",
                "Host",
                "More",
            ]
            assert not any("game" in english(choice.label) for choice in choices)
