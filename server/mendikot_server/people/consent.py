"""Who must say yes before a device becomes a known person, or is given a hand. This does no I/O."""

from collections.abc import Sequence
from typing import NamedTuple


class Voter(NamedTuple):
    """Someone who is connected, as these rules see them."""

    id: int  # by which their table knows them
    table: int | None
    name: str
    person: int
    device: int
    address: str
    screen: str | None  # the same for people who share one
    awake: bool
    confirmed: bool
    owner: bool
    has_played: bool


class Case(NamedTuple):
    asker: Voter
    person: int | None  # whose name or seat is asked for; None for a bot's seat
    has_played: bool = True  # whether that person has
    seated: frozenset[int] = frozenset()  # the other people at the table, if a seat there is at stake
    shows_hand: bool = False  # whether a yes would show that person's hand


class Ruling(NamedTuple):
    voters: Sequence[Voter]  # whose yes would count now
    needs: int  # how many more yeses; with 0 it is granted
    by: Sequence[Voter] = ()  # whose yeses have counted
    is_own: bool = False  # the person decides for themself


def rule(case: Case, connected: Sequence[Voter], agreed: Sequence[Voter], by_code: bool = False) -> Ruling:
    """Say how a question stands. The seat code is the owner's yes, and so is the owner's own asking."""
    awake = [voter for voter in connected if voter.awake and voter.device != case.asker.device]
    if own := [voter for voter in agreed if _speaks_for_person(voter, case)]:
        return Ruling((), 0, own, is_own=True)
    if own := [voter for voter in awake if _speaks_for_person(voter, case)]:
        return Ruling(own, 1, is_own=True)
    if (owners := [voter for voter in agreed if voter.owner]) or case.asker.owner or by_code:
        return Ruling((), 0, owners)
    return _rule_of_others(case, connected, awake, agreed)


def _rule_of_others(
    case: Case, connected: Sequence[Voter], awake: Sequence[Voter], agreed: Sequence[Voter]
) -> Ruling:
    counted = {voter.person: voter for voter in agreed if _may_vouch(voter, case)}
    lacks_witness = not (
        _is_alone_with_bots(case, connected) or any(_is_apart(one, case.asker) for one in counted.values())
    )
    wanted = 2 if case.shows_hand and len(case.seated) > 1 else 1
    needs = max(wanted - len(counted), int(lacks_witness))

    def would_count(voter: Voter) -> bool:
        fits = needs > 1 or not lacks_witness or _is_apart(voter, case.asker)
        return voter.owner or (fits and voter.person not in counted and _may_vouch(voter, case))

    return Ruling(list(filter(would_count, awake)), needs, list(counted.values()))


def _speaks_for_person(voter: Voter, case: Case) -> bool:
    return voter.person == case.person and voter.confirmed


def _may_vouch(voter: Voter, case: Case) -> bool:
    if voter.person == case.person:
        return False  # a device that others let in has no say about its person's other devices
    if case.seated or case.person is None:
        return voter.person in case.seated
    return voter.has_played or not case.has_played


def _is_apart(voter: Voter, asker: Voter) -> bool:
    """A second tab has the same address, so its yes is not enough."""
    return voter.address != asker.address and (voter.screen is None or voter.screen != asker.screen)


def _is_alone_with_bots(case: Case, connected: Sequence[Voter]) -> bool:
    """Whether a bot's seat is asked for, and those seated are one person, or all share one screen."""
    screens = {voter.person: voter.screen for voter in connected}
    return case.person is None and len({screens.get(person) or person for person in case.seated}) == 1
