"""Everything that a player can do besides playing a card. Menus, key bars and --plain read this one list."""

from . import general, lobby, match
from .action import Action, Sitting

__all__ = ["Action", "Sitting", "available"]


def available(sitting: Sitting) -> list[Action]:
    """What can be done now, the most useful first."""
    if coach := sitting.session.coach:
        return coach.actions()
    table = sitting.session.table
    here = [] if table is None else (match if table.match else lobby).actions(sitting, table)
    return [*here, *general.actions(sitting)]
