import asyncio

from mendikot_client.wording import LINES
from mendikot_player.career.career import open_career
from mendikot_player.career.puzzles import practise
from mendikot_player.core.dialogs import Menu, Page, Trend
from mendikot_player.core.offers import ActionId
from mendikot_player.study.device import StudyContext
from mendikot_player.study.review_scene import ReviewScene
from mendikot_player.table.result import RoundResult
from mendikot_server.career.service import CareerService
from mendikot_server.career.store import indexing
from mendikot_server.store.database import LOCAL_FILE
from mendikot_server.workers import processes
from mendikot_shared.career.sums import PERSON
from mendikot_shared.rules import Tally, score_round
from tests.support.careers import laptop_with_careers, save_matches, worked_out
from tests.support.devices import english, running_server
from tests.support.scripted import ScriptedFrontend, obvious_action, sit


async def test_a_career_adds_up_both_databases_and_any_match_opens_in_the_review(tmp_path, quick_bots):
    ends = save_matches(tmp_path, ["Asha", "Ravi", "Nani"], 10) + save_matches(
        tmp_path, ["Asha"], 5, LOCAL_FILE
    )
    frontend = ScriptedFrontend(answers=[2, 0, 3, None])
    async with laptop_with_careers(tmp_path) as device:
        career = await device.careers.open("asha")
        summary = (await worked_out(career)).summary
        family = await career.family()
        await open_career(frontend, device, "Asha", figures_first=True)
        assert (
            await (await device.careers.open("Ravi")).overview()
        ).summary.totals.rounds == 0  # only a guest
    assert summary.totals.rounds_won == sum(score_round(end, Tally()).winner == 0 for end in ends)
    assert {kind: (one.matches, one.rounds) for kind, one in summary.by_opponents.items()} == {
        "person": (2, 10),
        "easy": (1, 5),
    }
    assert {partner.name for partner, _ in summary.partners} == {"Nani", ""}
    assert {one.name: one.totals.rounds for one in family} == {"Asha": 15, "Ravi": 10, "Nani": 10}
    assert frontend.has_read("-0.25 ± 0.00 points a round, over 15 rounds.")
    assert isinstance(frontend.seen[0], Page) and any(
        isinstance(part, Trend) for part in frontend.seen[0].blocks
    )
    assert any(isinstance(scene, ReviewScene) for scene in frontend.seen)


async def test_a_match_at_anothers_server_is_kept_and_one_with_help_has_no_par(tmp_path, quick_bots):
    hints = [ActionId.HINT]

    def script(scene):
        if isinstance(scene.body, RoundResult) and scene.body.match_over:
            return ActionId.LEAVE if any(offer.id == "review" for offer in scene.offers) else None
        if hints and any(offer.id == ActionId.HINT for offer in scene.offers):
            return hints.pop()
        return obvious_action(scene)

    async with (
        running_server(tmp_path / "host", target=3) as night,
        laptop_with_careers(tmp_path / "guest") as device,
    ):
        await sit(night.service, ScriptedFrontend(script), "Asha", device=device)
    async with laptop_with_careers(tmp_path / "guest") as device:
        career = await device.careers.open("Asha")
        summary, (match,) = (await worked_out(career)).summary, await career.matches(0, 9)
        record, movers = await career.kept(match.id)
    assert len(record.rounds) == match.rounds == summary.totals.rounds
    assert [name for name, kind in zip(match.names, match.kinds, strict=True) if kind == PERSON] == ["Asha"]
    assert {(mover.name, mover.level) for mover in movers[0]} > {("Asha", None), ("Tara", "easy")}
    assert (summary.totals.matches, summary.totals.matches_won) == (1, match.winner == match.seat % 2)
    assert summary.generations.total() == match.rounds - 1


async def test_a_real_worker_finds_mistakes_which_come_back_until_answered_right(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "BACKGROUND_NICENESS", 0)  # or else the other tests starve it
    save_matches(tmp_path, ["Asha"], 3, different=1)
    async with laptop_with_careers(tmp_path) as device:
        career = await device.careers.open("Asha")
        overview = await worked_out(career)
        assert overview.summary.par.rounds == 3 and overview.puzzles
        (puzzle,) = await career.puzzles(1)

        async def answer(*moves):
            script = [ActionId.LEAVE, *map(ActionId.MOVE.of, reversed(moves))]
            frontend = ScriptedFrontend(lambda _: script.pop())
            await practise(StudyContext(frontend, device), career)
            return frontend

        point = puzzle.mistake.point
        assert (await answer(point.played, point.other)).has_read("That is what you did then.")
        assert (await career.puzzles(99))[-1] == puzzle
        for other in (await career.puzzles(99))[:-1]:
            await career.mark(other.id, solved=True)
        await open_career(menu := ScriptedFrontend(answers=[None]), device, "Asha")
        assert menu.has_read(f"{overview.puzzles - 1} of {overview.puzzles} puzzles solved")
        assert (await answer(point.other)).has_read("Yes!")
        assert await career.puzzles(99) == []


async def test_every_figure_of_a_career_that_is_still_being_counted_says_so(
    tmp_path, quick_bots, monkeypatch
):
    monkeypatch.setattr(indexing, "ROUNDS_A_STEP", 5)
    monkeypatch.setattr(CareerService, "_take_in", lambda *_: asyncio.Event().wait())
    save_matches(tmp_path, ["Asha"], 100, different=2)
    frontend = ScriptedFrontend(answers=[0, 2, None, 3, None])
    async with laptop_with_careers(tmp_path) as device:
        await open_career(frontend, device, "Asha")
    firsts = [scene.text if isinstance(scene, Menu) else scene.blocks[0].text for scene in frontend.seen]
    assert len(firsts) == 7 and all(english(text).startswith("Still counting: 1") for text in firsts)


async def test_in_lines_the_figures_wait_until_they_are_whole(tmp_path, quick_bots, monkeypatch):
    monkeypatch.setattr(indexing, "ROUNDS_A_STEP", 5)
    save_matches(tmp_path, ["Asha"], 30, different=2)
    frontend = ScriptedFrontend(answers=[None], input_=LINES)
    async with laptop_with_careers(tmp_path) as device:
        await open_career(frontend, device, "Asha")
    waiting, figures = (english(page.blocks[0].text) for page in frontend.seen[:2])
    assert waiting == "Still counting: 5 older matches are not included yet."
    assert figures.startswith("Won ") and "of 30 rounds." in figures
