"""Tonight's standings and the match's score sheet."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import FinishedRound, Standing, Standings, TableInfo
from mendikot_shared.rules.scoring import Outcome

from ..core.actions import Action, ActionContext
from ..core.dialogs import Block, Grid, Heading, Page, Paragraph
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.updates import ChangedError
from ..text import BotName, TeamName, Text, Verbatim, listed, msg, plural

_BLANK = Verbatim("")

_SCORE_SHEET = Offer(
    ActionId.SCORE_SHEET,
    msg("Show the score sheet"),
    "score",
    "v",
    msg("scores"),
    group=Group.LOOK_BACK,
    place=Place.MENU,
)
_STANDINGS = Offer(
    ActionId.STANDINGS, msg("Show tonight's standings"), "score", "v", msg("standings"), group=Group.LOOK_BACK
)

_OUTCOMES: dict[str, Text] = {
    Outcome.WHITEWASH: msg("Whitewash"),
    Outcome.MENDIKOT: msg("Mendikot"),
    Outcome.TENS: msg("More tens"),
    Outcome.TRICKS: msg("More tricks"),
    Outcome.NON_DEALERS: msg("Non-dealers"),
    Outcome.DRAW: msg("Draw"),
}


def standings_grid(standings: Standings, readers: Collection[int] = (), narrow: bool = False) -> Grid:
    """`readers` are the people at this device. A narrow grid fits a phone."""
    rows = sorted(standings.rows, key=lambda row: row.bot)  # bots have no rank, so they come last
    # Translators: the rounds in which one's team took every ten, by a mendikot or a whitewash.
    sweeps = (msg("All tens"),) if narrow else (msg("Mendikots"), msg("Whitewashes"))
    own = tuple(place for place, row in enumerate(rows) if not ids_in(row).isdisjoint(readers))
    headers = _BLANK, msg("Matches won"), msg("Rounds won"), *sweeps
    return Grid(headers, tuple(_cells(row, narrow) for row in rows), own, tuple(row.face for row in rows))


def shortened(grid: Grid, most: int) -> Grid:
    """At most so many rows: the readers' own, the first of the others, and one that counts the rest."""
    if len(grid.rows) <= most:
        return grid
    by_claim = sorted(range(len(grid.rows)), key=lambda place: place not in grid.own)
    kept = sorted(by_claim[: max(0, most - 1)])
    rest = plural("and {count} more", "and {count} more", len(grid.rows) - len(kept))
    rows = *(grid.rows[place] for place in kept), (rest, *[_BLANK] * (len(grid.headers) - 1))
    own = tuple(new for new, place in enumerate(kept) if place in grid.own)
    return Grid(grid.headers, rows, own, tuple(grid.faces[place] for place in kept) if grid.faces else ())


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    session = context.session
    if table.match:
        yield Action(_SCORE_SHEET, show, (context, partial(_tonight, context)))
    elif session.history.standings and session.history.standings.rows:
        yield Action(_STANDINGS, show, (context, partial(_tonight, context)))


def score_sheet(rounds: Sequence[FinishedRound], standings: Sequence[Block] = ()) -> Page:
    rows = tuple(
        (
            Verbatim(number),
            msg("Nobody") if result.winner is None else TeamName(result.winner),
            _OUTCOMES.get(result.reason, _BLANK),
            # Translators: a score: "3 to 1".
            *(msg("{one} to {other}", one=one, other=other) for one, other in counts),
        )
        for number, result in enumerate((round_.result for round_ in rounds), 1)
        for counts in [(result.tens, result.tricks, result.tally.score)]
    )
    blocks: list[Block] = [Paragraph(msg("No round has been finished yet."))]
    if rows:
        headers = msg("Round"), msg("Winner"), msg("How"), msg("Tens"), msg("Tricks"), msg("Score")
        heading = msg("This match, {mango} to {jamun}", mango=TeamName(0), jamun=TeamName(1))
        blocks = [Heading(heading), Grid(headers, rows)]
    blocks += _stand_ins(rounds)
    if standings:
        blocks += [Heading(msg("Tonight's standings")), *standings]
    return Page(msg("Score sheet"), tuple(blocks))


def ids_in(row: Standing) -> set[int]:
    """Everyone who is counted in a row of the standings."""
    return {person for person in (row.person, *(alias.person for alias in row.aliases)) if person is not None}


def _cells(row: Standing, narrow: bool) -> tuple[Text, ...]:
    sweeps = (row.mendikots + row.whitewashes,) if narrow else (row.mendikots, row.whitewashes)
    if not row.rounds_played:  # a night in the client's own files may have only what was won
        return _who(row), *map(Verbatim, (row.games, row.rounds, *sweeps))
    # Translators: matches or rounds in the standings: "2 of 3".
    share = msg("{won} of {played}")
    return (
        _who(row),
        share.fill(won=row.games, played=row.games_played),
        share.fill(won=row.rounds, played=row.rounds_played),
        *map(Verbatim, sweeps),
    )


def _who(row: Standing) -> Text:
    if row.bot:
        return msg("{name} (bot)", name=BotName(row.name))
    # Translators: a row of the standings: "1. Asha".
    return msg("{rank}. {name}", rank=row.rank, name=row.name) if row.rank else Verbatim(row.name)


def _tonight(context: ActionContext) -> list[Block]:
    standings, narrow = context.session.history.standings, context.frontend.input.is_touch
    if standings and standings.rows:
        return [standings_grid(standings, context.session.players.ids, narrow)]
    return []


async def show(context: ActionContext, tonight: Callable[[], Sequence[Block]]) -> None:
    """Show tonight's standings, below the score sheet of any match, and afresh whenever a round ends."""
    session, history = context.session, context.session.history
    while True:
        if session.table and session.table.match:
            page = score_sheet(history.rounds, tonight())
        else:
            page = Page(msg("Tonight's standings"), tuple(tonight()))
        try:
            async with session.updates.while_unchanged(lambda: (history.standings, len(history.rounds))):
                return await context.frontend.show(page)
        except ChangedError:
            continue


def _stand_ins(rounds: Sequence[FinishedRound]) -> list[Block]:
    """For each person, the rounds in which a bot made any of their moves."""
    numbers: dict[str, dict[int, None]] = {}
    for number, round_ in enumerate(rounds, 1):
        for mover in round_.movers:
            if mover.kind == MoverKind.STAND_IN and mover.moves:
                numbers.setdefault(mover.name, {})[number] = None
    return [
        Paragraph(
            plural(
                "A bot played for {name} in round {numbers}.",
                "A bot played for {name} in rounds {numbers}.",
                len(theirs),
                name=name,
                numbers=listed(theirs),
            )
        )
        for name, theirs in numbers.items()
    ]
