"""The coach at a table."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from mendikot_client.wording import LINES
from mendikot_player.core.actions import ActionContext
from mendikot_player.core.offers import ActionId
from mendikot_player.study import coach
from mendikot_player.study.coach import Coach
from mendikot_player.study.device import StudyContext
from mendikot_player.study.practice import practice
from mendikot_player.table.presenter import Presenter
from mendikot_protocol import requests
from mendikot_server.practice.tables import practice_tables
from mendikot_server.web.phone.words import TOUCH
from mendikot_server.workers.worker import Job, think
from tests.support.devices import english, running_server, start, until
from tests.support.game.positions import question
from tests.support.scripted import ScriptedFrontend, memory_device

WARNING = "Tara's K♦ will take 10♦, and you can stop it. Play it anyway?"


async def think_here(view, level, match):
    """A worker's own code, without the process, which a busy machine may be too slow to start."""
    return think(Job(view, level, 0, match), Random(1))


@asynccontextmanager
async def coached(input_=TOUCH, script=None, step="scoring", for_beginner=False):
    """Asha is to play. In the usual step only 4♠ catches the last ten."""
    device = replace(memory_device(), open_practice=partial(practice_tables, think=think_here))
    study = StudyContext(ScriptedFrontend(input_=input_), device, "slow")
    async with practice(study, question(step), 0, ["Asha"], script) as context:
        session, table = context.session, Presenter(context, [Coach(context, for_beginner)])
        await until(lambda: session.turns.legal)
        await table.do("coach")
        yield session, table


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(coach, "PATIENCE_SECONDS", 60)


async def test_a_costly_move_waits_for_the_coach_who_asks_once(patient):
    async with coached() as (session, table):
        table.play("7C")
        banner = await until(lambda: session.turns.doubt and table.scene().banner)
        assert english(banner.text) == WARNING
        await table.do(ActionId.THINK_AGAIN)
        assert (session.turns.doubt, session.turns.view.hand) == (None, ("4S", "7C"))
        table.play("7C")
        await until(lambda: session.turns.view.hand == ("4S",))


async def test_line_by_line_no_comes_first_and_a_good_move_is_praised(patient):
    async with coached(LINES) as (session, table):
        table.play("7C")
        await until(lambda: session.turns.doubt)
        assert [offer.id for offer in table.question().choices] == [
            ActionId.THINK_AGAIN,
            ActionId.PLAY_ANYWAY,
        ]
        table.play("4S")
        assert english(session.notices.current.text) == "Good move: it wins 10♦ for your team, for sure."


async def test_a_coach_who_never_answers_does_not_keep_the_move(monkeypatch):
    monkeypatch.setattr(coach, "PATIENCE_SECONDS", 0.01)
    async with coached(script=lambda _: asyncio.Event().wait()) as (session, table):
        table.play("7C")
        await until(lambda: session.turns.view.hand == ("4S",))


async def test_the_others_see_it_it_outlasts_the_server_and_it_goes_with_the_hints(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        his, seat = Coach(ActionContext(None, ravi, None)), ravi.turns.me.seat
        await his.switch(ravi.turns.me, True)
        await until(lambda: asha.table.seats[seat].coached)
        assert english(asha.notices.current.text) == "A coach is helping Ravi."
        await night.stop_server()
        await until(lambda: ravi.players.tries and asha.players.tries)
        await night.start_server()
        await until(lambda: not (ravi.players.tries or asha.players.tries))
        await until(
            lambda: (
                next(iter(night.service.tables.runners.values())).table.member(ravi.turns.me.person).coached
            )
        )
        host = await until(lambda: next((one for one in (asha, ravi) if one.host), None))
        host.send(requests.SetTable(hints=False))
        await until(lambda: not ravi.table.hints)
        assert not his.is_on(ravi.turns.me)
        ravi.send(requests.SetCoach(True))
        await until(lambda: "hints" in english(ravi.notices.last.text).lower())


@pytest.mark.parametrize("for_beginner", [True, False])
async def test_only_a_beginner_is_warned_of_an_exposed_ten_that_the_server_lets_pass(for_beginner):
    async def silent(view):
        return view.legal[0]

    async with coached(script=silent, step="voids", for_beginner=for_beginner) as (session, table):
        table.play("TH")
        await until(lambda: session.turns.doubt or "TH" not in session.turns.view.hand)
        doubt = session.turns.doubt and english(session.turns.doubt.text)
    assert doubt == ("The other team may well catch your 10♥. Play it anyway?" if for_beginner else None)
