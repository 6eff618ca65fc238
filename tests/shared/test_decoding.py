"""Short lists of names, as editors and spreadsheets save them."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mendikot_shared.decoding import decode_text

ACCENTED = ["Zoë", "José\r\nMüller\r\n", "name;table\r\nD’Souza;1\r\nFrançois;2\r\n"]
CHINESE = ["王伟\r\n李娜\r\n", "name,table\r\n奶奶,1\r\n小明,2\r\nAsha,2\r\n"]
INDIAN = ["બા", "name\r\nઆશા\r\nरवि\r\nDev\r\n"]
SAVED = [
    *((text, "cp1252") for text in ACCENTED),
    *((text, "gbk") for text in CHINESE),
    *(
        (text, encoding)
        for text in ("", "Jo", *ACCENTED, *CHINESE, *INDIAN)
        for encoding in ("utf-8", "utf-8-sig", "utf-16")
    ),
]


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_names_are_read_as_they_were_typed(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_long_file(encoding):
    text = "Asha\n" * 100_000 + "Zoë\n"
    assert decode_text(text.encode(encoding)) == text


def test_a_picture_is_no_error():
    assert decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").startswith("\ufffdPNG")


def test_the_library_is_not_loaded_until_a_file_is_read():
    code = (
        "import sys; from mendikot_shared.rules.record import parse_record;"
        """parse_record('{"format": "mendikot/1", "rounds": []}');"""
        "sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
