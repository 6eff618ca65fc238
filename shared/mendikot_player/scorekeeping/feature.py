"""What keeping score changes at a table: it takes the place of the lobby. The rest is loaded when needed."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mendikot_protocol.real_cards import Scores
from mendikot_protocol.replies import Board, Reply, ScoreSheet, State

from ..core.actions import Action, ActionContext, inserted
from ..core.offers import ActionId, Group, Offer
from ..core.session.connection import Connection
from ..table.feature import Feature
from ..table.questions import Question
from ..table.scene import TableScene
from ..text import Text, msg

if TYPE_CHECKING:
    from .at_table import Scorekeeper

_KEEP_SCORE = Offer("keep_score", msg("Keep score for real cards"), "keep", group=Group.HOST)


class ScorekeepingFeature(Feature):
    def __init__(self, context: ActionContext) -> None:
        super().__init__(context)
        self._sheet: ScoreSheet | None = None

    @property
    def scores(self) -> Scores | None:
        table, sheet = self.session.table, self._sheet
        return sheet.scores if sheet and table and table.id == sheet.table and not table.match else None

    @property
    def replaces_lobby(self) -> bool:
        return self.scores is not None

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if player is not self.session.players.all[0]:
            return False
        if isinstance(reply, ScoreSheet):
            before, self._sheet = self.scores, reply
            if before and reply.scores:
                self._keeper.follow(before, reply.scores)
        elif isinstance(reply, Board):
            self._sheet = None  # the table has become an evening's room
        elif (reply is None and not player.tries) or (isinstance(reply, State) and not self._is_at(reply)):
            self._sheet = None  # it may be put away meanwhile; if not, it is sent again
        return False

    def actions(self, usual: list[Action]) -> list[Action]:
        if scores := self.scores:
            return self._keeper.actions(scores, usual)
        if any(action.offer.id == ActionId.START for action in usual):  # the host is in the lobby
            return inserted(usual, [Action(_KEEP_SCORE, self._begin)], (ActionId.SETTINGS,))
        return usual

    def scene(self, usual: TableScene) -> TableScene:
        return self._keeper.scene(scores, usual) if (scores := self.scores) else usual

    def lines(self) -> list[Text]:
        return self._keeper.lines(scores) if (scores := self.scores) else []

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        return self._keeper.question(scores, usual, offers) if (scores := self.scores) else usual

    @cached_property
    def _keeper(self) -> "Scorekeeper":
        from .at_table import Scorekeeper

        return Scorekeeper(self.context, lambda: self.scores)

    async def _begin(self) -> None:
        await self._keeper.begin()

    def _is_at(self, state: State) -> bool:
        return self._sheet is not None and self._sheet.table == state.table.id
