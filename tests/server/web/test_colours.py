"""The page's colours are named in one file."""

import re
from pathlib import Path

import pytest

from mendikot_server import web

STATIC = Path(web.__file__).with_name("static")
PALETTE = STATIC / "shared/colours.css"
FACES = STATIC / "drawings/faces.svg"  # pictures with colours of their own, which no style sheet reaches
OTHERS = {
    path.relative_to(STATIC).as_posix(): path.read_text(encoding="utf-8")
    for path in STATIC.rglob("*")
    if path.suffix in (".css", ".js", ".html", ".svg") and path not in (PALETTE, FACES)
}
# A browser reads the icon and the colour of its own bar with no style sheet.
UNSTYLED = ("favicon.svg", "index.html")

BY_NUMBER = re.compile(r"#[0-9a-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\(", re.IGNORECASE)
BY_NAME = re.compile(
    r"[:,( ](?:black|white|gr[ae]y|silver|red|maroon|orange|gold|yellow|olive|lime|green|teal|aqua|cyan|blue"
    r"|navy|purple|fuchsia|magenta|pink|brown|tan)[;,) ]"
)


def spelt(name, text):
    rules = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL) if name.endswith(".css") else ""
    return BY_NUMBER.findall(text) + BY_NAME.findall(rules)


@pytest.mark.parametrize("value", ["#FFF", "#0008", "rgb(0 0 0)", "oklch(1 0 0)", "white", "0 0 1px red"])
def test_a_colour_is_found_however_it_is_spelt(value):
    assert spelt("a.css", f"a {{ color: {value}; }}")


def test_no_other_file_spells_a_colour():
    found = {name: spelt(name, text) for name, text in OTHERS.items() if name not in UNSTYLED}
    assert len(found) > 30
    assert {name: colours for name, colours in found.items() if colours} == {}


@pytest.mark.parametrize("name", UNSTYLED)
def test_a_file_that_cannot_name_a_colour_keeps_to_the_palette(name):
    palette = BY_NUMBER.findall(PALETTE.read_text(encoding="utf-8"))
    assert set(spelt(name, OTHERS[name])) - set(palette) == set()
