"""The languages that are installed, and a renderer for each.

English needs no catalogue, since it stands in the source. Each other language is locale/CODE.po in this
package, which is compiled to CODE.mo when the package is built. docs/languages.md says how to add one.
"""

import gettext
import re
import struct
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from .render import Renderer, Span
from .values import Text, msg_in

ENGLISH = "en"
LOCALE_FOLDER = Path(__file__).parents[1] / "locale"

_FIRST = (ENGLISH, "gu", "mr", "hi", "zh")  # in lists; any others follow

# Translators: do not translate this: write your own language's name, in its own script.
_OWN_NAME = msg_in("this language's own name", "English")


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages to choose from."""
    found = {ENGLISH, *(file.stem for file in LOCALE_FOLDER.glob("*.mo"))}
    return (*(code for code in _FIRST if code in found), *sorted(found - set(_FIRST)))


def best_language(tags: Iterable[str]) -> str | None:
    """The first that is installed, of tags such as a browser's "gu-IN" or a locale's "zh_CN.UTF-8"."""
    codes = (re.split("[-_.@]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in codes if code in languages()), None)


def own_name(code: str) -> str:
    return renderer_for(code).text(_OWN_NAME)


def renderer_for(code: str, spoken: bool = False) -> Renderer:
    """A code may come from a setting or a browser, so any that is not installed gives English."""
    return _renderer(code if code in languages() else ENGLISH, spoken)


class FollowingRenderer(Renderer):
    """Text is rendered in whichever language `current` gives at that moment."""

    def __init__(self, current: Callable[[], str], spoken: bool = False) -> None:
        super().__init__(spoken=spoken)
        self._current = current

    def spans(self, text: Text) -> tuple[Span, ...]:
        return renderer_for(self._current(), self._spoken).spans(text)

    def text(self, text: Text) -> str:
        return renderer_for(self._current(), self._spoken).text(text)


@cache
def _renderer(code: str, spoken: bool) -> Renderer:
    return Renderer(_catalogue(code), spoken)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """English stands in for a catalogue that is missing or damaged."""
    try:
        with (LOCALE_FOLDER / f"{code}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except (OSError, ValueError, LookupError, struct.error):
        return gettext.NullTranslations()
