"""A table while it is keeping score: its actions, its scene, and what is said aloud."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from mendikot_protocol.real_cards import Scores

from ..core.actions import Action, ActionContext
from ..core.offers import ActionId, Offer
from ..core.session import waiting
from ..table import house_rules
from ..table.banners import unless_lonely
from ..table.questions import MENU, Question
from ..table.scene import TableScene
from ..text import Text, as_sentence, by_team, msg, sentences
from . import actions, rounds
from .scorepad import scorepad_of, sheet_of

# These are about seats and rounds on screens.
_HIDDEN = "add_player", "drop_player", ActionId.SAVE_PICTURE, ActionId.STANDINGS


class Scorekeeper:
    def __init__(self, context: ActionContext, latest: Callable[[], Scores | None]) -> None:
        self._context, self._latest = context, latest
        self._just_entered = rounds.JustEntered()
        self._told: Scores | None = None

    async def begin(self) -> None:
        await actions.begin(self._context)

    def follow(self, before: Scores, after: Scores) -> None:
        if len(after.entered) > len(before.entered):
            self._just_entered.note(sheet_of(after))

    def actions(self, scores: Scores, usual: list[Action]) -> list[Action]:
        own = actions.actions(self._context, scores, self._latest, self._just_entered)
        return [*own, *(action for action in usual if action.offer.id not in _HIDDEN)]

    def scene(self, scores: Scores, usual: TableScene) -> TableScene:
        return replace(
            usual,
            title=house_rules.game_name(scores.rules),
            where=(msg("Keeping score"),),
            aside=(),
            body=scorepad_of(scores),
            banner=unless_lonely(usual.banner),
            seated=False,
        )

    def lines(self, scores: Scores) -> list[Text]:
        if scores == self._told:
            return []
        before, self._told = self._told, scores
        pad, sheet = scorepad_of(scores), sheet_of(scores)
        if before and (before.game, before.names) == (scores.game, scores.names):
            news = rounds.changes(sheet_of(before), sheet)
        else:
            teams = (msg("{heading}: {names}.", heading=team.name, names=team.players) for team in pad.teams)
            news = sentences(pad.about, *teams)
        score = msg("Score: {score}.", score=by_team((pad.teams[0].score, pad.teams[1].score)))
        runs = (team.run for team in pad.teams)
        return [*filter(None, [news]), sentences(score, *runs, pad.why or as_sentence(pad.headline))]

    def question(self, scores: Scores, usual: Question | None, offers: Sequence[Offer]) -> Question | None:
        if waiting.open_poll(self._context.session.players):
            return usual
        first = next((offer for offer in offers if offer.main), Offer(ActionId.WAIT, msg("Watch")))
        others = (offer for offer in offers if offer.id in ("correct_round", "set_dealer"))
        return Question(scores, (), (first, *others, MENU))
