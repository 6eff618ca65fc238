"""The page as a front end: a stack of screens and dialogs, of which the page is sent the top ones."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from mendikot_player.core.dialogs import MAX_LIST_LENGTH, Line, Menu, Page, Prompt, Scene
from mendikot_player.core.frontend import Screen
from mendikot_player.core.offers import ActionId
from mendikot_player.core.profile import Profile
from mendikot_player.table.presenter import Presenter
from mendikot_player.text import Text

from ...tasks import spawn
from .messages import Do, Frame, Look, Shown
from .words import TOUCH

MAX_ACTIONS_AT_ONCE = 16  # each open dialog holds one

CLOSE = "close"  # the action that cancels a dialog
PART = "part"  # of an answer that is too long for one message; its position is the length before it
_BACKDROP = -1  # no layer has this ID, so a tap there does nothing

Handle: TypeAlias = Callable[[str, str], Coroutine[None, None, None]]  # takes an action's ID and typed text


class Layer(NamedTuple):
    id: int
    scene: Callable[[], Scene]
    do: Handle
    is_dialog: bool
    table: Presenter | None
    new_lines: Callable[[], list[Line]]


class PageFrontend:
    input = TOUCH

    def __init__(self, profile: Profile, refresh: Callable[[], None]) -> None:
        self.refresh, self._profile = refresh, profile
        self._layers: list[Layer] = []
        self._ids = count()
        self.is_awake = False  # whether its page is connected
        self.backdrop: Callable[[], Scene] | None = None  # lies behind a dialog that has no screen
        self._actions: set[asyncio.Future[None]] = set()
        self._parts = ""

    @property
    def public_table(self) -> Presenter | None:
        """The table at which others can see this phone, if it is at one."""
        return next((layer.table for layer in self._layers if layer.table and layer.table.is_public), None)

    @property
    def is_covered(self) -> bool:
        """Whether a screen has another screen or a dialog over it."""
        return len(self._layers) > 1

    def frame(self) -> Frame | None:
        """What the page should show now, or None between two screens."""
        if not self._layers:
            return None
        screen = next((layer for layer in reversed(self._layers) if not layer.is_dialog), None)
        top, preferences = self._layers[-1], self._profile.preferences
        waiting = (layer.table.scene().reminder for layer in self._layers[:-1] if layer.table)
        return Frame(
            screen=Shown(screen.id, screen.scene()) if screen else self._shown_backdrop(),
            dialog=Shown(top.id, top.scene()) if top.is_dialog else None,
            reminder=next(filter(None, waiting), None),
            look=Look(preferences.four_colours, preferences.sound, preferences.speech, preferences.text_size),
        )

    def _shown_backdrop(self) -> Shown | None:
        return Shown(_BACKDROP, self.backdrop()) if self.backdrop else None

    def new_lines(self) -> list[Text]:
        """What has happened since the last call, for a screen reader."""
        return [line.text for layer in self._layers for line in layer.new_lines()]

    def do(self, message: Do) -> None:
        """A tap on anything but the top layer came too late, and does nothing, unless it is a move.

        The page has shown that already, and its position says whether it is in time.
        """
        if not (layer := next((one for one in self._layers if one.id == message.layer), None)):
            return
        verb, _, move = message.action.partition(":")
        if layer.table and verb == ActionId.MOVE:
            layer.table.play_from(message.position, move)  # at once, since the whole table is waiting for it
        elif layer is self._layers[-1] and verb == PART:
            self._parts = self._with_parts(message)
        elif layer is self._layers[-1] and len(self._actions) < MAX_ACTIONS_AT_ONCE:
            message, self._parts = replace(message, typed=self._with_parts(message)), ""
            self._begin(self._while_on_top(layer, message))

    def _with_parts(self, message: Do) -> str:
        return (self._parts[: max(0, message.position)] + message.typed)[:MAX_LIST_LENGTH]

    async def _while_on_top(self, layer: Layer, message: Do) -> None:
        """Two taps can arrive together, and the first may open a dialog."""
        if self._layers[-1:] == [layer]:
            await layer.do(message.action, message.typed)

    async def answer(
        self,
        scene: Callable[[], Scene],
        is_dialog: bool = True,
        handle: Callable[[str, str], bool] | None = None,
    ) -> tuple[str, str]:
        """Show a scene until an action that `handle` does not take. Returns its ID, and what was typed."""
        answered: asyncio.Future[tuple[str, str]] = asyncio.get_running_loop().create_future()

        async def take(action: str, typed: str) -> None:
            if handle and handle(action, typed):
                self.refresh()
            elif not answered.done():
                answered.set_result((action, typed))

        with self.showing(scene, take, is_dialog):
            return await answered

    async def choose(self, menu: Menu) -> int | None:
        action, _ = await self.answer(lambda: menu)
        return next((index for index in range(len(menu.choices)) if str(index) == action), None)

    async def ask(self, prompt: Prompt) -> str | None:
        action, typed = await self.answer(lambda: prompt)
        return None if action == CLOSE else typed or prompt.default

    async def show(self, page: Page) -> None:
        await self.answer(lambda: page)

    async def open(self, screen: Screen[Scene]) -> None:
        table = screen if isinstance(screen, Presenter) else None
        with self.showing(screen.scene, partial(_at_table, table) if table else screen.do, table=table):
            if table:
                table.watch(self.refresh)
                if table.scene().body is None:
                    self._begin(table.do(ActionId.TABLES))
            await asyncio.shield(screen.over)

    @contextmanager
    def showing(
        self,
        scene: Callable[[], Scene],
        do: Handle,
        is_dialog: bool = False,
        table: Presenter | None = None,
    ) -> Iterator[None]:
        """Whatever is begun while this layer is on show ends with it."""
        layer = Layer(next(self._ids), scene, do, is_dialog, table, table.narration() if table else list)
        earlier = set(self._actions)
        self._layers.append(layer)
        self.refresh()
        try:
            yield
        finally:
            for action in self._actions - earlier:
                action.cancel()
            self._layers.remove(layer)
            self.refresh()

    def _begin(self, work: Coroutine[None, None, None]) -> None:
        action = spawn(work)
        self._actions.add(action)
        action.add_done_callback(self._actions.discard)


async def _at_table(table: Presenter, action: str, typed: str) -> None:
    if action == ActionId.LIFT_CURTAIN:
        table.lift_curtain(by_click=True)
    elif action == ActionId.END_REST:
        table.end_rest()
    elif action != ActionId.INTERRUPT:
        await table.do(action, typed)
