"""The page's types are written from Python's, and the page draws every one of them."""

import re
from enum import StrEnum, auto
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct, defstruct, field

from scene_types import FILE, Declarations, source


def declared(root, *others):
    lines = Declarations([root, *others]).of({root})
    return dict(re.fullmatch(r"export type (\w+) = (.*);", line).groups() for line in lines)


def scripts_of(script, seen):
    """The text of a script, and of all that it imports."""
    seen.add(script)
    yield (text := script.read_text(encoding="utf-8"))
    for path in re.findall(r'^import [^"]*"(.+)";', text, re.MULTILINE):
        if (imported := (script.parent / path).resolve()) not in seen:
            yield from scripts_of(imported, seen)


def test_the_file_is_up_to_date():
    assert FILE.read_text(encoding="utf-8") == source(), "it is stale: run `python shared/scene_types.py`"


def test_the_page_names_every_tagged_type():
    scripts = "".join(scripts_of(FILE.with_name("main.js"), set()))
    tags = set(re.findall(r'\btype: ("\w+")', FILE.read_text(encoding="utf-8")))
    # A paragraph is any block that is not named.
    assert {tag for tag in tags if tag not in scripts} == {'"Paragraph"'}, "main.js imports nothing for these"


@pytest.mark.parametrize(
    ("hint", "spelt"),
    [
        (float | None, "number | null"),
        (tuple[int, bool], "[number, boolean]"),
        (tuple[str | None, ...], "(string | null)[]"),
        (list[list[int]], "number[][]"),
        (dict[str, Annotated[str, Meta(max_length=9)]], "Record<string, string>"),
        (Literal["a", 1], '"a" | 1'),
    ],
)
def test_a_field_is_spelt_as_its_json(hint, spelt):
    assert declared(defstruct("One", [("it", hint)]))["One"] == f"{{ it: {spelt} }}"


@pytest.mark.parametrize("hint", [bytes, set[int]])
def test_a_type_with_no_known_form_is_refused(hint):
    with pytest.raises(TypeError, match=f"cannot hold a {hint.__name__}"):
        declared(defstruct("One", [("it", hint)]))


def test_only_a_default_that_is_left_out_is_optional():
    fields = [("a", int | None), ("b", int | None, None), ("c", int | None, field(default=1, name="d"))]
    short, whole = defstruct("One", fields, omit_defaults=True), defstruct("One", fields)
    assert declared(short)["One"] == "{ a: number | null; b?: number; d?: number | null }"
    assert declared(whole)["One"] == "{ a: number | null; b: number | null; d: number | null }"


def test_a_base_is_the_union_of_its_subclasses():
    class Tone(StrEnum):
        GOOD = auto()
        WARN = auto()

    class Scene(Struct, tag=True): ...

    class Dialog(Scene): ...

    class Menu(Dialog):
        tone: Tone

    class Entry(Scene): ...

    assert declared(defstruct("Frame", [("scene", Scene)]), Menu, Scene, Entry, Dialog) == {
        "Message": "Frame",
        "Frame": "{ scene: Scene }",
        "Scene": "Dialog | Entry",
        "Dialog": "Menu",
        "Entry": '{ type: "Entry" }',
        "Menu": '{ type: "Menu"; tone: Tone }',
        "Tone": '"good" | "warn"',
    }


def test_two_classes_of_one_name_stay_apart():
    types = declared(defstruct("Trick", [("last", defstruct("Trick", [("winner", int)]))]))
    assert (types["Trick"], types["Trick2"]) == ("{ last: Trick2 }", "{ winner: number }")
