"""Play with bots: a match that is dealt at once, at a private table."""

from collections.abc import Callable, Sequence

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose
from mendikot_shared.bots import LEVELS

from ..core.actions import Action, ActionContext, inserted
from ..core.dialogs import Choice, Menu
from ..core.frontend import Frontend
from ..core.offers import ActionId, Group, Offer
from ..core.profile import Profile
from ..core.session.autoplay import OnlyCard
from ..table.feature import Feature
from ..table.house_rules import BOT_LEVELS
from ..table.presenter import Presenter
from ..text import msg, msg_in
from .private import PrivateTables

_STRENGTH = Offer("strength", msg("Change how well the bots play"), "strength", group=Group.PLAY)
_NEW_MATCH = Offer("new_match", msg("Start a new match"), "new", group=Group.PLAY)
# There is no lobby to go back to, and nobody else to play on.
_LEFT_OUT = (
    ActionId.CHOOSE_BOT,
    ActionId.CHOOSE_VALUE.of("hints"),
    ActionId.END_MATCH,
    ActionId.PAUSE,
    ActionId.TAKE_A_BREAK,
    ActionId.TO_LOBBY,
)


async def play_with_bots(
    tables: PrivateTables,
    name: str,
    features: Callable[[ActionContext], Sequence[Feature]],
    level: str | None = None,
) -> None:
    """Go on with an unfinished match, or else deal. The bots' strength is asked for only the first time."""
    profile = tables.device.profile
    level = level or profile.preferences.bots
    if level not in LEVELS and (level := await _choose_level(tables.frontend, profile)) is None:
        return
    async with tables.signed_in(name) as context:
        context.session.updates.observers.append(OnlyCard(context.session))
        at_table = [*features(context), _WithBots(context, tables)]
        await tables.sit(context, OpenPrivate(Purpose.BOTS, level))
        await tables.frontend.open(Presenter(context, at_table))


async def _choose_level(frontend: Frontend, profile: Profile) -> str | None:
    choices = (
        Choice(msg_in("level alone", "{level:cap}", level=name), suits) for name, suits in BOT_LEVELS.values()
    )
    start = LEVELS.index(profile.preferences.bots) if profile.preferences.bots in LEVELS else 0
    index = await frontend.choose(Menu(msg("How well should the bots play?"), tuple(choices), start=start))
    if index is None:
        return None
    profile.prefer(bots=LEVELS[index])
    return LEVELS[index]


class _WithBots(Feature):
    has_buttons = False

    def __init__(self, context: ActionContext, tables: PrivateTables) -> None:
        super().__init__(context)
        self._tables = tables

    def actions(self, usual: list[Action]) -> list[Action]:
        kept, table = [action for action in usual if action.offer.id not in _LEFT_OUT], self.session.table
        if table is None:
            return kept
        own = [Action(_STRENGTH, self._change_level, (table,))]
        if table.phase != "match_over":
            own.append(Action(_NEW_MATCH, self._start_again, (table,)))
        return inserted(kept, own, (ActionId.SETTINGS,))

    async def _change_level(self, table: TableInfo) -> None:
        if level := await _choose_level(self.context.frontend, self.session.profile):
            for seat in range(len(table.seats)):
                self.session.send(requests.SetBot(seat, level))

    async def _start_again(self, table: TableInfo) -> None:
        text = msg("This one ends here. Its finished rounds stay in your career.")
        if await self.context.confirm(msg("End the match?"), text, msg("End it"), msg("Play on"), False):
            await self._tables.sit(self.context, OpenPrivate(Purpose.BOTS, table.seats[-1].level, fresh=True))
