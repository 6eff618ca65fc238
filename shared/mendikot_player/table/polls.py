"""The questions that one person asks of others: their words, and answering or withdrawing them."""

from collections.abc import Iterator

from mendikot_protocol import requests
from mendikot_protocol.events import PollKind
from mendikot_protocol.replies import PollInfo, State

from ..core.actions import Action, ActionContext
from ..core.input import Cue, Input
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session import news, waiting
from ..core.session.people import people_at
from ..core.session.session import Session
from ..text import CardName, Joint, Text, listed, msg, sentences

_NO = Offer(ActionId.NO, msg("No"), "no", "n", msg("no"), urgent=True, group=Group.PLAY, place=Place.BANNER)
WITHDRAW = Offer(
    ActionId.WITHDRAW,
    msg("Withdraw my question"),
    "withdraw",
    "x",
    msg("never mind"),
    urgent=True,
    group=Group.PLAY,
    place=Place.BANNER,
)


def question(poll: PollInfo, state: State | None) -> Text:
    if poll.kind == PollKind.UNDO and state and state.view:
        if cards := [card for seat, card in news.recent_plays(state.view) if seat == poll.seat]:
            return msg("May {name} take back {card}?", name=poll.name, card=CardName(cards[-1]))
        return msg("May {name} take back a card?", name=poll.name)
    if poll.kind == PollKind.CLAIM:
        return msg("May {name} take over from {other}?", name=poll.name, other=poll.about or "")
    if poll.kind == PollKind.IDENTITY and poll.same_as:
        return msg(
            "Is it really {name} on a new device? Say yes only if you can see that it is.",
            name=poll.same_as.name,
        )
    return msg("Do you agree to what {name} asks?", name=poll.name)


def asked(session: Session, poll: PollInfo) -> Text:
    """The question as it is put to someone at this device. On a shared one, an undo also says to whom."""
    state = session.players.state
    voters = [player for player in session.players.all if player.person in poll.voters]
    if poll.same_as and poll.own:
        return msg(
            "{name}, is that you on another device? If so, you will play there instead.",
            name=poll.same_as.name,
        )
    if voters and session.turns.shared and poll.kind == PollKind.UNDO:
        names = listed(voter.name for voter in voters)
        return msg("{names}: {question}", names=names, question=question(poll, state))
    return question(poll, state)


def waiting_on(session: Session, input_: Input) -> Text | None:
    """An open poll as it is told to those who are not being asked. The reader's own comes first."""
    state, own = session.players.state, waiting.own_poll(session.players)
    if state is None or not state.table.polls or (own and own.kind != PollKind.UNDO):
        return None
    poll, people = own or state.table.polls[0], people_at(state.table)
    voters = [people[voter] for voter in poll.voters if voter in people]  # any others are at other tables
    names = listed(voters, Joint.AND if poll.kind == PollKind.UNDO else Joint.OR)
    return sentences(
        msg("A new device is asking to be {name}.", name=poll.same_as.name)
        if poll.same_as
        else question(poll, state),
        msg("Waiting for {names}.", names=names) if voters else msg("Waiting for the answer."),
        input_.cue(Cue.WITHDRAW) if own else None,
    )


def actions(context: ActionContext) -> Iterator[Action]:
    session, players = context.session, context.session.players
    if poll := waiting.open_poll(players):
        voters = [player for player in players.all if player.person in poll.voters]
        label = msg("Yes: {question}", question=asked(session, poll))
        yes = Offer(
            ActionId.YES, label, "yes", "y", msg("yes"), urgent=True, group=Group.PLAY, place=Place.BANNER
        )
        yield context.sending(
            yes, requests.Vote(poll.id, True), *(voters if poll.kind == PollKind.UNDO else voters[:1])
        )
        yield context.sending(_NO, requests.Vote(poll.id, False), voters[0])
    poll = waiting.own_poll(players)
    if poll and poll.kind == PollKind.UNDO and (asker := players.of(poll.person)):
        yield context.sending(WITHDRAW, requests.Withdraw(poll.id), asker)
