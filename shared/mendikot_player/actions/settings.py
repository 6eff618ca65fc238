"""The settings that are remembered, and the menu that changes them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..device import Input
from ..frontend import Frontend
from ..profile import Profile
from ..scenes.dialogs import Choice, Menu
from ..text import Text, Verbatim, msg
from ..text.language import own_name
from .language import choose_language


class Setting(NamedTuple):
    label: Text
    values: dict[object, Text]
    inputs: tuple[Input, ...] = tuple(Input)  # the front ends that have it


_ON_OFF: dict[object, Text] = {False: msg("Off"), True: msg("On")}
_TERMINAL = Input.KEYS, Input.LINES

SETTINGS = {
    "theme": Setting(
        msg("Colours"), {"auto": msg("Automatic"), "light": msg("Light"), "dark": msg("Dark")}, _TERMINAL
    ),
    "four_colours": Setting(msg("Four-colour suits"), _ON_OFF),
    "ascii": Setting(msg("Letters instead of symbols"), _ON_OFF, _TERMINAL),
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
        _TERMINAL,
    ),
    "sound": Setting(msg("Sounds"), _ON_OFF, (Input.TOUCH,)),
    "text_size": Setting(
        msg("Text size"),
        {"normal": msg("Normal"), "large": msg("Large"), "largest": msg("Largest")},
        (Input.TOUCH,),
    ),
    "play_only_card": Setting(msg("Play my only legal card"), _ON_OFF),
    # Translators: shows which trumps are still out, and who has run out of a suit.
    "memory_aid": Setting(msg("Memory aid"), _ON_OFF),
}


async def edit_settings(frontend: Frontend, profile: Profile, people: Sequence[str] = ()) -> None:
    names = [name for name, setting in SETTINGS.items() if frontend.input in setting.inputs]
    index: int | None = 0
    while True:
        now = {name: getattr(profile.preferences, name) for name in names}
        choices = [Choice(SETTINGS[name].label, SETTINGS[name].values.get(now[name])) for name in names]
        choices.append(Choice(msg("Language"), Verbatim(own_name(profile.language))))
        how = msg("Choose one to change it.")
        index = await frontend.choose(
            Menu(msg("Settings"), (Choice(msg("Done")), *choices), how, index or 0, is_question=False)
        )
        if not index:
            return
        if index > len(names):
            await choose_language(frontend, profile, people)
            continue
        name = names[index - 1]
        values = list(SETTINGS[name].values)
        following = values.index(now[name]) + 1 if now[name] in values else 0
        profile.prefer(**{name: values[following % len(values)]})
