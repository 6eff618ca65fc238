"""The organiser enters people who have no device: picked from the roster, typed or pasted."""

from collections.abc import Sequence

from mendikot_protocol import requests
from mendikot_protocol.people import RosterEntry
from mendikot_protocol.replies import Board
from mendikot_protocol.text import name_key, numbered

from ..core.actions import ask_name
from ..core.dialogs import DONE, PICKED, Choice, Page, Paragraph, Prompt, Suggestion
from ..core.errors import PlayerError
from ..people.roster import last_here, roster_now
from ..text import Joint, Text, Tone, Verbatim, listed, msg, same_plural, sentences
from .board import EveningContext
from .name_list import read_names

_NAMES_IN_A_REQUEST = 40  # of the longest kind, these still fit in one
_NAMES_SHOWN = 12  # in a question

_QUESTION = msg("Who is playing?")


class _CancelledError(Exception):
    """The organiser has gone back from a question, to the list."""


async def enter_people(context: EveningContext) -> None:
    """Whatever is wrong with a list, it is shown again as it was, to be put right."""
    try:
        roster = await roster_now(context)
    except PlayerError as error:
        await context.frontend.show(Page(_QUESTION, (Paragraph(error.text),)))
        return
    question: Text = _QUESTION
    answer: str | None = ""
    while (board := context.board) and (
        answer := await context.frontend.ask(_prompt(question, answer or "", roster, board))
    ):
        try:
            people, names = await _settled(context, answer, roster)
        except PlayerError as error:
            question = error.text
        except _CancelledError:
            question = _QUESTION
        else:
            await _send(context, people, names)
            return


async def pair_people(context: EveningContext) -> None:
    """People with no device cannot choose their own partners."""
    while (board := context.board) and context.organiser:
        names = {one.person: one.name for one in board.people}
        people = sorted(board.people, key=lambda one: (one.partner is not None, name_key(one.name)))
        choices = [
            Choice(Verbatim(one.name), (one.partner and msg("with {name}", name=names[one.partner])) or None)
            for one in people
        ]
        text = msg("Anyone who does not choose a partner is given one.")
        if not (index := await context.choose(msg("Who needs a partner?"), [DONE, *choices], text)):
            return
        first = people[index - 1]
        free = [one for one in people if one is not first and one.partner in (None, first.person)]
        choices = [Choice(Verbatim(one.name), face=one.face) for one in free]
        choices.append(Choice(msg("Anyone")))
        if (index := await context.choose(msg("Who partners {name}?", name=first.name), choices)) is not None:
            partner = free[index].person if index < len(free) else None
            context.session.send(requests.ChoosePartner(partner, of=first.person), context.organiser)
            await context.session.settled()


def _prompt(question: Text, begun: str, roster: Sequence[RosterEntry], board: Board) -> Prompt:
    here = _names_in(board)
    suggestions = (
        Suggestion(one.name, f"{PICKED}{one.person}", last_here(one), one.face)
        for one in sorted(roster, key=lambda one: name_key(one.name))
        if name_key(one.name) not in here
    )
    return Prompt(question, begun=begun, suggestions=tuple(suggestions), several=True)


def _names_in(board: Board | None) -> set[str]:
    """The board may know someone by another ID than the roster does, but by no other name."""
    return {name_key(one.name) for one in board.people} if board else set()


async def _settled(
    context: EveningContext, answer: str, roster: Sequence[RosterEntry]
) -> tuple[list[RosterEntry], list[str]]:
    """Ask whatever is unclear. Return the known people who are not in yet, and the new names."""
    lines = answer.split("\n")
    picked = [one for one in roster if f"{PICKED}{one.person}" in lines]
    typed = "\n".join(line for line in lines if not line.startswith(PICKED))
    names = [one.name for one in read_names(typed, by_hand=True)] if typed.strip() or not picked else []
    known = {name_key(one.name): one for one in reversed(roster)}  # of namesakes, the most recent
    taken = {*known, *map(name_key, names)}
    first: dict[str, str] = {}
    new = []
    for name in names:
        if (key := name_key(name)) not in first:
            first[key] = name
            new += [name] * (key not in known)
        elif await _is_two_people(context, name):
            new.append(await _another_name(context, name, taken))
    same, others = await _same_people(context, [known[key] for key in first if key in known])
    new += [await _another_name(context, one.name, taken) for one in others]
    here = _names_in(board := context.board)
    people = [one for one in dict.fromkeys([*picked, *same]) if name_key(one.name) not in here]
    if board and len(people) + len(new) > (room := board.plan.most_entrants - len(board.people)):
        full = msg("That is {number} people, and the evening has room for {room} more.")
        raise PlayerError(full.fill(number=len(people) + len(new), room=room))
    if len(new) > 1:  # they will be in the roster for good, and a paste may hold more than was meant
        question = same_plural("Add these {count} new people?", len(new))
        if not await context.confirm(question, _in_a_row(new), msg("Add them"), msg("Change the list")):
            raise _CancelledError
    return people, new


def _in_a_row(names: Sequence[str]) -> Text:
    """A name may have a comma in it, so that cannot part them."""
    shown = Verbatim(" · ".join(names[:_NAMES_SHOWN]))
    rest = len(names) - _NAMES_SHOWN
    return listed((shown, same_plural("and {count} more", rest)), Joint.SPACE) if rest > 0 else shown


async def _is_two_people(context: EveningContext, name: str) -> bool:
    choices = Choice(msg("One person")), Choice(msg("Two people"))
    return bool(
        await _choose(context, msg("{name} is in the list twice. Is that one person?", name=name), choices)
    )


async def _same_people(
    context: EveningContext, namesakes: Sequence[RosterEntry]
) -> tuple[list[RosterEntry], list[RosterEntry]]:
    """Part the known people whom the list means from those whose names it only shares."""
    if len(namesakes) > 1:
        question = same_plural(
            "These {count} names are known here. Are they the same people?", len(namesakes)
        )
        choices = Choice(msg("Yes, all of them")), Choice(msg("Ask me about each"))
        if await _choose(context, question, choices, _in_a_row([one.name for one in namesakes])) == 0:
            return list(namesakes), []
    same: list[RosterEntry] = []
    others: list[RosterEntry] = []
    for one in namesakes:
        question = msg("{name} is known here. Is this the same person?", name=one.name)
        choices = Choice(msg("The same person"), last_here(one), face=one.face), Choice(msg("Someone else"))
        (same, others)[await _choose(context, question, choices)].append(one)
    return same, others


async def _choose(
    context: EveningContext, question: Text, choices: Sequence[Choice], text: Text | None = None
) -> int:
    if (index := await context.choose(question, choices, text)) is None:
        raise _CancelledError
    return index


async def _another_name(context: EveningContext, name: str, taken: set[str]) -> str:
    question: Text = msg("What shall we call the other {name}?", name=name)
    asking = question
    while other := await ask_name(context.frontend, asking, numbered(name, taken)):
        if name_key(other) not in taken:
            taken.add(name_key(other))
            return other
        asking = sentences(msg("Someone here is called {name} already.", name=other), question)
    raise _CancelledError


async def _send(context: EveningContext, people: Sequence[RosterEntry], names: Sequence[str]) -> None:
    session, wanted = context.session, [*(one.name for one in people), *names]
    if not wanted:
        session.notices.tell(msg("They are in the evening already."))
        return
    for start in range(0, max(len(people), len(names)), _NAMES_IN_A_REQUEST):
        part = slice(start, start + _NAMES_IN_A_REQUEST)
        ids = tuple(one.person for one in people[part])
        session.send(requests.EnterPeople(ids, tuple(names[part])), context.organiser)
    await session.until(lambda: _names_in(context.board).issuperset(map(name_key, wanted)))
    here = _names_in(context.board)
    if added := [name for name in wanted if name_key(name) in here]:
        session.notices.tell(msg("Added: {names}", names=_in_a_row(added)), Tone.GOOD)
