"""Scenes say enough for a front end to play a match, the lesson and a review."""

import pytest

from mendikot_player.core.offers import ActionId
from mendikot_player.study.lesson import learn
from mendikot_player.study.review_scene import ReviewAction, ReviewScene
from mendikot_player.table.hand import Hand
from mendikot_player.table.play import Play
from mendikot_player.table.result import RoundResult
from mendikot_player.table.scene import TableScene
from mendikot_shared.rules import replay
from mendikot_shared.study.lesson import STEPS
from tests.support.scripted import (
    ScriptedFrontend,
    bodies,
    memory_device,
    obvious_action,
    private_server,
    private_tables,
    sit,
    until_the_match_is_over,
)


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        (["Asha"], {"target": 3}),
        (["Asha"], {"target": 2, "trump": "call", "game": "dehla-pakad", "players": 6}),
        (["Asha", "Nani"], {"target": 2, "trump": "band-ask"}),
    ],
)
async def test_a_match(names, rules, no_guard):
    saved = []
    frontend = ScriptedFrontend(until_the_match_is_over(ActionId.SAVE_RECORD), answers=[0])
    async with private_server(**rules) as service:
        await sit(service, frontend, *names, device=memory_device(saved))
    (record,), result = saved, bodies(frontend, RoundResult)[-1]
    rounds = [replay(record.rules, round_.deal, round_.moves) for round_ in record.rounds]
    assert all(round_.is_over for round_ in rounds)
    assert tuple(team.tricks for team in result.teams) == rounds[-1].tricks_won
    assert result.teams[result.winner].score >= rules["target"]
    assert frontend.has_read("won the match" if len(names) == 1 else "wins the match")


async def test_the_lesson():
    def script(scene):
        """Ask to be shown each answer."""
        hand = scene.body.front if isinstance(scene.body, Play) else None
        stuck = isinstance(hand, Hand) and not hand.suggested and any(slot.legal for slot in hand.slots)
        return ActionId.HINT if stuck else obvious_action(scene)

    frontend = ScriptedFrontend(script, answers=[0, 1, None])  # from the cards on, and then the hidden trump
    async with private_tables(frontend, device := memory_device()) as tables:
        assert not await learn(tables, device, "Asha")
    shown = [play.front.suggested for play in bodies(frontend, Play) if isinstance(play.front, Hand)]
    assert {step.answers[0] for step in STEPS} <= set(shown)
    assert frontend.has_read("That is following suit")


async def test_a_review_and_a_second_try():
    match = until_the_match_is_over("review")
    steps = [*[ReviewAction.PREVIOUS_TRICK] * 12, *[ReviewAction.NEXT_TRICK] * 12]
    steps += [ReviewAction.RETRY, ReviewAction.LEAVE]

    def at_table(scene):
        if not scene.practice:
            return match(scene)
        hand = scene.body.front if isinstance(scene.body, Play) else None
        return obvious_action(scene) if isinstance(hand, Hand) and hand.slots else ActionId.LEAVE

    frontend = ScriptedFrontend(at_table, lambda scene: None if scene.progress else steps.pop(0))
    async with private_server(target=1) as service:
        await sit(service, frontend, "Asha")
    reviews = [scene for scene in frontend.seen if isinstance(scene, ReviewScene)]
    assert len({hand.played for scene in reviews for hand in scene.trick.hands}) == 52
    assert len(reviews[-1].chart.chances) == 13
    second_try = [scene for scene in frontend.seen if isinstance(scene, TableScene) and scene.practice]
    (asha,) = (hand for hand in reviews[-1].trick.hands if hand.name == "Asha")
    assert [slot.card for slot in second_try[0].body.front.slots] == [asha.played]
