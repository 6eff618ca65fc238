"""Saying something to the table, and reading what was said."""

from collections.abc import Sequence

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.replies import Said
from mendikot_protocol.text import tidy

from ..core.actions import ActionContext
from ..core.dialogs import Choice, Menu, Page, Paragraph, Prompt
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.notices import chat_line
from ..core.session.refusals import refusal
from ..core.session.session import Session
from ..text import msg
from ..text.language import ENGLISH, renderer_for
from ..text.terms import PHRASES

_CHAT = Offer(
    ActionId.CHAT, msg("Say something"), "chat", "/", msg("chat"), group=Group.PEOPLE, place=Place.ICON
)
_PHRASE = Offer(ActionId.SAY_PHRASE, msg("Say a ready-made line"), "phrase", group=Group.PEOPLE)
_READ_CHAT = Offer(ActionId.READ_CHAT, msg("Read the chat"), "said", group=Group.PEOPLE)


def chat_log(lines: Sequence[Said]) -> Page:
    return Page(msg("Chat, the newest first"), tuple(Paragraph(chat_line(said)) for said in reversed(lines)))


async def _say_a_phrase(context: ActionContext) -> None:
    choices = Choice(msg("Write your own…")), *map(Choice, PHRASES.values())
    index = await context.frontend.choose(Menu(_CHAT.label, choices, is_question=False))
    if index == 0:
        await _chat(context)
    elif index:
        phrase = list(PHRASES)[index - 1]
        # A client that does not know the phrase shows its English.
        context.session.send(requests.Chat(renderer_for(ENGLISH).text(PHRASES[phrase]), phrase))


async def _chat(context: ActionContext) -> None:
    text = await context.frontend.ask(Prompt(msg("Say"), inline=True)) or ""
    while len(tidy(text)) > MAX_CHAT_LENGTH:
        text = await context.frontend.ask(Prompt(refusal(Code.TOO_LONG), tidy(text)[:MAX_CHAT_LENGTH])) or ""
    _say(context.session, text)


def _say(session: Session, text: str) -> None:
    if len(tidy(text)) > MAX_CHAT_LENGTH:
        session.notices.warn(refusal(Code.TOO_LONG))
    elif tidy(text):
        session.send(requests.Chat(tidy(text)))


async def _read_chat(context: ActionContext) -> None:
    await context.frontend.show(chat_log(context.session.notices.chat))
