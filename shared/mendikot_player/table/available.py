"""Which actions there are just now."""

from collections.abc import Callable, Iterable, Iterator

from ..core.actions import Action, ActionContext
from ..text import msg
from . import general, lobby_actions, match_actions, polls, standings


def available(context: ActionContext, has_lobby: bool, show_last_trick: Callable[[], object]) -> list[Action]:
    """What a menu offers now, the most useful first. The last one leaves."""
    table = context.session.table
    if table is None:
        return list(general.actions(context))
    here: Iterable[Action] = ()
    if table.match:
        here = match_actions.actions(context, table, show_last_trick)
    elif has_lobby:
        here = lobby_actions.actions(context, table)
    return [
        *polls.actions(context),
        *match_actions.stop_looking(context),
        *here,
        *match_actions.start_looking(context),
        *standings.actions(context, table),
        *general.actions(context),
    ]


def at_the_cards(context: ActionContext) -> list[Action] | None:
    """What can have a button in mid-round, without all that is only in the menu. None at other times."""
    table = context.session.table
    if table is None or table.phase != "playing" or context.session.turns.guide:
        return None
    return [
        *polls.actions(context),
        *match_actions.stop_looking(context),
        *match_actions.buttons(context, table),
        *match_actions.start_looking(context),
    ]


def unlisted(context: ActionContext, has_lobby: bool, typed: str) -> Iterator[Action]:
    """What is done by pointing at a part of the scene or by typing, and so is in no menu."""
    session, table = context.session, context.session.table
    yield from general.unlisted(context, typed)
    if table and table.match is None and has_lobby and not session.turns.me.watch:
        yield from lobby_actions.unlisted(context, table, typed)
    yield from match_actions.unlisted(context)


# Why an action is not on offer, by its key and its typed word.
WHY_NOT_OFFERED = {
    ("u", "undo"): msg("There is no card of yours to take back."),
    ("f", "finish"): msg("A round can be finished early only once its points cannot change."),
    ("l", "last"): msg("No trick has been played yet."),
    ("p", "pause"): msg("Only a player can pause, and only during a match."),
}
