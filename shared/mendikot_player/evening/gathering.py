"""Telling people at other tables that an evening is gathering, and taking them there."""

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Reply, Tables

from ..core.actions import Action, ActionContext
from ..core.offers import Group, Offer
from ..table.banners import Banner
from ..table.scene import TableScene
from ..table.table_list import cost_of_moving, move
from ..text import Tone, msg, sentences

_GATHERING = msg("A club evening is gathering.")
_NEWS = sentences(_GATHERING, msg("You can join it from the menu."))
_JOIN = Offer("join_evening", msg("Join the club evening"), "evening", group=Group.PLAY)


class Gathering:
    def __init__(self, context: ActionContext) -> None:
        self._context, self._session = context, context.session
        self._room: int | None = None  # at which an evening is gathering, and has a seat

    def hear(self, reply: Reply | None) -> None:
        if not isinstance(reply, Tables):
            return
        parts = ((table.id, table.evening) for table in reply.tables if table.evening)
        rooms = (id_ for id_, part in parts if part.phase == EveningPhase.GATHERING and part.has_seat)
        before, self._room = self._room, next(rooms, None)
        if self._room != before and self._is_elsewhere:
            self._session.notices.tell(_NEWS, Tone.GOOD)

    def actions(self) -> list[Action]:
        return [Action(_JOIN, self._join, (self._room,))] if self._is_elsewhere else []

    def scene(self, usual: TableScene) -> TableScene:
        """The news stays up while there is no match for it to disturb."""
        if self._is_elsewhere and self._is_idle and (usual.banner is None or usual.banner.text == _NEWS):
            text = _GATHERING if self._context.frontend.input.is_touch else _NEWS  # a page has a button
            return replace(usual, banner=Banner(text, Tone.GOOD, (_JOIN.id,)))
        return usual

    @property
    def _is_elsewhere(self) -> bool:
        table = self._session.table
        return table is not None and not table.private and self._room not in (None, table.id)

    @property
    def _is_idle(self) -> bool:
        table = self._session.table
        return table is not None and table.phase in ("lobby", "match_over")

    async def _join(self, room: int) -> None:
        cost, question = cost_of_moving(self._session), msg("Join the club evening?")
        if cost is None or await self._context.confirm(question, cost, msg("Yes"), msg("No")):
            await move(self._session, requests.GoTo(room))
