"""What mendikot-server says in its window, and its log: one sentence for the host, and the rest in a file."""

import logging
import os
import shutil
import sys
from collections.abc import Sequence
from itertools import zip_longest
from logging.handlers import RotatingFileHandler
from pathlib import Path

from mendikot_command.qr import can_show_qr, qr_modules, terminal_qr
from mendikot_player.core.errors import PlayerError
from mendikot_player.people.door_words import INVITE, MOVED, state_in_words
from mendikot_player.table.advice import NO_NETWORK
from mendikot_player.text import Day, Joint, Renderer, Text, Verbatim, listed, msg, plural, sentences
from mendikot_protocol.addresses import page_url
from mendikot_protocol.invitations import WITH_ADDRESS
from mendikot_protocol.text import printable

from .export import Exported
from .host.advice import likely_causes
from .net.addresses import is_loopback
from .service import Service
from .store.database import StoreError
from .store.rescue import SavedMatch
from .store_faults import in_words
from .web.proxy_faults import Fault, for_host

_NARROWEST_TEXT = 37  # the longest command to join, which must not be broken
_GAP = 2
_MOST_OTHER_ADDRESSES = 3  # a machine with containers can have dozens

_REPEAT_SECONDS = 60


class Window:
    """`opener` is the command that opens this server's page for the host."""

    def __init__(self, renderer: Renderer, opener: str = "mendikot-server --open") -> None:
        self._render, self._opener = renderer.text, opener

    def ready(self, service: Service) -> None:
        self._invite(service, msg("Mendikot is ready."))

    def invitation_changed(self, service: Service) -> None:
        _print("")
        self._invite(service, msg("The address or the password has changed."))

    def door(self, service: Service) -> None:
        """Say how the way in from other houses stands, with the links if it works."""
        links = service.links()
        state = msg("Far away: {state}", state=state_in_words(service.door.state))
        self.say(sentences(state, MOVED if links and service.door.has_moved else None))
        if service.door.state in WITH_ADDRESS and not links:
            self.say(msg("For a link, choose “{invite}” on the host's page.", invite=INVITE))
        for name, link in links:
            if name:
                self.say(
                    msg(
                        "Whoever opens this link is signed in as {name}, so send it to nobody else.",
                        name=name,
                    )
                )
            else:
                self.say(msg("Whoever has this link can come in, until you withdraw it."))
            _print(link)

    def proxy_fault(self, fault: Fault) -> None:
        self.say(msg("Far away: {state}", state=for_host(fault)))

    def agrees_to_tunnel(self) -> bool:
        try:
            # Translators: leave the letter y as it is.
            return input(self._render(msg("Type y to start the tunnel:")) + " ").strip().lower() in (
                "y",
                "yes",
            )
        except EOFError:
            return False

    def owner_link(self, address: str, key: str) -> None:
        link = page_url(address, f"owner={key}")
        self.say(msg("Whoever opens this link is the owner, so show it to nobody else:"))
        _print(link)
        if can_show_qr(sys.stdout):
            _print("\n".join(terminal_qr(qr_modules(link))))

    def no_browser(self, link: str) -> None:
        self.say(msg("No browser opened. This link to the host's page works once, within five minutes:"))
        _print(link)

    def new_seat_code(self, code: str) -> None:
        self.say(msg("The seat code is now {code}.", code=code))

    def no_guests(self, service: Service) -> None:
        """The code is shown again, since this would push the first out of a short window."""
        heading = msg("Nobody has joined from another device yet. If they are trying:")
        causes = likely_causes(service.addresses[0], service.port)
        _print("")
        self._show(service, [heading, *(part for cause in causes for part in (None, cause))])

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
        lines: list[Text | None] = [heading, None]
        if service.serves_page:
            lines += _for_phones(first)
        lines += [msg("On a computer, run:"), Verbatim(f"mendikot-client {first}")]
        if others:
            also = listed(others[:_MOST_OTHER_ADDRESSES], Joint.COMMA)
            lines.append(msg("If that does not work, this machine is also {addresses}.", addresses=also))
        if service.admission.has_password:
            lines.append(msg("Guests will be asked for the password."))
        seat_code = msg("Seat code: {code} (for a player who has to change devices during a match).")
        self._show(service, [*lines, None, seat_code.fill(code=service.seat_code)])

    def _show(self, service: Service, texts: Sequence[Text | None]) -> None:
        """Print the QR code, with these beside it, and then how to reach the host's page and to stop."""
        lines = [self._render(text) if text else "" for text in texts]
        if service.serves_page and can_show_qr(sys.stdout):
            lines = _with_code(page_url(service.addresses[0], service.admission.join_key), lines)
        if service.serves_page:
            lines.append(self._render(msg("For the host's page, run {command}", command=self._opener)))
        _print("\n".join([*lines, self._render(msg("Press Ctrl-C to stop."))]))


def _for_phones(address: str) -> list[Text | None]:
    """Beside the code the address has a line of its own, so that it is never broken."""
    url, wifi = page_url(address), msg("Does it not open? Join this Wi-Fi, and turn off mobile data.")
    if is_loopback(address):
        wifi = NO_NETWORK
    if can_show_qr(sys.stdout):
        return [msg("On a phone, scan this code or open:"), Verbatim(url), wifi, None]
    return [msg("On a phone, open {url}", url=url), wifi, None]


def _with_code(url: str, lines: Sequence[str]) -> list[str]:
    """Set text beside the code, so that both fit 24 rows. A narrow window has it underneath."""
    from wcwidth import wrap  # its tables take 3 MiB, which a server with no terminal need not hold

    modules = qr_modules(url)
    code, room = terminal_qr(modules), shutil.get_terminal_size().columns - len(modules) - _GAP - 1
    if room < _NARROWEST_TEXT:
        return [*code, *lines]
    rows = [row for line in lines for row in wrap(line, room, break_on_hyphens=False) or [""]]
    rows[:0] = [""] * (len(rows) < len(code))
    beside = zip_longest(code, rows)
    return [f"{left or ' ' * len(modules)}{' ' * _GAP}{right or ''}".rstrip() for left, right in beside]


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
