"""Fixtures for the tests that play in their own process."""

from random import Random

import pytest

from mendikot_player.core.session import curtain
from mendikot_server.live import tables


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(tables, "SystemRandom", lambda: Random(1))


@pytest.fixture
def no_guard(monkeypatch):
    monkeypatch.setattr(curtain, "GUARD_SECONDS", 0)
