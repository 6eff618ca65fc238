"""The room of an evening: who has come, who sits where, how the tables stand, and who has won."""

from itertools import groupby

from msgspec import Struct

from mendikot_protocol.evening import BoardTable, EveningPhase, Placing
from mendikot_protocol.replies import Board

from ..core.dialogs import Body
from ..table import house_rules
from ..text import Text, listed, msg, plural, same_plural, sentences
from . import evening_words, seating
from .board import EveningContext
from .seating import SeatCard

PODIUM_STEPS = 3
NAMES_ON_A_STEP = 4
TRICKS = 13  # in each round, since an evening is played in fours

PAUSED = msg("The evening is paused.")

_MOST_WINNERS_NAMED = 4
_TABLES_AT_A_GLANCE = 6  # among more, people need a list to find their own


class Guest(Struct, frozen=True, omit_defaults=True):
    name: str
    face: str
    own: bool = False  # at this device
    bot: bool = False
    away: bool = False


class RoomTable(Struct, frozen=True):
    title: Text
    teams: tuple[tuple[Guest, ...], ...]
    score: tuple[int, int] | None
    status: Text | None  # None until it has begun
    progress: float  # the share of the game that has been played
    own: bool


class Rank(Struct, frozen=True):
    rank: str
    name: str
    face: str
    figure: str
    own: bool
    tie_breaks: tuple[str, ...] = ()  # one for each of the room's `ranked_by` after the first


class Step(Struct, frozen=True):
    rank: int
    people: tuple[Guest, ...]
    score: Text
    more: Text | None = None  # if too many are level to be named
    tie_break: Text | None = None  # if another rank has the same score


class Room(Body, frozen=True, kw_only=True):
    headline: Text
    lines: tuple[Text, ...]
    announcement: Text | None
    people_title: Text
    people: tuple[tuple[Guest, ...], ...]  # while they gather, each alone or in a chosen pair
    tables: tuple[RoomTable, ...]
    ranking_title: Text
    ranking: tuple[Rank, ...]
    podium: tuple[Step, ...]  # the best first
    waiting: Text | None  # in place of a main button
    address: str | None  # for joining from a computer, until the evening is over
    ranked_by: tuple[Text, ...] = ()  # the headings of the ranking's figures, if it has more than one
    seats: tuple[SeatCard, ...] = ()  # on a large screen, while a crowd is finding its seats


def board_on_show(context: EveningContext) -> Board | None:
    """The board, if the room is what this device should see: it has no game to play or result to read."""
    board, table, turns = context.board, context.session.table, context.session.turns
    if board is None or table is None:
        return None
    has_read = all(table.seats[player.seat or 0].ready for player in context.session.players.seated)
    return board if turns.view is None or (table.played_out and has_read and not turns.resting) else None


def room_of(context: EveningContext, board: Board, private: bool) -> Room:
    gathering, over = board.phase == EveningPhase.GATHERING, board.phase == EveningPhase.OVER
    tables = enumerate(() if over else board.upcoming or board.tables, 1)
    columns = evening_words.tie_break_columns(board.plan, board.ranking)
    here = {one.person for one in board.people if not one.away}
    return Room(
        headline=headline(board),
        lines=_lines(context, board),
        announcement=announcement(board),
        people_title=plural("{count} person is here", "{count} people are here", len(board.people)),
        people=_people(context, board) if gathering else (),
        tables=tuple(_table(context, board, number, table, here) for number, table in tables),
        ranking_title=ranking_title(board),
        ranking=_ranking(context, board, [figures for _, figures in columns]),
        ranked_by=(msg("Points"), *(heading for heading, _ in columns)) if columns else (),
        podium=podium(board) if over else (),
        waiting=_waiting(board),
        address=None if over or private else context.session.invitations[0],
        seats=seating.by_name(board) if _is_finding_seats(context, board) else (),
    )


def _is_finding_seats(context: EveningContext, board: Board) -> bool:
    """On screens people are taken to their seats. A phone says only where its own person sits."""
    tables = board.upcoming or board.tables
    is_shared = context.session.turns.me.watch or not context.frontend.input.is_touch
    is_early = board.phase != EveningPhase.OVER and not any(table.deals for table in tables)
    return board.plan.real_cards and len(tables) > _TABLES_AT_A_GLANCE and is_shared and is_early


def _ranking(context: EveningContext, board: Board, columns: list[list[str]]) -> tuple[Rank, ...]:
    return tuple(
        Rank(
            evening_words.rank_of(row),
            row.name,
            row.face,
            evening_words.figure_of(board.plan, row),
            context.session.players.of(row.person) is not None,
            tuple(column[place] for column in columns),
        )
        for place, row in enumerate(board.ranking)
    )


def podium(board: Board) -> tuple[Step, ...]:
    """The best three ranks. Those who are level share a step, and nobody stands there who has not played."""
    played = (row for row in board.ranking if row.deals)
    steps = [(rank, list(rows)) for rank, rows in groupby(played, lambda row: row.rank) if rank]
    return tuple(_step(board, rank, rows) for rank, rows in steps[:PODIUM_STEPS])


def _step(board: Board, rank: int, rows: list[Placing]) -> Step:
    named = rows if len(rows) <= NAMES_ON_A_STEP else rows[: NAMES_ON_A_STEP - 1]
    more = same_plural("and {count} more", len(rows) - len(named)) if named != rows else None
    return Step(
        rank,
        tuple(Guest(row.name, row.face) for row in named),
        evening_words.score_of(board.plan, rows[0]),
        more,
        evening_words.tie_breaks(board.plan, board.ranking).get(rows[0].person),
    )


def _people(context: EveningContext, board: Board) -> tuple[tuple[Guest, ...], ...]:
    """With real cards they are in order of name, since people look for their own in a list made for them."""
    groups: dict[int, tuple[Guest, ...]] = {}
    for one in sorted(board.people, key=lambda one: seating.in_order(one.name) * board.plan.real_cards):
        first = one.partner if board.plan.format == "pairs" and one.partner in groups else None
        guest = Guest(one.name, one.face, context.session.players.of(one.person) is not None, away=one.away)
        groups[first or one.person] = (*groups.get(first or one.person, ()), guest)
    return tuple(groups.values())


def _table(
    context: EveningContext, board: Board, number: int, table: BoardTable, here: set[int]
) -> RoomTable:
    guests = tuple(
        Guest(seat.name, seat.face, bot=True)
        if seat.person is None
        else Guest(
            seat.name,
            seat.face,
            context.session.players.of(seat.person) is not None,
            away=seat.person not in here,
        )
        for seat in table.seats
    )
    return RoomTable(
        title=msg("Table {number}", number=number),
        teams=(guests[::2], guests[1::2]),
        score=table.score,
        status=None if table.id is None and table.score is None else progress(board, table),
        progress=round((table.deals + table.tricks / TRICKS) / board.plan.deals, 3),
        own=any(guest.own for guest in guests),
    )


def headline(board: Board) -> Text:
    game, games = len(board.counted), board.plan.games
    if board.phase == EveningPhase.GATHERING:
        return msg("A club evening")
    if board.phase == EveningPhase.OVER:
        return _winners(board)
    if board.paused:
        return msg("The evening is paused")
    if board.phase == EveningPhase.BETWEEN:
        return msg("Seats for game {game} of {games}", game=game + 1, games=games)
    return msg("Game {game} of {games}", game=game, games=games)


def _lines(context: EveningContext, board: Board) -> tuple[Text, ...]:
    found: list[Text | None] = []
    if board.phase == EveningPhase.GATHERING and context.session.table:
        plan, rules = board.plan, context.session.table.rules
        brief = msg("{plan}.", plan=evening_words.plan_in_brief(plan))
        method = house_rules.value_name("trump", rules.trump)
        played = msg("{game}, trump: {trump:lower}.", game=house_rules.game_name(rules), trump=method)
        found = [sentences(brief, played, evening_words.duration(plan)), _about_partners(context, board)]
        found.insert(0, _not_connected(board) if context.organiser else None)  # a terminal cuts the last
    elif board.phase == EveningPhase.OVER:
        found = [_own_place(context, board)]
    elif board.phase == EveningPhase.BETWEEN:
        found = [next_seat(context, board), _moves(board)]
    elif context.entered and not (board.plan.real_cards or context.place_in(board.tables)):
        last = len(board.counted) >= board.plan.games
        found = [msg("The last game has begun.") if last else msg("You will be seated in the next game.")]
    if board.plan.real_cards:
        from . import sheets  # most evenings have no need of it

        found += sheets.lines(context, board)
        found += [] if board.phase == EveningPhase.OVER else [seating.sitting_out(board)]
    elif context.is_left_out and board.phase != EveningPhase.OVER:
        found.append(msg("You are not in the evening yet. It has room for forty."))
    return tuple(filter(None, found))


def _not_connected(board: Board) -> Text | None:
    if not (count := sum(one.expected for one in board.people)):
        return None
    left_out = plural(
        "{count} person on the list has not connected, and can join after the start.",
        "{count} people on the list have not connected, and can join after the start.",
        count,
    )
    return sentences(left_out, msg("To play without phones, choose real cards in the plan."))


def next_seat(context: EveningContext, board: Board) -> Text | None:
    if place := context.place_in(board.upcoming):
        return msg(
            "Next you are at table {table}, with {name} as your partner.", table=place[0], name=place[1]
        )
    return None


def _moves(board: Board) -> Text | None:
    """Someone with no device learns of a move only from the board. Who sits out has a line of its own."""
    moves = [
        msg("To table {table}: {names}.", table=number, names=listed(names))
        for number, table in enumerate(board.upcoming, 1)
        if (names := [seat.name for seat in table.seats if seat.moved])
    ]
    has_changed = moves or any(seat.moved for seat in board.sitting_out)
    return sentences(msg("Seats have changed."), *moves) if has_changed else None


def _waiting(board: Board) -> Text | None:
    """What the room is waiting for."""
    organiser = next((one.name for one in board.people if one.person == board.organiser), None)
    in_a_break = board.plan.real_cards and board.phase == EveningPhase.BETWEEN
    if board.phase == EveningPhase.GATHERING or board.paused or in_a_break:
        nameless = msg("Waiting for the organiser") if board.organiser else msg("Waiting for the players")
        return msg("Waiting for {name}", name=organiser) if organiser else nameless
    if board.phase == EveningPhase.BETWEEN and board.seconds:
        return plural("Moving in {count} second", "Moving in {count} seconds", board.seconds)
    playing = sum(table.deals < board.plan.deals and not table.stopped for table in board.tables)
    if board.phase == EveningPhase.PLAYING and playing:
        return plural("{count} table is playing", "{count} tables are playing", playing)
    return None


def announcement(board: Board) -> Text | None:
    return msg("“{text}”", text=board.announcement) if board.announcement else None


def progress(board: Board, table: BoardTable) -> Text:
    if table.deals >= board.plan.deals or table.stopped:
        return msg("finished")
    if table.paused:
        return msg("paused")
    return msg("round {round} of {rounds}", round=table.deals + 1, rounds=board.plan.deals)


def ranking_title(board: Board) -> Text:
    if board.phase == EveningPhase.OVER:
        return msg("Final ranking")
    return plural("After {count} round", "After {count} rounds", sum(board.counted))


def _winners(board: Board) -> Text:
    names = [row.name for row in board.ranking if row.rank == 1]
    if not names:
        return msg("The evening is over")
    if len(names) > _MOST_WINNERS_NAMED:
        return plural("{count} person wins the evening!", "{count} people share the evening!", len(names))
    return plural("{names} wins the evening!", "{names} win the evening!", len(names), names=listed(names))


def _own_place(context: EveningContext, board: Board) -> Text | None:
    if not board.ranking and any(board.counted):
        return msg("Bots played every round, so there is no ranking.")
    if not board.ranking:
        return msg("No round was finished at every table, so there is no ranking.")
    own = [row for row in board.ranking if context.session.players.of(row.person)]
    if len(own) != 1:
        return evening_words.how_it_is_ranked(board.plan)
    if own[0].rank is None:
        return msg("You played fewer than half of the rounds, so you have no rank.")
    place = msg("Your rank is {rank} of {people}, with {score}.", rank=own[0].rank, people=len(board.ranking))
    return place.fill(
        score=evening_words.scores_in_full(board.plan, board.ranking)[board.ranking.index(own[0])]
    )


def _about_partners(context: EveningContext, board: Board) -> Text | None:
    if board.plan.format != "pairs":
        return msg("You get a new partner every game, and keep your own score.")
    names = {one.person: one.name for one in board.people}
    own = [one.partner for one in board.people if context.session.players.of(one.person)]
    if len(own) == 1 and own[0] in names:
        return msg("Your partner is {name}.", name=names[own[0]])
    return msg("Anyone who does not choose a partner is given one.")
