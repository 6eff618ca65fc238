"""A table that is part of an evening: its room, its actions, and what follows a game."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Board, Reply, TableInfo

from ..core.actions import Action
from ..core.offers import ActionId, Offer
from ..core.session import waiting
from ..table.banners import unless_lonely
from ..table.play import Cover, CoverAction, Play
from ..table.questions import MENU, Question
from ..table.result import RoundResult
from ..table.scene import TableScene
from ..text import msg, sentences
from . import evening_words
from .actions import adapted
from .board import EveningContext, EveningCue
from .narration import RoomNarrator
from .room import PAUSED, announcement, board_on_show, headline, next_seat, room_of

if TYPE_CHECKING:
    from .sheet_actions import SheetActions

_LEADERS = 3  # rows of the ranking that are shown beside this device's own


class TakingPart:
    def __init__(self, context: EveningContext) -> None:
        self._context, self.narrator = context, RoomNarrator(context)

    def hear(self, board: Board, reply: Reply | None) -> None:
        if board.plan.real_cards:
            self._sheets.hear(reply)

    def actions(self, table: TableInfo, board: Board, usual: list[Action]) -> list[Action]:
        own = adapted(self._context, table, board, usual)
        return self._sheets.adapted(board, own) if board.plan.real_cards else own

    def scene(self, table: TableInfo, board: Board, usual: TableScene) -> TableScene:
        context, body = self._context, usual.body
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

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        board, table = board_on_show(self._context), self._context.session.table
        if board is None or table is None or waiting.open_poll(self._context.session.players):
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

        return SheetActions(self._context)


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
