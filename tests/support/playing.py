"""Starting the real server, and playing by the keys that a newcomer would press."""

import time
from contextlib import contextmanager

from tests.support.terminal import ENTER, PATIENCE, Terminal

BRISK = ("--pace", "instant", "--bots", "easy")


@contextmanager
def server(folder, *flags, port=0):
    quiet = ("--bind", "127.0.0.1", "--no-discovery", "--port", port)
    with Terminal("mendikot-server", "--data-dir", folder, *quiet, *BRISK, *flags) as terminal:
        terminal.wait_for("Ctrl-C to stop")  # it comes last, and the command must still be in sight
        terminal.address = terminal.wait_for(r"mendikot-client (\S+:\d+) ")[1]
        yield terminal


def play_until(pattern, *terminals):
    """Enter alone, and Space for a curtain, until every screen shows the pattern."""
    deadline = time.monotonic() + 3 * PATIENCE
    while not all(terminal.shows(pattern) for terminal in terminals):
        assert time.monotonic() < deadline, "\n".join(terminal.text for terminal in terminals)
        for terminal in terminals:
            terminal.pump(0.02)
            if terminal.shows(pattern):
                continue
            if terminal.shows("show my cards"):
                terminal.press(" ")
            elif terminal.shows("Enter (pick|play|cut|hide|call|next round)"):
                before = terminal.text
                terminal.press(ENTER)
                terminal.wait_until(lambda terminal=terminal, before=before: terminal.text != before)


def hand_on(terminal):
    """The rows of the hand, at 80x24."""
    terminal.wait_for("Your turn")
    terminal.wait_for("choose  Enter pick ")  # in the key bar, which is drawn last
    return terminal.lines[17:22]
