"""Changes to an evening with real cards. Each returns the next evening, or raises RefusalError.

Games, tables and rounds count from 1. A request names its round, so that none is ever counted twice.
"""

from random import Random

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.evening import EveningPhase
from mendikot_shared.rules.real_cards import Taken, possible_rounds

from ..table.model import require
from . import machine
from .model import Evening, Game, RoundEntry, Sheet
from .real_cards import seating


def start_game(evening: Evening, game: int) -> Evening:
    """Begin the game whose seats are on the board."""
    require(evening.phase is EveningPhase.BETWEEN and game == len(evening.games) + 1, Code.STALE)
    require(evening.upcoming, Code.TOO_FEW)
    sheets = tuple(Sheet(tuple(filter(None, seats))) for seats in evening.upcoming or ())
    begun = Game((), sheets=sheets, sitting_out=evening.sitting_out)
    return evening.but(games=(*evening.games, begun), upcoming=None, announced=(), announcement=None)


def sheet_of(evening: Evening, game: int, table: int) -> Sheet:
    require(1 <= game <= len(evening.games), Code.BAD_VALUE)
    require(1 <= table <= len(evening.games[game - 1].sheets), Code.NO_SUCH_TABLE)
    return evening.games[game - 1].sheets[table - 1]


def enter_round(evening: Evening, request: requests.EnterRound, by: str, now: float, rng: Random) -> Evening:
    sheet = sheet_of(evening, request.game, request.table)
    require(not 1 <= request.round <= len(sheet.entries), Code.ALREADY_ENTERED)
    require(_is_in_play(evening, request.game) and not sheet.stopped, Code.NOT_NOW)
    sheet = _with_next(evening, sheet, request.round, RoundEntry(_possible(evening, request.taken), by, now))
    return _with_sheet(evening, request.game, request.table, sheet, rng)


def correct_round(
    evening: Evening, request: requests.CorrectRound, by: str, now: float, rng: Random
) -> Evening:
    """Change any round, add one that a table lacks, or take back its last while the game is in play."""
    sheet, number = sheet_of(evening, request.game, request.table), request.round
    entries = sheet.entries
    if request.taken is None:
        require(_is_in_play(evening, request.game) and 1 <= number == len(entries), Code.STALE)
        sheet = replace(sheet, entries=entries[:-1])
    elif 1 <= number <= len(entries):
        # It keeps its time, and so its night.
        entry = replace(entries[number - 1], taken=_possible(evening, request.taken), by=by, corrected=True)
        sheet = replace(sheet, entries=(*entries[: number - 1], entry, *entries[number:]))
    else:
        when = (evening.over and evening.last_entered) or now
        sheet = _with_next(evening, sheet, number, RoundEntry(_possible(evening, request.taken), by, when))
    return _with_sheet(evening, request.game, request.table, sheet, rng)


def stop_table(evening: Evening, request: requests.StopTable, rng: Random) -> Evening:
    """Let the room go on without the rest of a table's rounds."""
    sheet = sheet_of(evening, request.game, request.table)
    require(_is_in_play(evening, request.game) and not evening.is_finished(sheet), Code.STALE)
    return _with_sheet(evening, request.game, request.table, replace(sheet, stopped=True), rng)


def set_playing(evening: Evening, person: int, on: bool) -> Evening:
    """Someone who only looks on, such as an organiser, is in no later draw. They keep their score."""
    entrant = evening.entrant(person)
    require(entrant and not evening.over, Code.NOT_NOW)
    assert entrant
    if on:
        return evening.with_entrant(person, looks_on=False)  # the room then takes them in, as it does anyone
    evening = machine.leave(evening, person)
    if evening.entrant(person) is None:
        evening = evening.but(entrants=(*evening.entrants, replace(entrant, partner=None)))
    return evening.with_entrant(person, gone=True, looks_on=True)


def _is_in_play(evening: Evening, game: int) -> bool:
    return evening.phase is EveningPhase.PLAYING and game == len(evening.games)


def _possible(evening: Evening, taken: Taken) -> Taken:
    require(taken in possible_rounds(evening.rules), Code.IMPOSSIBLE_ROUND)
    return taken


def _with_next(evening: Evening, sheet: Sheet, number: int, entry: RoundEntry) -> Sheet:
    require(number == len(sheet.entries) + 1 <= evening.plan.deals, Code.STALE)
    return replace(
        sheet, entries=(*sheet.entries, entry), stopped=sheet.stopped and number < evening.plan.deals
    )


def _with_sheet(evening: Evening, game: int, table: int, sheet: Sheet, rng: Random) -> Evening:
    """If that finishes the game in play, the next is drawn or the evening ends."""
    old = evening.games[game - 1]
    new = replace(old, sheets=(*old.sheets[: table - 1], sheet, *old.sheets[table:]))
    evening = evening.but(games=(*evening.games[: game - 1], new, *evening.games[game:]))
    if not (_is_in_play(evening, game) and all(map(evening.is_finished, new.sheets))):
        return evening
    return machine.end(evening) if game >= evening.plan.games else seating.drawn(evening, rng)
