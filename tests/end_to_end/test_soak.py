"""A short form of the soak."""

import sqlite3
from contextlib import closing

from mendikot_server.store.database import HOSTED_FILE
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
