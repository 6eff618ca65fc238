"""From a key until the last byte of the redrawn screen, against a bare prompt_toolkit program.

    python -m tests.benchmarks.client.keys

The client plays real rounds in a pseudo-terminal, with the server inside it. On each turn it gets arrow
keys, the menu and the score sheet (which redraws every cell), and then the Enter that plays the card. That
last is timed until the card has been saved and shown; the bots' replies come later, at the fast pace.
The last case is the heaviest: the largest table on a full screen, with the default bots thinking meanwhile.
"""

import os
import re
import select
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.server.figures import spread
from tests.support.terminal import ENTER, RIGHT, Terminal, client

TURNS = 60
CASES = (
    ((80, 24), ("--bots", "easy")),
    ((120, 36), ("--bots", "easy")),
    ((200, 50), ("--players", "8")),
)
TURN = (*[("arrow", RIGHT)] * 3, ("menu", "m"), ("score sheet", "v"), ("back", "v"), ("play", ENTER))
ESCAPES = re.compile(rb"\x1b\[[0-9;?]*[a-zA-Z]")
QUIET_SECONDS = 0.03  # output has ended when none has come for this long

BARE = """
from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
count, keys = [0], KeyBindings()
keys.add("<any>")(lambda _: count.append(0))
text = lambda: f"ready {len(count)}\\n" + ("x" * 300 + "\\n") * 60
Application(Layout(Window(FormattedTextControl(text))), key_bindings=keys, full_screen=True).run()
"""


def timed(terminal, key):
    terminal.pump()
    began, written = time.perf_counter(), b""
    terminal.press(key)
    while select.select([terminal.master], [], [], QUIET_SECONDS if written else 1)[0]:
        piece = os.read(terminal.master, 65536)
        # The redraw that comes twice a second for clocks changes no cell, and is no answer to the key.
        if not written or ESCAPES.sub(b"", piece).strip(b"\r\n\b"):
            ended = time.perf_counter()
        written += piece
    terminal.feed(written)
    return ended - began


def measure(folder, size, table):
    ours, bare = defaultdict(list), []
    flags = ("--local", "--name", "Asha", "--target", 99, "--pace", "fast", *table)
    with (
        client(folder, *flags, size=size, COLORTERM="truecolor") as game,
        Terminal("python", "-c", BARE, size=size) as plain,
    ):
        plain.wait_for("ready")
        game.click_on("Start the match")
        for _ in range(TURNS):
            playing = game.wait_for("Enter (pick|next round)")[1] == "pick"
            for kind, key in TURN if playing else [("deal", ENTER)]:
                ours[kind].append(timed(game, key))
                bare.append(timed(plain, "x"))
    print(f"{size[0]}x{size[1]} {' '.join(table)}")
    print("  Mendikot:", spread([seconds for kind in ours.values() for seconds in kind], of="keys"))
    print("  Bare prompt_toolkit:", spread(bare, of="keys"))
    for kind, seconds in ours.items():
        print(f"    {kind}: median {1000 * median(seconds):.1f} ms, slowest {1000 * max(seconds):.1f} ms")


if __name__ == "__main__":
    print("The target is 99% within 16 ms.")
    for case in CASES:
        with TemporaryDirectory() as scratch:
            measure(Path(scratch), *case)
