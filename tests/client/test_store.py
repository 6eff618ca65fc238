import stat
from pathlib import Path

from mendikot_client.files.store import FileStore
from mendikot_player.profile import Preferences, Profile, SeatToken, UnfinishedMatch
from mendikot_protocol.replies import Standings

RELEASE_1_FILES = {
    "client/nights/ed269e2a18e86cc7c52de2927e9ac6f1.json": (
        '{"type":"standings","since":5,"games":0,"rows":[]}'
    ),
    "client/seats/9ab0db1ec83af8441ecaeeb9176a365b.json": (
        '{"person":1,"token":"secret","password":null,"companions":["Nani"]}'
    ),
    "client/settings.json": (
        '{"name":"Asha","address":"","theme":"auto","four_colours":false,"ascii":false,'
        '"sort":"high-first","alert":"off","play_only_card":false,"memory_aid":false}'
    ),
    "client/unfinished/79b2a602ceb42ef0c50814dc8e90274a.json": (
        '{"place":"local","name":"Asha","when":1.5,"round":2,"score":[0,1],"table":1}'
    ),
}


def profile_in(folder):
    return Profile(FileStore(folder))


def test_seat_tokens_are_kept_by_server_and_name_for_the_users_eyes_only(tmp_path):
    profile_in(tmp_path).keep_seat_token("one", "Asha", SeatToken(1, "secret"))
    later = profile_in(tmp_path)
    assert later.seat_token("one", "ASHA") == SeatToken(1, "secret")
    assert later.seat_token("two", "Asha") is later.seat_token("one", "Ravi") is None
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "client").rglob("*.json")} == {0o600}


def test_a_name_or_a_server_id_never_becomes_a_path(tmp_path):
    profile_in(tmp_path / "data").keep_seat_token("../../x", "../y/CON", SeatToken(1, "secret"))
    assert [path.relative_to(tmp_path).parent for path in tmp_path.rglob("*.json")] == [
        Path("data/client/seats")
    ]


def test_two_clients_keep_each_others_settings(tmp_path):
    one, other = profile_in(tmp_path), profile_in(tmp_path)
    one.prefer(theme="light")
    other.prefer(name="Ravi")
    assert profile_in(tmp_path).preferences == Preferences(name="Ravi", theme="light")


def test_damaged_files_are_nothing_remembered(tmp_path):
    profile = profile_in(tmp_path)
    profile.prefer(name="Asha")
    profile.keep_unfinished_match("one", UnfinishedMatch("local", "Asha", 1, 2, (0, 1), 1))
    for file in tmp_path.rglob("*.json"):
        file.write_bytes(b"\xff{")
    assert (profile_in(tmp_path).preferences, profile_in(tmp_path).unfinished_matches()) == (
        Preferences(),
        [],
    )


def test_a_seat_token_that_cannot_be_saved_still_works_tonight(tmp_path):
    (tmp_path / "file").touch()
    profile = profile_in(tmp_path / "file")
    profile.keep_seat_token("one", "Asha", SeatToken(1, "secret"))
    assert profile.seat_token("one", "Asha") == SeatToken(1, "secret")
    assert isinstance(profile.store.failure, OSError)


def test_the_files_have_the_names_and_the_contents_that_release_1_gave_them(tmp_path):
    profile = profile_in(tmp_path)
    profile.prefer(name="Asha")
    profile.keep_seat_token("one", "Asha", SeatToken(1, "secret", None, ("Nani",)))
    profile.keep_unfinished_match("one", UnfinishedMatch("local", "Asha", 1.5, 2, (0, 1), 1))
    profile.keep_night("one", Standings(since=5, games=0, rows=()))
    files = {file.relative_to(tmp_path).as_posix(): file.read_text() for file in tmp_path.rglob("*.json")}
    assert files == RELEASE_1_FILES
