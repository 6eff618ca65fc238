"""What can be done during an evening. It takes the place of the lobby's actions, and adds to a match's."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.replies import Board, TableInfo

from ..core.actions import Action
from ..core.dialogs import Block, Choice, Page, Paragraph
from ..core.offers import ActionId, Offer
from ..text import Verbatim, msg
from . import comparing, evening_words, organising, room_news
from .board import EVENING, EveningContext
from .room import board_on_show

_PARTNER = Offer("choose_partner", msg("Choose your partner"), "partner", "c", msg("partner"), group=EVENING)
_RANKING = Offer("ranking", msg("Show the whole ranking"), "ranking", "k", group=EVENING)
_COMPARE = Offer(
    "compare", msg("See what the other tables made of your cards"), "compare", "c", group=EVENING
)


def adapted(context: EveningContext, table: TableInfo, board: Board, usual: list[Action]) -> list[Action]:
    """Add the evening's own actions to the usual ones, and leave out those that do not suit it."""
    in_room, hidden = board_on_show(context) is not None, _hidden(context, table, board)
    own = [*organising.actions(context, table, board, in_room), *_everyones(context, board, in_room)]
    own.sort(key=lambda action: action.offer.id != "compare")  # a phone has buttons for the first two
    usual = [_fitted(action, table, board, in_room) for action in usual if action.offer.id not in hidden]
    # At the cards, whatever has a key comes first, since that is what a player reaches for.
    first = [action for action in usual if action.offer.urgent or (action.offer.key and not in_room)]
    return [*first, *own, *(action for action in usual if action not in first)]


def _hidden(context: EveningContext, table: TableInfo, board: Board) -> set[str]:
    hidden: set[str] = {ActionId.CLAIM}
    if board.paused or table.played_out:
        hidden |= {ActionId.CONTINUE, ActionId.PAUSE, ActionId.TAKE_A_BREAK, ActionId.STOP_OWN_BOT}
    if context.entered and board.phase != EveningPhase.OVER:
        hidden.add(ActionId.TABLES)  # going to another table would be going home
    return hidden


def _fitted(action: Action, table: TableInfo, board: Board, in_room: bool) -> Action:
    """The room's few buttons are the evening's own. After a game, being ready means going to the room."""
    if in_room and not action.offer.urgent:
        return action._replace(offer=replace(action.offer, short=None))
    if table.played_out and action.offer.id in (ActionId.NEXT_ROUND, ActionId.REMATCH):
        label = msg("See who has won") if board.phase == EveningPhase.OVER else msg("See the room")
        return action._replace(offer=replace(action.offer, id=ActionId.NEXT_ROUND, label=label, word="next"))
    return action


def _everyones(context: EveningContext, board: Board, in_room: bool) -> Iterator[Action]:
    players = context.session.players
    if board.phase == EveningPhase.GATHERING and board.plan.format == "pairs" and context.entered:
        single = [bool(players.of(one.person)) for one in board.people if one.partner is None]
        main = any(single) and not all(single) and not context.organiser
        yield Action(replace(_PARTNER, main=main), _choose_partner, (context,))
    if board.plan.duplicate and any(board.counted):
        yield Action(
            replace(_COMPARE, short=msg("compare") if in_room else None), comparing.compare, (context,)
        )
    if board.ranking:
        yield Action(replace(_RANKING, short=msg("ranking") if in_room else None), _ranking, (context, board))


async def _ranking(context: EveningContext, board: Board) -> None:
    notes = evening_words.how_it_is_ranked(board.plan), msg("A round counts once every table has played it.")
    blocks: tuple[Block, ...] = evening_words.ranking_grid(board.plan, board.ranking), *map(Paragraph, notes)
    await context.frontend.show(Page(room_news.ranking_title(board), blocks))


async def _choose_partner(context: EveningContext) -> None:
    session = context.session
    player = await context.which(msg("Who is choosing?"), context.entered)
    if player is None or (board := context.board) is None:
        return
    free = [
        one for one in board.people if one.person != player.person and one.partner in (None, player.person)
    ]
    choices = [Choice(Verbatim(one.name), msg("your partner") if one.partner else None) for one in free]
    choices.append(Choice(msg("Anyone"), msg("you will be given a partner")))
    if (index := await context.choose(msg("Who is your partner?"), choices)) is not None:
        session.send(requests.ChoosePartner(free[index].person if index < len(free) else None), player)
