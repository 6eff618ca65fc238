"""Who is praised for a round or a match. Nobody is praised for what a bot played in their seat."""

from typing import NamedTuple

from mendikot_protocol.replies import TableInfo

from ..session.credit import Credit
from ..session.session import Session
from ..text import Text, listed, msg, plural


class Praise(NamedTuple):
    you_won: bool = False  # the match if it is over, or else the round
    well_played: Text | None = None  # to the winners of a match
    not_counted: Text | None = None  # says for whom the round does not count


def praise_of(session: Session, table: TableInfo) -> Praise | None:
    """None until the server has said who played the round that has just ended."""
    match, history = table.match, session.history
    if match is None or match.result is None or len(history.rounds) != match.round:
        return None
    credit, last = Credit(table, history.rounds, history.standings), history.rounds[-1]
    if match.winner is not None:
        winners = credit.in_match(match.winner)
    else:
        winners = [] if match.result.winner is None else credit.in_round(last, match.result.winner)
    # A device that both teams share has no "you".
    here = [credit.person(player.person) for player in session.players.seated if player.person is not None]
    names = credit.names(winners) if match.winner is not None else []
    return Praise(
        you_won=bool(here) and set(here) <= set(winners),
        well_played=msg("Well played, {names}!", names=listed(names)) if names else None,
        not_counted=_not_counted([table.seats[seat].name for seat in credit.left_out(last)]),
    )


def _not_counted(names: list[str]) -> Text | None:
    if not names:
        return None
    return plural(
        "This round does not count for {names}, who played less than half of it.",
        "This round does not count for {names}, who each played less than half of it.",
        len(names),
        names=listed(names),
    )
