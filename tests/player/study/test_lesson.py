import asyncio
from contextlib import asynccontextmanager

from mendikot_player.device import Device, Input
from mendikot_player.profile import MemoryStore, Profile
from mendikot_player.scenes.offers import ActionId
from mendikot_player.study.lesson import learn
from mendikot_player.text import Renderer
from mendikot_server.live.practice import practice_tables
from mendikot_shared.study.lesson import STEPS
from tests.support.devices import until

said = Renderer().text


class Learner:
    """A touch screen that hands the table's controls to the test, and accepts the game on offer."""

    input = Input.TOUCH

    def __init__(self):
        self.table, self.heard = None, []

    async def play(self, table):
        self.table = table
        table.listen(lambda line: self.heard.append(said(line.text)))
        await table.over

    async def choose(self, menu):
        self.heard.append(said(menu.text))
        return 0

    async def take(self, action):
        await self.offered(action)
        await self.table.do(action)

    async def offered(self, action):
        await until(lambda: self.table and action in [offer.id for offer in self.table.scene().offers])

    @property
    def suggested(self):
        return self.table.scene().body.front.suggested


@asynccontextmanager
async def lesson():
    learner, device = Learner(), Device(Profile(MemoryStore()), None, practice_tables, None)
    task = asyncio.create_task(learn(learner, device, None, "instant"))
    try:
        yield learner, task
    finally:
        task.cancel()
        await asyncio.wait([task])


async def test_by_touch_the_whole_lesson_names_no_key():
    async with lesson() as (learner, task):
        for step in STEPS:
            await learner.take(ActionId.HINT)
            assert learner.suggested == step.answers[0]
            learner.table.play(learner.suggested)
            await learner.take(ActionId.NEXT_STEP)
        assert await task
    assert sum(line.endswith("Tap Go on.") for line in learner.heard) == len(STEPS)
    assert not [line for line in learner.heard if "Enter" in line or " i " in line]


async def test_a_second_wrong_answer_picks_out_the_right_one_and_leaving_offers_no_game():
    async with lesson() as (learner, task):
        await learner.take(ActionId.SKIP_STEP)
        await learner.offered(ActionId.HINT)
        learner.table.play("KH")
        assert learner.heard[-1].endswith("Keep K♥ to win another one. Try again.")
        assert learner.suggested is None
        learner.table.play("9H")
        assert learner.heard[-1].endswith("an even smaller heart. Try 2♥.")
        assert learner.suggested == "2H"
        await learner.take(ActionId.LEAVE)
        assert not await task
