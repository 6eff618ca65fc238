"""Which actions there are just now."""

from collections.abc import Iterator

from mendikot_protocol.errors import Code

from ..core.actions import Action, ActionContext
from ..core.input import Input
from ..core.session.refusals import refusal
from ..evening import actions
from ..evening.actions import adapted
from ..people import identity
from ..text import Text, msg
from . import general, lobby_actions, match_actions, polls, standings


def available(context: ActionContext) -> list[Action]:
    """What a menu offers now, the most useful first. The last one leaves."""
    table = context.session.table
    if table is None:
        return list(general.actions(context))
    board = context.session.evening.board
    here = match_actions if table.match else actions if board else lobby_actions
    found = [
        *polls.actions(context),
        *match_actions.stop_looking(context),
        *here.actions(context, table),
        *match_actions.start_looking(context),
        *standings.actions(context, table),
        *identity.actions(context, table),
        *general.actions(context),
    ]
    return adapted(context, table, board, found) if board else found


def at_the_cards(context: ActionContext) -> list[Action] | None:
    """What can have a button in mid-round, without all that is only in the menu. None at other times."""
    table = context.session.table
    if table is None or table.phase != "playing" or context.session.evening.board or context.session.coach:
        return None
    return [
        *polls.actions(context),
        *match_actions.stop_looking(context),
        *match_actions.actions(context, table, with_menu=False),
        *match_actions.start_looking(context),
    ]


def unlisted(context: ActionContext, typed: str) -> Iterator[Action]:
    """What is done by pointing at a part of the scene or by typing, and so is in no menu."""
    session, table = context.session, context.session.table
    yield from general.unlisted(context, typed)
    if table and table.match is None and not (session.turns.me.watch or session.evening.board):
        yield from lobby_actions.unlisted(context, table, typed)
    yield from match_actions.unlisted(context)


def why_not_offered(context: ActionContext, asked: str) -> Text | None:
    """Why the action with this key or typed word is not on offer."""
    table = context.session.table
    if table is None or (context.frontend.input is Input.KEYS and (table.match is None or table.pause)):
        return None
    reasons = {
        ("i", "idea"): msg("You can ask for an idea on your turn.")
        if table.hints
        else refusal(Code.HINTS_OFF),
        ("u", "undo"): msg("There is no card of yours to take back."),
        ("f", "finish"): msg("A round can be finished early only once its points cannot change."),
        ("l", "last"): msg("No trick has been played yet."),
        ("r", "review"): msg("A round can be reviewed when it is over."),
        ("p", "pause"): msg("Only a player can pause, and only during a match."),
    }
    return next((reason for names, reason in reasons.items() if asked in names), None)
