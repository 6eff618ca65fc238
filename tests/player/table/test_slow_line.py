"""A move that is slow to be answered is shown at once, and is never doubled or silently lost."""

from mendikot_player.table.play import play_of
from mendikot_protocol import requests
from mendikot_server.web.phone.words import TOUCH
from tests.support.devices import english, running_server, start, until
from tests.support.pages import phone_server, quiet


def on_show(session):
    """The hand, and the card on the player's own mat."""
    play = play_of(session, session.table, session.turns.view, TOUCH, 0, False)
    return [slot.card for slot in play.front.slots], play.seats[session.turns.me.seat].card


async def test_a_card_moves_before_the_answer_and_comes_back_if_it_is_refused(tmp_path):
    async with running_server(tmp_path, trump="open") as night:
        people = [await night.laptop(name) for name in "ABCD"]
        await start(*people)
        mover = await until(lambda: next((one for one in people if one.turns.legal), None))
        (hand, _), card = on_show(mover), mover.turns.legal[0]
        mover.send(requests.Chat("x" * 1000))  # the refusal of something else brings no card back
        mover.send(requests.Pause(True))  # and this has not been answered when the card is played
        mover.turns.play(card)
        assert on_show(mover) == ([other for other in hand if other != card], card)
        await until(lambda: mover.notices.current and "is paused" in english(mover.notices.current.text))
        mover.send(requests.Pause(False))
        await until(lambda: mover.turns.legal)
        assert (on_show(mover), mover.turns.moves_put_back) == ((hand, None), 1)
        mover.turns.play(card)
        await until(lambda: night.round.played == 1)


async def test_a_pages_move_counts_once_and_only_where_it_was_chosen():
    async with phone_server(trump="open") as server:
        page = await server.page().join("Asha")
        page.do("start")
        await until(lambda: page.first)
        layer, position = page.frame["screen"]["layer"], page.body["front"]["position"]
        page.do("menu")  # the menu has not reached the page yet when the card is played
        await quiet()
        page.say(type="Do", layer=layer, action=f"move:{page.first}", position=position)
        await until(lambda: page.first and len(page.hand) == 12)
        turn = page.body["front"]["turn"]
        page.say(type="Do", layer=layer, action=f"move:{page.first}", position=position)
        await page.is_told("The match had already moved on.")
        assert len(page.hand) == 12 and page.body["front"]["turn"] != turn
