"""The server's log: one sentence for the host, and the traceback in a file."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Renderer

from .store.database import StoreError
from .store_faults import in_words

_REPEAT_SECONDS = 60


class _OneSentence(logging.Formatter):
    """An error that carries a message is said in the host's language. Anything else gives its first line."""

    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self._renderer = renderer

    def format(self, record: logging.LogRecord) -> str:
        match record.args:
            case (PlayerError() as error,):
                return self._renderer.text(error.text)
            case (StoreError() as error,):
                return self._renderer.text(in_words(error))
        return record.getMessage().partition("\n")[0]


class _NoRepeats(logging.Filter):
    """Drops a message that repeats the last, so that a full disk is reported once and not at every try."""

    last, when = "", 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        repeated = record.getMessage() == self.last and record.created - self.when < _REPEAT_SECONDS
        self.last, self.when = record.getMessage(), record.created
        return not repeated


def start_logging(file: Path, aloud: Renderer | None) -> None:
    """Log to a file, and with a renderer also to standard error."""
    logging.raiseExceptions = False  # a log that cannot be written is not worth a traceback
    to_file = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    to_file.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    handlers: list[logging.Handler] = [to_file]
    if aloud:
        handlers.append(logging.StreamHandler(sys.stderr))
        handlers[-1].setFormatter(_OneSentence(aloud))
        # What a library logs, such as asyncio on Windows about a peer's reset, would only puzzle the host.
        handlers[-1].addFilter(logging.Filter("mendikot_server"))
    for handler in handlers:
        handler.addFilter(_NoRepeats())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.captureWarnings(True)
