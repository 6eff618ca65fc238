"""Evenings at a table: planning one, hearing of one elsewhere, and taking part."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mendikot_protocol import requests
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Refused, Reply, State

from ..core.actions import Action, ActionContext, inserted
from ..core.dialogs import Choice
from ..core.offers import ActionId, Group, Offer
from ..core.session.connection import Connection
from ..study.device import StudyDevice
from ..table.feature import Feature
from ..table.lobby import crowding
from ..table.lobby_actions import seat_everyone
from ..table.questions import Question
from ..table.scene import TableScene
from ..table.table_list import choose_table
from ..text import Text, Tone, msg
from . import afterwards
from .board import EveningContext
from .gathering import Gathering
from .listing import on_offer

if TYPE_CHECKING:
    from .taking_part import TakingPart

# These are refused when the room has moved on first, and then nothing is lost.
_OVERTAKEN = type_of(requests.Ready), type_of(requests.GetRounds)

_PLAN = Offer("plan_evening", msg("Run a club evening"), "evening", group=Group.HOST)
_AS_AN_EVENING = Choice(msg("A club evening"), msg("change tables, and crown a winner"))


class EveningFeature(Feature):
    def __init__(self, context: ActionContext, study: StudyDevice) -> None:
        super().__init__(context)
        self.evening = EveningContext(context, study)
        self._gathering = Gathering(context)

    @property
    def replaces_lobby(self) -> bool:
        return self.evening.board is not None

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if player is self.session.players.all[0] and (told := self.evening.follow(reply)):
            self.session.notices.tell(told, Tone.GOOD)
        self._gathering.hear(reply)
        if (board := self.evening.board) and player is self.session.players.all[0]:
            self._taking_part.hear(board, reply)
        if board and isinstance(reply, State):
            return reply.table.id == board.room  # it shows who is here, and forty arrivals would hide that
        return bool(board) and isinstance(reply, Refused) and reply.request in _OVERTAKEN

    def actions(self, usual: list[Action]) -> list[Action]:
        context, table = self.evening, self.session.table
        usual = [
            Action(one.offer, self._choose_table) if one.offer.id == ActionId.TABLES else one for one in usual
        ]
        usual = afterwards.adapted(context, table, usual) if table else usual
        if table and (board := context.board):
            return self._taking_part.actions(table, board, usual)
        if joining := self._gathering.actions():
            return inserted(usual, joining, (ActionId.TABLES,))
        if table is None or not any(action.offer.id == ActionId.START for action in usual):
            return usual
        if crowding(table):
            seating = context, table, (_AS_AN_EVENING, self._plan)
            usual = [
                Action(one.offer, seat_everyone, seating) if one.offer.id == ActionId.START else one
                for one in usual
            ]
        plan = Action(_PLAN, self._plan)
        return usual if context.is_private else inserted(usual, [plan], (ActionId.SETTINGS,))

    def scene(self, usual: TableScene) -> TableScene:
        table, board = self.session.table, self.evening.board
        if table is None or board is None:
            return self._gathering.scene(usual)
        return self._taking_part.scene(table, board, usual)

    def lines(self) -> list[Text]:
        is_used = self.evening.board or "_taking_part" in vars(self)
        return self._taking_part.narrator.tell() if is_used else []

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        if not self.evening.up_to_date:
            return None
        return self._taking_part.question(usual, offers) if self.evening.board else usual

    @cached_property
    def _taking_part(self) -> "TakingPart":
        from .taking_part import TakingPart  # most nights have no evening

        return TakingPart(self.evening)

    async def _plan(self) -> None:
        from .planning import plan_evening

        await plan_evening(self.evening)

    async def _choose_table(self) -> None:
        await choose_table(self.evening, lambda tables: on_offer(tables, self.session.turns.me.watch))
