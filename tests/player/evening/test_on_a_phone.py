"""An evening's menus, worked as a phone works them."""

from unittest.mock import Mock

from mendikot_player.study import review
from tests.support.devices import until
from tests.support.pages import main_offer, phone_server, play_until, words
from tests.support.pictures import faces_in, texts_of


async def crowd(server, count):
    return [await server.page(address=f"192.168.1.{30 + n}").join(f"Guest {n}") for n in range(count)]


async def test_a_crowded_lobby_offers_a_bigger_table_or_more_tables():
    for choice, seats in (("One table of 6", [6]), ("2 tables", [4, 4])):
        async with phone_server() as server:
            host, *_ = pages = await crowd(server, 5)
            await until(lambda host=host: host.body["onlookers"])
            host.do("start")
            await host.choose(choice)
            await until(lambda pages=pages: all(any(s["own"] for s in p.body["seats"]) for p in pages))
            assert [len(runner.table.seats) for runner in server.tables.runners.values()] == seats


async def test_duplicate_pairs_from_the_plan_to_another_tables_play(monkeypatch):
    monkeypatch.setattr(review, "ReviewState", opened := Mock(wraps=review.ReviewState))
    async with phone_server() as server:
        host, second, *_, last = pages = await crowd(server, 5)
        host.do("start")
        await host.choose("A club evening", "Partners", "Fixed pairs", "Cards", "Duplicate")
        await host.choose("Games", "1", "Rounds", "2")
        assert words((await until(lambda: host.dialog))["text"]) == "It takes about 10 minutes."
        await host.choose("Use this plan")
        await second.shows("Room")
        second.do(main_offer(second))
        await second.choose("Guest 4")
        await until(lambda: "Your partner is Guest 1." in map(words, last.body["lines"]))
        host.do("start")
        await last.shows("Play")
        assert not any(offer["id"] in ("undo", "hint") for offer in last.scene["offers"])
        await play_until(pages, lambda: any(page.body.get("podium") for page in pages))
        await until(lambda: last.body.get("podium"))
        last.do("save_picture")
        (drawing,) = (await until(lambda: last.dialog))["blocks"]
        ranking = last.body["ranking"]
        assert {"Winners of the evening", *(row["name"] for row in ranking)} <= set(texts_of(drawing["svg"]))
        assert sorted(faces_in(drawing["svg"])) == sorted(row["face"] for row in ranking)
        last.do("close")
        await until(lambda: not last.dialog)
        last.do("compare")
        await last.choose("Game 1, round 2")
        labels = [words(choice["label"]) for choice in (await until(lambda: last.dialog))["choices"]]
        own, other = sorted(labels[:2], key=lambda label: "(you)" not in label)
        assert "Guest 1" in own and "Guest 4" in own
        await last.choose(other)
        review_scene = (await last.shows("ReviewScene")).scene
        assert words(review_scene["titles"][-1]) == "Review · Round 2"
        assert "you" not in [words(tag) for hand in review_scene["trick"]["hands"] for tag in hand["tags"]]
    record, *_, (movers,) = opened.call_args.args
    assert {mover.name for mover in movers} == set(record.rounds[0].names)


async def test_the_organiser_holds_the_room_and_ends_it_early():
    async with phone_server() as server:
        host, guest = await crowd(server, 2)
        host.do("plan_evening")
        await host.choose("Use this plan")
        (await host.shows("Room")).do("start")
        (await host.shows("Play")).do("pause_room")
        await until(lambda: guest.body.get("front", {}).get("type") == "Cover")
        assert (main_offer(guest), await until(lambda: main_offer(host))) == (None, "resume_room")
        host.do("end_evening")
        await host.choose("Yes")
        await until(lambda: words(guest.body.get("headline", ())) == "The evening is over")
        host.do("end_evening")
        await host.choose("Yes")
        await guest.shows("Lobby")
