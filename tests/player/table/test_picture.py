"""A match or a night as a picture."""

import re
import time
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from mendikot_player.core.offers import ActionId
from mendikot_player.table.poster import Placed, Portrait, Poster, Ranking, Side
from mendikot_player.table.poster_svg import poster_svg
from mendikot_player.text import Renderer, Verbatim
from mendikot_protocol import requests
from mendikot_protocol.people import FACES
from mendikot_server.web.faces import read_faces
from mendikot_server.web.phone.words import TOUCH
from tests.support.devices import english, play_round, running_server, start, until
from tests.support.pictures import faces_in, texts_of
from tests.support.seats import Person, person_at
from tests.support.window import presenter

AWKWARD = '<script>a&"b', "</text>", "{name} ../x", "प्रिया", "નાની 🇮🇳", "王奶奶"


def drawn(body):
    return poster_svg(
        Poster(Verbatim("Head"), Verbatim("Note"), body, Verbatim("Foot")), Renderer(), read_faces()
    )


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_is_only_ever_text(name):
    people = (Portrait(name, '"><script/>', True), Portrait("Om", "owl", True))
    svg = drawn((Side(0, people, 5), Side(1, people, 3)))
    assert texts_of(svg) == ["Head", "Note", name, "Om", "5", name, "Om", "3", "Foot"]
    assert not [one for one in fromstring(svg).iter() if one.tag.endswith("script")]


@pytest.mark.parametrize("letter", ["W", "क्षि", "🇮🇳", "王"])
def test_a_long_name_is_cut_between_whole_letters(letter):
    people = (Portrait(letter * 8 * 4, "owl", False),) * 4
    shown = texts_of(drawn((Side(0, people, 5), Side(1, people, 3))))[2]
    assert shown.startswith(letter) and shown.replace(letter, "") == "…"


@pytest.mark.parametrize("level", [1, 2, 4, 5, 44])
def test_a_ranking_has_forty_people_at_most_and_each_with_their_face(level):
    rows = [
        Placed(n // level * level + 1, Portrait(f"P{n}", FACES[n % len(FACES)], n < level), Verbatim("x"))
        for n in range(44)
    ]
    svg = drawn(Ranking(tuple(rows)))
    assert sorted(text for text in texts_of(svg) if text[0] == "P") == sorted(
        row.who.name for row in rows[:40]
    )
    assert sorted(faces_in(svg)) == sorted(row.who.face for row in rows[:40])
    assert "and 4 more" in texts_of(svg)


@pytest.mark.parametrize("face", re.findall('<view id="(.+?)"', read_faces()))
def test_a_face_brings_all_of_its_parts(face):
    svg = drawn(Ranking((Placed(1, Portrait("Om", face, True), Verbatim("x")),)))
    assert faces_in(svg) == [face]
    ids = {f"#{one.get('id')}" for one in fromstring(svg).iter()}
    assert {one.get("href") for one in fromstring(svg).iter() if one.get("href")} <= ids


async def test_a_terminal_saves_the_match_and_then_the_night_in_the_readers_language(tmp_path):
    async with running_server(tmp_path, target=1) as night:
        asha = await night.laptop("નાની")
        person = Person()
        person.attach(presenter(person, asha))
        asha.send(requests.SetFace("tiger"))
        await start(asha)
        assert not person.is_offered(ActionId.SAVE_PICTURE)
        await play_round(asha)
        await person.do(ActionId.SAVE_PICTURE)
        file = Path(english(person.seen[-1].blocks[-1].text))
        assert (file.parent, file.suffix) == (asha.folder / "pictures", ".svg")
        match, table = file.read_text(encoding="utf-8"), asha.table
        winners, losers = (table.seats[team::2] for team in (table.match.winner, 1 - table.match.winner))
        shown = texts_of(match)
        assert shown[2:-1] == [
            *("".join(s.name) for s in winners),
            str(max(table.match.score)),
            *("".join(s.name) for s in losers),
            "0",
        ]
        assert shown[-1].startswith("Mendikot · ") and shown[-1].endswith(time.strftime("%B %Y"))
        assert faces_in(match) == [seat.face for seat in (*winners, *losers)]

        await person.do(ActionId.REMATCH)
        await until(lambda: not asha.turns.view.is_over)
        await play_round(asha)
        asha.profile.choose_language("gu")
        await person.do(ActionId.SAVE_PICTURE, 1)
        tonight = Path(english(person.seen[-1].blocks[-1].text)).read_text(encoding="utf-8")
        assert {"આજની ક્રમયાદી", "નાની"} <= set(texts_of(tonight))
        assert faces_in(tonight) == ["tiger"]


async def test_a_page_is_shown_the_night_from_the_lobby_once_a_round_has_counted(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha, TOUCH)
        assert not person.is_offered(ActionId.SAVE_PICTURE)
        await start(asha)
        await play_round(asha)
        asha.send(requests.EndMatch())
        await until(lambda: asha.table.match is None)
        await person.do(ActionId.SAVE_PICTURE)
        (drawing,) = person.seen[-1].blocks
    assert "Asha" in texts_of(drawing.svg)
    assert drawing.file.startswith("mendikot_2") and drawing.file.endswith(".png")
