"""Rendering messages, and loading catalogues."""

import time
from functools import cache

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from mendikot_player.text import (
    CardName,
    Day,
    Joint,
    KeyName,
    Renderer,
    Span,
    SpanKind,
    SuitName,
    TeamName,
    Verbatim,
    language,
    listed,
    msg,
    msg_in,
    plural,
    sentences,
)
from mendikot_player.text.language import best_language, renderer_for

TEN, QUEEN = CardName("TH"), CardName("QS")


@pytest.mark.parametrize(
    ("text", "shown", "spoken"),
    [
        (msg("Give {card} away.", card=TEN), "Give 10♥ away.", "Give the 10 of hearts away."),
        (msg("{card:cap} is hidden.", card=QUEEN), "Q♠ is hidden.", "The queen of spades is hidden."),
        (msg("Keep your {card:bare}.", card=TEN), "Keep your 10♥.", "Keep your 10 of hearts."),
        (TEN, "10♥", "10 of hearts"),
        (msg("For {team:marked}", team=TeamName(0)), "For ● Mango", "For Mango"),
        (msg("{suit:cap} · trump…", suit=SuitName("C")), "Clubs · trump…", "Clubs, trump..."),
        (msg("{name:cap} won", name="asha ●…"), "asha ●… won", "asha ●… won"),
    ],
)
def test_a_text_is_shown_in_symbols_and_spoken_in_words(text, shown, spoken):
    assert (Renderer().text(text), Renderer(spoken=True).text(text)) == (shown, spoken)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (listed([]), ""),
        (listed("A"), "A"),
        (listed("ABC"), "A, B and C"),
        (listed("AB", Joint.OR), "A or B"),
        (listed("ABC", Joint.COMMA), "A, B, C"),
        (sentences(msg("One."), None, msg("Two.")), "One. Two."),
        (plural("{count} ten", "{count} tens", 1), "1 ten"),
        (plural("{count} ten", "{count} tens", 0), "0 tens"),
        (Day(time.mktime((2024, 5, 3, 12, 0, 0, 0, 0, -1))), "Friday 3 May 2024"),
    ],
)
def test_lists_numbers_and_days_read_well(text, shown):
    assert Renderer().text(text) == shown


def test_what_was_today_has_its_date_tomorrow(monkeypatch):
    renderer, when, localtime = Renderer(), time.mktime((2024, 5, 3, 1, 24, 0, 0, 0, -1)), time.localtime

    def said(now, **how):
        monkeypatch.setattr(time, "localtime", lambda at=now: localtime(at))
        return renderer.text(msg("Seen: {day}", day=Day(when, **how)))

    assert said(when + 60) == "Seen: Today at 01:24"
    assert said(when + 24 * 3600) == said(when + 60, to_keep=True) == "Seen: Friday 3 May 2024"


def test_spans_say_what_each_part_is():
    text = msg("{name}: {card} {team} {key}", name="Asha", card=TEN, team=TeamName(1), key=KeyName("u"))
    assert [span for span in Renderer().spans(text) if span.kind is not SpanKind.WORDS] == [
        Span("Asha", SpanKind.VERBATIM),
        Span("10♥", SpanKind.CARD, "TH"),
        Span("Jamun", SpanKind.TEAM, 1),
        Span("u", SpanKind.KEY),
    ]


def test_peoples_text_is_never_a_template():
    assert Renderer().text(msg("{name} says {what}", name="{what}", what=Verbatim("{0} %s"))) == (
        "{what} says {0} %s"
    )


@pytest.fixture
def hindi(tmp_path, monkeypatch):
    catalogue = Catalog("hi", fuzzy=False)
    catalogue.add("{name} plays {card}.", "{card}: {name}")
    catalogue.add("May", "मई", context="month")
    catalogue.add(("{count} ten", "{count} tens"), ("{count} दहला", "{count} दहले"))
    catalogue.add("Hello {name}", "नमस्ते {nom}")
    catalogue.add("Bye {name}", "{name.__class__}")
    with (file := tmp_path / "hi.mo").open("wb") as stream:
        write_mo(stream, catalogue)
    monkeypatch.setattr(language, "LOCALE_FOLDER", tmp_path)
    # Fresh caches, so that neither the installed catalogues nor this one are remembered.
    for name in ("languages", "_renderer", "_catalogue"):
        monkeypatch.setattr(language, name, cache(getattr(language, name).__wrapped__))
    return file


def test_a_catalogue_reorders_values_and_has_contexts(hindi):
    render = renderer_for(best_language(["fr", "hi-IN"])).text
    assert render(msg("{name} plays {card}.", name="Asha", card=TEN)) == "10♥: Asha"
    assert (render(msg_in("month", "May")), render(msg("May"))) == ("मई", "May")
    assert [render(plural("{count} ten", "{count} tens", count)) for count in (1, 2)] == ["1 दहला", "2 दहले"]


def test_a_wrong_translation_neither_fails_nor_reaches_into_a_value(hindi):
    render = renderer_for("hi").text
    assert render(msg("Hello {name}", name="Asha")) == "Hello Asha"
    assert "str" not in render(msg("Bye {name}", name="Asha"))


@pytest.mark.parametrize("code", ["en", "gu", "", "C", "gu/../hi"])
def test_a_language_without_a_catalogue_is_english(hindi, code):
    assert renderer_for(code).text(msg_in("month", "May")) == "May"


@pytest.mark.parametrize("length", [0, 10, 60])
def test_a_damaged_catalogue_is_english(hindi, length):
    hindi.write_bytes(hindi.read_bytes()[:length])
    assert renderer_for("hi").text(msg_in("month", "May")) == "May"
