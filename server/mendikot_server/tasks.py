"""Background tasks whose faults are heard."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


def spawn(work: Coroutine[None, None, T]) -> asyncio.Task[T]:
    """The caller must keep the task: the event loop does not."""
    task = asyncio.create_task(work)
    task.add_done_callback(_report)
    return task


def _report(task: asyncio.Task[T]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed.", exc_info=error)
