"""The words for an evening's plan and its ranking."""

from collections.abc import Sequence
from itertools import groupby

from mendikot_protocol.evening import Placing, Plan

from ..core.dialogs import Grid
from ..text import Joint, Text, Verbatim, listed, msg, plural, rounded, sentences

FORMAT_NAMES = {"progressive": msg("Progressive"), "pairs": msg("Fixed pairs")}
FORMAT_MEANINGS = {"progressive": msg("a new partner every game"), "pairs": msg("one partner all evening")}


def plan_in_brief(plan: Plan) -> Text:
    size = plural(
        "{count} game of {deals}",
        "{count} games of {deals}",
        plan.games,
        deals=plural("{count} round", "{count} rounds", plan.deals),
    )
    # Translators: in duplicate, every table plays the same cards.
    cards = [msg("duplicate")] * plan.duplicate + [msg("real cards")] * plan.real_cards
    return listed((FORMAT_NAMES[plan.format], *cards, size), Joint.COMMA)


def duration(plan: Plan) -> Text:
    hours, minutes = divmod(plan.minutes, 60)
    if plan.minutes < 100:
        return msg("It takes about {minutes} minutes.", minutes=plan.minutes)
    if not minutes:
        return msg("It takes about {hours} hours.", hours=hours)
    return msg("It takes about {hours} h {minutes} min.", hours=hours, minutes=minutes)


def plan_in_words(plan: Plan) -> Text:
    return sentences(msg("This evening: {plan:lower}.", plan=plan_in_brief(plan)), duration(plan))


def rank_of(row: Placing) -> str:
    return "–" if row.rank is None else str(row.rank)


def figure_of(plan: Plan, row: Placing) -> str:
    """The one figure by which a row is first ranked."""
    return f"{rounded(row.percent, 1)}%" if plan.duplicate else str(rounded(row.total_points, 2))


def score_of(plan: Plan, row: Placing) -> Text:
    if plan.duplicate:
        return Verbatim(figure_of(plan, row))
    if isinstance(points := rounded(row.total_points, 2), int):
        return plural("{count} point", "{count} points", points)
    return msg("{number} points", number=str(points))


def tie_breaks(plan: Plan, ranking: Sequence[Placing]) -> dict[int, Text]:
    """Say, by person, what parts those who have the same score and not the same rank."""
    found: dict[int, Text] = {}
    for _, rows in groupby((row for row in ranking if row.rank), lambda row: figure_of(plan, row)):
        level = list(rows)
        if level[0].rank != level[-1].rank:
            found |= {row.person: _tie_break(plan, row, level) for row in level}
    return found


def _tie_break(plan: Plan, row: Placing, level: Sequence[Placing]) -> Text:
    if plan.duplicate:  # their shares differ by less than is shown
        return msg("{won} of {possible}", won=row.won, possible=row.possible)
    tens = _tens(rounded(row.total_tens, 2))
    if not _is_parted_by_tricks(plan, row, level):
        return tens
    return listed((tens, plural("{count} trick", "{count} tricks", row.tricks)), Joint.COMMA)


def _is_parted_by_tricks(plan: Plan, row: Placing, others: Sequence[Placing]) -> bool:
    same = (one for one in others if (one.points, one.tens) == (row.points, row.tens))
    return not plan.real_cards and any(one.rank != row.rank for one in same)


def tie_break_columns(plan: Plan, ranking: Sequence[Placing]) -> list[tuple[Text, list[str]]]:
    """Give the heading and the figures of each further column that it takes to explain the ranks."""
    if plan.duplicate or not tie_breaks(plan, ranking):
        return []
    columns: list[tuple[Text, list[str]]] = [(msg("Tens"), [str(rounded(r.total_tens, 2)) for r in ranking])]
    if any(_is_parted_by_tricks(plan, row, ranking) for row in ranking):
        columns.append((msg("Tricks"), [str(row.tricks) for row in ranking]))
    return columns


def _tens(tens: float) -> Text:
    if isinstance(tens, int):
        return plural("{count} ten", "{count} tens", tens)
    return msg("{number} tens", number=str(tens))


def scores_in_full(plan: Plan, ranking: Sequence[Placing]) -> list[Text]:
    """Give each row's score, with whatever else it takes to explain its rank."""
    parted = tie_breaks(plan, ranking)
    return [
        listed(filter(None, (score_of(plan, row), parted.get(row.person))), Joint.COMMA) for row in ranking
    ]


def how_it_is_ranked(plan: Plan) -> Text:
    if plan.duplicate:
        return msg(
            "Each round is compared with the others who held the same cards: 2 for better, 1 for the same."
        )
    if plan.real_cards:
        return msg("Ranked by points, then tens. A game sat out gives the mean of the others.")
    return msg("Ranked by points, then tens, then tricks.")


def ranking_grid(plan: Plan, ranking: Sequence[Placing]) -> Grid:
    def figures(row: Placing) -> tuple[Text, ...]:
        if plan.duplicate:
            return Verbatim(f"{rounded(row.percent, 1):.1f}%"), msg(
                "{won} of {possible}", won=row.won, possible=row.possible
            )
        if plan.real_cards:
            return tuple(
                Verbatim(str(rounded(it, 2))) for it in (row.total_points, row.total_tens, row.sat_out)
            )
        return tuple(map(Verbatim, (row.points, row.tens, row.tricks)))

    # Translators: how many games someone has had no seat in.
    third = msg("Sat out") if plan.real_cards else msg("Tricks")
    # Translators: the share that was won, in duplicate, of all that could have been.
    headers = (msg("Share"), msg("Won")) if plan.duplicate else (msg("Points"), msg("Tens"), third)
    rows = (
        (Verbatim(rank_of(row)), Verbatim(row.name), *figures(row), Verbatim(row.deals)) for row in ranking
    )
    return Grid(
        (msg("Rank"), msg("Name"), *headers, msg("Rounds")),
        tuple(rows),
        faces=tuple(row.face for row in ranking),
    )
