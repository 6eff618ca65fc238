"""The terminal: it runs a stack of screens, draws them, and delivers keys and clicks one at a time."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from mendikot_player.core.errors import QuitError
from mendikot_player.text import KeyName, Renderer, msg

from .canvas import Canvas
from .keyboard import Keyboard, as_text, is_prose, pasted_lines
from .screen import Layer
from .stack import Stack
from .surface import Surface
from .theme import Theme

IDLE_SECONDS = 0.5  # for clocks, and notices that fade
# Long enough for a server nearby to answer, and short enough that a slow one cannot make a key feel slow.
SETTLE_SECONDS = 0.006

_ESCAPE_SECONDS = 0.05
_SUSPENDED = msg(
    "Mendikot is stopped, and so is any table hosted here. Type {fg} to go on.", fg=KeyName("fg")
)


class Frames:
    """The screen is drawn once for all that a key brings about, and now and then for its clocks.

    `settled` returns once no answer is on its way that would put a frame out of date.
    """

    def __init__(self, draw: Callable[[], None], settled: Callable[[], Awaitable[None]]) -> None:
        self.held = asyncio.Lock()  # while a key is being acted on
        self._draw, self._settled = draw, settled
        self._wanted = asyncio.Event()

    def request(self) -> None:
        self._wanted.set()

    async def run(self) -> None:
        while True:
            await _at_most(IDLE_SECONDS, self._wanted.wait())
            async with self.held:
                await _at_most(SETTLE_SECONDS, self._settled())
            self._wanted.clear()
            self._draw()


async def _at_most(seconds: float, wait: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await wait


class App:
    def __init__(self, theme: Callable[[], Theme], renderer: Renderer) -> None:
        self._stack, self._renderer = Stack(theme, renderer), renderer
        self.stack = self._stack.screens
        self._keyboard = Keyboard(self._on_keys, self._on_paste)
        self._inputs: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self.outcome: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._tasks: set[asyncio.Task[None]] = set()
        self.terminal: Application[None] = Application(
            layout=Layout(Surface(self._paint_or_end, self._mouse)),
            key_bindings=self._keyboard.bindings(),
            full_screen=True,
            mouse_support=True,
            color_depth=lambda: theme().depth,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=None,  # each frame asks the size, so a poll only adds a flicker
        )
        self.terminal.ttimeoutlen = _ESCAPE_SECONDS
        self._frames = Frames(self.terminal.invalidate, lambda: self.stack[-1].settled())

    async def run(self, work: Callable[[], Awaitable[None]]) -> None:
        """Keep the screen up while the work lasts, and put the terminal back however it ends."""

        async def show() -> None:
            with suppress(EOFError):  # the terminal has closed
                await self.terminal.run_async(set_exception_handler=False, handle_sigint=False)
            self._end()

        async def work_then_end() -> None:
            await work()
            self._end()

        redraw_when_continued(self.terminal, self.refresh)
        # The work goes first, so that a quick start is drawn once.
        self.spawn(work_then_end())
        self.spawn(self._deliver())
        self.spawn(self._frames.run())
        screen = self.spawn(show())
        try:
            await self.outcome
        finally:
            for group in (self._tasks - {screen}, {screen}):
                for task in group:
                    task.cancel()
                await asyncio.gather(*group, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start a task whose failure ends the program."""

        def check(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._end(error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(check)
        return task

    async def visit(self, screen: Layer) -> Any:
        """Show a screen until it finishes, and return what it finished with."""
        self.stack.append(screen)
        self.refresh()
        try:
            return await screen.done
        finally:
            self.stack.remove(screen)
            self.refresh()

    def refresh(self) -> None:
        self._stack.stale = True
        self._frames.request()

    def press(self, key: str) -> None:
        match key:
            case "c-c":
                if not any(screen.interrupt() for screen in reversed(self.stack)):
                    self._end(QuitError())
            case "c-l":
                self.terminal.renderer.clear()
            case "c-z":
                self.spawn(suspend(self._renderer.text(_SUSPENDED)))
            case _:
                self._stack.press(key)

    def paint(self, columns: int, rows: int) -> Canvas:
        return self._stack.paint(columns, rows)

    def _end(self, error: BaseException | None = None) -> None:
        if error and not self.outcome.done():
            self.outcome.set_exception(error)
        elif not self.outcome.done():
            self.outcome.set_result(None)

    def _on_keys(self, burst: list[str]) -> None:
        self._inputs.put_nowait(partial(self._act_on_burst, burst))

    def _on_paste(self, text: str) -> None:
        self._queue(partial(self._stack.paste, text))

    def _mouse(self, event: MouseEvent) -> object:
        # One click is up to three events, and only the press counts.
        if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            self._queue(partial(self._stack.click, *event.position))
        elif event.event_type in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            wheel = "wheel-up" if event.event_type is MouseEventType.SCROLL_UP else "wheel-down"
            self._queue(partial(self.press, wheel))
        return NotImplemented  # or prompt_toolkit would redraw before the click has been acted on

    def _queue(self, deed: Callable[[], None]) -> None:
        self._keyboard.flush()
        self._inputs.put_nowait(partial(self._act, deed))

    async def _deliver(self) -> None:
        while True:
            act = await self._inputs.get()
            await act()

    async def _act_on_burst(self, burst: list[str]) -> None:
        """Whether the rest of a burst is a paste depends on the screen that its first keys have opened."""
        for place, key in enumerate(burst):
            if self._stack.takes_text:
                pasted = pasted_lines(burst[place:])
            else:
                pasted = as_text(burst[place:]) if is_prose(burst[place:]) else None
            if pasted is not None:
                await self._act(partial(self._stack.paste, pasted))
                return
            await self._act(partial(self.press, key))

    async def _act(self, deed: Callable[[], None]) -> None:
        async with self._frames.held:
            deed()
            self.refresh()
            # A key may open or close a dialog, and the next of a burst belongs to what is on top then.
            for _ in range(3):
                await asyncio.sleep(0)

    def _paint_or_end(self, columns: int, rows: int) -> Canvas:
        """prompt_toolkit would swallow a fault here, and leave the screen frozen."""
        try:
            return self.paint(columns, rows)
        except Exception as error:
            self._end(error)
            return self._stack.blank(columns, rows)


async def suspend(parting_words: str) -> None:
    """Stop this program and its workers, with the terminal as it was found. Returns after `fg`."""
    if sys.platform != "win32":
        async with in_terminal():
            print(parting_words, flush=True)
            os.kill(0, signal.SIGTSTP)


def redraw_when_continued(terminal: Application[None], refresh: Callable[[], None]) -> None:
    """While this program was stopped, the shell had the terminal and set it as it likes."""

    def take_back() -> None:
        if terminal.is_running:
            terminal.input.raw_mode().__enter__()  # the mode found at the start is what is put back
            terminal.renderer.reset()
            refresh()

    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, take_back)
