"""A short form of the soak."""

import sqlite3
from contextlib import closing

from mendikot_server.store.database import HOSTED_FILE
from tests.benchmarks.server.deal_soak import NOT_SAVED, DealSoak
from tests.benchmarks.server.soak import Soak


async def test_no_move_is_lost_doubled_or_leaked_through_kills_and_cuts(tmp_path):
    soak = Soak(tmp_path, seed=1)
    await soak.run(kills=3, cuts=12)
    assert soak.ledger.faults == []
    assert soak.counted["moves saved"] > 40
    assert soak.counted["undos saved"] > 0

    # The audit can fail: it notices the loss of moves that were shown.
    with closing(sqlite3.connect(tmp_path / HOSTED_FILE)) as sql, sql:
        sql.execute("DELETE FROM moves WHERE number >= 5")
    soak.ledger.audit(tmp_path / HOSTED_FILE)
    assert any("of no saved position" in fault for fault in soak.ledger.faults)


async def test_no_card_of_a_daily_deal_is_lost_through_kills_and_a_full_disk(tmp_path):
    soak = DealSoak(tmp_path, seed=1)
    await soak.run(kills=2)
    assert soak.ledger.faults == []
    assert soak.counted["first tries finished"] > 0 and soak.counted[NOT_SAVED] > 0

    with closing(sqlite3.connect(tmp_path / HOSTED_FILE)) as sql, sql:
        sql.execute("DELETE FROM moves WHERE number >= 5")
    soak.audit()
    assert any("of no saved position" in fault for fault in soak.ledger.faults)
