import pytest

from mendikot_protocol.links import is_link, links_in

LINK = "https://meet.example/j/12?pwd=a.B_c-#x-"


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"Come and play: {LINK}.",
        f"[9:41 pm] Asha: join us ({LINK})!\nsoon",
        f"<{LINK}>",
        f"“{LINK}”",
        f"*{LINK}*",
        f"链接：{LINK}，快来",
        f"यह रहा {LINK}।",
        f"not http://other.example but {LINK}",
    ],
)
def test_a_link_is_found_in_a_message(pasted):
    assert links_in(pasted) == [LINK]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "https://",
        "http://meet.example/",
        "javascript:alert(1)//https://",
        "https://meet.example@other.example/",
        "https://meet.example\\@other.example/",
        "https://m\u0435et.example/",
        "https://meet.example/\x1b[2J",
        "https://meet.example/\u202egpj",
        "https://[:::]/",
        "https://meet.example:99999/",
        "https://meet.example/" + "a" * 500,
    ],
)
def test_nothing_else_passes_for_one(text):
    assert (is_link(text), links_in(text)) == (False, [])
