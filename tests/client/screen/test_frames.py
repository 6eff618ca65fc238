"""Which frames the running screen draws. They are counted, not timed."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from mendikot_client.screen.frontend import ScreenFrontend
from mendikot_client.screen.toolkit import app
from mendikot_client.screen.toolkit import keyboard as keyboard_module
from mendikot_client.screen.toolkit.app import App
from mendikot_player.table.scene import TableScenes
from mendikot_player.text import Renderer
from mendikot_server.net import broadcasts
from tests.support.devices import running_server, start, until
from tests.support.terminal import ENTER, ESC, RIGHT
from tests.support.wifi import Wifi, listening
from tests.support.window import presenter, text_of

NEVER = 3600  # seconds
MOUSE_MOVE = "\x1b[<35;9;9M"


@pytest.fixture
def drawn(monkeypatch):
    texts, paint = [], App.paint

    def noting(*arguments):
        canvas = paint(*arguments)
        texts.append(text_of(canvas))
        return canvas

    monkeypatch.setattr(App, "paint", noting)
    monkeypatch.setattr(app, "IDLE_SECONDS", NEVER)
    monkeypatch.setattr(
        broadcasts, "DELAY_SECONDS", NEVER
    )  # the list of tables would bring a frame of its own
    return texts


@asynccontextmanager
async def first_turn(folder, drawn):
    """Of a table of people, so that nothing moves but by a key."""
    async with running_server(folder, trump="open") as night:
        wifi = Wifi(night.address)
        async with listening(wifi.carry) as address:
            people = [await night.laptop(name, via=address) for name in "ABCD"]
            await start(*people)
            session = await until(lambda: next((one for one in people if one.turns.legal), None))
            await session.settled()
            with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
                frontend = ScreenFrontend(session.profile, Renderer(), ascii_=False)
                running = asyncio.create_task(
                    frontend.run(lambda _: frontend.open(presenter(frontend, session)))
                )

                async def press(keys, expected):
                    """Every frame from the keys up to the first with the expected words."""
                    drawn.clear()
                    keyboard.send_text(keys)
                    await until(lambda: any(expected in text for text in drawn))
                    return drawn

                await press("", "Your turn")
                await press(RIGHT, "Enter plays")
                yield SimpleNamespace(
                    press=press, wifi=wifi, keyboard=keyboard, terminal=frontend.app.terminal
                )
                session.updates.end()
                await running


async def test_each_key_draws_one_frame_even_when_the_server_must_answer(tmp_path, drawn, monkeypatch):
    monkeypatch.setattr(app, "SETTLE_SECONDS", NEVER)
    async with first_turn(tmp_path, drawn) as table:
        for keys, expected in (("m", "Menu"), ("?", "How to play"), (ESC, "Enter plays"), (ENTER, "led")):
            assert len(await table.press(keys, expected)) == 1, keys


async def test_a_server_that_does_not_answer_holds_up_no_frame(tmp_path, drawn):
    async with first_turn(tmp_path, drawn) as table:
        table.wifi.drop()
        assert len(await table.press(ENTER, "Sending your move")) == 1
        assert len(await table.press("m", "Menu")) == 1


async def test_a_mouse_that_only_moves_draws_nothing(tmp_path, drawn):
    async with first_turn(tmp_path, drawn) as table:
        assert len(await table.press(MOUSE_MOVE + "m", "Menu")) == 1


async def test_escape_waits_for_no_second_key(tmp_path, drawn):
    async with first_turn(tmp_path, drawn) as table:
        table.terminal.timeoutlen = NEVER  # for a binding that might be the start of a longer one
        await table.press(ESC, "Enter picks for you")
        assert table.terminal.ttimeoutlen <= 0.05  # for a byte that might be the start of an arrow key


async def test_an_idle_screen_is_still_drawn_for_its_clocks(tmp_path, drawn, monkeypatch):
    monkeypatch.setattr(app, "IDLE_SECONDS", 0.01)
    async with first_turn(tmp_path, drawn) as table:
        assert await table.press("", "Enter plays")


async def test_a_key_builds_the_scene_once(tmp_path, drawn, monkeypatch):
    built, build = [], TableScenes.build
    async with first_turn(tmp_path, drawn) as table:
        monkeypatch.setattr(TableScenes, "build", lambda *arguments: built.append(1) or build(*arguments))
        await table.press(RIGHT, "Enter plays")
        assert len(built) == 1


async def test_a_sequence_cut_in_two_by_a_slow_line_presses_no_letter(tmp_path, drawn, monkeypatch):
    monkeypatch.setattr(keyboard_module, "UNFINISHED_SECONDS", NEVER)
    async with first_turn(tmp_path, drawn) as table:
        table.keyboard.send_text("\x1b[109:")
        await asyncio.sleep(0.1)  # longer than prompt_toolkit waits
        assert len(await table.press("77;1u", "Esc back")) == 1
