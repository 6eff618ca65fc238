"""The command line of mendikot-server."""

import asyncio
import gc
import ipaddress
import logging
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from mendikot_command.commands import server_command
from mendikot_command.flags import FlagError, Parser, asked_language, path, system_language
from mendikot_player.core.errors import PlayerError
from mendikot_player.evening.evening_words import plan_in_words
from mendikot_player.people.door_words import WHO_CAN_READ, state_in_words
from mendikot_player.season.tonight import tonight_in_words
from mendikot_player.text import Joint, Renderer, listed, msg, plural
from mendikot_player.text.language import renderer_for
from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.invitations import DoorState

from .backup import command as copies
from .career.store.file import CAREER_FILE, MIGRATIONS
from .career.store.tries import saved_series
from .evening import flags
from .evening.past_nights import write_standings
from .export import export
from .far import agreement
from .far.door import PROGRAM
from .far.flags import public_url
from .host import opening
from .host.address import find_running
from .host.advice import NO_GUESTS_SECONDS
from .net.addresses import as_typed, own_addresses
from .net.listener import ListenError
from .people.owner import owner_key
from .season import flags as season_flags
from .service import Service
from .settings import Settings
from .store.database import HOSTED_FILE, Problem, StoreError
from .store_faults import in_words
from .window import Window, start_logging

log = logging.getLogger(__name__)

BROWSER_SECONDS = 5  # for a browser to be handed its link


def main(argv: list[str] | None = None) -> int:
    renderer = renderer_for(asked_language(argv) or system_language())
    parser = _parser(renderer)
    args = parser.parse_args(argv)
    window = Window(renderer, server_command(args.data_dir, "--open"))
    if args.open and args.no_web:
        parser.refuse(msg("--open shows a page, which --no-web turns off."))
    if args.public_url and args.share:
        parser.refuse(msg("--share finds an address of its own, so leave out --public-url."))
    if (args.public_url or args.share) and args.no_web:
        parser.refuse(msg("Guests far away come in by the page, which --no-web turns off."))
    setup = parser.read_setup(args)
    try:
        evening = flags.read_plan(args, setup.rules)
    except FlagError as error:
        parser.refuse(error.text)
    settings = Settings(
        database=args.data_dir / HOSTED_FILE,
        bind=args.bind,
        port=args.port,
        password=args.password,
        web=not args.no_web,
        announce=not args.no_discovery,
        setup=setup,
        evening=evening,
        season=args.season,
        public_url=args.public_url,
        public_port=args.public_port,
    )
    log_file = args.data_dir / "server.log"
    start_logging(log_file, aloud=renderer)
    try:
        if args.owner_link:
            window.owner_link(
                as_typed(own_addresses(_bound(args.bind))[0], args.port), owner_key(args.data_dir)
            )
            return 0
        if args.backup or args.restore:
            window.say(copies.run(args, {CAREER_FILE: MIGRATIONS}))
            return 0
        if args.standings:
            _write_standings(args.data_dir, args.season, args.standings)
            window.say(msg("Wrote the standings to {file}.", file=str(args.standings)))
            if not args.export:
                return 0
        if args.export:
            window.exported(done := export(args.data_dir, args.export, daily=saved_series), args.export)
            return 1 if done.damaged or done.unreadable else 0
        if evening and args.people:
            from .evening.people_file import read_people  # few servers need it

            settings = replace(settings, people=read_people(args.people, evening))
        settings = replace(settings, share=args.share and _may_share(window, args.data_dir))
        if args.open:
            _serve_and_open(settings, window, args.data_dir, args.lang)
        else:
            asyncio.run(_serve(settings, window))
    except (PlayerError, StoreError) as error:
        window.complain(error.text if isinstance(error, PlayerError) else in_words(error))
        return 1
    except Exception:
        fault = msg("The server met a fault. Saved games are safe; the details are in {file}.")
        log.exception("%s", PlayerError(fault.fill(file=str(log_file))))
        return 1
    return 0


def _parser(renderer: Renderer) -> Parser:
    about = renderer.text(msg("Host Mendikot for everyone on this network."))
    parser = Parser(prog="mendikot-server", description=about, renderer=renderer)
    add = parser.add_described
    add("--bind", msg("listen on this address only"), metavar="ADDRESS")
    add("--port", msg("default: {port}", port=DEFAULT_PORT), type=_port, default=DEFAULT_PORT)
    parser.add_data_dir()
    parser.add_version()
    add("--open", msg("open the host's page, also of a server that is running already"), action="store_true")
    add("--no-discovery", msg("do not announce the table on the network"), action="store_true")
    add("--no-web", msg("do not serve the page for phones"), action="store_true")
    add(
        "--public-url",
        msg("let in invited guests through the HTTPS proxy at this address"),
        metavar="URL",
        type=public_url,
    )
    add(
        "--public-port",
        msg("where that proxy forwards to; default: the port plus one"),
        metavar="PORT",
        type=partial(_port, flag="--public-port"),
    )
    add("--share", msg("let in invited guests through a tunnel, with cloudflared"), action="store_true")
    parser.add_password(msg("let in only those who know this"), type=_password)
    add("--owner-link", msg("print a link that makes a phone the owner's, and exit"), action="store_true")
    add("--export", msg("write a record of each match, and exit"), metavar="OUT_DIR", type=path)
    add(
        "--standings",
        msg("write the latest ranking as a spreadsheet, and exit"),
        metavar="FILE.csv",
        type=path,
    )
    copies.add_flags(parser)
    flags.add_flags(parser)
    season_flags.add_flags(parser)
    parser.add_setup(renderer.text(msg("what the lobby starts with")))
    return parser


def _write_standings(data_dir: Path, season: str | None, file: Path) -> None:
    from .season.saved import write_season  # a running server has no need of it

    if season:
        write_season(data_dir, season, file)
    else:
        write_standings(data_dir, file)


def _bound(bind: str | None) -> str:
    """Return the address that --bind names, without asking the network. A name stands for all of them."""
    try:
        return str(ipaddress.ip_address((bind or "").strip().strip("[]")))
    except ValueError:
        return "0.0.0.0"


def _port(text: str, flag: str = "--port") -> int:
    if not (text.strip().isdecimal() and len(text) < 20 and int(text) <= 65535):
        raise FlagError(msg("{flag}: {typed} is not a number from 0 to 65535.", flag=flag, typed=repr(text)))
    return int(text)


def _password(text: str) -> str:
    if not text.strip():
        raise FlagError(msg("--password: an empty password would let everyone in."))
    return text


def _may_share(window: Window, data_dir: Path) -> bool:
    """With no terminal, as in a service, there is nobody to ask, and the flag is the owner's yes."""
    if not shutil.which(PROGRAM):
        raise PlayerError(state_in_words(DoorState.NOT_INSTALLED))
    if agreement.is_given(data_dir):
        return True
    window.say(WHO_CAN_READ)
    if not (sys.stdin and sys.stdin.isatty()):
        return True
    if agrees := window.agrees_to_tunnel():
        agreement.note(data_dir)
    return agrees


def _open_door(service: Service, settings: Settings, window: Window) -> None:
    door = service.door
    door.observers.append(partial(window.door, service))
    door.faults.observers.append(window.proxy_fault)
    if settings.public_url or settings.share:
        service.invite_anyone()
    if settings.public_url:
        window.door(service)
    elif settings.share:
        door.start_tunnel()


def _serve_and_open(settings: Settings, window: Window, data_dir: Path, language: str | None) -> None:
    def browse(address: str) -> threading.Thread:
        return opening.browse(opening.link(data_dir, address, language), window.no_browser)

    try:
        asyncio.run(_serve(settings, window, browse))
    except (ListenError, StoreError) as error:
        is_taken = error.busy if isinstance(error, ListenError) else error.problem == Problem.IN_USE
        if not (is_taken and (address := asyncio.run(find_running(data_dir)))):
            raise
        window.say(msg("Mendikot is running already, so this opens its page."))
        browse(address).join(BROWSER_SECONDS)


async def _serve(settings: Settings, window: Window, browse: Callable[[str], object] | None = None) -> None:
    loop, stop = asyncio.get_running_loop(), _stop_signal()
    async with Service(settings, window.new_seat_code, stop=stop.set) as service:
        if settings.evening:
            window.say(plan_in_words(settings.evening))
        if names := settings.people:
            on_list = plural(
                "{count} name is on the list: {names}.", "{count} names are on the list: {names}.", len(names)
            )
            window.say(on_list.fill(names=listed(names, Joint.COMMA)))
        if service.seasons.has_seasons():
            window.say(tonight_in_words(service.seasons.keeper.seasons()))
        window.ready(service)
        _open_door(service, settings, window)
        if browse:
            browse(service.own_address)
        gc.freeze()  # otherwise each full collection walks every imported module while the tables wait
        loop.call_later(
            NO_GUESTS_SECONDS, lambda: None if service.admission.had_visitor else window.no_guests(service)
        )
        with service.following_invitation(partial(window.invitation_changed, service)):
            await stop.wait()
    window.stopped()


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
