"""Careers at a table: keeping each finished round for the people at this device, and opening theirs."""

from mendikot_shared.rules.scoring import LEVEL

from ..core.actions import Action, ActionContext, inserted
from ..core.offers import ActionId, Group, Offer
from ..study.feature import beside_table
from ..table.feature import Feature
from ..text import msg
from .careers import CareerDevice, Careers
from .values import SeenMatch

_CAREER = Offer("career", msg("My career"), "career", group=Group.LOOK_BACK)


class CareerFeature(Feature):
    def __init__(self, context: ActionContext, device: CareerDevice, careers: Careers) -> None:
        super().__init__(context)
        self._device, self._careers = device, careers
        self._kept: object = None
        self.session.updates.observers.append(self._keep)

    def actions(self, usual: list[Action]) -> list[Action]:
        table = self.session.table
        if (table and table.phase == "playing") or self.session.turns.me.watch:
            return usual
        return inserted(usual, [Action(_CAREER, self._open)], (ActionId.SETTINGS,))

    async def _open(self) -> None:
        from .career import open_career  # the first screen need not wait for this import

        if player := await self.context.which(msg("Whose career?"), self.session.players.all):
            frontend, _, pace, reminder = beside_table(self.context, self._device)
            await open_career(frontend, self._device, player.given_name, pace, reminder=reminder)

    def _keep(self, _: object) -> None:
        session = self.session
        table, rounds = session.table, session.history.rounds
        if not (table and table.match and rounds):
            return
        match = table.match
        is_level = table.played_out and not table.private and match.score[0] == match.score[1]
        winner = (LEVEL if is_level else match.winner) if len(rounds) == match.round else None
        if (stage := (match.id, len(rounds), winner)) == self._kept:
            return
        self._kept = stage
        people = {one.person: one.given_name for one in session.players.all if one.person and not one.watch}
        if people:
            self._careers.keep(
                SeenMatch(session.endpoint.server, match.id, table.rules, tuple(rounds), winner, people)
            )
