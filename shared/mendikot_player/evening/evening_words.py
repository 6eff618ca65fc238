"""The words for an evening's plan and its ranking."""

from collections.abc import Sequence

from mendikot_protocol.evening import Placing, Plan

from ..core.dialogs import Grid
from ..text import Joint, Text, Verbatim, listed, msg, plural, sentences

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
    return f"{row.percent:.0f}%" if plan.duplicate else str(row.points)


def score_of(plan: Plan, row: Placing) -> Text:
    return (
        Verbatim(figure_of(plan, row))
        if plan.duplicate
        else plural("{count} point", "{count} points", row.points)
    )


def how_it_is_ranked(plan: Plan) -> Text:
    if plan.duplicate:
        return msg(
            "Each round is compared with the others who held the same cards: 2 for better, 1 for the same."
        )
    return msg("Ranked by points, then tens, then tricks.")


def ranking_grid(plan: Plan, ranking: Sequence[Placing]) -> Grid:
    def figures(row: Placing) -> tuple[Text, ...]:
        if plan.duplicate:
            return Verbatim(f"{row.percent:.1f}%"), msg(
                "{won} of {possible}", won=row.won, possible=row.possible
            )
        return tuple(map(Verbatim, (row.points, row.tens, row.tricks)))

    # Translators: the share that was won, in duplicate, of all that could have been.
    headers = (msg("Share"), msg("Won")) if plan.duplicate else (msg("Points"), msg("Tens"), msg("Tricks"))
    rows = (
        (Verbatim(rank_of(row)), Verbatim(row.name), *figures(row), Verbatim(row.deals)) for row in ranking
    )
    return Grid(
        (msg("Rank"), msg("Name"), *headers, msg("Rounds")),
        tuple(rows),
        faces=tuple(row.face for row in ranking),
    )
