"""Whom an invitation's key lets in."""

from typing import NamedTuple

from ..store.people import Person, Roster


class Invited(NamedTuple):
    key: str
    person: Person | None  # with None, it is for anyone


def find(roster: Roster, key: str | None) -> Invited | None:
    """An invitation follows its person into a merge, and ends if they are forgotten."""
    if (invitation := roster.invitations.find(key)) is None:
        return None
    if invitation.person is None:
        return Invited(invitation.key, None)
    person = roster.person(invitation.person)
    return Invited(invitation.key, person) if person else None


def standing(roster: Roster) -> list[Invited]:
    return [invited for one in roster.invitations.all() if (invited := find(roster, one.key))]


def invite(roster: Roster, person: Person | None) -> Invited:
    """Return the invitation for a person or for anyone, making it if there is none. Raises StoreError."""
    wanted = person.id if person else None
    for invited in standing(roster):
        if (invited.person.id if invited.person else None) == wanted:
            return invited
    return Invited(roster.invitations.make(wanted).key, person)
