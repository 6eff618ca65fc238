"""Choosing a front end, running the client in it, and ending cleanly whatever happens."""

import argparse
import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path

from mendikot_command.flags import system_language
from mendikot_player.core.errors import PlayerError, QuitError
from mendikot_player.core.profile import Profile
from mendikot_player.text import Verbatim, msg
from mendikot_player.text.language import FollowingRenderer, renderer_for
from mendikot_protocol.setup import Setup
from mendikot_shared.bots import ONE_THREAD

from .client import Client
from .device import LazyAnalyst, LazyCareers, keep_screen_awake, laptop
from .frontend import TerminalFrontend
from .home import home
from .streams import is_terminal, takes_escapes

log = logging.getLogger(__name__)

STARTED_SECONDS = 1


def launch(args: argparse.Namespace, setup: Setup) -> None:
    # Start-up makes many objects and little garbage. Collecting it slows the first screen, and then keys.
    gc.disable()
    os.environ.update(ONE_THREAD)
    analyst = LazyAnalyst(args.data_dir)
    device, log_file = laptop(args.data_dir, analyst.analyse), args.data_dir / "client.log"
    _log_to(log_file)
    careers = LazyCareers(args.data_dir, device.profile)
    device = replace(device, careers=careers)
    device.profile.asked_language, device.profile.usual_language = args.lang, system_language()

    background: set[asyncio.Task[None]] = set()  # these end with the event loop

    async def run_client(frontend: TerminalFrontend) -> None:
        discover, web = not args.no_discovery, not args.no_web
        client = Client(
            frontend, device, args.data_dir, args.name, args.watch, args.password, setup, discover, web
        )
        client.scripted = not is_terminal(sys.stdin)
        if args.watch and not frontend.input.is_spoken:
            background.add(asyncio.create_task(keep_screen_awake()))
        if args.local:
            await client.host(private=True)
        elif args.learn:
            await client.learn()
        elif args.review:
            await client.review(args.review, args.seat or 0, args.warnings)
            return
        elif args.daily or args.deal or args.stats:
            await (client.career(figures_first=True) if args.stats else client.daily(args.deal))
            return
        elif args.host:
            await client.join(args.host)
        # The full screen says that Esc goes back, so before a table is reached it must not end the program.
        gone_back = not frontend.input.is_spoken and not client.has_been_at_table
        if gone_back or not (args.local or args.learn or args.host):
            await home(client)

    try:
        asyncio.run(_run(partial(_frontend, args, device.profile), run_client, careers.close, analyst.close))
    except BrokenPipeError:
        raise
    except PlayerError as error:
        # The command itself knows only the flag's language, and not the setting's.
        raise PlayerError(Verbatim(renderer_for(device.profile.language).text(error.text))) from error
    except Exception as error:
        log.exception("The client met a fault.")
        fault = msg("Mendikot met a fault. Your match is saved; the details are in {file}.")
        raise PlayerError(fault.fill(file=str(log_file))) from error


def _frontend(args: argparse.Namespace, profile: Profile) -> TerminalFrontend:
    """Only the chosen front end is imported, so that the other does not slow the start."""
    if args.plain or not (is_terminal(sys.stdin) and takes_escapes()):
        from .plain.frontend import PlainFrontend

        return PlainFrontend(FollowingRenderer(lambda: profile.language, spoken=True), profile)
    from .screen.frontend import ScreenFrontend

    return ScreenFrontend(profile, FollowingRenderer(lambda: profile.language), args.ascii)


async def _run(
    make_frontend: Callable[[], TerminalFrontend],
    client: Callable[[TerminalFrontend], Awaitable[None]],
    *closers: Callable[[], Awaitable[None]],
) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    loop.call_later(STARTED_SECONDS, _collect_again)
    # Unlike loop.add_signal_handler, this works on Windows too.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(_cancel_once, task))
    with suppress(QuitError, asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            for close in closers:
                stack.push_async_callback(close)
            await make_frontend().run(client)


def _collect_again() -> None:
    gc.freeze()
    gc.enable()


def _cancel_once(task: asyncio.Task[object]) -> None:
    """A second signal must not cut short the restoring of the terminal."""
    if not task.cancelling():
        task.cancel()


def _log_to(file: Path) -> None:
    """Logs and warnings go to a file, since nothing but the game may write to the terminal."""
    with suppress(OSError):  # the player is told later, when something has to be saved
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    handler = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s", force=True)
