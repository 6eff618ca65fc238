"""The organiser enters people by name, on a phone's session."""

from mendikot_player.core.dialogs import PICKED
from tests.support.devices import until
from tests.support.pages import phone_server, words


def entered(page):
    return [guest["name"] for group in page.body.get("people", ()) for guest in group]


def lines(page):
    return " ".join(map(words, page.body.get("lines", ())))


async def title(page):
    dialog = await until(lambda: page.dialog)
    return words(dialog.get("title") or dialog["question"])


async def organiser(server, *plan):
    page = await server.page().join("Host")
    page.do("plan_evening")
    await page.choose(*plan, "Use this plan")
    return await page.shows("Room")


async def test_picks_and_names_are_entered_and_every_namesake_is_asked_about():
    async with phone_server() as server:
        for name in ("Asha", "Ravi", "Meena"):
            await (await server.page(address="192.168.1.40").join(name)).leave()
        host = await organiser(server)
        await host.take("enter_people")
        offered = {one["name"]: one["answer"] for one in (await until(lambda: host.dialog))["suggestions"]}
        assert list(offered) == ["Asha", "Meena", "Ravi"]
        await host.answer(f"{offered['Meena']}\nDev\n{'x' * 40}")
        assert "row 2 is too long" in await title(host) and host.dialog["begun"].startswith(PICKED)
        await host.answer(f"{offered['Meena']}\nDev\nasha\nRavi\nDEV\nKiran\nKiran")
        assert await title(host) == "DEV is in the list twice. Is that one person?"
        await host.choose("Two people")
        await host.answer("Kiran")
        assert "Someone here is called Kiran already." in await title(host)
        await host.answer("Dev Shah")
        await host.choose("One person", "Ask me about each", "The same person", "Someone else")
        await host.answer("")
        assert await title(host) == "Add these 4 new people?"
        await host.choose("Add them")
        await until(lambda: len(entered(host)) > 1)
        assert entered(host) == ["Host", "Meena", "Asha", "Dev", "Dev Shah", "Kiran", "Ravi 2"]


async def test_a_long_paste_comes_in_parts_and_the_organiser_pairs_people():
    async with phone_server() as server:
        host = await organiser(server, "Partners", "Fixed pairs")
        await host.take("enter_people")
        await until(lambda: host.dialog)
        sheet = "Name\tNotes\n" + "".join(f"P{number}\t{'.' * 300}\n" for number in range(40))
        layer = host.frame["dialog"]["layer"]
        for start in range(0, 12_000, 1000):
            host.say(type="Do", layer=layer, action="part", typed=sheet[start : start + 1000], position=start)
        host.say(type="Do", layer=layer, action="answer", typed=sheet[12_000:], position=12_000)
        await until(lambda: host.dialog and host.dialog["begun"])
        assert await title(host) == "That is 40 people, and the evening has room for 39 more."
        assert host.dialog["begun"] == sheet
        await host.answer("Asha, Ravi, Dev")
        await host.choose("Add them")
        await host.take("pair_people")
        await host.choose("Asha", "Dev", "Done")
        assert [len(group) for group in host.body["people"]] == [1, 2, 1]
        assert entered(host) == ["Host", "Asha", "Dev", "Ravi"]


async def test_the_organiser_is_told_who_would_be_left_out_on_screens_and_a_latecomer_that_it_is_full():
    async with phone_server() as server:
        host = await organiser(server)
        await host.take("enter_people")
        await host.answer("Asha, Ravi")
        await host.choose("Add them")
        await until(lambda: "2 people on the list have not connected" in lines(host))
        await host.take("plan_evening")
        await host.choose("Cards", "Real cards", "Use this plan")
        await until(lambda: "not connected" not in lines(host))
        await host.take("enter_people")
        await host.answer("\n".join(f"P{number}" for number in range(125)))
        await host.choose("Add them")
        await until(lambda: len(entered(host)) == 128)
        late = await server.page().join("Late")
        await until(lambda: lines(late).endswith("You are not playing. The evening is full."))
        assert "set_playing" not in late.offers
