"""The owner's list of the family: who is waiting, who may be one person, and everyone's devices."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.events import PollKind
from mendikot_protocol.people import DeviceInfo, FamilyEntry, RosterEntry
from mendikot_protocol.replies import Family
from mendikot_protocol.text import name_key

from ..core.actions import ActionContext, ask_name, confirm
from ..core.dialogs import Choice, Menu
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..core.session.connection import Connection
from ..core.session.news import said_yes
from ..text import Day, Joint, Text, Verbatim, listed, msg, sentences
from .owner import asking_as
from .roster import pick
from .signing import GUEST, PLAYER

NAMESAKES_LISTED = 5

_Way: TypeAlias = tuple[Choice, Callable[[], Awaitable[object]]]

_BACK = Choice(msg("Back"))
_CAN_RETURN = msg("A removed device can come back by an invitation. To keep it out, withdraw the link too.")


async def open_family(context: ActionContext, owner: Connection) -> None:
    """Show the list over one of the owner's connections."""
    with asking_as(context.session, owner, Family) as ask:

        async def send(request: requests.Request) -> Family:
            if isinstance(request, requests.Merge | requests.Part | requests.ConfirmDevice):
                return await ask(request, requests.GetFamily())  # these have answers of their own
            return await ask(request)

        await FamilyList(context.frontend, send).run()


class FamilyList:
    """Each list begins with a choice that does nothing, so that Enter alone changes nobody.

    `send` returns the family as it then is, or raises PlayerError if the request is refused.
    """

    def __init__(self, frontend: Frontend, send: Callable[[requests.Request], Awaitable[Family]]) -> None:
        self._frontend, self._send = frontend, send

    async def run(self) -> None:
        problem = None
        while True:
            family = await self._send(requests.GetFamily())
            ways = list(self._pressing(family))
            first = [Choice(msg("Done")), *(choice for choice, _ in ways)]
            found = await pick(self._frontend, msg("Family"), family.people, first, problem, False)
            if not found:
                return
            try:
                problem = None
                await (ways[found - 1][1]() if isinstance(found, int) else self._open(found.person))
            except PlayerError as error:
                problem = error.text

    def _sending(self, choice: Choice, request: requests.Request) -> _Way:
        return choice, partial(self._send, request)

    async def _offer(self, title: Text, ways: Sequence[_Way], text: Text | None = None) -> bool:
        """Return False if they go back."""
        choices = _BACK, *(choice for choice, _ in ways)
        if index := await self._frontend.choose(Menu(title, choices, text, is_question=False)):
            await ways[index - 1][1]()
        return bool(index)

    def _pressing(self, family: Family) -> Iterator[_Way]:
        if names := [one.name for one in family.waiting if one.kind == PollKind.IDENTITY]:
            yield self._sending(
                Choice(msg("Let in everyone who is waiting"), listed(names)), requests.LetIn()
            )
        for other, first in namesakes(family.people)[:NAMESAKES_LISTED]:
            yield Choice(_are_one(other, first), _last_here(first, other)), partial(self._join, other, first)

    async def _open(self, person_id: int) -> None:
        """Stay with one person, so that each change is seen, for as long as they are listed."""
        while True:
            family = await self._send(requests.GetFamily())
            person = next((one for one in family.people if one.person == person_id), None)
            if not (person and await self._offer(Verbatim(person.name), list(self._about(person, family)))):
                return

    def _about(self, person: FamilyEntry, family: Family) -> Iterator[_Way]:
        if person.kept_out:
            yield self._sending(Choice(msg("Let back in tonight")), requests.LetBack(person.person))
        yield Choice(msg("Rename")), partial(self._rename, person)
        if others := [one for one in family.people if one is not person]:
            twice = Choice(msg("Join with someone"), msg("if they are listed twice"))
            yield twice, partial(self._join_with, person, others)
        if person.aliases:
            yield Choice(msg("Part from someone"), msg("if they are two people")), partial(self._part, person)
        is_invited = person.person in family.invited
        for number, device in enumerate(person.devices, 1):
            title = msg("Device {number}", number=number)
            yield Choice(title, _facts(device)), partial(self._device, title, device, is_invited)
        yield Choice(msg("Forget {name}", name=person.name)), partial(self._forget, person)

    async def _rename(self, person: FamilyEntry) -> None:
        question = msg("What shall {name} be called?", name=person.name)
        if name := await ask_name(self._frontend, question, person.name):
            await self._send(requests.Rename(person.person, name))

    async def _join_with(self, person: FamilyEntry, others: Sequence[FamilyEntry]) -> None:
        other = await pick(self._frontend, msg("Who else is {name}?", name=person.name), others, [_BACK])
        if isinstance(other, RosterEntry):
            await self._join(other, person)

    async def _join(self, one: RosterEntry, into: RosterEntry) -> None:
        text = msg(
            "They will be {name}, with one career and one row in every ranking. You can part them again.",
            name=into.name,
        )
        if await confirm(self._frontend, _are_one(one, into), text, msg("Yes"), msg("No"), harmless=False):
            await self._send(requests.Merge(one.person, into.person))

    async def _part(self, person: FamilyEntry) -> None:
        facts = {device.device: _facts(device) for device in person.devices}
        ways = [
            self._sending(Choice(Verbatim(alias.name), facts.get(alias.person)), requests.Part(alias.person))
            for alias in person.aliases
        ]
        text = msg("They get back their own device, and the rounds that they had before.")
        await self._offer(msg("Who is not {name}?", name=person.name), ways, text)

    async def _device(self, title: Text, device: DeviceInfo, is_invited: bool) -> None:
        theirs = Choice(msg("It is really theirs"))
        remove = Choice(msg("Remove this device"), None if is_invited else msg("it will have to ask again"))
        ways = (
            [] if device.confirmed else [self._sending(theirs, requests.ConfirmDevice(device.device, True))]
        )
        ways.append(self._sending(remove, requests.RemoveDevice(device.device)))
        facts = said_yes(device.by) if device.by else None, _CAN_RETURN if is_invited else None
        await self._offer(title, ways, sentences(*facts) if any(facts) else None)

    async def _forget(self, person: FamilyEntry) -> None:
        question = msg("Forget {name} for good?", name=person.name)
        text = msg(
            "Their devices are signed out and their career is closed. The matches that they played stay."
        )
        if await confirm(self._frontend, question, text, msg("Yes"), msg("No"), harmless=False):
            await self._send(requests.Forget(person.person))


def namesakes(people: Sequence[FamilyEntry]) -> list[tuple[FamilyEntry, FamilyEntry]]:
    """Pair each person with an earlier one whose name is the same but for a number, as in "Ravi 2"."""
    alike = defaultdict(list)
    for one in sorted(people, key=lambda one: (len(one.name), one.seen)):
        if not one.came_as_guest:  # or else someone has already said that they are not that person
            alike[name_key(one.name).rstrip(" 0123456789")].append(one)
    stock = {name_key(name) for name in (PLAYER, GUEST, "")}
    return [
        (other, first) for name, (first, *others) in alike.items() if name not in stock for other in others
    ]


def _are_one(one: RosterEntry, into: RosterEntry) -> Text:
    return msg("Are {name} and {other} one person?", name=into.name, other=one.name)


def _last_here(*people: RosterEntry) -> Text | None:
    days = [Day(one.seen) for one in people if one.seen]
    return msg("last here: {days}", days=listed(days)) if days else None


def _facts(device: DeviceInfo) -> Text:
    facts = (
        msg("last here: {days}", days=Day(device.seen)) if device.seen else None,
        msg("the owner's") if device.owner else None,
        None if device.confirmed else msg("not confirmed"),
    )
    return listed(filter(None, facts), Joint.COMMA)
