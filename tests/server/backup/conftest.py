import sqlite3
from contextlib import closing

import pytest

from mendikot_server.career.store.file import opened
from mendikot_server.people.owner import owner_key
from tests.support.paths import VERSION_1


@pytest.fixture
def folder(tmp_path):
    """A data folder with some of everything. Its games are from the first release."""
    folder = tmp_path / "data"
    owner_key(folder)
    for name in ("hosted.sqlite", "local.sqlite"):
        with closing(sqlite3.connect(folder / name)) as sql:
            sql.executescript(VERSION_1.read_text(encoding="utf-8"))
    with opened(folder):
        (folder / "records").mkdir()
        (folder / "records/દિવાળી.json").write_text("{}")
    return folder
