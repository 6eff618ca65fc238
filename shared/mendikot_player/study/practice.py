"""Guides, and a session at a practice table, of which nothing is kept."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from mendikot_shared.rules import Round

from ..core.actions import Action, ActionContext
from ..core.offers import ActionId, Group, Offer
from ..core.profile import MemoryStore, Profile, SeatToken
from ..core.session.connection import Endpoint
from ..core.session.greeting import DirectTransport
from ..core.session.session import Session
from ..core.session.turns import Guide, MoveCheck
from ..table import general
from ..table.feature import Feature
from ..table.presenter import Presenter
from ..text import Verbatim, msg
from ..text.language import renderer_for
from .device import Practice, Script, StudyContext

TRIES = 2  # wrong answers before a guide picks out the right one

GO_ON = Offer("next_step", msg("Go on"), "next", main=True, group=Group.PLAY)
SHOW_ANSWER = Offer(ActionId.HINT, msg("Show me the answer"), "hint", "i", msg("show me"), group=Group.PLAY)


@asynccontextmanager
async def practice(
    study: StudyContext,
    position: Round,
    seat: int,
    names: Sequence[str],
    script: Script | None = None,
) -> AsyncIterator[ActionContext]:
    """Yield the context of a session that is seated at this position."""
    frontend, device, pace, _ = study
    # A server keeps names as plain text, so a bot's goes to it as this reader would see it.
    names = [renderer_for(device.profile.language).text(Verbatim(name)) for name in names]
    async with device.open_practice(Practice(position, seat, names, pace, script)) as tables:
        profile = Profile(MemoryStore(), device.profile.preferences)
        profile.keep_seat_token(tables.server, names[seat], SeatToken(tables.person, tables.token))
        session = Session(Endpoint(DirectTransport(tables.connect), tables.server, profile))
        try:
            await session.players.add(names[seat])
            yield ActionContext(frontend, session, device)
        finally:
            await session.close(leave=False)


class PracticeGuide(Feature, MoveCheck, Guide):
    """A guide that has a table to itself, and so chooses its actions and checks its moves."""

    goes_on = False  # the player has left the table for whatever comes next

    def __init__(self, context: ActionContext) -> None:
        super().__init__(context)
        self.session.turns.guide = self.session.turns.check = self

    async def run(self, *others: Feature) -> None:
        await self.context.frontend.open(Presenter(self.context, [*others, self]))

    def go_on(self) -> None:
        self.goes_on = True
        self.session.updates.end()

    def leaving(self, offer: Offer) -> Action:
        return Action(offer, general.leave, (self.context,))


def only(actions: list[Action], *ids: str) -> list[Action]:
    return [action for action in actions if action.offer.id in ids]
