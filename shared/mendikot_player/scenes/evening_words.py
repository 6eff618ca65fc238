"""The words for an evening's plan."""

from mendikot_protocol.evening import Plan

from ..text import Joint, Text, listed, msg, plural, sentences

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
    return listed((FORMAT_NAMES[plan.format], *[msg("duplicate")] * plan.duplicate, size), Joint.COMMA)


def duration(plan: Plan) -> Text:
    hours, minutes = divmod(plan.minutes, 60)
    if plan.minutes < 100:
        return msg("It takes about {minutes} minutes.", minutes=plan.minutes)
    if not minutes:
        return msg("It takes about {hours} hours.", hours=hours)
    return msg("It takes about {hours} h {minutes} min.", hours=hours, minutes=minutes)


def plan_in_words(plan: Plan) -> Text:
    return sentences(msg("This evening: {plan:lower}.", plan=plan_in_brief(plan)), duration(plan))
