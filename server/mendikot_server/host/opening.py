"""Opening the host's page in a browser."""

import shlex
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from mendikot_command.flags import usual_data_dir
from mendikot_protocol.addresses import page_url

from . import tickets


def command(data_dir: Path) -> str:
    """Give what to type to open the page of the server on this folder."""
    words = ["mendikot-server", "--open"]
    if data_dir != usual_data_dir():
        words += ["--data-dir", str(data_dir.absolute())]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def link(data_dir: Path, address: str, language: str | None) -> str:
    """Raises StoreError."""
    query = f"?host&lang={language}" if language else "?host"
    return f"{page_url(address)}{query}#owner={tickets.issue(data_dir)}"


def browse(url: str, on_failure: Callable[[str], None]) -> threading.Thread:
    """Some browsers return only when they are closed, so this has a thread that holds nothing up."""

    def run() -> None:
        if not webbrowser.open(url):
            on_failure(url)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
