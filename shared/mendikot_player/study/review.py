"""The review of finished rounds: opening it, and carrying out what the reader asks."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from mendikot_shared.rules import Record

from ..career.careers import Movers
from ..core.device import Device
from ..core.dialogs import Grid, Heading, Line, Page, Paragraph
from ..core.frontend import Frontend
from ..core.input import Input
from ..text import KeyName, Text, msg, sentences
from .open_move import MoveOpener
from .retry import retry
from .review_builder import move_action, point_action, review_scene, trick_action
from .review_narrator import ReviewNarrator
from .review_scene import ReviewAction, ReviewScene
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
)
_KEYS = (
    Heading(msg("Keys")),
    Grid(
        (msg("Key"), msg("Does")),
        (
            (KeyName("←→"), msg("steps through the tricks")),
            (KeyName("↑↓"), msg("goes to a turning point")),
            (KeyName("w"), msg("opens anyone's move in this trick, and ranks the cards that they had")),
            (KeyName("Enter"), msg("lets you play on from here, against bots")),
            (KeyName("s"), msg("reviews the next seat")),
            (KeyName("n p"), msg("shows the next round, or the one before")),
            (KeyName("Esc"), msg("leaves the review")),
        ),
    ),
)


async def open_review(
    frontend: Frontend,
    device: Device,
    record: Record,
    number: int,
    seat: int,
    pace: str | None,
    reminder: Callable[[], Text | None] = lambda: None,
    movers: Movers = (),
) -> None:
    """Review a record of finished rounds for a seat, from the round with this number, counted from 0.

    `pace` is for the bots when a position is tried again. `reminder` says when a live table is waiting.
    """
    state = ReviewState(record, number, seat, device.reviewer, frontend.refresh, movers)
    try:
        await frontend.review(ReviewPresenter(frontend, device, state, pace, reminder))
    finally:
        state.end()
        await state.over  # raises a reviewer's failure, even if the front end never looked


class ReviewPresenter:
    """The controls that a front end is handed for a review."""

    def __init__(
        self,
        frontend: Frontend,
        device: Device,
        state: ReviewState,
        pace: str | None,
        reminder: Callable[[], Text | None],
    ) -> None:
        self._frontend, self._device, self._state = frontend, device, state
        self._pace, self._reminder = pace, reminder
        self._covered = False  # by a retry, an opened move or the help page
        self._opener = MoveOpener(frontend, device.ranker)

    @property
    def over(self) -> asyncio.Future[None]:
        return self._state.over

    def scene(self) -> ReviewScene:
        scene = review_scene(self._state, self._reminder())
        return (
            replace(scene, story=(Line(msg("Thinking…")),), footnote=None) if self._opener.thinking else scene
        )

    async def do(self, action: str) -> None:
        if self.over.done():
            return
        state = self._state
        seats = {move_action(seat): seat for seat in range(state.record.rules.players)}
        if action == ReviewAction.RETRY:
            await self._cover(partial(self._retry, state.move_number))
        elif action == ReviewAction.HELP:
            await self._cover(self._help)
        elif action == ReviewAction.WHY or action in seats:
            await self._cover(partial(self._opener.open, state.round, state.trick, seats.get(action)))
        elif step := self._steps().get(action):
            step()
            self._frontend.refresh()

    async def narrate(self, say: Callable[[Text], object]) -> None:
        sort = self._device.profile.preferences.sort
        await ReviewNarrator(
            self._state, self._frontend, say, self._retry, self._opener, self._reminder, sort
        ).run()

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
            ReviewAction.LEAVE: state.end,
        }
        for trick in range(state.record.rules.tricks):
            steps[trick_action(trick)] = partial(state.show_trick, trick)
        for place, point in enumerate(state.points):
            steps[point_action(place)] = partial(state.show_point, point)
        return steps

    async def _cover(self, show: Callable[[], Awaitable[None]]) -> None:
        """A second press, made before the first has opened anything, opens nothing more."""
        if not self._covered:
            self._covered = True
            try:
                await show()
            finally:
                self._covered = False

    async def _retry(self, move_number: int) -> None:
        await retry(self._frontend, self._device, self._state.round, move_number, self._pace)

    async def _help(self) -> None:
        keys = _KEYS if self._frontend.input is Input.KEYS else ()
        await self._frontend.show(Page(msg("The review"), (*_ABOUT, *keys)))
