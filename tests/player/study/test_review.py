import asyncio
from contextlib import asynccontextmanager

import msgspec
import pytest

from mendikot_client.device import rank_on_thread
from mendikot_client.wording import KEYS
from mendikot_player.career.careers import CareerDevice
from mendikot_player.core.dialogs import Grid
from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import MemoryStore, Profile
from mendikot_player.study.device import StudyContext
from mendikot_player.study.open_round import OpenRound
from mendikot_player.study.review import open_review
from mendikot_player.study.review_scene import ReviewAction
from mendikot_player.text import Renderer, Verbatim
from mendikot_server.web.phone.words import TOUCH
from mendikot_shared.rules import Record, RoundRecord, play
from mendikot_shared.study.findings import Cause, Review, Swing
from mendikot_shared.study.review import review_round
from tests.support.game.positions import played_out, question

# In trick 12 Asha throws the ace that would have caught the last ten, and loses the round by it.
LOST = played_out(play(question("remember"), "AC"))
RECORD = RoundRecord(LOST.deal, LOST.moves, ("Asha", "Ravi", "Nani", "Tara"))

said = Renderer().text


@pytest.fixture(scope="module")
def findings():
    steps = review_round(LOST.rules, RECORD, 0)
    return next(step for step in steps if isinstance(step, Review))


class Reader:
    """A front end that hands the review's controls to the test, and a reviewer that waits to be told."""

    def __init__(self, input_):
        self.input, self.pages, self.asked = input_, [], []
        self.answers = asyncio.Queue()
        self.controls, self.menus, self.choices = None, [], []

    async def choose(self, menu):
        self.menus.append(menu)
        return self.choices.pop(0)

    def refresh(self):
        pass

    async def show(self, page):
        self.pages.append(page)

    async def open(self, controls):
        self.controls = controls
        await controls.over

    async def reviewer(self, rules, record, seat, report):
        self.asked.append(seat)
        report(0.25)
        answer = await self.answers.get()
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def do(self, *actions):
        """Returns the scene, once whatever is ready to run has run."""
        for action in actions:
            await self.controls.do(action)
        for _ in range(3):
            await asyncio.sleep(0)
        return self.controls.scene()

    async def answer(self, answer):
        self.answers.put_nowait(answer)
        return await self.do()


@asynccontextmanager
async def reading(rounds=1, input_=KEYS):
    reader = Reader(input_)
    device = CareerDevice(Profile(MemoryStore()), None, reader.reviewer, rank_on_thread, None)
    task = asyncio.create_task(
        open_review(StudyContext(reader, device), Record(LOST.rules, (RECORD,) * rounds), 0, 0)
    )
    await asyncio.sleep(0)
    yield reader
    await reader.do(ReviewAction.LEAVE)
    await task


async def test_the_tricks_can_be_read_at_once_and_the_first_turning_point_follows(findings):
    async with reading() as reader:
        scene = await reader.do()
        assert (said(scene.progress.text), scene.points, scene.chart) == ("Thinking… 25%", (), None)
        assert [len(hand.kept) for hand in scene.trick.hands] == [12] * 4
        scene = await reader.answer(findings)
        assert (scene.progress, scene.trick.number) == (None, findings.points[0].trick)
        assert scene.points[0].on_show


async def test_a_reader_who_has_moved_stays_where_they_are(findings):
    async with reading() as reader:
        scene = await reader.do()
        await reader.do(scene.results[12].action, ReviewAction.NEXT_TRICK, "trick:99", "point:0", "")
        assert (await reader.answer(findings)).trick.number == 12


async def test_a_mistake_is_shown_with_the_better_card_and_can_be_sent_as_json(findings):
    async with reading() as reader:
        scene = await reader.do((await reader.answer(findings)).points[-1].action)
        sent = msgspec.json.decode(msgspec.json.encode(scene, enc_hook=said))
    asha = next(hand for hand in sent["trick"]["hands"] if hand["name"] == "Asha")
    assert (asha["played"], asha["better"], asha["tags"]) == ("AC", "AH", ["you"])
    assert sent["story"][0]["text"] == "You played A♣."
    assert sent["outcomes"] == ["■ Jamun won: tens 3-1, tricks 7-6", "■ Jamun won"]
    assert sorted(ten for result in sent["results"] for ten in result["tens"]) == ["TC", "TD", "TH", "TS"]


async def test_a_round_is_reviewed_once_for_each_seat(findings):
    async with reading(rounds=2) as reader:
        await reader.answer(findings)
        scene = await reader.do(ReviewAction.PREVIOUS_ROUND)
        assert (said(scene.titles[0]), scene.chart) == ("Review for Asha · Round 2", None)
        assert (await reader.do(ReviewAction.NEXT_ROUND)).chart.chances == findings.chances
        assert said((await reader.do(ReviewAction.NEXT_SEAT)).titles[0]) == "Review for Ravi · Round 1"
        assert reader.asked == [0, 0, 1]


async def test_a_reviewers_failure_ends_the_review():
    with pytest.raises(PlayerError, match="busy"):
        async with reading() as reader:
            await reader.answer(PlayerError(Verbatim("busy")))


@pytest.mark.parametrize(("input_", "has_keys"), [(KEYS, True), (TOUCH, False)])
async def test_the_help_lists_keys_only_where_there_are_some(input_, has_keys):
    async with reading(input_=input_) as reader:
        await reader.do(ReviewAction.HELP)
    assert any(isinstance(block, Grid) for block in reader.pages[0].blocks) == has_keys


def test_a_files_names_are_made_fit_for_a_table():
    names = OpenRound(
        LOST.rules, RoundRecord(LOST.deal, LOST.moves, ("\x1b[2JA", " ", "B" * 500, "b" * 500))
    ).names
    assert names[:2] == ["[2JA", "Seat 1"]
    assert len({name.lower() for name in names}) == 4
    assert max(map(len, names)) < 50


async def test_any_move_opens_with_every_card_ranked_and_says_why_not_the_one_played(findings):
    async with reading() as reader:
        scene = await reader.answer(findings)
        while scene.trick.number < 11:
            scene = await reader.do(ReviewAction.NEXT_TRICK)
        reader.choices = [3, 1, 0]  # Asha's move, then its best card, then back
        await reader.do(ReviewAction.WHY)
    whose, played, best = reader.menus
    assert [said(choice.label) for choice in whose.choices] == ["Ravi", "Nani", "Tara", "Asha"]
    assert said(played.title) == "Trick 12: if you were Asha"
    assert [said(choice.label) for choice in played.choices[1:]] == ["A♥", "A♣"]
    assert said(played.choices[2].detail).endswith("%, played")
    assert said(played.text).startswith("Why not A♣? It was better to play A♥")
    assert said(best.text).startswith("Play A♥: ")


async def test_a_swing_says_whether_it_was_luck():
    swings = Swing(1, 1, 0.8, Cause.LUCK), Swing(2, 0.8, 1, Cause.PLAY)
    async with reading() as reader:
        await reader.answer(Review(0, (1, 0.8, *[1] * 11), (), swings))
        fell, rose = [await reader.do(ReviewAction.NEXT_TRICK) for _ in swings]
    assert said(fell.story[1].text).startswith("Your chances fell from 100% to 80%. That was luck")
    assert said(rose.story[1].text).endswith("That was your move, not luck.")
    assert fell.chart.luck == (1,)
