"""A table's score sheet, and every change to it. Each returns the next sheet, or raises RefusalError."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_ITEMS, MAX_NAME_LENGTH
from mendikot_protocol.real_cards import EnteredRound, Scores
from mendikot_protocol.text import tidy
from mendikot_shared.rules import Rules, Tally
from mendikot_shared.rules.real_cards import Taken, possible_rounds, score_taken
from mendikot_shared.rules.scoring import match_winner

from ..table.model import require


class RoundEntry(Struct, frozen=True):
    taken: Taken
    dealer: int  # as the table was told, which a later correction cannot change
    by: str
    when: float
    corrected: bool = False


class Sheet(Struct, frozen=True, kw_only=True):
    rules: Rules
    names: tuple[str, ...] = ()
    people: tuple[int, ...] = ()  # who has been at its table; it follows them to a new lobby
    game: int = 1
    began: float
    entries: tuple[RoundEntry, ...] = ()
    dealer: int | None  # who deals next, unless the last round says
    earlier: tuple[int, int] = (0, 0)  # the matches won before this one


def scores_of(sheet: Sheet) -> Scores:
    """If a correction has ended the match sooner, the rounds after its end are left out."""
    rounds: list[EnteredRound] = []
    winner, tally = None, Tally()
    for entry in sheet.entries:
        result = score_taken(sheet.rules, entry.dealer, entry.taken, tally)
        rounds.append(EnteredRound(entry.taken, entry.dealer, result, entry.by, entry.corrected))
        tally = result.tally
        if (
            winner := match_winner(sheet.rules, tally.score, entry.when - sheet.began, len(rounds))
        ) is not None:
            break
    dealer = rounds[-1].result.next_dealer if sheet.dealer is None else sheet.dealer
    matches = sheet.earlier[0] + (winner == 0), sheet.earlier[1] + (winner == 1)
    return Scores(sheet.game, sheet.rules, sheet.names, tuple(rounds), dealer, winner, matches)


def named(sheet: Sheet, typed: Sequence[str]) -> Sheet:
    names = tuple(map(tidy, typed))
    require(len(names) == sheet.rules.players, Code.BAD_VALUE)
    require(all(len(name) <= MAX_NAME_LENGTH for name in names), Code.BAD_NAME)
    return replace(sheet, names=names)


def with_dealer(sheet: Sheet, seat: int) -> Sheet:
    require(seat < sheet.rules.players, Code.BAD_VALUE)
    return replace(sheet, dealer=seat)


def enter_round(sheet: Sheet, request: requests.EnterRound, by: str, now: float) -> Sheet:
    scores = scores_of(sheet)
    require(request.game == sheet.game, Code.STALE)
    require(not 1 <= request.round <= len(scores.entered), Code.ALREADY_ENTERED)
    require(request.round == len(scores.entered) + 1 and scores.winner is None, Code.STALE)
    require(request.round <= MAX_ITEMS, Code.NOT_NOW)  # no reply could hold more
    entry = RoundEntry(_possible(sheet, request.taken), scores.dealer, by, now)
    return replace(sheet, entries=(*sheet.entries, entry), dealer=None)


def correct_round(sheet: Sheet, request: requests.CorrectRound, by: str) -> Sheet:
    """Change any round, or take back the last."""
    entries, number, last = sheet.entries, request.round, len(scores_of(sheet).entered)
    require(request.game == sheet.game and 1 <= number <= last, Code.STALE)
    if request.taken is None:
        require(number == last, Code.STALE)
        return replace(sheet, entries=entries[: number - 1], dealer=entries[number - 1].dealer)
    entry = replace(entries[number - 1], taken=_possible(sheet, request.taken), by=by, corrected=True)
    return replace(sheet, entries=(*entries[: number - 1], entry, *entries[number:]))


def next_match(sheet: Sheet, game: int, now: float) -> Sheet:
    scores = scores_of(sheet)
    require(game == sheet.game + 1 and scores.winner is not None, Code.STALE)
    return replace(sheet, game=game, began=now, entries=(), dealer=scores.dealer, earlier=scores.matches)


def _possible(sheet: Sheet, taken: Taken) -> Taken:
    require(taken in possible_rounds(sheet.rules), Code.IMPOSSIBLE_ROUND)
    return taken
