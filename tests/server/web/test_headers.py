import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mendikot_server.web import headers

NAMES = {"localhost", "ashas-laptop.local"}
PIECES = [
    "gu",
    "en-IN",
    "gzip",
    ",",
    ";q=",
    "0",
    "1",
    ".",
    "5",
    " ",
    "[",
    "]",
    ":",
    "*",
    "\n",
    "१",
    "nan",
    "@",
]
ANY_HEADER = st.text() | st.lists(st.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    "host", ["192.168.1.5:10410", "10.0.0.1", "[fe80::1]:80", "ashas-laptop.local.:10410"]
)
def test_an_address_or_this_machines_name_is_its_own(host):
    assert headers.is_own_host(host, NAMES)


@pytest.mark.parametrize(
    "host",
    [
        "",
        "192.168.1.5.games.example",
        "localhost.games.example",
        "a@10.0.0.1",
        "10.0.0.1:1; x",
        "[::g]",
        "::1",
    ],
)
def test_any_other_host_is_not(host):
    assert not headers.is_own_host(host, NAMES)


def test_languages_come_in_the_order_wanted():
    assert headers.languages("en;q=0.5, gu-IN,gu; q=0.9, *, fr;q=0, hi;q=x") == ("gu-in", "gu", "en")


@given(ANY_HEADER)
def test_any_text_is_read_into_something_harmless(text):
    tags = headers.languages(text)
    assert len(tags) <= headers.MAX_LANGUAGES and all(re.fullmatch("[a-z0-9-]+", tag) for tag in tags)
    assert not headers.accepts_gzip(text) or "gzip" in text.lower()
    # The host goes into the security policy, where a space or a semicolon would add to it.
    assert not headers.is_own_host(text, NAMES) or re.fullmatch(r"[][0-9a-z:.-]+", text)
