"""The settings that are remembered, and the menu that changes them."""

from .front import Choice, Front
from .storage import Storage

_ON_OFF: dict[object, str] = {False: "Off", True: "On"}

SETTINGS: dict[str, tuple[str, dict[object, str]]] = {
    "theme": ("Colours", {"auto": "Automatic", "light": "Light", "dark": "Dark"}),
    "four_colours": ("Four-colour suits", _ON_OFF),
    "ascii": ("Letters instead of symbols", _ON_OFF),
    "sort": (
        "Sort my hand",
        {"high-first": "High to low", "low-first": "Low to high", "trumps-first": "Trumps first"},
    ),
    "alert": (
        "When it is my turn",
        {"off": "No signal", "bell": "Ring the bell", "title": "Mark the window title"},
    ),
    "play_only_card": ("Play my only legal card", _ON_OFF),
    "memory_aid": ("Memory aid", _ON_OFF),
}


async def edit_preferences(front: Front, storage: Storage) -> None:
    index: int | None = 0
    while True:
        now = {name: getattr(storage.preferences, name) for name in SETTINGS}
        choices = [Choice(label, values.get(now[name], "")) for name, (label, values) in SETTINGS.items()]
        index = await front.choose(
            "Settings", [Choice("Done"), *choices], "Choose one to change it.", index or 0
        )
        if not index:
            return
        name = list(SETTINGS)[index - 1]
        values = list(SETTINGS[name][1])
        following = values.index(now[name]) + 1 if now[name] in values else 0
        storage.prefer(**{name: values[following % len(values)]})
