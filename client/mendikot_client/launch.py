"""Choosing a front end, running the client in it, and ending cleanly whatever happens."""

import argparse
import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from mendikot_protocol.setup import Setup

from .front import Front
from .home import home
from .journey import LOCAL, Journey
from .storage import Storage
from .study.lesson import learn
from .study.review import Study
from .trouble import QuitError, TroubleError

log = logging.getLogger(__name__)

STARTED_SECONDS = 1


def launch(args: argparse.Namespace, setup: Setup) -> None:
    # Start-up makes many objects and little garbage. Collecting it slows the first screen, and then keys.
    gc.disable()
    storage = Storage(args.data_dir)
    log_file = storage.folder / "client.log"
    _log_to(log_file)

    async def go(front: Front) -> None:
        journey = Journey(
            front,
            storage,
            args.name,
            args.watch,
            args.password,
            setup,
            not args.no_discovery,
            not args.no_web,
        )
        if args.local:
            await journey.host(LOCAL)
        elif args.learn:
            await learn(journey)
        elif args.review:
            await front.review(Study(front, storage, args.review, 0, args.seat or 0, setup.pace))
        elif args.host:
            await journey.join(args.host)
        else:
            await home(journey)

    try:
        asyncio.run(_in_front_end(go, storage, args.plain or not _has_screen(), args.ascii))
    except (TroubleError, BrokenPipeError):
        raise
    except Exception as error:
        log.exception("The client met a fault.")
        raise TroubleError(
            f"Mendikot met a fault. Your game is saved; the details are in {log_file}."
        ) from error


async def _in_front_end(
    go: Callable[[Front], Awaitable[None]], storage: Storage, plain: bool, ascii_: bool
) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    loop.call_later(STARTED_SECONDS, _collect_again)
    # Unlike loop.add_signal_handler, this works on Windows too.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(_cancel_once, task))
    with suppress(QuitError, asyncio.CancelledError):
        if plain:
            from .plain.front import PlainFront

            await PlainFront().run(go)
        else:
            from .ui.front import ScreenFront

            await ScreenFront(storage, ascii_).run(go)


def _collect_again() -> None:
    gc.freeze()
    gc.enable()


def _cancel_once(task: asyncio.Task[object]) -> None:
    """A second signal must not cut short the restoring of the terminal."""
    if not task.cancelling():
        task.cancel()


def _has_screen() -> bool:
    terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return terminal and os.environ.get("TERM") not in ("dumb", "unknown")


def _log_to(file: Path) -> None:
    """Nothing but the game may write to the terminal."""
    with suppress(OSError):  # said where it matters: when something has to be saved
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    handler = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s", force=True)
