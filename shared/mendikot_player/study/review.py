"""The review of finished rounds: opening it, and carrying out what the reader asks."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from mendikot_shared.rules import Record

from ..core.dialogs import Line, Page, Paragraph
from ..core.frontend import Screen
from ..text import msg, sentences
from .device import StudyContext, StudyCue
from .open_move import MoveOpener
from .open_round import Movers
from .retry import retry
from .review_narrator import ReviewNarrator
from .review_scene import ReviewAction, ReviewScene, review_scene
from .review_state import ReviewState
from .round_story import FAIR

_ABOUT = (
    Paragraph(
        sentences(
            msg("A turning point is a move that was clearly good (✓) or clearly not the best (?)."), FAIR
        )
    ),
    Paragraph(
        msg(
            "The chart shows each team's chance of winning the round, as far as you could tell after your "
            "card in each trick. Trying a position again never changes the score."
        )
    ),
    Paragraph(msg("A ~ under the chart marks a swing that was luck, and not your move.")),
    Paragraph(msg("A deeper look plays each move out on more deals, and so can tell closer moves apart.")),
)


async def open_review(
    study: StudyContext,
    record: Record,
    number: int,
    seat: int,
    movers: Movers = (),
    *,
    first_round: int = 1,
    is_own: bool = True,
) -> None:
    """Review a record of finished rounds for a seat, from the round with this number, counted from 0.

    `first_round` is what people call the record's first round. Without `is_own`, the reader held no seat.
    """
    analyse, refresh = study.device.analyse, study.frontend.refresh
    state = ReviewState(
        record, number, seat, analyse, refresh, movers, first_round=first_round, is_own=is_own
    )
    try:
        await study.frontend.open(ReviewPresenter(study, state))
    finally:
        state.end()
        await state.over  # raises a failure of the analysis, even if the front end never looked


class ReviewPresenter(Screen[ReviewScene]):
    def __init__(self, study: StudyContext, state: ReviewState) -> None:
        super().__init__(state.over)
        self._study, self._frontend, self._state = study, study.frontend, state
        self._covered = False  # by a retry, an opened move or the help page
        self._opener = MoveOpener(study.frontend, state)

    def scene(self) -> ReviewScene:
        scene = review_scene(self._state)
        return (
            replace(scene, story=(Line(msg("Thinking…")),), footnote=None) if self._opener.thinking else scene
        )

    async def do(self, action: str, typed: str = "") -> None:
        if self.over.done():
            return
        state = self._state
        seats = {ReviewAction.WHY.of(seat): seat for seat in range(state.record.rules.players)}
        if action == ReviewAction.RETRY:
            await self._cover(partial(retry, self._study, state.round, state.move_number))
        elif action == ReviewAction.HELP:
            await self._cover(self._help)
        elif action == ReviewAction.WHY or action in seats:
            await self._cover(partial(self._opener.open, state.trick, seats.get(action)))
        elif step := self._steps().get(action):
            step()
            self._frontend.refresh()

    async def narrate(self, say: Callable[[Line], object]) -> None:
        await ReviewNarrator(self._study, self._state, self._opener, lambda text: say(Line(text))).run()

    def _steps(self) -> dict[str, Callable[[], None]]:
        """The actions that are done at once, by their IDs."""
        state = self._state
        steps: dict[str, Callable[[], None]] = {
            ReviewAction.PREVIOUS_POINT: partial(state.show_next_point, -1),
            ReviewAction.NEXT_POINT: partial(state.show_next_point, 1),
            ReviewAction.PREVIOUS_TRICK: partial(state.show_trick, state.trick - 1),
            ReviewAction.NEXT_TRICK: partial(state.show_trick, state.trick + 1),
            ReviewAction.PREVIOUS_ROUND: partial(state.show_round, state.number - 1, state.seat),
            ReviewAction.NEXT_ROUND: partial(state.show_round, state.number + 1, state.seat),
            ReviewAction.NEXT_SEAT: partial(state.show_round, state.number, state.seat + 1),
            ReviewAction.DEEPER: state.look_deeper,
            ReviewAction.LEAVE: state.end,
        }
        for trick in range(state.record.rules.tricks):
            steps[ReviewAction.TRICK.of(trick)] = partial(state.show_trick, trick)
        for point in state.points:
            steps[ReviewAction.POINT.of(point.number)] = partial(state.show_point, point)
        return steps

    async def _cover(self, show: Callable[[], Awaitable[None]]) -> None:
        """A second press, made before the first has opened anything, opens nothing more."""
        if not self._covered:
            self._covered = True
            try:
                await show()
            finally:
                self._covered = False

    async def _help(self) -> None:
        keys = self._frontend.input.help.get(StudyCue.REVIEW, ())
        await self._frontend.show(Page(msg("The review"), (*_ABOUT, *keys)))
