"""The sentences that say how an evening stands."""

from mendikot_protocol.evening import BoardTable, EveningPhase
from mendikot_protocol.replies import Board

from ..table import house_rules
from ..text import Text, listed, msg, plural, sentences
from . import evening_words
from .board import EveningContext

_MOST_WINNERS_NAMED = 4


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


def lines(context: EveningContext, board: Board) -> tuple[Text, ...]:
    found: list[Text | None] = []
    if board.phase == EveningPhase.GATHERING and context.session.table:
        plan, rules = board.plan, context.session.table.rules
        brief = msg("{plan}.", plan=evening_words.plan_in_brief(plan))
        method = house_rules.value_name("trump", rules.trump)
        played = msg("{game}, trump: {trump:lower}.", game=house_rules.game_name(rules), trump=method)
        found = [sentences(brief, played, evening_words.duration(plan)), _about_partners(context, board)]
    elif board.phase == EveningPhase.OVER:
        found = [_own_place(context, board)]
    elif board.phase == EveningPhase.BETWEEN:
        found = [next_seat(context, board)]
    elif context.entered and not context.place_in(board.tables):
        last = len(board.counted) >= board.plan.games
        found = [msg("The last game has begun.") if last else msg("You will be seated in the next game.")]
    if not (context.entered or context.session.turns.me.watch or board.phase == EveningPhase.OVER):
        found.append(msg("You are not in the evening yet. It has room for forty."))
    return tuple(filter(None, found))


def next_seat(context: EveningContext, board: Board) -> Text | None:
    if place := context.place_in(board.upcoming):
        return msg(
            "Next you are at table {table}, with {name} as your partner.", table=place[0], name=place[1]
        )
    return None


def waiting(board: Board) -> Text | None:
    """What the room is waiting for."""
    organiser = next((one.name for one in board.people if one.person == board.organiser), None)
    if board.phase == EveningPhase.GATHERING or board.paused:
        return msg("Waiting for {name}", name=organiser) if organiser else msg("Waiting for the players")
    if board.phase == EveningPhase.BETWEEN and board.seconds:
        return plural("Moving in {count} second", "Moving in {count} seconds", board.seconds)
    playing = sum(table.deals < board.plan.deals for table in board.tables)
    if board.phase == EveningPhase.PLAYING and playing:
        return plural("{count} table is playing", "{count} tables are playing", playing)
    return None


def announcement(board: Board) -> Text | None:
    return msg("“{text}”", text=board.announcement) if board.announcement else None


def progress(board: Board, table: BoardTable) -> Text:
    if table.deals >= board.plan.deals:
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
    if not board.ranking:
        return msg("No round was finished at every table, so there is no ranking.")
    own = [row for row in board.ranking if context.session.players.of(row.person)]
    if len(own) != 1:
        return evening_words.how_it_is_ranked(board.plan)
    if own[0].rank is None:
        return msg("You played fewer than half of the rounds, so you have no rank.")
    place = msg("Your rank is {rank} of {people}, with {score}.", rank=own[0].rank, people=len(board.ranking))
    return place.fill(score=evening_words.score_of(board.plan, own[0]))


def _about_partners(context: EveningContext, board: Board) -> Text | None:
    if board.plan.format != "pairs":
        return msg("You get a new partner every game, and keep your own score.")
    names = {one.person: one.name for one in board.people}
    own = [one.partner for one in board.people if context.session.players.of(one.person)]
    if len(own) == 1 and own[0] in names:
        return msg("Your partner is {name}.", name=names[own[0]])
    return msg("Anyone who does not choose a partner is given one.")
