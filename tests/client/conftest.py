from random import Random

import pytest

from mendikot_client import hotseat
from mendikot_server.live import tables


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(tables, "SystemRandom", lambda: Random(1))


@pytest.fixture
def no_guard(monkeypatch):
    monkeypatch.setattr(hotseat, "GUARD_SECONDS", 0)
