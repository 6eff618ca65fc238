"""What can be done at any time: settings, inviting others and leaving."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ..core.actions import Action, ActionContext, Unlisted
from ..core.errors import QuitError
from ..core.offers import ActionId, Group, Offer, Place
from ..core.settings import edit_settings, next_value
from ..text import Text, listed, msg, plural, sentences
from . import chat
from .help import invitation
from .table_list import choose_table

_CHOOSE_TABLE = Offer(ActionId.TABLES, msg("Choose a table"), "tables", main=True, group=Group.PLAY)
_TABLES = Offer(ActionId.TABLES, msg("See all tables, or open another"), "tables", group=Group.PEOPLE)
_INVITE = Offer(ActionId.INVITE, msg("How others can join"), "invite", group=Group.PEOPLE)
_INVITE_BY_KEY = replace(_INVITE, key="c", short=msg("code for phones"), place=Place.MENU)
_SETTINGS = Offer(ActionId.SETTINGS, msg("Settings"), "settings")
_TEXT_SIZE = Offer(ActionId.TEXT_SIZE, msg("Text size"), group=Group.TEXT_SIZE)
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the table"), "quit", group=Group.LEAVE)


def actions(context: ActionContext) -> Iterator[Action]:
    session = context.session
    on_network = not context.is_private
    yield from chat.actions(context)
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
        **chat.unlisted(context.session, typed),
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
    if context.server or table.private:
        return msg("The match is saved. You can continue it another time.")
    names = listed(player.name for player in session.players.seated)
    bots = (
        msg("Bots will play for {names}.", names=names)
        if session.turns.shared
        else msg("A bot will play your cards.")
    )
    return sentences(bots, msg("Come back any time to take them again."))


async def _invite(context: ActionContext) -> None:
    await context.frontend.show(invitation(context.session, context.server))
