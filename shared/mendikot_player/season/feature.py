"""Seasons and past nights at a table. Their menus are imported only when someone opens them."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from mendikot_protocol.replies import Night, Reply, Season, Seasons

from ..core.actions import Action, ActionContext, inserted
from ..core.offers import ActionId, Group, Offer
from ..core.session.connection import Connection
from ..evening.afterwards import PAST_NIGHTS
from ..table.feature import Feature
from ..table.scene import TableScene
from ..text import Text, msg
from .television import Television

_SEASON = Offer("season", msg("The season"), "season", group=Group.LOOK_BACK)
_NIGHTS = Offer("nights", PAST_NIGHTS, "nights", group=Group.LOOK_BACK)
_BEGIN = Offer("begin_season", msg("Begin a season"), "begin", group=Group.HOST)
_BACK = Offer("stop_showing", msg("Back to the table"), "table", "t", main=True, back=True, group=Group.PLAY)


class SeasonFeature(Feature):
    def __init__(self, context: ActionContext) -> None:
        super().__init__(context)
        self._known = Seasons(())
        self._television = Television(self.session)
        self._told: Season | Night | None = None

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if isinstance(reply, Seasons):
            self._known = reply
        return player.watch and self._television.hear(player, reply)

    def actions(self, usual: list[Action]) -> list[Action]:
        table = self.session.table
        if self.context.is_private or (table and table.phase == "playing" and self.session.players.seated):
            return usual
        back = [Action(_BACK, self._television.show, (None,))] if self._television.shown else []
        return [*back, *inserted(usual, self._own(), (ActionId.SETTINGS,))]

    def scene(self, usual: TableScene) -> TableScene:
        if self._television.shown is None:
            return usual
        from .board import board_of

        board = board_of(self._television.shown)
        return replace(
            usual, title=msg("Mendikot"), where=(board.headline,), aside=(), score=None, body=board
        )

    def lines(self) -> list[Text]:
        told, self._told = self._told, self._television.shown
        if self._told is None or self._told == told:
            return []
        from .board import board_of, in_words

        return in_words(board_of(self._told))

    def _own(self) -> Iterator[Action]:
        seasons = self._known.seasons
        offers = [_SEASON, _NIGHTS] if seasons else [_NIGHTS]
        is_owner = any(player.you and player.you.owner for player in self.session.players.all)
        if is_owner and not (seasons and seasons[0].open):
            offers.append(_BEGIN)
        return (Action(offer, self._open, (offer,)) for offer in offers)

    async def _open(self, offer: Offer) -> None:
        from .menus import LeaveMenusError, Menus
        from .nights import open_nights
        from .seasons import begin_season, open_season

        opening = {_SEASON: open_season, _NIGHTS: open_nights, _BEGIN: begin_season}[offer]
        with suppress(LeaveMenusError):
            await opening(Menus(self.context, self._television.show if self.session.turns.me.watch else None))
