"""A career in words, grids and a chart."""

from collections.abc import Iterator, Sequence
from math import ceil

from mendikot_shared.bots import GENERATION, LEVELS
from mendikot_shared.career.sums import (
    BOT,
    FEWEST_FOR_PAR,
    FEWEST_IN_STEP,
    PERSON,
    Estimate,
    Partner,
    Step,
    Summary,
    Totals,
)
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import LEVEL

from ..core.dialogs import Block, Choice, Grid, Heading, Page, Paragraph, Trend
from ..table.house_rules import level_name
from ..text import BotName, Day, Text, Verbatim, listed, msg, plural, sentences
from .careers import Overview
from .menus import BLANK, out_of, signed, with_margin
from .values import PastMatch, Relative

_SCALE_STEP = 0.25  # points a round
_KINDS = (*LEVELS, BOT, PERSON)
_WHAT_PAR_IS = msg(
    "Par is what the expert bot would make of your cards, in your seat. "
    "Each of your moves is compared with its move, so good and bad cards make no difference. A round with a "
    "hint, an undo or a bot's help is left out."
)


def title(name: str) -> Text:
    return msg("{name}'s career", name=name)


def still_counting(overview: Overview) -> Text | None:
    """This goes before any figure that may leave something out."""
    counting = plural(
        "Still counting: {count} older match is not included yet.",
        "Still counting: {count} older matches are not included yet.",
        overview.uncounted,
    )
    return counting if overview.uncounted else None


def headline(overview: Overview) -> Text:
    totals, counting = overview.summary.totals, still_counting(overview)
    if not totals.rounds:
        return counting or msg("Nothing yet. Every round that you finish is counted here.")
    rounds = plural("Won {won} of {count} round.", "Won {won} of {count} rounds.", totals.rounds)
    matches = plural("Won {won} of {count} match.", "Won {won} of {count} matches.", totals.matches)
    return sentences(
        counting,
        matches.fill(won=totals.matches_won) if totals.matches else None,
        rounds.fill(won=totals.rounds_won),
        plural("{count} mendikot.", "{count} mendikots.", totals.mendikots) if totals.mendikots else None,
        plural("{count} whitewash.", "{count} whitewashes.", totals.whitewashes)
        if totals.whitewashes
        else None,
    )


def career_page(name: str, overview: Overview) -> Page:
    summary = overview.summary
    blocks: list[Block] = [Paragraph(headline(overview))]
    blocks += map(Paragraph, overview.problems)
    if summary.totals.rounds:
        kinds = [kind for kind in _KINDS if kind in summary.by_opponents]
        blocks += (
            Heading(msg("Against par")),
            *_par(summary, overview.waiting),
            Heading(msg("Won, by opponents")),
            _grid([(_opponents(kind), summary.by_opponents[kind]) for kind in kinds]),
            Heading(msg("Best partners")),
            _grid([(_partner(partner), totals) for partner, totals in summary.partners]),
            Heading(msg("What par is")),
            Paragraph(_WHAT_PAR_IS),
        )
    return Page(title(name), tuple(blocks))


def family_page(family: Sequence[Relative], counting: Text | None = None) -> Page:
    nothing = None if family else msg("Nothing yet. Everyone's totals will be here once they have played.")
    blocks: list[Block] = [Paragraph(note)] if (note := counting or nothing) else []
    if family:
        rows = tuple(
            (
                Verbatim(one.name),
                Verbatim(one.nights),
                Verbatim(one.totals.whitewashes),
                with_margin(one.par) if one.par else BLANK,
            )
            for one in family
        )
        blocks += [
            Heading(msg("Won, over all nights")),
            _grid([(Verbatim(one.name), one.totals) for one in family]),
            Heading(msg("More")),
            Grid((BLANK, msg("Nights"), msg("Whitewashes"), msg("Against par")), rows),
        ]
    return Page(msg("The family's totals"), tuple(blocks))


def match_choice(match: PastMatch) -> Choice:
    team = team_of(match.seat)
    if match.is_daily:
        about = plural(
            "{count} daily deal, {ours} to {theirs}", "{count} daily deals, {ours} to {theirs}", match.rounds
        )
    elif match.winner in (None, LEVEL):
        about = msg("{ours} to {theirs}, with {partners}")
    elif match.winner == team:
        about = msg("Won {ours} to {theirs}, with {partners}")
    else:
        about = msg("Lost {ours} to {theirs}, with {partners}")
    names = (
        name if kind == PERSON else BotName(name)
        for name, kind in zip(match.names, match.kinds, strict=False)
    )
    partners = [name for seat, name in enumerate(names) if team_of(seat) == team and seat != match.seat]
    detail = about.fill(ours=match.score[team], theirs=match.score[1 - team], partners=listed(partners))
    return Choice(Day(match.finished), detail)


def _par(summary: Summary, waiting: int) -> Iterator[Block]:
    notes = []
    if summary.par:
        notes.append(_verdict(summary.par))
    if waiting:
        notes.append(
            plural(
                "Par is still being worked out for {count} round.",
                "Par is still being worked out for {count} rounds.",
                waiting,
            )
        )
    elif not summary.par:
        notes.append(msg("Play {rounds} rounds without help to see how you stand.", rounds=FEWEST_FOR_PAR))
    elif not summary.progress:
        notes.append(
            msg("After {rounds} rounds there is a chart of your progress.", rounds=2 * FEWEST_IN_STEP)
        )
    if others := summary.generations.total() - summary.generations[GENERATION]:
        notes.append(
            plural(
                "For {count} round, par was set by another version of the bots.",
                "For {count} rounds, par was set by another version of the bots.",
                others,
            )
        )
    yield Paragraph(sentences(*notes))
    if summary.progress:
        yield _trend(summary.progress)


def _verdict(par: Estimate) -> Text:
    """The verdict says above or below par only when the margin allows."""
    figure = plural(
        "{figure} points a round, over {count} round.",
        "{figure} points a round, over {count} rounds.",
        par.rounds,
        figure=with_margin(par),
    )
    if abs(par.mean) <= par.margin:
        return sentences(figure, msg("That is too close to tell from the expert."))
    above, below = msg("You are ahead of the expert."), msg("The closer to 0, the closer to the expert.")
    return sentences(figure, above if par.mean > 0 else below)


def _trend(steps: Sequence[Step]) -> Trend:
    marks = [(one.mean - one.margin, one.mean, one.mean + one.margin) for _, one in steps]
    above, below = max(high for *_, high in marks), -min(low for low, *_ in marks)
    least = max(_SCALE_STEP, above / 5, below / 5)  # keeps the three labels apart
    top, bottom = (_SCALE_STEP * ceil(max(reach, least) / _SCALE_STEP) for reach in (above, below))
    bottom = -bottom

    def height(value: float) -> float:
        return (value - bottom) / (top - bottom)

    rows = tuple((Day(since), Verbatim(one.rounds), with_margin(one)) for since, one in steps)
    return Trend(
        marks=tuple((height(low), height(mean), height(high)) for low, mean, high in marks),
        line=height(0),
        scale=(signed(top, 2), msg("par"), signed(bottom, 2)),
        ends=(Day(steps[0].since), msg("Latest")),
        caption=msg(
            "Each dot is about {rounds} rounds, and its bar shows how sure that is.",
            rounds=steps[-1].estimate.rounds,
        ),
        figures=Grid((msg("From"), msg("Rounds"), msg("Against par")), rows),
    )


def _grid(rows: Sequence[tuple[Text, Totals]]) -> Grid:
    return Grid(
        (BLANK, msg("Matches"), msg("Rounds"), msg("Mendikots")),
        tuple(
            (
                label,
                out_of(one.matches_won, one.matches) if one.matches else Verbatim(0),
                out_of(one.rounds_won, one.rounds),
                Verbatim(one.mendikots),
            )
            for label, one in rows
        ),
    )


def _opponents(kind: str) -> Text:
    if kind in (PERSON, BOT):
        return msg("People") if kind == PERSON else msg("Earlier bots")
    return msg("{level:cap} bots", level=level_name(kind))


def _partner(partner: Partner) -> Text:
    if partner.kind in (PERSON, BOT):
        return Verbatim(partner.name) if partner.kind == PERSON else msg("Earlier bot")
    return msg("{level:cap} bot", level=level_name(partner.kind))
