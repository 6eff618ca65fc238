"""What an evening changes at a table: its room, its actions, and what follows a game."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Board, Refused, Reply, State, TableInfo

from ..core.actions import Action, ActionContext, inserted
from ..core.dialogs import Choice
from ..core.offers import ActionId, Group, Offer
from ..core.session import waiting
from ..core.session.connection import Connection
from ..study.device import StudyDevice
from ..table.banners import unless_lonely
from ..table.feature import Feature
from ..table.lobby import crowding
from ..table.lobby_actions import seat_everyone
from ..table.play import Cover, CoverAction, Play
from ..table.questions import MENU, Question
from ..table.result import RoundResult
from ..table.scene import TableScene
from ..text import Text, Tone, msg, sentences
from . import afterwards, evening_words, planning
from .actions import adapted
from .board import EveningContext, EveningCue
from .gathering import Gathering
from .narration import RoomNarrator
from .room import PAUSED, announcement, board_on_show, headline, next_seat, room_of

if TYPE_CHECKING:
    from .sheet_actions import SheetActions

_LEADERS = 3  # rows of the ranking that are shown beside this device's own

# These are refused when the room has moved on first, and then nothing is lost.
_OVERTAKEN = type_of(requests.Ready), type_of(requests.GetRounds)

_PLAN = Offer("plan_evening", msg("Run a club evening"), "evening", group=Group.HOST)
_AS_AN_EVENING = Choice(msg("A club evening"), msg("change tables, and crown a winner"))


class EveningFeature(Feature):
    def __init__(self, context: ActionContext, study: StudyDevice) -> None:
        super().__init__(context)
        self.evening = EveningContext(context, study)
        self._narrator = RoomNarrator(self.evening)
        self._gathering = Gathering(context)

    @property
    def replaces_lobby(self) -> bool:
        return self.evening.board is not None

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if player is self.session.players.all[0] and (told := self.evening.follow(reply)):
            self.session.notices.tell(told, Tone.GOOD)
        self._gathering.hear(reply)
        if (board := self.evening.board) and board.plan.real_cards and player is self.session.players.all[0]:
            self._sheets.hear(reply)
        if board and isinstance(reply, State):
            return reply.table.id == board.room  # it shows who is here, and forty arrivals would hide that
        return bool(board) and isinstance(reply, Refused) and reply.request in _OVERTAKEN

    def actions(self, usual: list[Action]) -> list[Action]:
        context, table = self.evening, self.session.table
        usual = afterwards.adapted(context, table, usual) if table else usual
        if table and (board := context.board):
            own = adapted(context, table, board, usual)
            return self._sheets.adapted(board, own) if board.plan.real_cards else own
        if joining := self._gathering.actions():
            return inserted(usual, joining, (ActionId.TABLES,))
        if table is None or not any(action.offer.id == ActionId.START for action in usual):
            return usual
        plan = partial(planning.plan_evening, context)
        if crowding(table):
            seating = context, table, (_AS_AN_EVENING, plan)
            usual = [
                Action(one.offer, seat_everyone, seating) if one.offer.id == ActionId.START else one
                for one in usual
            ]
        return usual if context.is_private else inserted(usual, [Action(_PLAN, plan)], (ActionId.SETTINGS,))

    def scene(self, usual: TableScene) -> TableScene:
        context, table, body = self.evening, self.session.table, usual.body
        if table is None or (board := context.board) is None:
            return self._gathering.scene(usual)
        scene = replace(usual, seated=bool(context.entered) and board.phase != EveningPhase.OVER)
        if board.plan.real_cards:
            scene = replace(scene, banner=unless_lonely(scene.banner), seated=False)
        if board_on_show(context) and not isinstance(body, Play):  # which would be its last trick
            body = room_of(context, board, context.is_private)
            return replace(scene, where=(msg("The room"),), aside=(), score=None, body=body)
        if place := context.place_in(board.tables):
            title = msg("Game {game} · Table {table}", game=len(board.counted), table=place[0])
            scene = replace(scene, title=title, label=msg("Table {number}", number=place[0]))
        if isinstance(body, RoundResult):
            return replace(scene, body=_with_ranking(body, context, table, board))
        if isinstance(body, Play) and table.pause and board.paused:
            resume = (CoverAction("resume_room", msg("continue")),) * bool(context.organiser)
            why = announcement(board) or msg("Every table waits until the organiser goes on.")
            cover = Cover(headline(board), why, resume)
            return replace(scene, body=replace(body, front=cover))
        return scene

    def lines(self) -> list[Text]:
        return self._narrator.tell()

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        board, table = board_on_show(self.evening), self.session.table
        if not self.evening.up_to_date:
            return None
        if board is None or table is None or waiting.open_poll(self.session.players):
            return usual
        main = next((offer for offer in offers if offer.main), None)
        # Once the evening is over nothing else will ever be asked, so this question stays.
        ranking = (offer for offer in offers if offer.id == "ranking" and board.phase == EveningPhase.OVER)
        first = main or next(ranking, Offer(ActionId.WAIT, msg("Stay in the room")))
        shown = (
            offer for offer in offers if offer.short and offer is not first and offer.id != ActionId.CHAT
        )
        key = table.id, table.phase, table.pause, main and main.id, board.phase, board.paused
        return Question(key, (), (first, *shown, MENU))

    @cached_property
    def _sheets(self) -> "SheetActions":
        from .sheet_actions import SheetActions  # most evenings have no need of it

        return SheetActions(self.evening)


def _with_ranking(
    result: RoundResult, context: EveningContext, table: TableInfo, board: Board
) -> RoundResult:
    rows = [
        row for n, row in enumerate(board.ranking) if n < _LEADERS or context.session.players.of(row.person)
    ]
    result = replace(result, ranking=evening_words.ranking_grid(board.plan, rows) if rows else None)
    if not table.played_out:
        return result
    if board.phase == EveningPhase.OVER:
        # The ranking is left for the podium to tell.
        press = context.frontend.input.cue(EveningCue.SEE_THE_WINNER)
        return replace(result, ranking=None, what_next=press)
    press = context.frontend.input.cue(EveningCue.SEE_THE_ROOM)
    what_next = next_seat(context, board) or press
    return replace(result, what_next=sentences(PAUSED, what_next) if board.paused else what_next)
