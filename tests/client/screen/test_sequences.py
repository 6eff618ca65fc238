"""What real terminals send, and the keys that it is read as."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mendikot_client.screen.toolkit.sequences import read_keys
from mendikot_client.screen.toolkit.stack import Layouts

SENT = {
    "enter": [
        "\r",
        "\n",
        "\r\n",
        "\x1bOM",
        "\x1bO2M",
        "\x1b[13u",
        "\x1b[13;2u",
        "\x1b[57414u",
        "\x1b[27;5;13~",
        "\x1b\r",
    ],
    "escape": ["\x1b", "\x1b[27u", "\x1b[27;129u"],
    "left": ["\x1b[D", "\x1bOD", "\x1b[1;2D", "\x1b[d", "\x1b[57417u", "\x1b[1;129D", "\x1b[1;1:2D", "\x9bD"],
    "word-left": [
        "\x1bb",
        "\x1b[1;3D",
        "\x1b[1;5D",
        "\x1b[1;9D",
        "\x1b\x1b[D",
        "\x1bOd",
        "\x1bO5D",
        "\x1b[98;3u",
    ],
    "word-right": ["\x1bf", "\x1b[1;3C", "\x1b\x1bOC", "\x1b[27;3;102~"],
    "home": ["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x1b[7$", "\x1b[7^"],
    "delete": ["\x1b[3~", "\x1b[3;2~", "\x1b[57426u"],
    "backspace": ["\x7f", "\b", "\x1b[127u"],
    "s-tab": ["\x1b[Z", "\x1b[9;2u", "\x1b[27;2;9~"],
    "c-w": ["\x17", "\x1b\x7f", "\x1b[127;3u"],
    "c-c": ["\x03", "\x1b[99;5u", "\x1b[99;69u", "\x1b[27;5;99~"],
    "7": ["7", "\x1bOw", "\x1b[57406u", "\x1b[57406;129u"],
    "+": ["\x1bOk", "\x1b[57413u"],
    "?": ["\x1b[47:63;2u", "\x1b[27;2;63~"],
    "Q": ["\x1b[113;2u"],
    " ": ["\x1b[32;2u", "\x1bO "],
    "ક": ["ક", "\x1b[2709u"],
}
MEANINGLESS = [
    *("\x1bq", "\x1bu", "\x1b1", "\x1b ", "\x1bь", "\x1b[117;9u"),  # Alt or Cmd, and a key
    *("\x1bOP", "\x1b[15~", "\x1b[15;2~", "\x1b[[B", "\x1b[23$", "\x1b[E", "\x1bOE", "\x1b[2~"),
    *("\x1b[I", "\x1b[O", "\x1b[?62;4c", "\x1b[>0;276;0c", "\x1b[?2004;1$y", "\x1b[?1u", "\x1b[201~"),
    *(
        "\x1b]11;rgb:bbbb/bbbb/bbbb\x07",
        "\x1b]11;rgb:0/0/0\x1b\\",
        "\x1bP>|tmux 3.4\x1b\\",
        "\x1b_Gi=1;OK\x1b\\",
    ),
    *("\x1b[98;1:3u", "\x1b[57441;2u", "\x1b[55296u", "\x1b[99999999u", f"\x1b[{'9' * 5000}u"),
]


@pytest.mark.parametrize("key", SENT)
def test_every_form_of_a_key_is_that_key(key):
    assert {sent: read_keys(sent) for sent in SENT[key]} == dict.fromkeys(SENT[key], ([key], ""))


def test_a_sequence_that_means_nothing_here_leaves_nothing_and_takes_nothing_with_it():
    assert [sent for sent in MEANINGLESS if read_keys(f"a{sent}z") != (["a", "z"], "")] == []


def test_a_sequence_that_arrives_in_two_parts_is_still_one():
    for sent in (sent for forms in (*SENT.values(), MEANINGLESS[:-1]) for sent in forms if sent[0] == "\x1b"):
        # Until its first three characters have come, only time tells a sequence from Esc or an Alt key.
        for cut in range(3, len(sent)):
            keys, rest = read_keys(sent[:cut])
            assert (keys, read_keys(rest + sent[cut:])) == ([], read_keys(sent)), sent


@given(st.text("\x1b[O]P;:019u~$^aMy\\\x07\x00\r", max_size=12))
def test_any_input_gives_keys_that_are_safe_to_show(sent):
    keys, rest = read_keys(sent)
    assert all(key.isprintable() for key in keys)
    assert sent.endswith(rest)


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("йРыьШ", "qhsmi"),  # Russian, with and without Caps Lock
        ("ौपेसगय", "qhsmi/"),  # Hindi and Marathi
        ("ૌપેસગય", "qhsmi/"),  # Gujarati
        ("૧૦९٣", "1093"),
        ("？ｍ、", "?m/"),  # a Chinese input method
    ],
)
def test_a_known_layout_is_read_by_where_its_keys_are(typed, english):
    layouts = Layouts()
    assert "".join(layouts.read(key)[0] for key in typed) == english
