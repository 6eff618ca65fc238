"""What can be done at any time."""

from collections.abc import Iterator

from ..core.actions import Action, ActionContext
from ..core.errors import QuitError
from ..core.offers import ActionId, Group, Offer, Place
from ..core.settings import all_names, choose_language, edit_settings
from ..text import Text, listed, msg, plural, sentences
from .chat import _CHAT, _PHRASE, _READ_CHAT, _chat, _read_chat, _say, _say_a_phrase
from .invitation import invitation
from .table_list import choose_table

_CHOOSE_TABLE = Offer(ActionId.TABLES, msg("Choose a table"), "tables", main=True, group=Group.TABLE)
_TABLES = Offer(ActionId.TABLES, msg("See all tables, or open another"), "tables", group=Group.TABLE)
_INVITE = Offer(ActionId.INVITE, msg("How others can join"), "invite", group=Group.PEOPLE)
_INVITE_BY_KEY = Offer(
    ActionId.INVITE,
    _INVITE.label,
    "invite",
    "c",
    msg("code for phones"),
    group=Group.PEOPLE,
    place=Place.MENU,
)
_SETTINGS = Offer(ActionId.SETTINGS, msg("Settings"), "settings")
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the table"), "quit")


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
        in_lobby = session.table is not None and session.table.match is None
        by_key = in_lobby and session.endpoint.has_page
        yield Action(_INVITE_BY_KEY if by_key else _INVITE, _invite, (context,))
    settings = context.frontend, session.profile, [player.given_name for player in session.players.all]
    yield Action(_SETTINGS, edit_settings, settings)
    if context.frontend.input.is_touch:
        yield Action(Offer(ActionId.LANGUAGE, all_names()), choose_language, settings)
    yield Action(_LEAVE, leave, (context,))


def unlisted(context: ActionContext, typed: str) -> Iterator[Action]:
    yield Action(Offer(ActionId.SAY, _CHAT.label), _say, (context.session, typed))
    yield Action(Offer(ActionId.INTERRUPT, _LEAVE.label), leave, (context, True))


async def leave(context: ActionContext, interrupted: bool = False) -> None:
    """This asks first if others are affected. Ctrl-C always asks, and then ends the program."""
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
