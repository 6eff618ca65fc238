"""Names and chat stay text."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.text import distinct, printable, tidy

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@pytest.mark.parametrize(
    "name", ["આશા", "लक्ष्मी", "वार्\u200dया", "عائشة", "李", "👩\u200d👧", "<b>Ravi</b>", "O'Neil"]
)
def test_a_name_in_any_script_is_kept(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mRavi\x07", "[31mRavi"),
        ("\x9b2JRavi", "2JRavi"),
        (f"Ra{DIRECTION_MARKS}vi", "Ravi"),
        (" Ravi\r\n\tShah\u2028", "Ravi Shah"),
        ("Zoe\u0308", "Zoë"),
        ("\u200d\u0301 ", ""),
    ],
)
def test_what_would_act_on_a_terminal_is_taken_out(typed, shown):
    assert tidy(typed) == shown


@given(st.text(st.characters() | st.characters(categories=["Cc", "Cf", "Cs", "Zl"])))
def test_no_control_or_direction_mark_gets_through(text):
    for char in printable(text) + tidy(text):
        assert unicodedata.category(char) not in ("Cc", "Cs", "Zl", "Zp")
        assert char not in DIRECTION_MARKS


def test_a_name_that_is_taken_gets_a_number_and_still_fits():
    assert distinct("Ravi", ["ravi", "Ravi 2"]) == "Ravi 3"
    longest = "x" * MAX_NAME_LENGTH
    assert len(distinct(longest, [longest])) <= MAX_NAME_LENGTH


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u2065", "\U000e0fff\ufe0f"]
)
def test_a_name_that_would_show_as_nothing_is_no_name(blank):
    assert tidy(blank) == ""


@pytest.mark.parametrize("twin", ["Ravi\u3164", "Ra\u200dvi", "Ravi\ufe0f", "Ｒａｖｉ"])
def test_a_name_that_only_looks_different_to_a_computer_is_taken(twin):
    assert distinct(tidy(twin), ["Ravi"]).endswith(" 2")
