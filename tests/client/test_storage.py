import stat
from pathlib import Path

from mendikot_client.storage import Bookmark, Preferences, Storage, Ticket


def test_tickets_are_kept_by_server_and_name_for_the_users_eyes_only(tmp_path):
    Storage(tmp_path).keep_ticket("one", "Asha", Ticket(1, "secret"))
    later = Storage(tmp_path)
    assert later.ticket("one", "ASHA") == Ticket(1, "secret")
    assert later.ticket("two", "Asha") is later.ticket("one", "Ravi") is None
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "client").rglob("*.json")} == {0o600}


def test_a_name_or_a_server_id_never_becomes_a_path(tmp_path):
    Storage(tmp_path / "data").keep_ticket("../../x", "../y/CON", Ticket(1, "secret"))
    assert [path.relative_to(tmp_path).parent for path in tmp_path.rglob("*.json")] == [
        Path("data/client/seats")
    ]


def test_two_clients_keep_each_others_settings(tmp_path):
    one, other = Storage(tmp_path), Storage(tmp_path)
    one.prefer(theme="light")
    other.prefer(name="Ravi")
    assert Storage(tmp_path).preferences == Preferences(name="Ravi", theme="light")


def test_damaged_files_are_nothing_remembered(tmp_path):
    storage = Storage(tmp_path)
    storage.prefer(name="Asha")
    storage.keep_bookmark("one", Bookmark("local", "Asha", 1, 2, (0, 1), 1))
    for file in tmp_path.rglob("*.json"):
        file.write_bytes(b"\xff{")
    assert (Storage(tmp_path).preferences, Storage(tmp_path).bookmarks()) == (Preferences(), [])


def test_a_ticket_that_cannot_be_saved_still_works_tonight(tmp_path):
    (tmp_path / "file").touch()
    storage = Storage(tmp_path / "file")
    storage.keep_ticket("one", "Asha", Ticket(1, "secret"))
    assert storage.ticket("one", "Asha") == Ticket(1, "secret")
    assert isinstance(storage.failure, OSError)
