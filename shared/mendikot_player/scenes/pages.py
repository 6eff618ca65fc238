"""Pages to read: help, the score sheet, standings and the chat."""

from collections.abc import Sequence

from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import FinishedRound, Said, Standings
from mendikot_shared.rules import Rules
from mendikot_shared.rules.scoring import Outcome

from ..session.notices import chat_line
from ..text import Day, TeamName, Text, Verbatim, listed, msg, plural, sentences
from . import evening_words, rule_names
from .dialogs import Block, Grid, Heading, Page, Paragraph
from .standings import standings_grid

_BLANK = Verbatim("")

_OUTCOMES: dict[str, Text] = {
    Outcome.WHITEWASH: msg("Whitewash"),
    Outcome.MENDIKOT: msg("Mendikot"),
    Outcome.TENS: msg("More tens"),
    Outcome.TRICKS: msg("More tricks"),
    Outcome.NON_DEALERS: msg("Non-dealers"),
    Outcome.DRAW: msg("Draw"),
}


def help_page(in_force: Rules | None, controls: Sequence[Block]) -> Page:
    rules = in_force or Rules()
    worth_saying = ["game"] * rules.has_pile + ["packs"] * (rules.packs > 1) + ["trump"]
    worth_saying += ["hide"] * rules.is_blind + ["tie", "scoring"]
    worth_saying += ["whitewashed"] * (rules.whitewashed != Rules().whitewashed)
    aim = msg(
        "Two teams, {mango:marked} and {jamun:marked}, fight for the {tens} tens. Your team wins the "
        "round by catching more of them.",
        mango=TeamName(0),
        jamun=TeamName(1),
        tens=rules.tens,
    )
    trick = sentences(
        msg("Everyone plays one card, going round to the left.")
        if rules.is_clockwise
        else msg("Everyone plays one card, going round to the right."),
        msg(
            "You must follow the suit that was led if you can; if you cannot, play anything. The highest "
            "trump wins, or with no trump the highest card of the suit led. Aces are high. The winner leads "
            "next."
        ),
    )
    tips = msg(
        "Keep your tens out of tricks that you will lose, and give them to a partner who is sure to win. "
        "Play your aces early. Cut with your longest suit. Notice who has run out of a suit."
    )
    these = msg("The rules at this table ({goal})") if in_force else msg("The usual rules ({goal})")
    blocks = (
        Heading(msg("The aim")),
        Paragraph(aim),
        Heading(msg("A trick")),
        Paragraph(trick),
        Heading(these.fill(goal=rule_names.goal(rules))),
        *(
            Paragraph(msg("{rule}: {meaning}", rule=rule_names.LABELS[option], meaning=meaning))
            for option in worth_saying
            if (meaning := rule_names.meaning(option, getattr(rules, option)))
        ),
        Heading(msg("Tips")),
        Paragraph(tips),
        *controls,
    )
    return Page(msg("How to play"), blocks)


def score_sheet(rounds: Sequence[FinishedRound], standings: Grid | None) -> Page:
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
        blocks += [Heading(msg("Tonight's standings")), standings]
    return Page(msg("Score sheet"), tuple(blocks))


def past_nights(nights: Sequence[Standings]) -> Page:
    blocks: list[Block] = []
    for night in nights:
        heading = plural("{day}: {count} match", "{day}: {count} matches", night.games, day=Day(night.since))
        blocks += [Heading(heading), standings_grid(night)]
        for evening in night.evenings:
            title = msg("The evening: {plan:lower}", plan=evening_words.plan_in_brief(evening.plan))
            blocks += [Heading(title), evening_words.ranking_grid(evening.plan, evening.ranking)]
    nothing = Paragraph(msg("Nothing yet. Each night's standings will be here once you have played."))
    return Page(msg("Past nights"), tuple(blocks or [nothing]))


def saved(where: str, rounds: int) -> Page:
    lead = plural(
        "The record of {count} finished round is in", "The record of {count} finished rounds is in", rounds
    )
    return Page(msg("Saved"), (Paragraph(lead), Paragraph(Verbatim(where))))


def chat_log(lines: Sequence[Said]) -> Page:
    return Page(msg("Chat, the newest first"), tuple(Paragraph(chat_line(said)) for said in reversed(lines)))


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
