"""Lists of names, as spreadsheets save them and as people type them."""

import sys

import pytest

from mendikot_player.core.errors import PlayerError
from mendikot_player.evening.name_list import read_names
from mendikot_protocol.evening import Plan
from mendikot_server.evening.people_file import read_people

CLUB = ["Asha Patel", "Desai, Meena", "José"]


def names(text, by_hand=False):
    return [one.name for one in read_names(text, by_hand)]


@pytest.mark.parametrize(
    "text",
    [
        "Asha Patel\nDesai, Meena\nJosé",
        '\r\n  Asha\xa0 Patel \r\n\r\n"Desai,\nMeena"\r\nJosé\r\n',
        'Tuesday club\n\nNAME\nAsha Patel\n"Desai, Meena"\nJosé\n',
        'Club,,\n,,\nNo, Name ,Phone\n1,Asha Patel,98\n,,\n2,"Desai, Meena",\n3,José\n,Total,3\n',
        "sep=;\rIts name;name;Fee\rX;Asha Patel;1,50\rY;Desai, Meena;2,00\rIts name;name;Fee\rZ;José;0",
        "Member\tનામ\n7\tAsha Patel\n8\tDesai, Meena\n9\tJosé\n",
        'First name,Surname,Town\nAsha,Patel,Pune\n"Desai,",Meena,\nJosé,,Goa\n',
        "Name;No;Name\nAsha Patel;3;José\nDesai, Meena;;\n",
        "1\tAsha Patel\tasha@example.org\n2\tDesai, Meena\t\n3\tJosé\t+91 98765\n",
        "Coming tonight:\n1. Asha Patel\n2) Desai, Meena\n• José\n-----\n",
        "Tuesday club\n1. Asha Patel\n2. Desai, Meena\nLate:\n3. José\n",
        "30/12/2026\nAsha Patel\nDesai, Meena\nComing late:\nJosé\nTotal: 3\n",
        'Timestamp,Your name\n30/12/2026 9:00,Asha Patel\n,"Desai, Meena"\n,José\n',
    ],
)
def test_each_form_of_a_list_gives_the_same_names(text):
    assert names(text) == names(text, by_hand=True) == CLUB


def test_only_a_list_made_by_hand_has_several_names_to_a_line():
    assert names("Asha, Ravi", by_hand=True) == ["Asha", "Ravi"]
    assert names("Asha, Ravi, Dev,\nMeena, Kiran", by_hand=True) == ["Asha", "Ravi", "Dev", "Meena", "Kiran"]
    assert names("王芳，李明、张伟", by_hand=True) == ["王芳", "李明", "张伟"]
    assert names("Desai, Meena") == ["Desai, Meena"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,phone\n,98\n", "no names"),
        ("Asha,Pune\nRavi,Goa\n", "Row 1 has several columns"),
        ("name,town\nAsha,\n???? ???,Surat\n", "Row 3 has lost its letters"),
        (f"Asha\n\n{'x' * 33}\n", "in row 3 is too long"),
        ("\n".join(f"P{number}" for number in range(129)), "129 names, and an evening has room for 128"),
    ],
    ids=range(5),
)
def test_a_list_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(PlayerError, match=cause):
        read_names(text)


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("utf-8-sig", ("આશા પટેલ", "रवि")),
        ("utf-16", ("આશા પટેલ", "王芳")),
        ("cp1252", ("José Fernández", "Zoë")),
        ("gb18030", ("王芳", "李明", "张伟")),
    ],
)
def test_a_file_is_read_in_whichever_encoding_it_was_saved(tmp_path, monkeypatch, encoding, people):
    monkeypatch.setitem(sys.modules, "chardet", None)  # the server would never get its memory back
    file = tmp_path / "club.csv"
    file.write_bytes("".join(f"{name};1\r\n" for name in ("Name", *people)).encode(encoding))
    assert read_people(file, Plan("progressive")) == people
