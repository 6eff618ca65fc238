"""A season or a past night on the evening's board, which a whole room can read."""

from collections.abc import Iterable, Sequence

from mendikot_protocol.evening import EveningResult
from mendikot_protocol.replies import Night, Season, Standings

from ..evening import evening_words
from ..evening.room import Rank, Room
from ..text import Day, Joint, Text, Verbatim, as_sentence, listed, msg
from . import pages


def board_of(shown: Season | Night) -> Room:
    if isinstance(shown, Season):
        return _season(shown)
    night = shown.standings
    return _evening(night, evening) if (evening := night.main_evening) else _night(night)


def in_words(board: Room) -> list[Text]:
    place = msg("{rank}. {name} ({score})")
    rows = listed((place.fill(rank=r.rank, name=r.name, score=r.figure) for r in board.ranking), Joint.COMMA)
    ranking = msg("{heading}: {names}.", heading=board.ranked_by[0], names=rows)
    return [as_sentence(board.headline), *board.lines, ranking]


def _season(table: Season) -> Room:
    ranks = (
        Rank(str(row.rank), row.name, row.face, pages.points(row.hundredths), False, (str(row.won),))
        for row in table.rows
    )
    columns = msg("Points"), msg("Nights won")
    return _room(Verbatim(table.season.name), pages.progress(table), columns, ranks)


def _evening(night: Standings, evening: EveningResult) -> Room:
    plan, parted_by = evening.plan, evening_words.tie_break_columns(evening.plan, evening.ranking)
    ranks = (
        Rank(
            evening_words.rank_of(row),
            row.name,
            row.face,
            evening_words.figure_of(plan, row),
            False,
            tuple(figures[place] for _, figures in parted_by),
        )
        for place, row in enumerate(evening.ranking)
    )
    columns = msg("Share") if plan.duplicate else msg("Points"), *(heading for heading, _ in parted_by)
    about = as_sentence(evening_words.plan_in_brief(plan))
    return _room(Day(night.since, to_keep=True), about, columns, ranks)


def _night(night: Standings) -> Room:
    ranks = (
        Rank(str(row.rank), row.name, row.face, str(row.games), False, (str(row.rounds),))
        for row in night.rows
        if row.rank
    )
    return _room(Day(night.since, to_keep=True), None, (msg("Matches won"), msg("Rounds won")), ranks)


def _room(headline: Text, line: Text | None, columns: Sequence[Text], ranks: Iterable[Rank]) -> Room:
    return Room(
        headline=headline,
        lines=(line,) if line else (),
        announcement=None,
        people_title=headline,
        people=(),
        tables=(),
        ranking_title=msg("Ranking"),
        ranking=tuple(ranks),
        ranked_by=tuple(columns),
        podium=(),
        waiting=None,
        address=None,
    )
