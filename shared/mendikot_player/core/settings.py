"""The settings that are remembered, and the menu that changes them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..text import Joint, Text, Verbatim, listed, msg
from ..text.language import languages, own_name, renderer_for
from .dialogs import DONE, Choice, Menu
from .frontend import Frontend
from .input import Cue
from .profile import Profile

_ON_OFF: dict[object, Text] = {False: msg("Off"), True: msg("On")}

# Translators: shown beside your language's name in a terminal, to judge how well it draws your script.
_SAMPLE = msg("Your partner wins the trick and the tens.")


class Setting(NamedTuple):
    label: Text
    values: dict[object, Text]


SETTINGS = {
    "theme": Setting(msg("Colours"), {"auto": msg("Automatic"), "light": msg("Light"), "dark": msg("Dark")}),
    "four_colours": Setting(msg("Four-colour suits"), _ON_OFF),
    "ascii": Setting(msg("Letters instead of symbols"), _ON_OFF),
    "sort": Setting(
        msg("Sort my hand"),
        {
            "high-first": msg("High to low"),
            "low-first": msg("Low to high"),
            "trumps-first": msg("Trumps first"),
        },
    ),
    "alert": Setting(
        msg("When it is my turn"),
        {"off": msg("No signal"), "bell": msg("Ring the bell"), "title": msg("Mark the window title")},
    ),
    "sound": Setting(msg("Sounds"), _ON_OFF),
    "speech": Setting(msg("Speak each card and turn"), _ON_OFF),
    "reactions": Setting(msg("Show others' reactions"), _ON_OFF),
    "text_size": Setting(
        msg("Text size"), {"normal": msg("Normal"), "large": msg("Large"), "largest": msg("Largest")}
    ),
    "play_only_card": Setting(msg("Play my only legal card"), _ON_OFF),
    # Translators: shows which trumps are still out, and who has run out of a suit.
    "memory_aid": Setting(msg("Memory aid"), _ON_OFF),
}


def value_name(profile: Profile, name: str) -> Text | None:
    return SETTINGS[name].values.get(getattr(profile.preferences, name))


def next_value(profile: Profile, name: str) -> None:
    values, now = list(SETTINGS[name].values), getattr(profile.preferences, name)
    following = values.index(now) + 1 if now in values else 0
    profile.prefer(**{name: values[following % len(values)]})


async def edit_settings(frontend: Frontend, profile: Profile, people: Sequence[str] = ()) -> None:
    names = frontend.input.settings
    how = None if frontend.input.is_touch else msg("Choose one to change it.")
    # None is the language. Someone who cannot read a phone's list must not have to scroll it.
    rows = (None, *names) if frontend.input.is_touch else (*names, None)
    index: int | None = 0
    while True:
        language = Choice(msg("Language"), Verbatim(own_name(profile.language)), icon="globe")
        choices = (Choice(SETTINGS[row].label, value_name(profile, row)) if row else language for row in rows)
        index = await frontend.choose(
            Menu(msg("Settings"), (DONE, *choices), how, index or 0, is_question=False)
        )
        if not index:
            return
        if name := rows[index - 1]:
            next_value(profile, name)
        else:
            await choose_language(frontend, profile, people)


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
    advice = frontend.input.cue(Cue.UNEVEN_SCRIPTS)
    choices = tuple(
        Choice(Verbatim(own_name(code)), Verbatim(renderer_for(code).text(_SAMPLE)) if advice else None)
        for code in codes
    )
    now = profile.language_of(person) if person else profile.language
    menu = Menu(msg("Language"), choices, advice, codes.index(now), is_question=False)
    if (index := await frontend.choose(menu)) is not None:
        profile.choose_language(codes[index], person or next(iter(people), None), whole_device=person is None)
