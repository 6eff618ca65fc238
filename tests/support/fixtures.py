"""Fixtures for the tests that play in their own process."""

from random import Random

import pytest

from mendikot_player.core.session import turns
from mendikot_server.career.service import CareerService
from mendikot_server.live import tables
from mendikot_server.workers.pool import WorkerPool
from mendikot_server.workers.worker import Thought
from mendikot_shared.bots import choose
from mendikot_shared.study.findings import Verdict


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(tables, "SystemRandom", lambda: Random(1))


@pytest.fixture
def no_guard(monkeypatch):
    monkeypatch.setattr(turns, "GUARD_SECONDS", 0)


@pytest.fixture
def quick_bots(monkeypatch):
    """Every deal's par is +1, and every round is a quarter of a point below par."""

    async def think(_, view, *_more):
        return Thought(choose(view, "easy", Random()))

    async def run(*_):
        return 1

    async def verdicts(_, due):
        only = Verdict(number=0, trick=0, played="2S", is_deep=False, ranking=(), against_par=-0.25)
        return [only] if due.record else []

    monkeypatch.setattr(WorkerPool, "think_patiently", think)
    monkeypatch.setattr(CareerService, "_run", run)
    monkeypatch.setattr(CareerService, "_verdicts", verdicts)
