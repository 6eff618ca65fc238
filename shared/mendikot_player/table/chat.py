"""Reacting, and chatting."""

from collections.abc import Iterator
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.reactions import Reaction
from mendikot_protocol.text import tidy

from ..core.actions import Action, ActionContext, Unlisted
from ..core.dialogs import Choice, Menu, Page, Paragraph, Prompt
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.connection import Connection
from ..core.session.notices import chat_line
from ..core.session.reactions import WORDS
from ..core.session.refusals import refusal
from ..core.session.session import Session
from ..text import msg
from .match_actions import speaker

_REACT = Offer(
    ActionId.REACT, msg("Send a reaction"), "react", "z", msg("react"), group=Group.PEOPLE, place=Place.ICON
)
_CHAT = Offer(
    ActionId.CHAT, msg("Say something"), "chat", "/", msg("chat"), group=Group.PEOPLE, place=Place.ICON
)
_READ_CHAT = Offer(ActionId.READ_CHAT, msg("Read the chat"), "said", group=Group.PEOPLE)


def actions(context: ActionContext) -> Iterator[Action]:
    if context.session.table and not context.is_private:
        yield Action(_CHAT, _chat, (context,))
    yield from buttons(context)
    if context.session.notices.chat:
        yield Action(_READ_CHAT, _read_chat, (context,))


def buttons(context: ActionContext) -> Iterator[Action]:
    """Yield only the actions that have a button in mid-round."""
    if _reactor(context.session):
        yield Action(_REACT, _choose_reaction, (context,))


def unlisted(session: Session, typed: str) -> Unlisted:
    reactions = {ActionId.REACT.of(one): partial(_react, session, one) for one in Reaction}
    return {ActionId.SAY: partial(_say, session, typed), **reactions}


def _reactor(session: Session) -> Connection | None:
    """Who at this device may react, if anyone."""
    table, me = session.table, session.turns.me
    if table is None or session.turns.guide or me.watch:
        return None
    return speaker(session) if table.match else me


async def _choose_reaction(context: ActionContext) -> None:
    is_typed = context.frontend.input.is_spoken
    choices = [
        Choice(WORDS[one], key=one if is_typed else str(number), face=one)
        for number, one in enumerate(Reaction, 1)
    ]
    if not context.is_private:
        choices.append(Choice(msg("Write your own…"), key=_CHAT.word if is_typed else _CHAT.key))
    index = await context.frontend.choose(Menu(_REACT.label, tuple(choices), is_question=False))
    if index == len(Reaction):
        await _chat(context)
    elif index is not None:
        _react(context.session, list(Reaction)[index])


def _react(session: Session, reaction: Reaction) -> None:
    if player := _reactor(session):
        session.send(requests.React(reaction), player)
    else:
        session.notices.warn(msg("Only the players at a table can react."))


async def _chat(context: ActionContext) -> None:
    _say(context.session, await context.ask_chat(Prompt(msg("Say"), inline=True)))


def _say(session: Session, text: str) -> None:
    if len(tidy(text)) > MAX_CHAT_LENGTH:
        session.notices.warn(refusal(Code.TOO_LONG))
    elif tidy(text):
        session.send(requests.Chat(tidy(text)))


async def _read_chat(context: ActionContext) -> None:
    lines = (Paragraph(chat_line(said)) for said in reversed(context.session.notices.chat))
    await context.frontend.show(Page(msg("Chat, the newest first"), tuple(lines)))
