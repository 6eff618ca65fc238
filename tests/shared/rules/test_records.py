"""Records as people save them, edit them and break them."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mendikot_shared.rules import (
    IllegalMoveError,
    Record,
    RecordError,
    RoundRecord,
    legal_moves,
    make_rules,
    read_record,
    replay,
    write_record,
)
from tests.support.game.records import BROKEN, DRAWING, RECORD, TEXT, edited, record_of
from tests.support.paths import ROOT

CURLY = re.sub('"(.*?)"', r"“\1”", TEXT)


def respelled(spell):
    return re.sub(r"\b([2-9TJQKA])([SHDC])\b", lambda card: spell(*card.groups()), TEXT).encode()


def symbol(suit):
    return "♠♥♦♣"["SHDC".index(suit)]


SAVED_AS = {
    "lower case": respelled(lambda rank, suit: (rank + suit).lower()),
    "10 for T": respelled(lambda rank, suit: rank.replace("T", "10") + suit),
    "suit symbols": respelled(lambda rank, suit: rank + symbol(suit)),
    "emoji suits, apart": respelled(lambda rank, suit: f"{rank} {symbol(suit)}\ufe0f"),
    "extra spaces": respelled(lambda rank, suit: f"  {rank}{suit}\t "),
    "a byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "big-endian UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "cp1252": TEXT.encode("cp1252"),
    "Windows line ends": TEXT.replace("\n", "\r\n").encode(),
    "capitals in fields": TEXT.replace('"hands"', '"Hands"').replace("band-ask", "Band Ask").encode(),
    "a rule in wide letters": TEXT.replace("band-ask", "ｂａｎｄ－ａｓｋ").encode(),
    "unknown fields": edited(lambda file, round_: (file.update(venue="home"), round_.update(note=[1]))),
    "curly quotes": CURLY.encode(),
    "curly quotes in cp1252": CURLY.encode("cp1252"),
    "one curly quote": TEXT.replace('"dealer"', '"dealer”').encode(),
    "single quotes": TEXT.replace('"', "'").encode(),
    "no-break spaces": TEXT.replace(" ", "\u00a0").encode(),
    "zero-width spaces": TEXT.replace("\n", "\u200b\n").encode(),
    "trailing commas": TEXT.replace("]", ",]").replace("}", ", // that's all\n}").encode(),
    "comments": ('# Ravi\'s "round" [\n' + TEXT.replace("\n", " /* { */ // it's \"so\n")).encode(),
    "a code fence": f"```json\r\n{TEXT}```\r\n".encode(),
    "a code fence in a message": f"Here's the game:\n```\n{CURLY.strip()}```\nWho's right?".encode(),
    "hands as lists": edited(lambda _, round_: round_.update(hands=[h.split() for h in round_["hands"]])),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_however_it_was_saved_it_reads_as_the_clean_file(how):
    assert read_record(SAVED_AS[how]) == RECORD


def test_the_example_in_the_docs_is_a_legal_round():
    page = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
    example, checked = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    record = read_record(example.encode())
    round_ = replay(record.rules, record.rounds[0].deal, record.rounds[0].moves)
    assert sorted(legal_moves(round_)) == json.loads(checked)["legal"]


def test_rules_and_names_may_be_left_out():
    read = read_record(edited(lambda file, _: (file.pop("rules"), file.pop("names"))))
    assert (read.rules, read.rounds[0].names) == (make_rules(), ())


def test_a_round_has_its_own_names_only_when_seats_have_changed_hands():
    first, second = RECORD.rounds
    changed = Record(RECORD.rules, (first, RoundRecord(second.deal, second.moves, ("આશા", "b", "c", "d"))))
    assert read_record(write_record(changed)) == changed
    assert (TEXT.count('"names"'), write_record(changed).count(b'"names"')) == (1, 2)


def test_what_is_no_move_is_left_for_the_replay_to_refuse():
    round_ = read_record(edited(lambda _, round_: round_.update(moves=[None]))).rounds[1]
    with pytest.raises(IllegalMoveError):
        replay(RECORD.rules, round_.deal, round_.moves)


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_told_its_round_and_the_cause(cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        read_record(BROKEN[cause])
    assert refusal.value.code
    assert refusal.value.round == (int(cause[6]) if cause.startswith("round") else None)


def test_mending_leaves_names_alone_and_an_error_in_its_place():
    record = record_of("cut", names=("O'Neil, // #1", "Ravi “Tiger”", "a,]", "/* \u00a0```"))
    assert read_record(b"// mended\n" + write_record(record)) == record
    with pytest.raises(RecordError, match="line 4, column 25"):
        read_record('```\n/* a\nb */\n{“format”: "mendikot/1" "rounds": []}\n```'.encode())


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (("trump", "trunp"), ['"trunp" is ignored: it may be meant as "trump"']),
        (("packs", "colour"), ['"colour" is not a rule, so it is ignored']),
        (("rules", "ruels"), ['"ruels" is ignored: it may be meant as "rules"']),
        (('"names"', '"minutes": 5, "names"'), ['"minutes" is ignored: a rule belongs inside "rules"']),
        (('"names"', '"venue": "home", "names"'), []),
    ],
)
def test_a_rule_that_is_ignored_gets_a_warning(edit, told):
    warnings = []
    read_record(TEXT.replace(*edit).encode(), warnings.append)
    assert list(map(str, warnings)) == told


def test_a_file_cut_off_anywhere_is_told_so():
    data = TEXT.encode().rstrip()
    for length in range(1, len(data)):
        with pytest.raises(RecordError, match="cut off"):
            read_record(data[:length])


def test_brackets_in_a_name_are_not_nesting():
    record = record_of("cut", names=("[" * 40, '"{', "\\", "\ud83d"))
    assert read_record(write_record(record)) == record


def is_refused_or_can_be_used(data):
    with suppress(RecordError):
        record = read_record(data)
        assert len(read_record(write_record(record)).rounds) == len(record.rounds)
        for round_ in record.rounds:
            with suppress(IllegalMoveError):
                replay(record.rules, round_.deal, round_.moves)


@given(
    st.integers(0, len(DRAWING)),
    st.integers(0, 8),
    st.binary(max_size=6),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_fuzzed_bytes(start, lost, gained, encoding):
    data = DRAWING.encode(encoding)
    is_refused_or_can_be_used(data[:start] + gained + data[start + lost :])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.just("AH"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["players", "x"]), inner),
    max_leaves=5,
)


@settings(max_examples=30)
@given(JSON)
def test_fuzzed_fields(value):
    for field in ("format", "rules", "names", "rounds"):
        is_refused_or_can_be_used(edited(lambda file, _, field=field: file.update({field: value}), DRAWING))
    for field in ("dealer", "names", "hands", "drawn", "moves"):
        is_refused_or_can_be_used(edited(lambda _, one, field=field: one.update({field: value}), DRAWING))
