"""Answering other people's questions, and withdrawing one's own."""

from collections.abc import Iterator

from mendikot_protocol import requests
from mendikot_protocol.events import PollKind

from ..scenes import polls
from ..scenes.offers import ActionId, Offer
from ..session import waiting
from ..text import msg
from .action import Action, ActionContext

_NO = Offer(ActionId.NO, msg("No"), "no", "n", msg("no"), urgent=True)
_WITHDRAW = Offer(
    ActionId.WITHDRAW, msg("Withdraw my question"), "withdraw", "x", msg("never mind"), urgent=True
)


def actions(context: ActionContext) -> Iterator[Action]:
    session, players = context.session, context.session.players
    if poll := waiting.open_poll(players):
        voters = [player for player in players.all if player.person in poll.voters]
        label = msg("Yes: {question}", question=polls.asked(session, poll))
        yes = Offer(ActionId.YES, label, "yes", "y", msg("yes"), urgent=True)
        yield context.sending(
            yes, requests.Vote(poll.id, True), *(voters if poll.kind == PollKind.UNDO else voters[:1])
        )
        yield context.sending(_NO, requests.Vote(poll.id, False), voters[0])
    if (poll := waiting.own_poll(players)) and (asker := players.of(poll.person)):
        yield context.sending(_WITHDRAW, requests.Withdraw(poll.id), asker)
