"""A device that is let in during a round may be a shared one, so it asks before it shows a card."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.replies import Joined, Reply, SeatInfo, State

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice
from ..core.offers import Group, Offer
from ..core.session import waiting
from ..core.session.connection import Arrival, Connection
from ..table.feature import Feature
from ..table.play import Cover, CoverAction, Play
from ..table.questions import Question
from ..table.scene import TableScene
from ..text import Verbatim, msg

_QUESTION = msg("Who else is using this device?")
_JUST_ME = Offer("just_me", msg("Only me"), "alone", main=True, group=Group.PLAY)
_SOMEONE_ELSE = Offer(
    "someone_else", msg("Someone else too"), "others", "+", msg("someone else"), group=Group.PLAY
)
_COVER = Cover(
    _QUESTION,
    msg("Your cards stay covered until you say."),
    tuple(CoverAction(offer.id, offer.label) for offer in (_JUST_ME, _SOMEONE_ELSE)),
)


class Unanswered(Struct, frozen=True):
    """Stored while the question is open, so that a reload does not show the hand."""


class WhoElse(Feature):
    def __init__(self, context: ActionContext) -> None:
        super().__init__(context)
        self._store, self._keys = self.session.profile.store, (self.session.endpoint.server,)
        self._is_open = self._store.read("unanswered", self._keys, Unanswered) is not None

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if isinstance(reply, Joined):  # they go on as the person who has a place here
            self._set_open(True)
        elif self._is_open and isinstance(reply, State) and not player.watch:
            if reply.table.phase == "playing" and len(self.session.players.all) == 1 and self._others():
                self.session.turns.withheld = reply.seat is not None
            else:
                self._set_open(False)
        return False

    def actions(self, usual: list[Action]) -> list[Action]:
        if not self.session.turns.withheld:
            return usual
        return [Action(_JUST_ME, self._show_hand), Action(_SOMEONE_ELSE, self._add_companion), *usual]

    def scene(self, usual: TableScene) -> TableScene:
        if self.session.turns.withheld and isinstance(usual.body, Play):
            return replace(usual, body=replace(usual.body, front=_COVER))
        return usual

    def question(self, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        if self.session.turns.withheld and not waiting.open_poll(self.session.players):
            return Question(_QUESTION, (_QUESTION,), (_JUST_ME, _SOMEONE_ELSE))
        return usual

    def _set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self._store.write("unanswered", self._keys, Unanswered() if is_open else None)
        self.session.turns.withheld &= is_open

    def _others(self) -> list[SeatInfo]:
        table, players = self.session.table, self.session.players
        return [
            seat for seat in (table.seats if table else ()) if seat.person and not players.of(seat.person)
        ]

    def _show_hand(self) -> None:
        self._set_open(False)
        self.session.updates.announce()

    async def _add_companion(self) -> None:
        """Once two share the device, the curtain covers both hands."""
        others, players = self._others(), self.session.players
        index = await self.context.choose(
            _QUESTION, [Choice(Verbatim(one.name), face=one.face) for one in others]
        )
        if index is not None:
            await players.add(others[index].name, Arrival(same_as=others[index].person))
            players.remember_companions()
