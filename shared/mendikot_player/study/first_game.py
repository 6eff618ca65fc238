"""A first game: one round at a private table, with a strong partner, easy opponents and the coach."""

from random import Random

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.lesson import LEARNER, first_deal

from ..core.actions import Action
from ..core.offers import ActionId, Offer
from ..table.feature import Feature
from ..table.presenter import Presenter
from ..table.result import RoundResult
from ..table.scene import TableScene
from ..text import TeamName, msg
from ..text.terms import Tone
from .coach import Coach
from .device import StudyContext
from .feature import Reviews
from .hints import Hints
from .practice import GO_ON, only, practice

_LEVELS = {1: "easy", 2: "expert", 3: "easy"}  # by seat
_KEPT = (
    ActionId.THINK_AGAIN,
    ActionId.PLAY_ANYWAY,
    ActionId.FINISH,
    ActionId.HINT,
    ActionId.UNDO,
    ActionId.REMATCH,
    ActionId.LAST_TRICK,
    ActionId.SETTINGS,
    "coach",
    "review",
)
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the game"), "quit")


async def first_game(study: StudyContext, name: str) -> bool:
    """Returns whether the learner won. After a loss, the main action deals again."""
    async with practice(study, [first_deal(Random())], LEARNER, [name]) as (context, _):
        session, coach, game = context.session, Coach(context), _FirstGame(context)
        await session.until(lambda: session.table)
        for seat, level in _LEVELS.items():
            session.send(requests.SetBot(seat, level))
        await coach.switch(session.turns.me, True)
        welcome = msg("You are {team:marked}. Catch the tens! The coach will warn you of a bad move.")
        session.notices.tell(welcome.fill(team=TeamName(team_of(LEARNER))), Tone.GOOD)
        await study.frontend.open(
            Presenter(context, [Hints(context), coach, Reviews(context, study.device), game])
        )
        return game.is_won


class _FirstGame(Feature):
    @property
    def is_won(self) -> bool:
        match = self.session.table.match if self.session.table else None
        return match is not None and match.winner == team_of(LEARNER)

    def actions(self, usual: list[Action]) -> list[Action]:
        kept, end = only(usual, *_KEPT), self.session.updates.end
        if self.is_won:
            kept = [Action(GO_ON, end), *(action for action in kept if not action.offer.main)]
        return [*kept, Action(_LEAVE, end)]

    def scene(self, usual: TableScene) -> TableScene:
        """After a win, the main action brings no rematch."""
        if isinstance(usual.body, RoundResult) and self.is_won:
            return replace(usual, body=replace(usual.body, what_next=None))
        return usual
