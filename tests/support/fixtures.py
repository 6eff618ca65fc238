"""Fixtures for the tests that play in their own process."""

from random import Random

import pytest

from mendikot_player.core.session import turns
from mendikot_server.career.jobs import DealParJob, Measured
from mendikot_server.career.service import CareerService
from mendikot_server.live import tables
from mendikot_shared.bots import choose


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(tables, "SystemRandom", lambda: Random(1))


@pytest.fixture
def no_guard(monkeypatch):
    monkeypatch.setattr(turns, "GUARD_SECONDS", 0)


@pytest.fixture
def quick_bots(monkeypatch):
    """Every deal's par is +1, and every round is a quarter of a point below par."""

    async def bot_move(_, view):
        return choose(view, "easy", Random())

    async def run(_, job, _answer):
        return 1 if isinstance(job, DealParJob) else Measured(-0.25 if job.with_par else None)

    monkeypatch.setattr(CareerService, "bot_move", bot_move)
    monkeypatch.setattr(CareerService, "_run", run)
