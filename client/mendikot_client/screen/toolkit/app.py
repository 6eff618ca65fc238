"""The terminal: a stack of screens, and the keys and clicks that go to the top one."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from mendikot_player.errors import QuitError
from mendikot_player.text import KeyName, Renderer, msg, sentences
from mendikot_player.text.terms import Tone

from .bars import banner, key_bar
from .canvas import Box, Canvas
from .frames import Frames
from .screen import Screen
from .surface import Surface
from .theme import Theme

_MOVING = ("left", "right", "up", "down", "s-tab", "pageup", "pagedown", "home", "end")
_EDITING = ("delete", "c-a", "c-e", "c-u", "c-w")
# prompt_toolkit's names for the keys that screens are told of, and the names that screens know them by.
_NAMED = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab"} | {
    name: name for name in ("escape", *_MOVING, *_EDITING)
}
_ESCAPE_SECONDS = 0.05


class App:
    def __init__(self, theme: Callable[[], Theme], renderer: Renderer) -> None:
        self.stack: list[Screen] = []
        self._theme, self._renderer = theme, renderer
        self._canvas: Canvas | None = None
        self._inputs: asyncio.Queue[Callable[[], object]] = asyncio.Queue()
        self.outcome: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._tasks: set[asyncio.Task[None]] = set()
        self.terminal: Application[None] = Application(
            layout=Layout(Surface(self._paint_or_end, self._mouse)),
            key_bindings=self._bindings(),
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

        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, self._take_terminal_back)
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

    async def visit(self, screen: Screen) -> Any:
        """Show a screen until it finishes, and return what it finished with."""
        self.stack.append(screen)
        self.refresh()
        try:
            return await screen.done
        finally:
            self.stack.remove(screen)
            self.refresh()

    def refresh(self) -> None:
        self._frames.request()

    def press(self, key: str) -> None:
        if self.stack:
            self.stack[-1].update()
            if key == "m" or not self._too_small():
                self.stack[-1].press(key)

    def _end(self, error: BaseException | None = None) -> None:
        if error and not self.outcome.done():
            self.outcome.set_exception(error)
        elif not self.outcome.done():
            self.outcome.set_result(None)

    def _take_terminal_back(self) -> None:
        """While this program was stopped, the shell had the terminal and set it as it likes."""
        if self.terminal.is_running:
            self.terminal.input.raw_mode().__enter__()  # the mode found at the start is what is put back
            self.terminal.renderer.reset()
            self.refresh()

    async def _deliver(self) -> None:
        while True:
            act = await self._inputs.get()
            async with self._frames.held:
                act()
                self.refresh()
                # A key may open or close a dialog, and the next of a burst belongs to what is on top then.
                for _ in range(3):
                    await asyncio.sleep(0)

    def _bindings(self) -> KeyBindings:
        bindings, queue = KeyBindings(), self._inputs.put_nowait

        def pressed(event: KeyPressEvent) -> object:
            key = event.key_sequence[0].key
            if not isinstance(key, Keys):
                queue(partial(self.press, key))
            elif key.value in _NAMED:
                queue(partial(self.press, _NAMED[key.value]))
            elif key is Keys.BracketedPaste:
                queue(lambda: self.stack[-1].paste(event.data))
            elif key is Keys.ControlC:
                queue(self._interrupt)
            elif key is Keys.ControlL:
                self.terminal.renderer.clear()
                queue(self.refresh)
            return NotImplemented  # or prompt_toolkit would redraw before the key has been acted on

        bindings.add(Keys.Any)(pressed)
        for name in (*_NAMED, Keys.BracketedPaste, Keys.ControlC, Keys.ControlL):
            bindings.add(name, eager=True)(pressed)
        return bindings

    def _interrupt(self) -> None:
        if not any(screen.interrupt() for screen in reversed(self.stack)):
            self._end(QuitError())

    def _mouse(self, event: MouseEvent) -> object:
        # One click is up to three events, and only the press counts.
        if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            self._inputs.put_nowait(partial(self._click, *event.position))
        elif event.event_type in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            wheel = "wheel-up" if event.event_type is MouseEventType.SCROLL_UP else "wheel-down"
            self._inputs.put_nowait(partial(self.press, wheel))
        return NotImplemented  # as for a key

    def _click(self, x: int, y: int) -> None:
        # Painted afresh, since what was last drawn may be gone by now.
        canvas = self._canvas and self.paint(self._canvas.width, self._canvas.height)
        for box, act in reversed(canvas.targets if canvas else []):
            if box.holds(x, y):
                act()
                return

    def _visible(self) -> list[Screen]:
        base = max((index for index, screen in enumerate(self.stack) if screen.opaque), default=0)
        return self.stack[base:]

    def _too_small(self) -> bool:
        """Whether the top screen does not fit. Keys are then ignored, so that none plays an unseen card."""
        top = self.stack[-1]
        return top.opaque and self._canvas is not None and not _fits(self._canvas, top.needs())

    def _paint_or_end(self, columns: int, rows: int) -> Canvas:
        """prompt_toolkit would swallow a fault here, and leave the screen frozen."""
        try:
            return self.paint(columns, rows)
        except Exception as error:
            self._end(error)
            return Canvas(columns, rows, self._theme(), self._renderer)

    def paint(self, columns: int, rows: int) -> Canvas:
        canvas = self._canvas = Canvas(columns, rows, self._theme(), self._renderer)
        for screen in self.stack:
            screen.update()
        for screen in self._visible():
            canvas.targets.clear()
            if not screen.opaque or _fits(canvas, screen.needs()):
                screen.draw(canvas)
            else:
                _ask_for_room(canvas, screen.needs())
        for covered in self.stack[: -len(self._visible())]:
            if reminder := covered.reminder():
                banner(canvas, sentences(reminder, msg("{key} goes back.", key=KeyName("Esc"))), Tone.ASK)
        if self.stack and canvas.cursor is None and not self._too_small():
            key_bar(canvas, self.stack[-1].keys(), self.press)
        return canvas


def _fits(canvas: Canvas, size: tuple[int, int]) -> bool:
    return canvas.width >= size[0] and canvas.height >= size[1]


def _ask_for_room(canvas: Canvas, size: tuple[int, int]) -> None:
    # Translators: both values are in columns and rows, such as 80x24.
    text = msg(
        "This window is too small ({size}). Make it at least {needed}, or make the font smaller.",
        size=f"{canvas.width}x{canvas.height}",
        needed=f"{size[0]}x{size[1]}",
    )
    lines = canvas.wrap(text, canvas.width - 2)
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(Box(0, 0, canvas.width, canvas.height), y, line, "warn")
