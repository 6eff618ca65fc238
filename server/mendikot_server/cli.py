"""mendikot-server."""

import argparse
import asyncio
import gc
import logging
import os
import signal
import sys
import time
from pathlib import Path

from mendikot_command.flags import Parser, path
from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.text import printable

from .logs import start_logging
from .net.listener import ListenError
from .service import Service
from .settings import Settings
from .store.database import HOSTED_FILE, StoreError
from .store.export import export
from .store.rescue import SavedMatch

log = logging.getLogger(__name__)

_READY = "Mendikot is ready. To join, run:"
_ADDRESS_CHANGED = "\nThis computer's address has changed. To join, run:"

NO_GUESTS_SECONDS = 90
NO_GUESTS_HELP = """Nobody has joined from another computer yet. If they are trying:
  - If this computer's firewall asks, allow Python to accept connections on private networks.
  - On a Mac, allow the terminal in System Settings > Privacy & Security > Local Network.
  - Guest Wi-Fi often keeps laptops apart. Use the main network, or a phone's hotspot."""


def main(argv: list[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    settings = Settings(
        database=args.data_dir / HOSTED_FILE,
        bind=args.bind,
        port=args.port,
        password=args.password,
        web=not args.no_web,
        announce=not args.no_discovery,
        setup=parser.read_setup(args),
    )
    log_file = args.data_dir / "server.log"
    start_logging(log_file, aloud=True)
    try:
        if args.export:
            return _export(args.data_dir, args.export)
        asyncio.run(_serve(settings))
    except (StoreError, ListenError) as error:
        print(error, file=sys.stderr)
        return 1
    except Exception:
        log.exception("The server met a fault. Saved games are safe; the details are in %s.", log_file)
        return 1
    return 0


def _parser() -> Parser:
    parser = Parser(prog="mendikot-server", description="Host Mendikot for everyone on this network.")
    parser.add_argument("--bind", metavar="ADDRESS", help="listen on this address only")
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    parser.add_data_dir()
    parser.add_version()
    parser.add_argument(
        "--no-discovery", action="store_true", help="do not announce the table on the network"
    )
    parser.add_argument("--no-web", action="store_true", help="do not serve the page for phones")
    parser.add_argument("--password", metavar="WORD", type=_password, help="let in only those who know this")
    parser.add_argument(
        "--export", metavar="OUT_DIR", type=path, help="write a record of each match, and exit"
    )
    parser.add_setup("what the lobby starts with")
    return parser


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _password(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("an empty password would let everyone in")
    return text


def _export(folder: Path, out: Path) -> int:
    done = export(folder, out)
    _say(f"Wrote {len(done.written)} {'match' if len(done.written) == 1 else 'matches'} to {out}.")
    for file in done.edited:
        _say(f"Left {file.name} as it is, since it has been edited.")
    losses = [*done.unreadable, *(_loss(file, match) for file, match in done.damaged)]
    for loss in losses:
        print(loss, file=sys.stderr)
    return 1 if losses else 0


def _loss(file: Path, match: SavedMatch) -> str:
    when = "date unknown"
    if match.started is not None:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(match.started))
    which = printable(", ".join((when, *match.names)))
    if match.record is None:
        return f"{file.name} is damaged: a match ({which}) cannot be read."
    rounds = len(match.record.rounds)
    return f"{file.name} is damaged: a match ({which}) can be read only as far as round {rounds}."


async def _serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), _stop_signal()
    async with Service(settings, lambda code: _say(f"The seat code is now {code}.")) as service:
        _say(_invitation(service, _READY))
        gc.freeze()  # otherwise each full collection walks every imported module while the tables wait
        loop.call_later(
            NO_GUESTS_SECONDS, lambda: None if service.admission.had_visitor else _say(NO_GUESTS_HELP)
        )
        with service.following_addresses(lambda: _say(_invitation(service, _ADDRESS_CHANGED))):
            await stop.wait()
    _say("Stopped. Every move is saved.")


def _stop_signal() -> asyncio.Event:
    """Return an event that a stop signal sets. Unlike loop.add_signal_handler, this works on Windows too."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def handle(*_: object) -> None:
        if not loop.is_closed():  # a second Ctrl-C may come after the end
            loop.call_soon_threadsafe(stop.set)

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # respect nohup
            signal.signal(number, handle)
    return stop


def _invitation(service: Service, heading: str) -> str:
    first, *others = service.addresses
    lines = [heading, "", f"    mendikot-client {first}", ""]
    if others:
        lines.append(f"If that does not work, this machine is also {', '.join(others)}.")
    if service.admission.has_password:
        lines.append("Guests will be asked for the password.")
    lines.append(f"Seat code: {service.seat_code} (for a player who has to change laptops during a match).")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _say(text: str) -> None:
    try:
        print(text, flush=True)
    except UnicodeError:
        _say(text.encode("ascii", "backslashreplace").decode())
    except OSError:
        # The server needs no terminal, so if it has gone, all further output is discarded.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
