import asyncio
import re
from contextlib import asynccontextmanager
from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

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
from mendikot_shared.rules import Record, RoundRecord, make_rules, play
from mendikot_shared.study.analysis import analyse
from mendikot_shared.study.findings import Figures, RankedMove, Standing, Verdict
from tests.support.game.bot_rounds import BLIND_RULES, random_round
from tests.support.game.positions import played_out, question

# In trick 12 Asha throws the ace that would have caught the last ten, and loses the round by it.
LOST = played_out(play(question("remember"), "AC"))
RECORD = RoundRecord(LOST.deal, LOST.moves, ("Asha", "Ravi", "Nani", "Tara"))
MATCH = Record(LOST.rules, (RECORD,))

said = Renderer().text


analysed = cache(analyse)


def even(turn, deep, chance=0.5, **more):
    """A verdict that finds nothing to choose between the moves."""
    ranking = tuple(RankedMove(move, Figures(chance, 0, 2), Standing.LEVEL) for move in turn.view.legal)
    trick = len(turn.view.tricks)
    return Verdict(number=turn.number, trick=trick, played=turn.played, is_deep=deep, ranking=ranking, **more)


class Reader:
    """A front end that hands the review's controls to the test, and an analyst that waits to be let go on."""

    def __init__(self, input_, judge):
        self.input, self.pages, self.asked = input_, [], []
        self.judge, self.allowed = judge, asyncio.Semaphore(0)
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

    async def analyse(self, turn, deep):
        await self.allowed.acquire()
        self.asked.append((turn.number, deep))
        return self.judge(turn, deep)

    async def do(self, *actions):
        """Returns the scene, once whatever is ready to run has run."""
        for action in actions:
            await self.controls.do(action)
        for _ in range(3):
            await asyncio.sleep(0)
        return self.controls.scene()

    async def allow(self, turns=13):
        for _ in range(turns):
            self.allowed.release()
        return await self.do()

    async def why(self, name, *choices):
        """Open that player's move in the trick on show. Returns the last menu."""
        self.choices = [*choices, 0]
        await self.do(next(hand.action for hand in self.controls.scene().trick.hands if hand.name == name))
        return self.menus[-1]


@asynccontextmanager
async def reading(judge=analysed, record=MATCH, input_=KEYS):
    reader = Reader(input_, judge)
    device = CareerDevice(Profile(MemoryStore()), None, reader.analyse, None, faces=None)
    task = asyncio.create_task(open_review(StudyContext(reader, device), record, 0, 0))
    await asyncio.sleep(0)
    yield reader
    await reader.do(ReviewAction.LEAVE)
    await task


def story(scene):
    return " ".join(said(line.text) for line in scene.story)


def offered(scene):
    return {offer.id for offer in scene.offers}


async def test_the_tricks_can_be_read_at_once_and_a_turning_point_as_soon_as_it_is_found():
    async with reading() as reader:
        scene = await reader.do()
        assert (said(scene.progress.text), scene.points, scene.chart) == ("Thinking… 0%", (), None)
        assert [len(hand.kept) for hand in scene.trick.hands] == [12] * 4
        while not scene.points:
            scene = await reader.allow(1)
        assert scene.points[0].on_show and 0 < scene.progress.done < 1 and scene.chart is None
        trick, scene = scene.trick.number, await reader.allow()
        assert (scene.progress, scene.trick.number, len(scene.chart.chances)) == (None, trick, 13)


async def test_another_seat_is_spoken_of_by_name():
    async with reading() as reader:
        for _ in range(3):
            await reader.do(ReviewAction.NEXT_SEAT)
            scene = await reader.allow()
            assert "you" not in [said(tag) for hand in scene.trick.hands for tag in hand.tags]
            for trick in range(13):
                scene = await reader.do(ReviewAction.TRICK.of(trick))
                told = [*(line.text for line in scene.story), *(point.headline for point in scene.points)]
                for sentence in map(said, filter(None, [*told, scene.footnote])):
                    assert "you" not in sentence.lower() or sentence.startswith("If you were")


async def test_a_round_is_called_clean_only_once_every_turn_has_been_looked_at_as_deeply_as_was_asked():
    async with reading(even) as reader:
        for deep in (False, True):
            scene = await reader.allow(12)
            assert "No turning points" not in story(scene) and ReviewAction.DEEPER not in offered(scene)
            assert said(scene.progress.text) == ("Looking deeper… 92%" if deep else "Thinking… 92%")
            scene = await reader.allow(1)
            assert "No turning points" in story(scene) and (ReviewAction.DEEPER in offered(scene)) != deep
            await reader.do(ReviewAction.DEEPER)
    assert [deep for _, deep in reader.asked] == [False] * 13 + [True] * 13


async def test_a_round_with_a_move_in_doubt_gets_no_plain_all_clear():
    def judge(turn, deep):
        ranking = (
            RankedMove("AH", Figures(0.6, 0, 2), Standing.LEVEL),
            RankedMove("AC", Figures(0.4, 0, 2), Standing.UNSURE),
        )
        return replace(even(turn, deep), ranking=ranking) if turn.number == 47 else even(turn, deep)

    async with reading(judge) as reader:
        scene = await reader.allow()
        assert story(scene).endswith("Some are in doubt, and a deeper look may settle them.")
        await reader.do(scene.results[11].action)
        menu = await reader.why("Asha")
    assert said(menu.choices[2].detail) == "40%, in doubt, played"
    assert "It looks weaker than A♥, but not clearly so." in said(menu.text)


async def test_a_reader_who_has_moved_stays_where_they_are():
    async with reading() as reader:
        scene = await reader.do()
        await reader.do(scene.results[12].action, ReviewAction.NEXT_TRICK, "trick:99", "point:0", "")
        assert (await reader.allow()).trick.number == 12


async def test_a_mistake_is_shown_with_the_better_card_and_can_be_sent_as_json():
    async with reading() as reader:
        scene = await reader.do((await reader.allow()).points[-1].action)
        sent = msgspec.json.decode(msgspec.json.encode(scene, enc_hook=said))
    asha = next(hand for hand in sent["trick"]["hands"] if hand["name"] == "Asha")
    assert (asha["played"], asha["better"], asha["tags"]) == ("AC", "AH", ["you"])
    assert sent["story"][0]["text"] == "You played A♣."
    assert sent["outcomes"] == ["■ Jamun won: tens 3-1, tricks 7-6", "■ Jamun won"]
    assert sorted(ten for result in sent["results"] for ten in result["tens"]) == ["TC", "TD", "TH", "TS"]


async def test_a_round_is_reviewed_once_for_each_seat():
    async with reading(even, Record(LOST.rules, (RECORD,) * 2)) as reader:
        await reader.allow()
        scene = await reader.do(ReviewAction.PREVIOUS_ROUND)
        assert (said(scene.titles[0]), scene.chart) == ("Review for Asha · Round 2", None)
        assert (await reader.do(ReviewAction.NEXT_ROUND)).chart.chances == (0.5,) * 13
        assert said((await reader.do(ReviewAction.NEXT_SEAT)).titles[0]) == "Review for Ravi · Round 1"
        assert len(reader.asked) == 13


async def test_a_failure_of_the_analysis_ends_the_review():
    def fail(*_):
        raise PlayerError(Verbatim("busy"))

    with pytest.raises(PlayerError, match="busy"):
        async with reading(fail) as reader:
            await reader.allow(1)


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


async def test_any_move_opens_with_every_card_ranked_and_says_why_not_the_one_played():
    async with reading() as reader:
        scene = await reader.do((await reader.allow()).results[11].action)
        reader.choices = [3, 1, 0]  # Asha's move, then its best card, then back
        await reader.do(ReviewAction.WHY)
    whose, played, best = reader.menus
    assert [said(choice.label) for choice in whose.choices] == ["Ravi", "Nani", "Tara", "Asha"]
    assert said(played.title) == "Trick 12: if you were Asha"
    assert [said(choice.label) for choice in played.choices[1:]] == ["A♥", "A♣"]
    assert said(played.choices[2].detail).endswith("%, played")
    assert said(played.text).startswith("Why not A♣? It was better to play A♥")
    assert said(best.text).startswith("Play A♥: ")
    figures = [re.findall(r"\d+%", said(choice.detail))[0] for choice in played.choices[1:]]
    assert re.findall(r"\d+%", story(scene)) == figures
    assert len(reader.asked) == 13


@pytest.mark.parametrize(
    ("worse", "details"),
    [
        (Figures(0.99, 1.1, 3), ["+1.6 points, the best", "+1.1 points, played"]),
        (Figures(1, 1.6, 3), ["3.5 tens, the best", "3.0 tens, played"]),
    ],
)
async def test_where_the_chances_are_the_same_why_shows_the_figure_that_differs(worse, details):
    def judge(turn, deep):
        ranking = (
            RankedMove("AH", Figures(1, 1.6, 3.5), Standing.LEVEL),
            RankedMove("AC", worse, Standing.WORSE),
        )
        return replace(even(turn, deep), ranking=ranking) if turn.number == 47 else even(turn, deep)

    async with reading(judge) as reader:
        await reader.do((await reader.allow()).results[11].action)
        menu = await reader.why("Asha")
    assert [said(choice.detail) for choice in menu.choices[1:]] == details


def record_of(end):
    return Record(end.rules, (RoundRecord(end.deal, end.moves, tuple("ABCDEFGH"[: end.rules.players])),))


async def test_with_two_packs_it_says_when_the_later_twin_wins():
    end = random_round(make_rules(players=8, packs=2), Random(3))[-1]
    twins = [trick.cards.count(dict(trick.plays(8))[trick.winner]) == 2 for trick in end.tricks]
    async with reading(even, record_of(end)) as reader:
        stories = [story(await reader.do(result.action)) for result in (await reader.do()).results]
    assert ["the later one wins" in one for one in stories] == twins
    assert any(twins)


async def test_a_card_that_was_hidden_blind_is_not_offered_as_a_move_to_open():
    end = random_round(BLIND_RULES[0], Random(1))[-1]
    async with reading(even, record_of(end)) as reader:
        await reader.allow(14)
        menu = await reader.why("ABCD"[end.eldest])
    assert len(reader.menus) == 1 and said(menu.title).startswith("Trick 1: if you were")


async def test_a_swing_says_whether_it_was_luck():
    def judge(turn, deep):
        trick = len(turn.view.tricks)
        return even(turn, deep, 0.8 if trick == 1 else 1, own_part=0.2 * (trick == 2))

    async with reading(judge) as reader:
        await reader.allow()
        fell, rose = [await reader.do(ReviewAction.NEXT_TRICK) for _ in range(2)]
    assert said(fell.story[1].text).startswith("Your chances fell from 100% to 80%. That was luck")
    assert said(rose.story[1].text).endswith("That was your move, not luck.")
    assert fell.chart.luck == (1,)
