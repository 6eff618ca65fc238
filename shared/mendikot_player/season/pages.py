"""A season and a past night, in words and grids."""

from collections.abc import Sequence

from msgspec.structs import replace

from mendikot_protocol.evening import Placing
from mendikot_protocol.replies import Night, Season, Standing, Standings
from mendikot_protocol.season import FEWEST_RANKED, NightInfo, SeasonInfo
from mendikot_protocol.text import name_key

from ..core.dialogs import Block, Choice, Grid, Heading, Page, Paragraph
from ..evening.afterwards import night_blocks
from ..text import Day, Joint, Text, Verbatim, listed, msg, msg_in, plural, sentences

_MOST_NAMED = 4

EARNED = msg("Points for the season")
_TOO_FEW = msg("A night with fewer than four ranked people does not count.")
_TWICE = msg("If one person is listed twice, the owner can join the two under Family.")
_HOW = msg(
    "A night's first earns 100 points, its last 0, and the rest in equal steps. "
    "Level totals are parted by nights won."
)


def points(hundredths: int) -> str:
    return f"{hundredths // 100}.{hundredths % 100:02}"


def progress(table: Season) -> Text:
    """How far a season has come, and what counts."""
    season = table.season
    if not table.nights:
        return msg("It has no results yet.")
    so_far = plural("{count} night so far.", "{count} nights so far.", table.nights)
    ended = plural("It ended after {count} night.", "It ended after {count} nights.", table.nights)
    best = plural(
        "Each person's best night counts.", "Each person's best {count} nights count.", season.best or 0
    )
    return sentences(so_far if season.open else ended, best if season.best else None)


def leaders(table: Season) -> Text | None:
    names = [row.name for row in table.rows if row.rank == 1]
    if not 0 < len(names) <= _MOST_NAMED:
        return None
    return msg("In the lead: {names}.", names=listed(names)) if table.season.open else _first(names)


def own_place(table: Season) -> Text | None:
    for row in table.rows:
        if row.person == table.you:
            return msg("Your rank is {rank} of {people}.", rank=row.rank, people=len(table.rows))
    return None


def season_page(table: Season) -> Page:
    has_namesakes = len({name_key(row.name) for row in table.rows}) < len(table.rows)
    notes = [_TWICE] * has_namesakes + [sentences(_HOW, _TOO_FEW)]
    return Page(Verbatim(table.season.name), (*season_blocks(table), *map(Paragraph, notes)))


def season_blocks(table: Season) -> list[Block]:
    rows = tuple(
        tuple(map(Verbatim, (str(row.rank), row.name, points(row.hundredths), str(row.nights), str(row.won))))
        for row in table.rows
    )
    # Translators: the columns of a season's table: nights played, and nights won.
    headers = msg("Rank"), msg("Name"), msg("Points"), msg("Nights"), msg_in("nights", "Won")
    own = tuple(place for place, row in enumerate(table.rows) if row.person == table.you)
    grid = Grid(headers, rows, own, tuple(row.face for row in table.rows))
    return [Paragraph(sentences(progress(table), own_place(table))), *([grid] if rows else [])]


def with_seasons(nights: Page, tables: Sequence[Season]) -> Page:
    """Put the seasons' tables above a page of past nights."""
    blocks = (block for one in tables for block in (Heading(Verbatim(one.season.name)), *season_blocks(one)))
    return replace(nights, blocks=(*blocks, *nights.blocks))


def ranked_in(night: Standings) -> list[Placing | Standing]:
    """The rows by which a night counts in a season."""
    rows: Sequence[Placing | Standing] = evening.ranking if (evening := night.main_evening) else night.rows
    return [row for row in rows if row.rank]


def night_choice(night: NightInfo, seasons: Sequence[SeasonInfo]) -> Choice:
    season = name_of(night.season, seasons) if night.ranked >= FEWEST_RANKED else None
    facts = (
        # Translators: who won a night, in a list of nights.
        msg("first: {names}", names=listed(night.winners)) if night.winners else None,
        plural("{count} person", "{count} people", night.ranked),
        Verbatim(season) if season else None,
    )
    return Choice(Day(night.since), listed(filter(None, facts), Joint.COMMA))


def about_night(night: Night, seasons: Sequence[SeasonInfo]) -> Text:
    ranked = ranked_in(night.standings)
    names = [row.name for row in ranked if row.rank == 1]
    if (season := name_of(night.season, seasons)) is None:
        counts = msg("This night counts in no season.") if seasons else None
    else:
        counts = msg("This night counts in the season “{name}”.", name=season) if night.earned else _TOO_FEW
    return sentences(_first(names) if 0 < len(names) <= _MOST_NAMED else None, counts)


def night_page(night: Night, narrow: bool) -> Page:
    blocks = night_blocks(night.standings, [night.you] if night.you else [], narrow)
    return Page(Day(night.standings.since), tuple(blocks))


def earnings_page(night: Night) -> Page:
    """Say what each person earned, on a night that counts."""
    earned, ranked = {one.rank: points(one.hundredths) for one in night.earned}, ranked_in(night.standings)
    rows = tuple(tuple(map(Verbatim, (str(row.rank), row.name, earned[row.rank or 0]))) for row in ranked)
    own = tuple(place for place, row in enumerate(ranked) if row.person == night.you)
    grid = Grid((msg("Rank"), msg("Name"), msg("Points")), rows, own, tuple(row.face for row in ranked))
    return Page(Day(night.standings.since), (Heading(EARNED), grid, Paragraph(_HOW)))


def name_of(season: int | None, seasons: Sequence[SeasonInfo]) -> str | None:
    return next((one.name for one in seasons if one.id == season), None)


def _first(names: Sequence[str]) -> Text:
    return msg("First place: {names}.", names=listed(names))
