"""Choosing the language that one reads in."""

from collections.abc import Sequence
from functools import cache

from ..device import Input
from ..frontend import Frontend
from ..profile import Profile
from ..scenes.dialogs import Choice, Menu
from ..text import Joint, Text, Verbatim, listed, msg
from ..text.language import languages, own_name, renderer_for

# Translators: shown beside your language's name in a terminal, to judge how well it draws your script.
_SAMPLE = msg("Your partner wins the trick and the tens.")


@cache
def all_names() -> Text:
    """Someone who cannot read the screen can still find their own language's name."""
    return listed(map(own_name, languages()), Joint.SPACE)


async def choose_language(frontend: Frontend, profile: Profile, people: Sequence[str] = ()) -> None:
    """`people` are those who share the device, each of whom has a language of their own."""
    person, codes = None, languages()
    if len(people) > 1:
        whose = await frontend.choose(
            Menu(msg("Whose language?"), tuple(Choice(Verbatim(name)) for name in people))
        )
        if whose is None:
            return
        person = people[whose]
    terminal = frontend.input is not Input.TOUCH
    choices = tuple(
        Choice(Verbatim(own_name(code)), Verbatim(renderer_for(code).text(_SAMPLE)) if terminal else None)
        for code in codes
    )
    advice = msg("Terminals draw some scripts unevenly. Choose one only if its line reads well here.")
    now = profile.language_of(person) if person else profile.language
    menu = Menu(msg("Language"), choices, advice if terminal else None, codes.index(now), is_question=False)
    if (index := await frontend.choose(menu)) is not None:
        profile.choose_language(codes[index], person or next(iter(people), None), whole_device=person is None)
