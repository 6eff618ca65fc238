"""Study at a real table: hints, the coach, and the review of the rounds that are finished."""

from functools import partial

from msgspec.structs import replace

from mendikot_protocol.replies import TableInfo

from ..core.actions import Action, ActionContext, inserted
from ..core.errors import PlayerError
from ..core.offers import ActionId, Group, Offer
from ..table import banners
from ..table.feature import Feature
from ..table.match_actions import record_of
from ..text import Text, msg
from .coach import Coach
from .device import StudyContext, StudyDevice
from .hints import Hints
from .open_round import is_whole

_REVIEW = Offer("review", msg("Review the last round"), "review", "r", group=Group.LOOK_BACK)
NOT_OVER_YET = msg("A round can be reviewed when it is over.")


def study_features(context: ActionContext, device: StudyDevice) -> list[Feature]:
    return [Hints(context), Coach(context), Reviews(context, device)]


class Reviews(Feature):
    has_buttons = False

    def __init__(self, context: ActionContext, device: StudyDevice) -> None:
        super().__init__(context)
        self._device = device

    def actions(self, usual: list[Action]) -> list[Action]:
        table = self.session.table
        if table is None or not self.session.history.rounds:
            return usual
        offer = _REVIEW if table.phase == "playing" else replace(_REVIEW, short=msg("review"))
        return inserted(
            usual, [Action(offer, self._open, (table,))], (ActionId.LAST_TRICK, ActionId.SAVE_RECORD)
        )

    def why_not_offered(self, asked: str) -> Text | None:
        return NOT_OVER_YET if asked in (_REVIEW.key, _REVIEW.word) else None

    async def _open(self, table: TableInfo) -> None:
        from .review import open_review  # the first screen need not wait for this import

        session, record = self.session, record_of(self.context, table)
        players = session.players.seated or [session.turns.me]
        if player := await self.context.which(msg("Whose round shall we review?"), players):
            if not all(is_whole(record.rules, round_) for round_ in record.rounds):
                raise PlayerError(
                    msg("The server's record of this match does not add up, so it cannot be reviewed.")
                )
            movers = [round_.movers for round_ in session.history.rounds]
            study = beside_table(self.context, self._device)
            await open_review(study, record, len(record.rounds) - 1, player.seat or 0, movers)


def beside_table(context: ActionContext, device: StudyDevice) -> StudyContext:
    """Study at a table keeps the table's pace, and is told when the table is waiting."""
    session = context.session
    pace = session.table.pace if session.table else None
    return StudyContext(context.frontend, device, pace, partial(banners.reminder, session))
