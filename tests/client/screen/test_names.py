"""Entering people by name, and saving who sits where, from a terminal."""

import asyncio

from mendikot_client.screen.screens.list_dialog import ListDialog
from mendikot_protocol import requests
from mendikot_protocol.evening import Plan
from tests.support.devices import enrol, running_server
from tests.support.terminal import run_client
from tests.support.window import window


async def test_names_are_picked_typed_and_pasted_and_their_seats_saved_to_print(tmp_path):
    enrol(tmp_path, ["Nani", "Dev", "Zubin"])
    async with running_server(tmp_path) as night, window(session := await night.laptop("Asha")) as screen:
        session.send(requests.PlanEvening(Plan("progressive", real_cards=True)))
        await screen.sees("Enter: add people by name")
        await screen.press("enter")
        await screen.sees("[ ] Zubin")
        await screen.press("down", " ", *"zub", "down", "enter", *"Oops", "enter", "down", " ")
        dialog = screen.frontend.app.stack[-1]
        assert isinstance(dialog, ListDialog) and dialog.paste("<b>Meena</b>\r\nÉlise\r\n")
        assert "4 names" in screen.text(60, 18) and "Oops" not in screen.text()
        await screen.press("enter")
        await screen.choose("Add them")
        await screen.sees("Added: ")
        await screen.sees("5 people are here")
        await screen.press("enter")
        await screen.sees("Sitting out: ")
        await screen.press("w")
        await screen.sees("print it from there")
    (saved,) = session.folder.glob("pages/*.html")
    html = saved.read_text(encoding="utf-8")
    places = [
        html.index(f"<tr><td>{name}</td>")
        for name in ("&lt;b&gt;Meena&lt;/b&gt;", "Asha", "Dev", "Élise", "Zubin")
    ]
    assert places == sorted(places) and html.count("<td>sits out</td>") == 1 and "@page" in html


async def test_plain_takes_numbers_and_names_a_line_at_a_time(tmp_path):
    enrol(tmp_path, ["Nani", "Dev", "Zubin", "Kiran"])
    async with running_server(tmp_path) as night:
        typed = "evening\n1\nnames\n1 3-4\n9\nMeena\n\n"
        words = night.address, "--name", "Asha", "--plain"
        done = await asyncio.to_thread(run_client, tmp_path / "laptop", *map(str, words), typed=typed)
    assert "Nobody has such a number." in done.stdout
    (people,) = (line for line in done.stdout.splitlines() if line.startswith("5 people are here: "))
    assert set(people.removeprefix("5 people are here: ").rstrip(".").split(", ")) == {
        "Asha",
        "Dev",
        "Nani",
        "Zubin",
        "Meena",
    }
