"""Opening the host's page in a browser."""

import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from mendikot_protocol.addresses import page_url

from . import tickets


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
