"""A table as it is named in a list of tables."""

from mendikot_protocol.replies import TableSummary, Welcome

from ..text import Text, msg
from ..text.terms import by_team


def table_name(table: TableSummary) -> Text:
    return msg("{name}'s table", name=table.name) if table.name else msg("A new table")


def table_status(table: TableSummary) -> Text:
    seats = table.rules.players
    if table.phase == "lobby":
        return msg("{taken} of {seats} seats taken, in the lobby", taken=table.seated, seats=seats)
    if not table.present:
        return msg("Unfinished: round {round}, {score}", round=table.round, score=by_team(table.score))
    if table.seated < seats:
        return msg("Round {round}, a bot's seat is free", round=table.round)
    return msg("Round {round}, full, but you can watch", round=table.round)


def server_name(welcome: Welcome) -> Text:
    return next((table_name(table) for table in welcome.tables if table.present), msg("A game"))
