"""A person's career: the figures, past matches, puzzles and the family's totals."""

from collections.abc import Callable
from functools import partial

from ..core.dialogs import Choice, Menu, Page, Paragraph
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..study.device import StudyContext
from ..study.open_round import is_whole
from ..study.review import open_review
from ..text import Text, msg, plural
from . import pages
from .careers import CareerDevice, Overview
from .menus import DONE, Entry, PersonsMenu
from .puzzles import practise
from .values import PastMatch

MATCHES_LISTED = 30


async def open_career(
    frontend: Frontend,
    device: CareerDevice,
    name: str,
    pace: str | None = None,
    figures_first: bool = False,
    reminder: Callable[[], Text | None] = lambda: None,
) -> None:
    """`reminder` says when a live table is waiting."""
    menu = await _CareerMenu(StudyContext(frontend, device, pace, reminder), device.careers).open_for(name)
    if figures_first or frontend.input.is_spoken:
        await menu.show_figures()
    await menu.run()


class _CareerMenu(PersonsMenu):
    _counting: Text | None = None  # as the menu last said

    async def contents(self) -> tuple[Text, Text | None, list[Entry]]:
        overview, in_lines = await self.career.overview(), self.frontend.input.is_spoken
        self._counting = pages.still_counting(overview)
        entries = [
            Entry(Choice(msg("Results and progress"), msg("Par, opponents, partners")), self.show_figures)
        ]
        if overview.summary.totals.rounds:
            puzzles = partial(practise, self.study, self.career)
            entries += (
                Entry(Choice(msg("Practise your mistakes"), _about_puzzles(overview)), puzzles),
                Entry(Choice(msg("Past matches"), msg("Go over any of them")), self._past_matches),
            )
        entries.append(Entry(Choice(msg("The family's totals"), msg("Over all nights")), self._family))
        # An empty line takes the first choice, and the figures have just been read out.
        text = None if in_lines else pages.headline(overview)
        return pages.title(self.name), text, [DONE, *entries] if in_lines else entries

    async def show_figures(self) -> None:
        overview = await self.career.overview()
        # What has been printed cannot be put right, and a script reads no further.
        if self.frontend.input.is_spoken and (counting := pages.still_counting(overview)):
            await self.frontend.show(Page(pages.title(self.name), (Paragraph(counting),)))
            await self.career.counted()
            overview = await self.career.overview()
        await self.frontend.show(pages.career_page(self.name, overview))

    async def _family(self) -> None:
        await self.frontend.show(pages.family_page(await self.career.family(), self._counting))

    async def change_person(self) -> bool:
        if (changed := await super().change_person()) and self.frontend.input.is_spoken:
            await self.show_figures()
        return changed

    async def _past_matches(self) -> None:
        start = 0
        while True:
            found = await self.career.matches(start, MATCHES_LISTED + 1)
            choices = [pages.match_choice(match) for match in found[:MATCHES_LISTED]]
            choices += [Choice(msg("Older matches"))] * (len(found) > MATCHES_LISTED)
            index = await self.frontend.choose(Menu(msg("Which match?"), tuple(choices), self._counting))
            if index != MATCHES_LISTED:
                break
            start += MATCHES_LISTED
        if index is not None:
            await self._review(found[index])

    async def _review(self, match: PastMatch) -> None:
        record, movers = await self.career.kept(match.id)
        if not all(is_whole(record.rules, round_) for round_ in record.rounds):
            raise PlayerError(msg("The record of that match does not add up, so it cannot be reviewed."))
        await open_review(self.study, record, 0, match.seat, movers)


def _about_puzzles(overview: Overview) -> Text:
    if overview.puzzles:
        count = overview.puzzles + overview.solved
        solved = plural("{solved} of {count} puzzle solved", "{solved} of {count} puzzles solved", count)
        return solved.fill(solved=overview.solved)
    return (
        msg("Still looking through your rounds")
        if overview.waiting or overview.uncounted
        else msg("None are waiting")
    )
