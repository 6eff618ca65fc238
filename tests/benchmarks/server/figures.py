"""Measuring a process, on Linux, and printing what was measured."""

import asyncio
import os
import re
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory


def peak_mib(pid):
    """The most memory that the process has had resident."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def spread(seconds, of="moves"):
    worst = quantiles(seconds, n=100)[-1]
    return f"median {1000 * median(seconds):.3f} ms, 99% within {1000 * worst:.2f} ms ({len(seconds):,} {of})"


def run(main):
    """Gives the benchmark a scratch folder. TMPDIR chooses its disk, which sets the cost of a commit."""
    # A server in play asks the desktop to stay awake. This one loads all that it would, and finds no desktop.
    with TemporaryDirectory() as folder:
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={folder}/no-desktop"
        asyncio.run(main(Path(folder)))
