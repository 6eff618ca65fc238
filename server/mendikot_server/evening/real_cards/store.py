"""Keeping the night's standings in step with an evening's sheets."""

import sqlite3

from ...store import entered
from ...store.history import Holder
from ..model import Evening
from .scoring import scored


def save_changed_sheets(sql: sqlite3.Connection, old: Evening, new: Evening) -> None:
    before = {(g, t): sheet for g, game in enumerate(old.games) for t, sheet in enumerate(game.sheets)}
    for g, game in enumerate(new.games):
        for t, sheet in enumerate(game.sheets):
            if sheet != before.get((g, t)):
                holders = [Holder(one.id, one.name) for one in map(new.entrant, sheet.seats) if one]
                both = zip(sheet.entries, scored(new.rules, sheet), strict=True)
                rounds = [(entry.when, round_.result) for entry, round_ in both]
                entered.save_match(sql, f"{new.id}/{g + 1}/{t + 1}", holders, rounds, new.is_finished(sheet))
