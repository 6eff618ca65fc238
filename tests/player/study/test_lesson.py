import asyncio
from contextlib import asynccontextmanager

from msgspec.structs import replace

from mendikot_player.core.offers import ActionId
from mendikot_player.study.lesson import learn
from mendikot_player.table.play import Play
from mendikot_player.table.result import RoundResult
from mendikot_player.text import Renderer
from mendikot_server.web.phone.words import TOUCH
from mendikot_shared.study.lesson import FIRST_GAME_RULES, STEPS
from tests.support.devices import until
from tests.support.game.positions import question
from tests.support.scripted import memory_device, obvious_action, private_tables, texts_in

said = Renderer().text


class Learner:
    """A touch screen that hands the table's controls to the test, and takes these choices in turn."""

    input = TOUCH

    def __init__(self, choices):
        self.table, self.heard, self.choices = None, [], list(choices)

    async def open(self, table):
        self.table = table
        await table.narrate(lambda line: self.heard.append(said(line.text)))
        try:
            await table.over
        finally:
            self.table = None

    async def choose(self, menu):
        self.heard += [said(menu.title), said(menu.text)]
        labels = [said(choice.label) for choice in menu.choices]
        return labels.index(self.choices.pop(0)) if self.choices else None

    async def take(self, action):
        await self.offered(action)
        await self.table.do(action)

    async def offered(self, action):
        await until(lambda: self.table and action in [offer.id for offer in self.table.scene().offers])

    @property
    def suggested(self):
        return self.table.scene().body.front.suggested


@asynccontextmanager
async def lesson(*choices, device=None):
    learner, device = Learner(choices), device or memory_device()
    async with private_tables(learner, device) as tables:
        task = asyncio.create_task(learn(tables, device, None))
        try:
            yield learner, task
        finally:
            task.cancel()
            await asyncio.wait([task])


async def test_by_touch_the_whole_lesson_names_no_key():
    async with lesson("I am new to cards", "Learn the hidden trump", "Not now") as (learner, task):
        for step in STEPS:
            await learner.take(ActionId.HINT)
            assert learner.suggested == step.answers[0]
            learner.table.play(learner.suggested)
            await learner.take("next_step")
        assert not await task
    assert "catch the four tens" in learner.heard[1]
    assert sum(line.endswith("Tap Go on.") for line in learner.heard) == len(STEPS)
    assert not [line for line in learner.heard if "Enter" in line or " i " in line]


async def test_a_second_wrong_answer_picks_out_the_right_one_and_leaving_offers_no_game():
    async with lesson("I know my cards") as (learner, task):
        await learner.take("skip_step")
        await learner.offered(ActionId.HINT)
        learner.table.play("KH")
        assert learner.heard[-1].endswith("Keep K♥ to win another one. Try again.")
        assert learner.suggested is None
        learner.table.play("9H")
        assert learner.heard[-1].endswith("an even smaller heart. Try 2♥.")
        assert learner.suggested == "2H"
        await learner.take(ActionId.LEAVE)
        assert not await task


async def test_it_goes_back_a_step_and_goes_on_another_day_where_it_stopped():
    device = memory_device()

    async def arrives(learner, heading):
        await until(lambda: learner.table and said(learner.table.scene().where[0]).startswith(heading))

    async with lesson("I know my cards", device=device) as (learner, task):
        await learner.take("previous_step")
        await arrives(learner, "Cards 3 of 3")
        await learner.take("skip_step")
        await arrives(learner, "Rule 1 of 5")
        await learner.take("skip_step")
        await learner.take(ActionId.LEAVE)
        await task
    async with lesson("Go on where I stopped", device=device) as (learner, task):
        await arrives(learner, "Rule 2 of 5")


@asynccontextmanager
async def first_game_ending(monkeypatch, step, card):
    """The first game, begun at a step's position, in which the learner plays this card."""
    monkeypatch.setattr(
        "mendikot_server.practice.openings.first_deal",
        lambda _: replace(question(step), rules=FIRST_GAME_RULES),
    )
    async with lesson("I know my cards", "Play a full match") as (learner, task):
        await learner.take("first_game")
        await until(lambda: learner.table and "coached" in map(said, texts_in(learner.table.scene())))
        table = learner.table
        assert "coached" in [tag.kind for tag in table.scene().body.seats[0].tags]
        table.play(card)
        while not isinstance(table.scene().body, RoundResult):
            await table.settled()
            if (action := await until(lambda: obvious_action(table.scene()))).startswith(ActionId.MOVE):
                await table.do(action)
        yield learner, task


async def test_a_first_game_that_is_won_leads_to_a_full_match(monkeypatch):
    async with first_game_ending(monkeypatch, "scoring", "4S") as (learner, task):
        assert learner.table.scene().body.what_next is None
        await learner.take("next_step")
        assert await task
    assert "You won a game of Mendikot!" in learner.heard
    assert not [line for line in learner.heard if "Lobby" in line]


async def test_a_first_game_that_is_lost_deals_again(monkeypatch):
    async with first_game_ending(monkeypatch, "remember", "AC") as (learner, _):
        await learner.take(ActionId.REMATCH)
        await until(lambda: isinstance(learner.table.scene().body, Play))
