"""The results of the daily deal: a person's own, their streak, and the family's."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from urllib.parse import urlsplit

from mendikot_protocol.text import distinct
from mendikot_shared.career.deals import daily_codes

from ..core.dialogs import Block, Copyable, Grid, Heading, Page, Paragraph
from ..text import Text, Verbatim, msg, plural, sentences
from .menus import BLANK, beside_par, out_of, signed
from .values import Try

_DAY = timedelta(days=1)
# Translators: in place of a figure that is still being worked out.
_UNKNOWN = msg("not yet")
_ABOUT = msg(
    "A win is 1 point, a mendikot 2 and a whitewash 3. Par is what the expert bot made of the same cards "
    "against the same bots. A friend can play any deal by its code."
)
_OTHER_BOTS = msg("* Played against another version of the bots, so it may not compare.")


def streak(finished: Collection[str], today: date) -> int:
    """Count the days running whose deals were all played. Today's need not have been yet."""

    def is_done(day: date) -> bool:
        return all(code in finished for code in daily_codes(day.isoformat()))

    days, last = 0, today if is_done(today) else today - _DAY
    while is_done(last - days * _DAY):
        days += 1
    return days


def streak_line(days: int) -> Text | None:
    return plural("Your streak: {count} day.", "Your streak: {count} days.", days) if days else None


def so_far(mine: Sequence[Try]) -> Text | None:
    """How these finished tries stand against par."""
    if not mine:
        return None
    points, par = _sums(mine)
    if par is None:
        return msg("You made {points}. Par is still being worked out.", points=signed(points))
    return msg("You made {points}: {verdict}.", points=signed(points), verdict=beside_par(points, par))


def sending_page(code: str, address: str | None) -> Page:
    """`address` is that of the server's page, if it has one."""
    blocks: list[Block] = [
        Paragraph(msg("This code gives the same cards in any Mendikot, under Daily deal.")),
        Copyable(code, msg("The deal's code")),
    ]
    if address:
        link = urlsplit(address)._replace(query=f"deal={code}").geturl()  # any key stays at the end
        blocks += (
            Paragraph(msg("The link opens it on any phone that can reach this game.")),
            Copyable(link, msg("The deal's link")),
        )
    return Page(msg("Send this deal to a friend"), tuple(blocks))


def results_page(
    title: Text, codes: Sequence[str], tries: Sequence[Try], days: int = 0, after_second_try: bool = False
) -> Page:
    """A deal's par, and what the others made of it, are shown only once the reader has played it."""
    mine = {one.code: one for one in tries if one.is_mine and one.points is not None}
    rows = tuple(
        (
            Verbatim(code),
            _marked(signed(one.points or 0), [one]),
            _UNKNOWN if one.par is None else signed(one.par),
        )
        if (one := mine.get(code))
        else (Verbatim(code), BLANK, BLANK)
        for code in codes
    )
    opening = sentences(
        msg("These results are of your first try. A second try does not count.")
        if after_second_try
        else None,
        so_far(list(mine.values())) or msg("You have not played yet."),
        streak_line(days),
    )
    blocks: list[Block] = [Paragraph(opening), Heading(msg("Deal by deal"))]
    blocks.append(Grid((msg("Code"), msg("You"), msg("Par")), rows))
    shown = [one for one in tries if one.code in mine and one.points is not None]
    if not all(one.is_mine for one in shown):
        headers = BLANK, msg("Deals"), msg("Points"), msg("Against par")
        family = msg("The family") if len(mine) == len(codes) else msg("The family, on those you have played")
        blocks += Heading(family), Grid(headers, tuple(_family(shown, len(codes))))
    if any(one.other_bots for one in shown):
        blocks.append(Paragraph(_OTHER_BOTS))
    return Page(title, (*blocks, Heading(msg("How it is scored")), Paragraph(_ABOUT)))


def _family(tries: Sequence[Try], deals: int) -> Iterator[tuple[Text, ...]]:
    by_player: dict[str, list[Try]] = defaultdict(list)
    for one in tries:
        by_player[one.player].append(one)
    names: list[str] = []
    for theirs in sorted(by_player.values(), key=lambda theirs: (-len(theirs), -_sums(theirs)[0])):
        points, par = _sums(theirs)
        names.append(distinct(theirs[0].name, names))
        against = _UNKNOWN if par is None else signed(points - par)
        yield Verbatim(names[-1]), out_of(len(theirs), deals), _marked(signed(points), theirs), against


def _sums(tries: Sequence[Try]) -> tuple[int, int | None]:
    """The points of these tries, and their par if all of it is known."""
    pars = [one.par for one in tries if one.par is not None]
    return sum(one.points or 0 for one in tries), sum(pars) if len(pars) == len(tries) else None


def _marked(figure: Text, tries: Sequence[Try]) -> Text:
    # Translators: a figure with a mark that refers to a footnote.
    return msg("{figure}*", figure=figure) if any(one.other_bots for one in tries) else figure
