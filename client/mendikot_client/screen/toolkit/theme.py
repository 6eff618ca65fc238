"""Every colour, by name, and what this terminal can show."""

import os
import sys
from typing import NamedTuple

from prompt_toolkit.output import ColorDepth

from mendikot_player.core.profile import Preferences
from mendikot_player.text import Tone

# Each is (dark, light). A second colour after a slash is for terminals with only 256, where the
# nearest match would be a grey.
PALETTE = {
    "page": ("14171c/1c1c1c", "fbfaf6/ffffff"),
    "text": ("e6e3da", "22262c"),
    "muted": ("a3adba/b2b2b2", "49525d"),
    "faint": ("566070/626262", "a9a69c"),
    "key": ("6fd3e8", "08657a"),
    "turn": ("ffd75f", "7d5600"),
    "warn": ("ff9580", "b3261e"),
    "good": ("86dd9a", "17692f"),
    "mango": ("ffab52", "924200"),
    "jamun": ("cdb0ff", "6a35b8"),
    "off-red": ("e3a3a3", "7d3535"),
    "felt-text": ("b5d9c8", "24523c/005f00"),
    "panel": ("222833/303030", "ebe8df/e4e4e4"),
    "dialog": ("303949/444444", "dcd8cb/d0d0d0"),
    "felt": ("14503c/005f00", "bfe0c8/afd7af"),
    "slot": ("1c644b/008700", "a9d2b5/87d787"),
    "rim": ("6b4526/875f00", "a9794a"),
    "plate": ("0b3226/121212", "e4f3e7/d7ffd7"),
    "tray": ("14171c/1c1c1c", "cfe6d6/afd7af"),
    "curtain": ("5c1a33/5f005f", "f4d9df/ffd7d7"),
    "card": ("fbf8ef/ffffff", "ffffff"),
    "card-ten": ("fff4cf/ffffd7", "fff4cf/ffffd7"),
    "card-hot": ("ffe28a", "ffd75f"),
    "card-off": ("cdcfd1/d0d0d0", "d0d0d0"),
    "card-back": ("a32c4f", "a32c4f"),
    "focus": ("ffd75f", "ffd75f"),
    "go": ("86dd9a", "86dd9a"),
    "qr-dark": ("000000", "000000"),
    "qr-light": ("ffffff", "ffffff"),
    "ink-white": ("ffffff", "ffffff"),
    "ink-black": ("1a1c22", "1a1c22"),
    "ink-red": ("b8141f", "b8141f"),
    "ink-dark-red": ("870000", "870000"),
    "ink-gold": ("9a6200/875f00", "9a6200/875f00"),
    "ink-blue": ("0b4fb3", "0b4fb3"),
    "ink-green": ("12612a", "12612a"),
}
TEAM_COLOURS = ("mango", "jamun")
TONE_COLOURS = {
    Tone.PLAIN: "text",
    Tone.MUTED: "muted",
    Tone.NEWS: "text",
    Tone.TURN: "turn",
    Tone.ASK: "turn",
    Tone.GOOD: "good",
    Tone.WARN: "warn",
    Tone.CHAT: "key",
}

# Each character has a single one in its place, so that every layout holds.
_IN_ASCII = (
    str.maketrans("♠♥♣♦●■★▸▲✓×…·", "SHCDo#*>^+x.-")
    | str.maketrans("←→↑↓‹›░±", "<>^v<>%~")
    | str.maketrans("☼•▟▙", "@o/\\")
    | str.maketrans("▁▂▃▄▅▆▇█", "__..::##")
    | str.maketrans("─│╭╮╰╯━┃┏┓┗┛┄┆", "-|++++######..")
)


class Theme(NamedTuple):
    colour: bool
    light: bool
    true_colour: bool
    four_colours: bool
    ascii: bool

    @property
    def depth(self) -> ColorDepth:
        if not self.colour:
            return ColorDepth.DEPTH_1_BIT
        return ColorDepth.DEPTH_24_BIT if self.true_colour else ColorDepth.DEPTH_8_BIT

    @property
    def solid(self) -> bool:
        """Whether shapes are filled blocks, or else outlines."""
        return self.colour and not self.ascii

    def ink(self, suit: str) -> str:
        if self.four_colours and suit in "CD":
            return "ink-green" if suit == "C" else "ink-blue"
        return "ink-red" if suit in "HD" else "ink-black"

    def glyph(self, char: str) -> str:
        return char.translate(_IN_ASCII) if self.ascii else char

    def style(self, colour: str, fill: str, bold: bool) -> str:
        """The style of a cell, as prompt_toolkit spells it."""
        weight = " bold" if bold else ""
        if not self.colour:
            return ("reverse" if fill in ("focus", "go") else "") + weight
        return f"#{self._hex(colour)} bg:#{self._hex(fill)}{weight}"

    def _hex(self, name: str) -> str:
        return PALETTE[name][self.light].split("/")[0 if self.true_colour else -1]


def choose_theme(preferences: Preferences, ascii_: bool) -> Theme:
    """Every cell is painted, so either theme reads well on any terminal's own background."""
    term = os.environ.get("TERM", "")
    few_colours = term in ("linux", "ansi") or term.startswith("vt")
    light_terminal = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    return Theme(
        colour=not os.environ.get("NO_COLOR") and not few_colours,
        light=preferences.theme == "light" or (preferences.theme != "dark" and light_terminal),
        true_colour=os.environ.get("COLORTERM") in ("truecolor", "24bit") or sys.platform == "win32",
        four_colours=preferences.four_colours,
        ascii=ascii_ or preferences.ascii or not (sys.stdout.encoding or "").lower().startswith("utf"),
    )
