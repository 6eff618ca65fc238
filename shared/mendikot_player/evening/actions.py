"""What can be done during an evening. It takes the place of the lobby's actions, and adds to a match's."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import EveningPhase, EveningResult
from mendikot_protocol.replies import Board, TableInfo
from mendikot_protocol.text import name_key

from ..core.actions import Action
from ..core.dialogs import Block, Choice, Page, Paragraph, Prompt
from ..core.offers import ActionId, Group, Offer, Place
from ..table import picture
from ..table.lobby_actions import CHOOSE_RULE, REMOVE
from ..table.seats import KEEP_OUT, KEEP_OUT_WHOM
from ..text import Joint, Verbatim, listed, msg, plural
from . import afterwards, comparing, evening_words, planning
from .board import EveningContext
from .room import board_on_show, progress, ranking_title

_AT_A_TABLE = 4

_PARTNER = Offer(
    "choose_partner", msg("Choose your partner"), "partner", "c", msg("partner"), group=Group.PEOPLE
)
_RANKING = Offer("ranking", msg("Show the whole ranking"), "ranking", "k", group=Group.LOOK_BACK)
_PRINT = Offer("print_seats", msg("Print who sits where"), "print", "w", group=Group.PEOPLE)
_COMPARE = Offer(
    "compare", msg("See what the other tables made of your cards"), "compare", "c", group=Group.LOOK_BACK
)

_START = Offer(ActionId.START, msg("Seat everyone and start"), "start", main=True, group=Group.PLAY)
_PLAN = Offer("plan_evening", msg("Change the plan"), "plan", "e", msg("plan"), group=Group.HOST)
_ENTER = Offer("enter_people", msg("Add people by name"), "names", "a", group=Group.HOST)
_ENTER_ON_SHOW = replace(_ENTER, short=msg("add people"), place=Place.BODY)
_PAIR = Offer("pair_people", msg("Pair people up"), "pair", group=Group.HOST)
_TAKE_CHARGE = Offer("organise", msg("Become the organiser"), "organise", group=Group.HOST)
_PAUSE = Offer("pause_room", msg("Pause every table"), "hold", group=Group.HOST)
_RESUME = Offer("resume_room", msg("Continue the evening"), "continue", "p", main=True, group=Group.HOST)
_ANNOUNCE = Offer("announce", msg("Speak to the whole room"), "announce", group=Group.HOST)
_HURRY = Offer("hurry", msg("Have bots finish a slow table"), "hurry", group=Group.HOST)
_SAVE = replace(afterwards.SAVE, key="s", group=Group.HOST)
_CANCEL = Offer("end_evening", msg("Call off the evening"), "end", group=Group.HOST)
_END = Offer("end_evening", msg("End the evening early"), "end", group=Group.HOST)
_CLOSE = Offer(
    "end_evening",
    msg("Close the evening and go to the lobby"),
    "lobby",
    "n",
    msg("lobby"),
    group=Group.HOST,
    place=Place.MENU,
)


def adapted(context: EveningContext, table: TableInfo, board: Board, usual: list[Action]) -> list[Action]:
    """Add the evening's own actions to the usual ones, and leave out those that do not suit it."""
    in_room, hidden = board_on_show(context) is not None, _hidden(context, table, board)
    own = [*_organisers(context, board, in_room), *_everyones(context, board, in_room)]
    own.sort(key=lambda action: action.offer.id != "compare")  # a phone has buttons for the first two
    usual = [_fitted(action, table, board, in_room) for action in usual if action.offer.id not in hidden]
    # At the cards, whatever has a key comes first, since that is what a player reaches for.
    first = [action for action in usual if action.offer.urgent or (action.offer.key and not in_room)]
    return [*first, *own, *(action for action in usual if action not in first)]


def _hidden(context: EveningContext, table: TableInfo, board: Board) -> set[str]:
    hidden: set[str] = {ActionId.CLAIM, ActionId.TAKE_CHARGE, ActionId.SAVE_PICTURE}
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
    if (board.upcoming or board.tables) and board.phase != EveningPhase.OVER and in_room:
        is_due = board.plan.real_cards and board.phase == EveningPhase.BETWEEN and context.organiser
        on_show = replace(_PRINT, short=msg("print the seats"), place=Place.BODY)
        yield Action(on_show if is_due else _PRINT, _print, (context,))
    if board.ranking and board.phase == EveningPhase.OVER and in_room and (table := context.session.table):
        yield Action(picture.SAVE_ON_SHOW, _save_picture, (context, table, board))


async def _print(context: EveningContext) -> None:
    from .printing import print_seats  # most evenings have no need of it

    await print_seats(context)


async def _save_picture(context: EveningContext, table: TableInfo, board: Board) -> None:
    result = EveningResult(board.plan, board.ranking)
    await picture.save(context, afterwards.poster_of(context, table, result))


async def _ranking(context: EveningContext, board: Board) -> None:
    notes = evening_words.how_it_is_ranked(board.plan), msg("A round counts once every table has played it.")
    blocks: tuple[Block, ...] = evening_words.ranking_grid(board.plan, board.ranking), *map(Paragraph, notes)
    await context.frontend.show(Page(ranking_title(board), blocks))


async def _choose_partner(context: EveningContext) -> None:
    session = context.session
    player = await context.which(msg("Who is choosing?"), context.entered)
    if player is None or (board := context.board) is None:
        return
    free = [
        one for one in board.people if one.person != player.person and one.partner in (None, player.person)
    ]
    choices = [
        Choice(Verbatim(one.name), msg("your partner") if one.partner else None, face=one.face)
        for one in free
    ]
    choices.append(Choice(msg("Anyone"), msg("you will be given a partner")))
    if (index := await context.choose(msg("Who is your partner?"), choices)) is not None:
        session.send(requests.ChoosePartner(free[index].person if index < len(free) else None), player)


def _organisers(context: EveningContext, board: Board, in_room: bool) -> Iterator[Action]:
    organiser, over = context.organiser, board.phase == EveningPhase.OVER
    if organiser is None:
        here = context.session.players.all if board.plan.real_cards else context.entered
        owner = next((player for player in here if player.you and player.you.owner), None)
        if owner and not over:
            yield context.sending(_TAKE_CHARGE, requests.TakeCharge(), owner)
        return
    gathering = board.phase == EveningPhase.GATHERING
    is_short = gathering and board.plan.real_cards and len(board.people) < _AT_A_TABLE
    if gathering:
        yield context.sending(replace(_START, main=not is_short), requests.Start(), organiser)
        yield Action(_PLAN, planning.plan_evening, (context,))
        yield Action(CHOOSE_RULE, planning.choose_rule, (context,))
    elif not over:
        yield context.sending(
            _RESUME if board.paused else _PAUSE, requests.PauseEvening(not board.paused), organiser
        )
    if gathering or (board.plan.real_cards and not over):
        offer = _ENTER_ON_SHOW if gathering and board.plan.real_cards else _ENTER
        yield Action(replace(_ENTER, main=True) if is_short else offer, _enter, (context,))
    if gathering and board.plan.format == "pairs" and len(board.people) > len(context.entered):
        yield Action(_PAIR, _pair, (context,))
    if board.ranking:
        yield Action(replace(_SAVE, short=msg("save") if over and in_room else None), _save, (context, board))
    yield Action(_ANNOUNCE, _announce, (context,))
    if board.phase == EveningPhase.PLAYING and not board.paused:
        yield Action(_HURRY, _hurry, (context, board))
    if not over and len(board.people) > len(context.entered):
        yield Action(REMOVE, _remove, (context, board, False))
        yield Action(KEEP_OUT, _remove, (context, board, True))
    if in_room or not over:
        yield Action(_CANCEL if gathering else _CLOSE if over else _END, _end, (context, board))


def _send(context: EveningContext, request: requests.Request) -> None:
    context.session.send(request, context.organiser)


async def _enter(context: EveningContext) -> None:
    from .entering import enter_people  # most evenings have no need of it

    await enter_people(context)


async def _pair(context: EveningContext) -> None:
    from .entering import pair_people

    await pair_people(context)


async def _save(context: EveningContext, board: Board) -> None:
    await afterwards.save_ranking(context, EveningResult(board.plan, board.ranking))


async def _announce(context: EveningContext) -> None:
    if text := await context.ask_chat(Prompt(msg("What shall the room be told?"))):
        _send(context, requests.Announce(text))


async def _hurry(context: EveningContext, board: Board) -> None:
    playing = [(n, table) for n, table in enumerate(board.tables, 1) if table.deals < board.plan.deals]
    playing.sort(key=lambda found: (found[1].deals, found[1].tricks))
    choices = [
        Choice(
            msg("Table {number}, {progress}", number=number, progress=progress(board, table)),
            listed((seat.name for seat in table.seats), Joint.COMMA),
        )
        for number, table in playing
    ]
    if not choices or (index := await context.choose(msg("Which table shall bots finish?"), choices)) is None:
        return
    number, table = playing[index]
    question = msg("Have bots finish table {number}?", number=number)
    cost = msg("A round counts for a person only if they played at least half of their cards in it.")
    if table.id and await context.confirm(question, cost, msg("Finish it"), msg("Wait"), harmless=False):
        _send(context, requests.HurryTable(table.id))


async def _remove(context: EveningContext, board: Board, keep_out: bool) -> None:
    others = (one for one in board.people if not context.session.players.of(one.person))
    people = sorted(others, key=lambda one: (not one.away, name_key(one.name)))
    choices = [Choice(Verbatim(one.name), msg("away") if one.away else None, face=one.face) for one in people]
    gone_home = msg("Who has gone home?"), msg("They keep their score, and can come back.")
    question, text = KEEP_OUT_WHOM if keep_out else gone_home
    if (index := await context.choose(question, choices, text)) is not None:
        _send(context, requests.Remove(people[index].person, keep_out))


async def _end(context: EveningContext, board: Board) -> None:
    if board.phase == EveningPhase.GATHERING:
        question, text = msg("Call off the evening?"), msg("Everyone stays here, in an ordinary lobby.")
    elif board.phase == EveningPhase.OVER:
        question, text = msg("Close the evening?"), msg("Everyone goes to the lobby. The ranking is kept.")
    else:
        question = msg("End the evening now?")
        text = plural(
            "The ranking will be of the {count} round that every table has played.",
            "The ranking will be of the {count} rounds that every table has played.",
            sum(board.counted),
        )
    if await context.confirm(question, text, msg("Yes"), msg("No"), harmless=False):
        _send(context, requests.EndEvening(board.phase))
