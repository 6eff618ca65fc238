"""Waiting for the yes that lets a device be someone, or have a seat."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import PollKind
from mendikot_protocol.people import Waiting
from mendikot_protocol.replies import Refused, Reply
from mendikot_protocol.text import name_key

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice, Menu, Prompt
from ..core.errors import PlayerError
from ..core.offers import Group, Offer, Place
from ..core.session.connection import Connection
from ..core.session.refusals import refusal
from ..core.session.updates import ChangedError
from ..table.polls import WITHDRAW
from ..text import Joint, Text, listed, msg, sentences
from ..text.typed import latin_digits

MAX_CODE_LENGTH = 50

CODE = Offer(
    "seat_code",
    msg("Type the seat code"),
    "code",
    "#",
    msg("seat code"),
    urgent=True,
    group=Group.PLAY,
    place=Place.BANNER,
)
STOP_WAITING = replace(WITHDRAW, id="stop_waiting")


def waiting_of(player: Connection) -> Waiting | None:
    return player.you.waiting if player.you else None


def is_guest(player: Connection) -> bool:
    """Whether they are waiting to be a known person, and not only for a seat or for their own hand."""
    waiting = waiting_of(player)
    return bool(
        player.you and waiting and waiting.kind == PollKind.IDENTITY and waiting.name != player.you.name
    )


def goes_on_waiting(reply: Reply | None) -> bool:
    """Whether a reply only says that a sign-in has nobody to ask yet. `in_words` says that better."""
    return isinstance(reply, Refused) and reply.code == Code.NOBODY_TO_ASK and reply.request != "claim"


def in_words(waiting: Waiting) -> Text:
    name = waiting.name
    if not (waiting.voters or waiting.kind == PollKind.CLAIM):
        return sentences(
            msg("Nobody here can say that you are {name}.", name=name),
            msg("Ask the host to let you in, or for the seat code."),
        )
    if waiting.kind == PollKind.CLAIM:
        asked = msg("You have asked for {name}'s seat.", name=name)
    elif set(waiting.voters) == {name}:
        return msg("{name} is here on another device. Say yes on that one.", name=name)
    elif waiting.needs > 1:
        asked = msg("Two players must say that you are {name}.", name=name)
    else:
        asked = msg("Someone must say that you are {name}.", name=name)
    if not waiting.voters:
        return sentences(asked, msg("Ask the host to say yes, or for the seat code."))
    joint = Joint.AND if waiting.needs >= len(waiting.voters) else Joint.OR
    return sentences(asked, msg("Waiting for {names}.", names=listed(waiting.voters, joint)))


def not_let_in(player: Connection, waiting: Waiting) -> Text | None:
    """Say so if a wait that has just ended has left them under their guest's name."""
    if player.you is None or waiting.kind != PollKind.IDENTITY or player.you.name == waiting.name:
        return None
    return msg(
        "You were not let in as {name}, so here you are {guest}.", name=waiting.name, guest=player.you.name
    )


def actions(context: ActionContext, player: Connection, waiting: Waiting) -> Iterator[Action]:
    yield Action(CODE, _use_code, (context, player))
    if is_guest(player) and name_key(player.given_name) == name_key(waiting.name):
        label = msg("I am not {name}", name=waiting.name)
        yield Action(replace(STOP_WAITING, label=label, short=label), _start_again, (context, player))
    else:
        yield context.sending(STOP_WAITING, requests.Withdraw(waiting.poll), player)


async def ask_code(context: ActionContext, preface: Text | None = None) -> str | None:
    question = sentences(preface, msg("What is the seat code on the host's computer?"))
    code = await context.frontend.ask(Prompt(question, context.server.seat_code if context.server else ""))
    return latin_digits(code)[:MAX_CODE_LENGTH] if code else None


async def wait_for_yes(context: ActionContext, player: Connection) -> bool:
    """Hold a player who is at no table until they are let in. Return False if they stop waiting."""
    session, answered = context.session, None
    while waiting := waiting_of(player):
        answered, ways = waiting, list(actions(context, player, waiting))
        choices = *(Choice(way.offer.label) for way in ways), Choice(msg("Not now"))
        problem = session.notices.current.text if session.notices.current else None
        menu = Menu(
            msg("Waiting for a yes"), choices, sentences(problem, in_words(waiting)), is_question=False
        )
        try:
            async with session.updates.while_unchanged(
                lambda: (waiting_of(player), session.updates.over.done())
            ):
                index = await context.frontend.choose(menu)
        except ChangedError:
            pass
        else:
            if index is None or index == len(ways):
                return False
            await ways[index].run()
            await session.settled()
        if session.updates.over.done():
            await session.updates.over  # raises whatever ended it
            return False
    if answered and (refused := not_let_in(player, answered)):
        raise PlayerError(refused)
    return True


async def _use_code(context: ActionContext, player: Connection) -> None:
    session, preface = context.session, None
    while (code := await ask_code(context, preface)) and (waiting := waiting_of(player)):
        if waiting.seat is None:
            session.send(requests.Identify(waiting.person or 0, code), player)
        else:
            session.send(requests.Claim(waiting.seat, code), player)
        await session.settled()
        if player.refusal != Code.WRONG_CODE:
            return
        session.notices.dismiss()
        preface = refusal(Code.WRONG_CODE)


async def _start_again(context: ActionContext, player: Connection) -> None:
    """They picked the wrong person. To withdraw instead would leave a namesake in the roster."""
    session = context.session
    session.profile.keep_seat_token(session.endpoint.server, player.given_name, None)
    if len(session.players.all) > 1:
        await session.players.remove(player)
    else:
        session.profile.prefer(name="")
        session.updates.end()
