"""Typing and editing a line."""

import pytest

from mendikot_client.screen.screens.dialogs import PromptDialog
from mendikot_client.screen.toolkit.canvas import Box, Canvas
from mendikot_client.screen.toolkit.field import Field
from mendikot_client.screen.toolkit.theme import Theme
from mendikot_player.core.dialogs import Prompt
from mendikot_player.text import Renderer, Verbatim
from tests.support.devices import running_server
from tests.support.window import window


def after(text, *keys, **options):
    field = Field(text, 30, **options)
    for key in keys:
        field.press(key)
    return field


def shown(field, columns):
    canvas = Canvas(columns, 1, Theme(True, False, True, False, False), Renderer())
    field.draw(canvas, Box(0, 0, columns, 1))
    return "".join(canvas.rows[0].texts).rstrip(), canvas.cursor[0]


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("192.168.120", ["left", "left", "."], "192.168.1.20"),
        ("sha", ["home", "A", "end", "!"], "Asha!"),
        ("sha", ["c-a", "A", "c-e", "!"], "Asha!"),
        ("Aasha", ["home", "right", "delete"], "Asha"),
        ("well played all", ["c-w", "c-w", "!"], "well !"),
        ("well played", ["left", "left", "c-u"], "ed"),
        ("", ["left", "backspace", "delete", "c-w", "c-u", "right", "up", "a"], "a"),
        ("लक्ष्मी", ["backspace"], "ल"),
        ("लक्ष्मी", ["left", "-"], "ल-क्ष्मी"),
        ("क्ष्मीना", ["home", "delete"], "ना"),
        ("a👩‍👧", ["backspace"], "a"),
    ],
)
def test_keys_edit_at_the_cursor_by_whole_letters(text, keys, expected):
    assert after(text, *keys).text == expected


def test_typing_replaces_a_default_and_an_arrow_keeps_it():
    assert after("Asha", "R", "a", selected=True).text == "Ra"
    assert after("Asa", "left", "h", selected=True).text == "Asha"


def test_a_paste_is_one_harmless_line_that_never_pushes_out_what_was_typed():
    field = after("end", "home")
    field.insert("a\nb\x1b" + "c" * 40)
    assert field.text == "a b" + "c" * 24 + "end"


def test_the_cursor_stays_in_sight_in_a_long_line():
    assert shown(after("0123456789"), 5) == ("6789", 4)
    assert shown(after("0123456789", "home", "right"), 5) == ("01234", 1)
    assert shown(after("laddoo", "left", secret=True), 10) == ("******", 5)


async def test_esc_keeps_a_half_typed_line_and_sending_forgets_it(tmp_path):
    async with running_server(tmp_path) as night, window(await night.laptop("Asha")) as screen:
        await screen.press("/", *"good ga", "escape")
        assert "good ga" not in screen.text()
        await screen.press("/", *"me", "enter")
        await screen.sees("Asha: good game")
        await screen.press("/", "x")
        assert "Say: x" in screen.text()


async def test_a_password_is_never_kept():
    dialog = PromptDialog(Prompt(Verbatim("Password"), secret=True))
    dialog.paste("secret")
    assert dialog.draft == ""
