"""What can be done at any time: chat, settings, inviting others and leaving."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.text import tidy

from ..core.actions import Action, ActionContext, Unlisted
from ..core.dialogs import Choice, Menu, Page, Paragraph, Prompt
from ..core.errors import QuitError
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.notices import chat_line
from ..core.session.refusals import refusal
from ..core.session.session import Session
from ..core.settings import edit_settings, next_value
from ..text import Text, listed, msg, plural, sentences
from ..text.language import ENGLISH, renderer_for
from ..text.terms import PHRASES
from .help import invitation
from .table_list import choose_table

_CHOOSE_TABLE = Offer(ActionId.TABLES, msg("Choose a table"), "tables", main=True, group=Group.PLAY)
_TABLES = Offer(ActionId.TABLES, msg("See all tables, or open another"), "tables", group=Group.PEOPLE)
_INVITE = Offer(ActionId.INVITE, msg("How others can join"), "invite", group=Group.PEOPLE)
_INVITE_BY_KEY = replace(_INVITE, key="c", short=msg("code for phones"), place=Place.MENU)
_SETTINGS = Offer(ActionId.SETTINGS, msg("Settings"), "settings")
_TEXT_SIZE = Offer(ActionId.TEXT_SIZE, msg("Text size"), group=Group.TEXT_SIZE)
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the table"), "quit", group=Group.LEAVE)

_CHAT = Offer(
    ActionId.CHAT, msg("Say something"), "chat", "/", msg("chat"), group=Group.PEOPLE, place=Place.ICON
)
_PHRASE = Offer(ActionId.SAY_PHRASE, msg("Say a ready-made line"), "phrase", group=Group.PEOPLE)
_READ_CHAT = Offer(ActionId.READ_CHAT, msg("Read the chat"), "said", group=Group.PEOPLE)


def actions(context: ActionContext) -> Iterator[Action]:
    session = context.session
    on_network = not context.is_private
    if on_network and session.table:
        # A phone's chat opens with the ready-made lines, since typing there is slow.
        touch = context.frontend.input.is_touch
        yield Action(_CHAT, _say_a_phrase if touch else _chat, (context,))
        if not touch:
            yield Action(_PHRASE, _say_a_phrase, (context,))
    if session.notices.chat:
        yield Action(_READ_CHAT, _read_chat, (context,))
    if session.table is None:
        yield Action(_CHOOSE_TABLE, choose_table, (context,))
    elif on_network:
        yield Action(_TABLES, choose_table, (context,))
        by_key = session.table.match is None and session.endpoint.has_page
        yield Action(_INVITE_BY_KEY if by_key else _INVITE, _invite, (context,))
    settings = context.frontend, session.profile, [player.given_name for player in session.players.all]
    yield Action(_SETTINGS, edit_settings, settings)
    yield Action(_LEAVE, leave, (context,))


def text_size(context: ActionContext) -> Iterator[Action]:
    if "text_size" in context.frontend.input.settings:
        yield Action(_TEXT_SIZE, next_value, (context.session.profile, "text_size"))


def unlisted(context: ActionContext, typed: str) -> Unlisted:
    return {
        ActionId.SAY: partial(_say, context.session, typed),
        ActionId.INTERRUPT: partial(leave, context, True),
    }


async def leave(context: ActionContext, interrupted: bool = False) -> None:
    """Ask first if others are affected. Ctrl-C always asks, and then ends the program."""
    session, server = context.session, context.server
    others = server.people_connected() - len(session.players.all) if server else 0
    text = _what_leaving_does(context, others)
    if others or interrupted or (text and session.turns.shared and not server):
        question = msg("Leave the table?")
        if not await context.confirm(question, text, msg("Leave"), msg("Stay"), harmless=not others):
            return
    session.updates.end(QuitError() if interrupted else None)


def _what_leaving_does(context: ActionContext, others: int) -> Text | None:
    session, table = context.session, context.session.table
    if others:
        stops = plural(
            "This laptop is the host, so the match stops for {count} other player too.",
            "This laptop is the host, so the match stops for {count} other players too.",
            others,
        )
        return sentences(stops, msg("It is saved, and goes on when you host again."))
    if table is None or table.phase in ("lobby", "match_over") or not session.players.seated:
        return None
    if context.server:
        return msg("The match is saved. You can continue it another time.")
    names = listed(player.name for player in session.players.seated)
    bots = (
        msg("Bots will play for {names}.", names=names)
        if session.turns.shared
        else msg("A bot will play your cards.")
    )
    return sentences(bots, msg("Come back any time to take them again."))


async def _invite(context: ActionContext) -> None:
    seat_code = context.server.seat_code if context.server else None
    await context.frontend.show(invitation(context.session, seat_code))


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
    _say(context.session, await context.ask_chat(Prompt(msg("Say"), inline=True)))


def _say(session: Session, text: str) -> None:
    if len(tidy(text)) > MAX_CHAT_LENGTH:
        session.notices.warn(refusal(Code.TOO_LONG))
    elif tidy(text):
        session.send(requests.Chat(tidy(text)))


async def _read_chat(context: ActionContext) -> None:
    lines = (Paragraph(chat_line(said)) for said in reversed(context.session.notices.chat))
    await context.frontend.show(Page(msg("Chat, the newest first"), tuple(lines)))
