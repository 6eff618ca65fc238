"""Looking at one's own cards out of turn, on a shared device."""

from collections.abc import Iterator

from ..scenes.offers import ActionId, Offer
from ..text import msg
from .action import Action, ActionContext

_LOOK = Offer(ActionId.LOOK, msg("Look at cards out of turn"), "look")
_LOOK_BY_KEY = Offer(ActionId.LOOK, _LOOK.label, "look", "c", msg("look out of turn"))
_STOP = Offer(ActionId.STOP_LOOKING, msg("Cover my cards"), "cover", main=True, back=True)
_DO_NOT_LOOK = Offer(ActionId.STOP_LOOKING, msg("Never mind"), "cover", main=True, back=True)


def stopping(context: ActionContext) -> Iterator[Action]:
    turns = context.session.turns
    if turns.looker:
        yield Action(_STOP if turns.curtain.lifted else _DO_NOT_LOOK, turns.look, (None,))


def starting(context: ActionContext) -> Iterator[Action]:
    turns = context.session.turns
    if turns.may_look and not turns.looker:
        # While a hand is on show, the key stands for clubs.
        yield Action(_LOOK if turns.curtain.lifted else _LOOK_BY_KEY, _look, (context,))


async def _look(context: ActionContext) -> None:
    turns = context.session.turns
    turns.lower_curtain()  # whoever has the turn is about to hand the device over
    if player := await context.which(msg("Who wants to look?"), turns.may_look):
        turns.look(player)
