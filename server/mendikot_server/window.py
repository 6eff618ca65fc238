"""What mendikot-server says in its window, and its log: one sentence for the host, and the rest in a file."""

import logging
import os
import shutil
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from mendikot_command.qr import can_show_qr, terminal_qr
from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Day, Joint, Renderer, Text, listed, msg, plural
from mendikot_protocol.addresses import page_url
from mendikot_protocol.text import printable

from .export import Exported
from .service import Service
from .store.database import StoreError
from .store.rescue import SavedMatch
from .store_faults import in_words

_ROWS_FOR_ALL = 32  # the longest invitation, with its QR code

_NO_GUESTS_ADVICE = (
    msg("If this computer's firewall asks, allow Python to accept connections on private networks."),
    msg("On a Mac, allow the terminal in System Settings > Privacy & Security > Local Network."),
    msg("Guest Wi-Fi often keeps devices apart. Use the main network, or a phone's hotspot."),
)

_REPEAT_SECONDS = 60


class Window:
    def __init__(self, renderer: Renderer) -> None:
        self._render = renderer.text

    def ready(self, service: Service) -> None:
        self._invite(service, msg("Mendikot is ready. To join, run:"))

    def address_changed(self, service: Service) -> None:
        _print("")
        self._invite(service, msg("This computer's address has changed. To join, run:"))

    def owner_link(self, address: str, key: str) -> None:
        link = f"{page_url(address)}#owner={key}"
        self.say(msg("Whoever opens this link is the owner, so show it to nobody else:"))
        _print(link)
        if can_show_qr(sys.stdout):
            _print("\n".join(terminal_qr(link)))

    def new_seat_code(self, code: str) -> None:
        self.say(msg("The seat code is now {code}.", code=code))

    def no_guests(self) -> None:
        self.say(msg("Nobody has joined from another device yet. If they are trying:"))
        for advice in _NO_GUESTS_ADVICE:
            _print(f"  - {self._render(advice)}")

    def stopped(self) -> None:
        self.say(msg("Stopped. Every move is saved."))

    def exported(self, done: Exported, out: Path) -> None:
        count, folder = len(done.written), str(out)
        self.say(
            plural(
                "Wrote {count} match to {folder}.", "Wrote {count} matches to {folder}.", count, folder=folder
            )
        )
        for file in done.edited:
            self.say(msg("Left {file} as it is, since it has been edited.", file=file.name))
        for error in done.unreadable:
            self.complain(in_words(error))
        for file, match in done.damaged:
            self.complain(_loss(file, match))

    def say(self, text: Text) -> None:
        _print(self._render(text))

    def complain(self, text: Text) -> None:
        print(printable(self._render(text)), file=sys.stderr)

    def _invite(self, service: Service, heading: Text) -> None:
        first, *others = service.addresses
        self.say(heading)
        _print(f"\n    mendikot-client {first}\n")
        if others:
            also = listed(others, Joint.COMMA)
            self.say(msg("If that does not work, this machine is also {addresses}.", addresses=also))
        if service.admission.has_password:
            self.say(msg("Guests will be asked for the password."))
        code = service.seat_code
        self.say(msg("Seat code: {code} (for a player who has to change devices during a match).", code=code))
        if service.serves_page:
            self.say(msg("On a phone, open {url}", url=page_url(first)))
            self.say(msg("Does it not open? Join this Wi-Fi, and turn off mobile data."))
        self.say(msg("Press Ctrl-C to stop."))
        if service.serves_page and can_show_qr(sys.stdout):
            self._show_code(first)

    def _show_code(self, address: str) -> None:
        """The code comes last, so that a short window shows it whole. That window needs the command again."""
        if shutil.get_terminal_size().lines < _ROWS_FOR_ALL:
            self.say(msg("To join, run mendikot-client {address}", address=address))
        _print("\n".join(terminal_qr(page_url(address))))


def _loss(file: Path, match: SavedMatch) -> Text:
    when = msg("date unknown") if match.started is None else Day(match.started)
    if match.record is None:
        # Translators: {which} is the match's date, and then its players' names.
        loss = msg("{file} is damaged: a match ({which}) cannot be read.")
    else:
        # Translators: {which} is the match's date, and then its players' names.
        loss = msg("{file} is damaged: a match ({which}) can be read only as far as round {round}.")
        loss = loss.fill(round=len(match.record.rounds))
    return loss.fill(file=file.name, which=listed((when, *match.names), Joint.COMMA))


def _print(line: str) -> None:
    try:
        print(line, flush=True)
    except UnicodeError:
        _print(line.encode("ascii", "backslashreplace").decode())
    except OSError:
        # The server needs no terminal, so if it has gone, all further output is discarded.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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


def start_logging(file: Path, aloud: Renderer) -> None:
    logging.raiseExceptions = False  # a log that cannot be written is not worth a traceback
    to_file = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    to_window = logging.StreamHandler(sys.stderr)
    to_window.setFormatter(_OneSentence(aloud))
    # What a library logs, such as asyncio on Windows about a peer's reset, would only puzzle the host.
    to_window.addFilter(logging.Filter("mendikot_server"))
    for handler in (to_file, to_window):
        handler.addFilter(_NoRepeats())
    logging.basicConfig(handlers=[to_file, to_window], format="%(asctime)s %(name)s %(message)s", force=True)
    logging.captureWarnings(True)
