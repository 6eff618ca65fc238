"""The screen at a table. It draws the lobby, the cards or the result, whichever the scene holds."""

import asyncio
from time import monotonic

from mendikot_player.core.dialogs import Body
from mendikot_player.core.errors import QuitError
from mendikot_player.core.offers import ActionId, Offer
from mendikot_player.evening.room import Room
from mendikot_player.scorekeeping.scorepad import Scorepad
from mendikot_player.table.lobby import Lobby
from mendikot_player.table.play import Cover, Play
from mendikot_player.table.presenter import Presenter
from mendikot_player.table.result import RoundResult
from mendikot_player.table.scene import LastTrick, TableScene
from mendikot_player.text import Text, msg_in
from mendikot_protocol.reactions import Reaction

from ..toolkit import bars
from ..toolkit.app import App
from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import SMALLEST, USUAL, Key
from ..widgets.pages import PageTurner
from .lobby import LobbyBody
from .play import PlayBody
from .result import draw_result
from .room import draw_room
from .scene_layer import SceneLayer
from .scorepad import draw_scorepad

_DOUBLE_PRESS_SECONDS = 0.5


class TableScreen(SceneLayer[TableScene]):
    def __init__(self, app: App, table: Presenter) -> None:
        super().__init__(app, table)
        self.showing_last_trick = False
        self._table, self._lobby, self._play = table, LobbyBody(self._do), PlayBody(table)
        self._leaving: asyncio.Task[None] | None = None
        self._pages = PageTurner(app.refresh)
        self._answered = 0.0  # when y or n was last pressed

    async def visit(self) -> None:
        if self._scene.body is None:
            asyncio.get_running_loop().call_soon(self._do, ActionId.TABLES)  # once this layer is on show
        try:
            await super().visit()
        finally:
            self._pages.stop()

    def update(self) -> None:
        self._scene = self._table.scene(self.showing_last_trick)
        if isinstance(body := self._scene.body, Lobby):
            self._lobby.update(body)
        elif isinstance(body, Play):
            self._play.update(body)

    def needs(self) -> tuple[int, int]:
        match self._scene.body:
            case Play(seats=seats) if len(seats) > 4:
                return USUAL
            case RoundResult(teams=teams) if len(teams[0].members) > 2:
                return USUAL
        return SMALLEST

    def draw(self, canvas: Canvas) -> None:
        scene, body = self._scene, self._scene.body
        bars.title(canvas, scene.title, scene.where, scene.aside)
        if isinstance(body, Lobby):
            self._lobby.draw(canvas, body, scene.page)
        elif isinstance(body, Play):
            self._play.draw(canvas, body, scene.us)
        elif isinstance(body, RoundResult):
            draw_result(canvas, body, scene.us)
        elif isinstance(body, Room):
            main = next((offer for offer in scene.offers if offer.main), None)
            self._pages.count = draw_room(
                canvas, body, scene.page, main, self._pages.turn_of((body.headline, body.ranking_title))
            )
        elif isinstance(body, Scorepad):
            draw_scorepad(canvas, body, next((offer for offer in scene.offers if offer.main), None))
        if scene.banner:
            bars.banner(canvas, scene.banner.text, scene.banner.tone)

    def reminder(self) -> Text | None:
        return self._scene.reminder

    def keys(self) -> list[Key]:
        offers, body = self._scene.offers, self._scene.body
        if isinstance(body, Lobby):
            own = self._lobby.keys(body)
        else:
            own = self._play.keys(body) if isinstance(body, Play) else []
            own += [Key("Enter", _in_brief(offer)) for offer in offers if offer.main][:1]
        if isinstance(body, Room) and self._pages.count > 1:
            own.append(Key("←→", msg_in("key", "turn the page")))
        keyed = [offer for offer in offers if offer.key and offer.short and not offer.main]
        return [
            *(Key(offer.key, _in_brief(offer)) for offer in keyed if offer.urgent),
            *own,
            *(Key(offer.key, _in_brief(offer)) for offer in keyed if not offer.urgent),
            Key("m", msg_in("key", "menu")),
            Key("?", msg_in("key", "help")),
        ]

    def press(self, key: str) -> None:
        key, body = key.lower(), self._scene.body
        if isinstance(body, Lobby) and self._lobby.press(key, body):
            return
        if isinstance(body, Play) and self._play.press(key, body):
            return
        if isinstance(body, Room) and self._pages.press(key):
            return
        if key == "m":
            self._do(ActionId.MENU)
        elif key == "!":
            self._do(ActionId.REACT.of(Reaction.WAH))
        elif key in ("y", "n") and self._is_second_answer():
            return
        elif offer := next((offer for offer in self._scene.offers if _is_for(offer, key)), None):
            if offer.id == ActionId.HINT:
                self._play.pick_suggestion_again()
            self._do(offer.id)
        elif _is_in_play(body) and (why := self._table.why_not_offered(key)):
            self._table.tell(why)

    def _is_second_answer(self) -> bool:
        """A key that is pressed twice, or held, must not answer the next question too."""
        before, self._answered = self._answered, monotonic()
        return self._answered - before < _DOUBLE_PRESS_SECONDS

    async def settled(self) -> None:
        await self._table.settled()

    def interrupt(self) -> bool:
        """The first Ctrl-C asks whether to leave, and a second one does not wait for the answer."""
        if self._scene.practice:
            return False  # there is nothing to lose here, but there may be at the table underneath
        if self._leaving is None or self._leaving.done():
            self._leaving = self._do(ActionId.INTERRUPT)
        elif not self._table.over.done():
            self._table.over.set_exception(QuitError())
        return True


class LastTrickScreen(SceneLayer[LastTrick]):
    """This layer turns the table back to the last trick, until any key is pressed."""

    opaque = False

    async def visit(self) -> None:
        under = next(layer for layer in reversed(self._app.stack) if isinstance(layer, TableScreen))
        under.showing_last_trick = True
        try:
            await super().visit()
        finally:
            under.showing_last_trick = False

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click(Box(0, 0, canvas.width, canvas.height), self._screen.close)

    def keys(self) -> list[Key]:
        return [Key("Esc", msg_in("key", "back to the table"))]

    def press(self, key: str) -> None:
        self._screen.close()


def _is_in_play(body: Body | None) -> bool:
    is_paused = isinstance(body, Play) and isinstance(body.front, Cover) and not body.front.is_curtain
    return isinstance(body, Play | RoundResult) and not is_paused


def _is_for(offer: Offer, key: str) -> bool:
    return offer.key == key or (offer.main and key == "enter") or (offer.back and key == "escape")


def _in_brief(offer: Offer) -> Text:
    # Translators: a menu's label as it stands in the key bar, which in English has no capitals.
    return offer.short or msg_in("key", "{label:lower}", label=offer.label)
