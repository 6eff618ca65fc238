"""What can be done in an evening with real cards: entering, reading and correcting its rounds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import BoardTable, EveningPhase
from mendikot_protocol.replies import Board, GameTables, Reply

from ..core.actions import Action
from ..core.dialogs import Block, Choice, Heading, Page, Paragraph
from ..core.offers import Group, Offer, Place
from ..core.session.connection import Connection
from ..core.session.updates import ChangedError
from ..people.vouching import is_guest
from ..scorekeeping import rounds
from ..text import Text, Tone, msg
from . import correcting, sheets
from .board import EveningContext
from .room import progress

_NOT_WITH_REAL_CARDS = "pause_room", "hurry"

_ENTER_ANY = Offer("enter_round", msg("Enter a round"), "round", main=True, group=Group.PLAY)
_CORRECT = Offer("correct_round", msg("Correct a round"), "correct", "c", msg("correct"), group=Group.HOST)
_READ = Offer("read_sheets", msg("Show the rounds that were entered"), "rounds", group=Group.LOOK_BACK)
_STOP = Offer("stop_table", msg("Go on without a table"), "stop", group=Group.HOST)
_LOOK_ON = Offer("set_playing", msg("I am not playing"), "watch", group=Group.PEOPLE)
_PLAY = Offer("set_playing", msg("I am playing"), "play", group=Group.PEOPLE)


class SheetActions:
    def __init__(self, context: EveningContext) -> None:
        self._context, self._session = context, context.session
        self._just_entered = rounds.JustEntered()
        self._board: Board | None = None
        self._fetched: GameTables | None = None
        self._last_table = 0  # a slip of paper has several rounds of one table

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, GameTables):
            self._fetched = reply
        elif isinstance(reply, Board):
            before, self._board = self._board, reply
            if before and (told := sheets.news(self._context, before, reply, self._just_entered)):
                self._session.notices.tell(told, Tone.GOOD)

    def adapted(self, board: Board, usual: list[Action]) -> list[Action]:
        usual = [action for action in usual if action.offer.id not in _NOT_WITH_REAL_CARDS]
        if self._context.organiser:  # a phone has room for one more button, and the room shows the ranking
            usual = [_in_menu(action) if action.offer.id == "ranking" else action for action in usual]
        first = [action for action in usual if action.offer.urgent]
        return [*first, *self._own(board), *(action for action in usual if action not in first)]

    def _own(self, board: Board) -> Iterator[Action]:
        context, organiser, me = self._context, self._context.organiser, self._session.turns.me
        unfinished, has_rounds = sheets.unfinished(context, board), _games_with_rounds(board)
        own = [sheet for sheet in unfinished if sheets.is_own(context, board.tables[sheet.table - 1])]
        if len(tables := unfinished if organiser else own) == 1:
            # The ID names the round, so that a tap on its way never lands on the next.
            sheet, number = tables[0], len(tables[0].entered) + 1
            id_, label = (
                f"enter_round:{sheet.game}-{sheet.table}-{number}",
                msg("Enter round {round}", round=number),
            )
            yield Action(replace(_ENTER_ANY, id=id_, label=label), self._enter, (board, tables))
        elif tables:
            yield Action(_ENTER_ANY, self._enter, (board, tables))
        if organiser and board.upcoming:
            game = len(board.counted) + 1
            label = msg("Start game {game}", game=game)
            offer = Offer(f"start_game:{game}", label, "start", main=True, group=Group.PLAY)
            yield context.sending(offer, requests.StartGame(game), organiser)
        if organiser and has_rounds:
            yield Action(_CORRECT, self._correct, (board,))
        if organiser and unfinished:
            yield Action(_STOP, self._stop, (board, unfinished))
        if has_rounds:
            yield Action(_READ, self._read, (board,))
        plays = me in context.entered
        may_play = not (me.watch or is_guest(me) or sheets.is_full(board))
        if board.phase != EveningPhase.OVER and (plays or may_play):
            offer = _LOOK_ON if plays else _PLAY
            if organiser and board.phase == EveningPhase.GATHERING:
                offer = replace(offer, short=offer.label, place=Place.BODY)
            yield context.sending(offer, requests.SetPlaying(not plays), me)

    async def _enter(self, board: Board, tables: Sequence[rounds.Sheet]) -> None:
        context, chosen = self._context, await self._which_table(board, tables)
        # Others may have entered rounds while the list was open.
        now = sheets.unfinished(context, context.board) if context.board else []
        if chosen is None or (sender := self._sender(board.tables[chosen.table - 1])) is None:
            return
        if chosen not in now:
            self._session.notices.warn(msg("That round has been entered already, and counts once."))
            return
        title = msg(
            "Table {table}: who won round {round}?", table=chosen.table, round=len(chosen.entered) + 1
        )
        with suppress(ChangedError):  # someone else has entered it, and the room shows who
            async with self._session.updates.while_unchanged(lambda: self._is_as_it_was(chosen)):
                request = await rounds.enter_next(context, sender, chosen, title, self._just_entered)
            if request:
                self._session.send(request, sender)

    def _is_as_it_was(self, sheet: rounds.Sheet) -> bool:
        board = self._context.board
        return board is None or sheet in sheets.unfinished(self._context, board)

    def _sender(self, table: BoardTable) -> Connection | None:
        seated = filter(None, (self._session.players.of(seat.person) for seat in table.seats))
        return self._context.organiser or next(seated, None)

    async def _correct(self, board: Board) -> None:
        context = self._context
        if (found := await correcting.which_game(context, _games_with_rounds(board), self._fetch)) is None:
            return
        is_latest = found.game == len(board.counted)
        in_play = is_latest and board.phase == EveningPhase.PLAYING
        if (request := await correcting.ask_correction(context, found, in_play)) is None:
            return
        self._session.send(request, context.organiser)
        await self._session.settled()
        # The board has only the latest game, so nothing else would show this change.
        after = None if is_latest else await self._fetch(found.game)
        if after and (change := correcting.change_in_words(found, after, request.table)):
            self._session.notices.tell(change, Tone.GOOD)

    async def _read(self, board: Board) -> None:
        if (
            found := await correcting.which_game(self._context, _games_with_rounds(board), self._fetch)
        ) is None:
            return
        both = zip(sheets.sheets_of(found.game, found.rules, found.tables), found.tables, strict=True)
        blocks: list[Block] = []
        for sheet, _ in sorted(both, key=lambda pair: not sheets.is_own(self._context, pair[1])):
            told = (rounds.round_in_words(sheet, number + 1) for number in range(len(sheet.entered)))
            blocks += [Heading(msg("Table {number}", number=sheet.table)), *map(Paragraph, told)]
            blocks += [Paragraph(msg("No round has been finished yet."))] * (not sheet.entered)
        title = msg("Game {game} of {games}", game=found.game, games=board.plan.games)
        await self._context.frontend.show(Page(title, tuple(blocks)))

    async def _stop(self, board: Board, tables: Sequence[rounds.Sheet]) -> None:
        if (sheet := await self._which_table(board, tables)) is None:
            return
        question = msg("End the game at table {number}?", number=sheet.table)
        cost = (
            msg("Its players keep what they have won, and score nothing for its other rounds.")
            if sheet.entered
            else msg("Its players sit this game out.")
        )
        if await self._context.confirm(question, cost, msg("Yes"), msg("No"), harmless=False):
            self._session.send(requests.StopTable(sheet.game, sheet.table), self._context.organiser)

    async def _which_table(self, board: Board, among: Sequence[rounds.Sheet]) -> rounds.Sheet | None:
        if len(among) == 1:
            return among[0]
        choices = [Choice(_title(board, sheet.table), correcting.teams_at(sheet)) for sheet in among]
        start = next((n for n, sheet in enumerate(among) if sheet.table == self._last_table), 0)
        if (index := await self._context.choose(msg("Which table?"), choices, start=start)) is None:
            return None
        self._last_table = among[index].table
        return among[index]

    async def _fetch(self, game: int) -> GameTables | None:
        self._fetched = None
        self._session.send(requests.GetGame(game), self._session.players.all[0])
        await self._session.until(lambda: self._fetched)
        return self._fetched


def _in_menu(action: Action) -> Action:
    return action._replace(offer=replace(action.offer, place=Place.MENU))


def _games_with_rounds(board: Board) -> int:
    """A game that has only just begun has nothing to read or correct."""
    is_empty = board.phase == EveningPhase.PLAYING and not any(t.entered or t.stopped for t in board.tables)
    return len(board.counted) - is_empty


def _title(board: Board, number: int) -> Text:
    return msg(
        "Table {number}, {progress}", number=number, progress=progress(board, board.tables[number - 1])
    )
