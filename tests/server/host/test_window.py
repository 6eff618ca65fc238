"""The server's window, at 80x24."""

import io
from types import SimpleNamespace

import pyte
import pytest
from wcwidth import width

from mendikot_command.qr import qr_modules
from mendikot_player.text.language import languages, renderer_for
from mendikot_server import window
from mendikot_server.net.admission import Admission

ADDRESSES = tuple(f"192.168.100.{number}:10411" for number in range(100, 110))


def shown(monkeypatch, say, language="en", columns=80, addresses=ADDRESSES):
    """Return a terminal with room to show any overflow, what was printed, and the server that it is about."""
    admission, out = Admission("mango"), io.StringIO(newline="\r\n")
    service = SimpleNamespace(
        addresses=addresses, port=10411, serves_page=True, seat_code="123456", admission=admission
    )
    with monkeypatch.context() as patch:
        patch.setenv("COLUMNS", str(columns))
        patch.setattr(window, "can_show_qr", lambda _: True)
        patch.setattr("sys.stdout", out)
        say(window.Window(renderer_for(language)), service)
    screen = pyte.Screen(columns, 60)
    pyte.Stream(screen).feed(out.getvalue())
    return screen, out.getvalue(), service


def modules_at_the_top(screen, size):
    rows = [[screen.buffer[y][x] for x in range(size)] for y in range((size + 1) // 2)]
    halves = ([cell.fg if cell.data == ink else cell.bg for cell in row] for row in rows for ink in ("", "▄"))
    return tuple("".join({"000000": "1", "ffffff": "0"}[shade] for shade in half) for half in halves)[:size]


@pytest.mark.parametrize("language", languages())
def test_it_leads_with_the_code_gives_the_command_once_and_fits(monkeypatch, language):
    screen, text, service = shown(monkeypatch, window.Window.ready, language)
    modules = qr_modules(f"http://{ADDRESSES[0]}/#{service.admission.join_key}")
    assert text.count("\n") < 24 and max(map(width, text.splitlines())) < 80
    assert modules_at_the_top(screen, len(modules)) == modules
    assert text.count("mendikot-client") == 1
    for words in (
        f"mendikot-client {ADDRESSES[0]}",
        f"http://{ADDRESSES[0]}/",
        "mendikot-server --open",
        "123456",
    ):
        assert words in text


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_its_advice_leaves_the_code_in_sight(monkeypatch, platform):
    monkeypatch.setattr("mendikot_server.host.advice.sys", SimpleNamespace(platform=platform))
    screen, text, _ = shown(monkeypatch, window.Window.no_guests)
    assert screen.cursor.y < 24 and "firewall" in text and "▄" in text


def test_it_says_at_once_that_no_phone_can_reach_a_computer_with_no_network(monkeypatch):
    screen, text, _ = shown(monkeypatch, window.Window.ready, addresses=("127.0.0.1",))
    assert screen.cursor.y < 24 and "No other device" in text and "mobile data" not in text


def test_a_narrow_window_has_the_words_under_the_code(monkeypatch):
    screen, *_ = shown(monkeypatch, window.Window.ready, columns=60)
    assert screen.display[19].rstrip() == "Mendikot is ready."
