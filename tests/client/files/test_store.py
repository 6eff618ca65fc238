import json
import stat
import sys
from pathlib import Path

import pytest

from mendikot_client.files.store import FileStore
from mendikot_client.net.address import Address
from mendikot_client.net.discovery import FoundServer, follow
from mendikot_player.core.profile import Preferences, Profile, SeatToken, UnfinishedMatch
from mendikot_player.text import Day, Renderer
from mendikot_protocol.codec import decode_request, encode
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.limits import MAX_REQUEST_BYTES
from mendikot_protocol.replies import Standings, Welcome
from mendikot_protocol.requests import Join
from tests.support.terminal import run_client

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
    if sys.platform != "win32":  # there the user's folder is what keeps others out
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*.json")} == {0o600}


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
    assert files.keys() == RELEASE_1_FILES.keys()
    for name, text in RELEASE_1_FILES.items():
        assert json.loads(files[name]).items() >= json.loads(text).items()  # a field may have been added


ABSURD = [1e18, -1e18, 10**30, -1, "x" * 9000, "\x1b[2J", "", None, [], ["x" * 9000], [10**30, -1], {}]


def damaged(text):
    """The file with each of its fields made absurd in turn."""
    fields = json.loads(text)
    return (json.dumps(fields | {name: value}) for name in fields for value in ABSURD)


def test_whatever_is_read_from_a_damaged_file_can_be_shown_and_sent(tmp_path):
    for name, text in RELEASE_1_FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        for contents in damaged(text):
            (tmp_path / name).write_text(contents)
            profile = profile_in(tmp_path)
            days = [
                *(match.when for match in profile.unfinished_matches()),
                *(n.since for n in profile.nights()),
            ]
            assert all(Renderer().text(Day(day)) for day in days)
            token = profile.seat_token("one", "Asha") or SeatToken(1, "")
            table = next((match.table for match in profile.unfinished_matches()), None)
            for person in (profile.preferences.name, *token.companions):
                join = Join(person, token.token, token.password, table=table, same_as=token.person)
                (body,) = FrameReader(MAX_REQUEST_BYTES).feed(encode(join))
                assert decode_request(body) == join


def test_a_match_left_at_an_impossible_time_does_not_stop_the_home_screen(tmp_path):
    name, text = list(RELEASE_1_FILES.items())[-1]
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text(text.replace("1.5", "1e18"))
    done = run_client(tmp_path)
    assert (done.returncode, done.stderr, "Play on this laptop" in done.stdout) == (0, "", True)


def test_settings_saved_by_notepad_are_read(tmp_path):
    (tmp_path / "client").mkdir()
    (tmp_path / "client/settings.json").write_text('{"name": "Asha"}', encoding="utf-8-sig")
    assert profile_in(tmp_path).preferences.name == "Asha"


@pytest.mark.parametrize(
    ("old", "kept"),
    [("192.0.2.20", "192.0.2.77"), ("asha-laptop", "asha-laptop"), ("127.0.0.1", "127.0.0.1")],
)
def test_only_an_address_that_can_go_stale_follows_its_server_and_no_other(tmp_path, old, kept):
    profile = profile_in(tmp_path)
    profile.keep_address("one", old)
    profile.keep_unfinished_match("one", UnfinishedMatch(old, "Asha", 1, 2, (0, 1), 1))
    for server, host in (("two", "192.0.2.99"), ("one", "192.0.2.77")):
        follow(profile, FoundServer(Address(host), Welcome(1, server, False, ())))
    assert (profile_in(tmp_path).preferences.address, profile.unfinished_match("one").place) == (kept, kept)
