"""A round with real cards: asking how it went, and saying so. An evening and a lone table share these."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol import requests
from mendikot_protocol.real_cards import EnteredRound
from mendikot_shared.rules import Rules, Tally
from mendikot_shared.rules.real_cards import Taken, possible_rounds, score_taken

from ..core.actions import ActionContext
from ..core.dialogs import Choice, Menu
from ..core.session.connection import Connection
from ..text import Text, Value, listed, msg, plural, sentences

_MOST_KEYS = 9
_TAKE_BACK = Choice(msg("Take it back"), msg("it was never played"), group=msg("Entered by mistake"))


class Sheet(NamedTuple):
    """One table's game, as this device has it."""

    game: int
    table: int
    rules: Rules
    names: Sequence[Value]  # by seat
    entered: Sequence[EnteredRound]
    dealer: int  # of the next round

    def team(self, team: int) -> Text:
        return listed(self.names[team::2])


class JustEntered:
    """Remembers the rounds that others have entered too lately for another to have been played since."""

    SECONDS = 60

    def __init__(self) -> None:
        self._heard: dict[tuple[int, int], float] = {}

    def note(self, sheet: Sheet) -> None:
        self._heard[sheet.game, sheet.table] = asyncio.get_running_loop().time()

    def __contains__(self, sheet: Sheet) -> bool:
        heard = self._heard.get((sheet.game, sheet.table))
        return heard is not None and asyncio.get_running_loop().time() - heard < self.SECONDS


def round_in_words(sheet: Sheet, number: int) -> Text:
    """Say how a round went, and who entered it."""
    return sentences(outcome(sheet, number), entered_by(sheet.entered[number - 1]))


def outcome(sheet: Sheet, number: int) -> Text:
    round_ = sheet.entered[number - 1]
    if round_.result.winner is None:
        return msg("Round {round} was a draw.", round=number)
    # Translators: "Round 2 to Asha and Ravi: 3 tens."
    won = msg("Round {round} to {team}: {how:lower}.", round=number, team=sheet.team(round_.result.winner))
    return won.fill(how=_how(round_.taken))


def entered_by(round_: EnteredRound) -> Text:
    return (msg("Corrected by {name}.") if round_.corrected else msg("Entered by {name}.")).fill(
        name=round_.by
    )


def changes(before: Sheet, after: Sheet) -> Text | None:
    """Say what has been entered, corrected or taken back."""
    for number, round_ in enumerate(after.entered, 1):
        old = before.entered[number - 1] if number <= len(before.entered) else None
        if old is None or (old.taken, old.by, old.corrected) != (round_.taken, round_.by, round_.corrected):
            return round_in_words(after, number)
    if len(after.entered) < len(before.entered):
        return msg("Round {round} was taken back.", round=len(before.entered))
    return None


async def enter_next(
    context: ActionContext, sender: Connection, sheet: Sheet, title: Text, just_entered: JustEntered
) -> requests.EnterRound | None:
    """Ask for the next round, and return the request for it."""
    last = sheet.entered[-1] if sheet.entered else None
    taken = await _ask(context, sheet, title, sheet.dealer, None, may_take_back=False)
    if not isinstance(taken, Taken):
        return None
    # Two people who reach for their phones together may mean one round, even with different counts.
    if last and last.by != sender.name and sheet in just_entered:
        question, same = msg("Is this another round?"), round_in_words(sheet, len(sheet.entered))
        yes, no = msg("Yes, another round"), msg("No, it is the same one")
        if not await context.confirm(question, same, yes, no, harmless=False):
            return None
    return requests.EnterRound(sheet.game, sheet.table, len(sheet.entered) + 1, taken)


async def correct(
    context: ActionContext, sheet: Sheet, may_take_back: bool, may_add: bool = False
) -> requests.CorrectRound | None:
    """Ask which round is wrong and what it should be, and return the request for that."""
    last = len(sheet.entered)
    choices = [Choice(outcome(sheet, n), entered_by(one)) for n, one in enumerate(sheet.entered, 1)]
    choices += [Choice(msg("Round {round}", round=last + 1), msg("not entered"))] * may_add
    index = await context.choose(msg("Which round is wrong?"), choices, start=max(0, last - 1))
    if index is None:
        return None
    old = sheet.entered[index] if index < last else None
    title = msg("Who won round {round}?", round=index + 1)
    dealer, now = (old.dealer, old.taken) if old else (sheet.dealer, None)
    answer = await _ask(context, sheet, title, dealer, now, may_take_back and index + 1 == last)
    if answer is None or answer == now:
        return None
    return requests.CorrectRound(
        sheet.game, sheet.table, index + 1, answer if isinstance(answer, Taken) else None
    )


async def _ask(
    context: ActionContext, sheet: Sheet, title: Text, dealer: int, now: Taken | None, may_take_back: bool
) -> Taken | Choice | None:
    """Only what can happen is listed, each under the team that wins by it."""
    rules = sheet.rules
    ways = [(score_taken(rules, dealer, taken, Tally()).winner, taken) for taken in possible_rounds(rules)]
    ways.sort(key=lambda way: (way[0] is None, way[0], max(way[1].tens)))
    choices, has_keys = [], len(ways) <= _MOST_KEYS
    for place, (winner, taken) in enumerate(ways):
        heading = msg("Nobody") if winner is None else sheet.team(winner)
        group = heading if place == 0 or ways[place - 1][0] != winner else None
        label, detail = _label(taken, rules)
        choices.append(Choice(label, detail, str(place + 1) * has_keys, group))
    takens = [taken for _, taken in ways]
    dealt = msg("{name} dealt.", name=sheet.names[dealer]) if rules.tie == "non-dealers" else None
    start = takens.index(now) if now in takens else 0
    menu = Menu(title, (*choices, *[_TAKE_BACK] * may_take_back), dealt, start, tiles=True)
    index = await context.frontend.choose(menu)
    return None if index is None else takens[index] if index < len(takens) else _TAKE_BACK


def _label(taken: Taken, rules: Rules) -> tuple[Text, Text | None]:
    most, fewest = max(taken.tens), min(taken.tens)
    if taken.every_trick:
        return msg("Every trick"), msg("Whitewash")
    if most != fewest:
        return _tens(most), None if fewest else msg("Mendikot")
    if taken.more_tricks is not None:
        return _tens(most), msg("More tricks")
    return _tens(most), msg("Draw") if rules.tie == "tricks" else msg("Non-dealers")


def _how(taken: Taken) -> Text:
    if taken.every_trick:
        return msg("Every trick")
    if taken.more_tricks is not None:
        return msg("Level tens, more tricks")
    return msg("Level tens") if taken.tens[0] == taken.tens[1] else _tens(max(taken.tens))


def _tens(count: int) -> Text:
    return plural("{count} ten", "{count} tens", count)
