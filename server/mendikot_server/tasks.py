"""Background tasks whose errors are logged."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


def spawn(work: Coroutine[None, None, T]) -> asyncio.Task[T]:
    """Start a task. The caller must keep it, since the event loop holds only a weak reference."""
    task = asyncio.create_task(work)
    task.add_done_callback(_report)
    return task


def _report(task: asyncio.Task[T]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed.", exc_info=error)
