"""Hearing that a session has changed, and that it has ended."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeAlias

from mendikot_protocol.replies import State

from .notices import Notice

Update: TypeAlias = State | Notice | None  # None for any other change


class ChangedError(Exception):
    """What a dialog showed has gone out of date, so it has been closed."""


class Updates:
    def __init__(self) -> None:
        self.observers: list[Callable[[Update], object]] = []
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._changed = asyncio.Event()

    def announce(self, update: Update = None) -> None:
        self._changed.set()
        for observer in list(self.observers):
            observer(update)

    def end(self, error: BaseException | None = None) -> None:
        if error and not self.over.done():
            self.over.set_exception(error)
            self.over.exception()  # a session with no screen has nobody to hear it, which is no fault to log
        elif not self.over.done():
            self.over.set_result(None)
        self.announce()

    async def until(self, condition: Callable[[], object], seconds: float | None) -> None:
        """Wait until the condition holds, the time is up or the session is over."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (condition() or self.over.done()):
                    self._changed.clear()
                    await self._changed.wait()

    @asynccontextmanager
    async def while_unchanged(self, subject: Callable[[], object]) -> AsyncIterator[None]:
        """Cut the block short with ChangedError as soon as `subject` gives another value."""
        before, limit = subject(), asyncio.timeout(None)

        def check(_: Update) -> None:
            if limit.when() is None and subject() != before:
                limit.reschedule(0)

        try:
            async with limit:
                self.observers.append(check)
                yield
        except TimeoutError:
            if limit.expired():
                raise ChangedError from None
            raise
        finally:
            if check in self.observers:  # a session that has closed has none
                self.observers.remove(check)
