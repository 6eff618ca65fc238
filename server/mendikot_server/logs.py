"""The server's log: one sentence for the host, and the traceback in a file."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

_REPEAT_SECONDS = 60


class _FirstLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage().partition("\n")[0]


class _NoRepeats(logging.Filter):
    """Drops a message that repeats the last, so that a full disk is reported once and not at every try."""

    last, when = "", 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        repeated = record.getMessage() == self.last and record.created - self.when < _REPEAT_SECONDS
        self.last, self.when = record.getMessage(), record.created
        return not repeated


def start_logging(file: Path, aloud: bool) -> None:
    logging.raiseExceptions = False  # a log that cannot be written is not worth a traceback
    to_file = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    to_file.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    handlers: list[logging.Handler] = [to_file]
    if aloud:
        handlers.append(logging.StreamHandler(sys.stderr))
        handlers[-1].setFormatter(_FirstLine())
        # What a library logs, such as asyncio on Windows about a peer's reset, would only puzzle the host.
        handlers[-1].addFilter(logging.Filter("mendikot_server"))
    for handler in handlers:
        handler.addFilter(_NoRepeats())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.captureWarnings(True)
