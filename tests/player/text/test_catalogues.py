"""Every language has every message, and a faulty entry is caught."""

import pytest
from babel.messages import Catalog

import catalogues
from mendikot_player.text import BotName, Verbatim, msg, plural
from mendikot_player.text.language import best_language, languages, renderer_for
from mendikot_player.text.typed import in_notation, latin_digits
from mendikot_shared.rules import parse_card

CODES = ("gu", "mr", "hi", "zh")


def test_no_message_is_missing_or_stale_or_has_other_placeholders():
    source, files = catalogues.template(), sorted(catalogues.LOCALE_FOLDER.glob("*.po"))
    assert {file.stem for file in files} >= set(CODES)
    assert [fault for file in files for fault in catalogues.faults(file, source)] == []


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ("", "is missing"),
        ('msgid "Hello {name}"\nmsgstr ""', "is not translated"),
        ('#, fuzzy\nmsgid "Hello {name}"\nmsgstr "नमस्ते {name}"', "is not translated"),
        ('msgid "Hello {name}"\nmsgstr "नमस्ते"', "has other placeholders"),
        ('msgid "Hello {name}"\nmsgstr "नमस्ते {nom}"', "has other placeholders"),
        ('msgid "Hello {name}"\nmsgstr "{name} {नाम"', "has other placeholders"),
        ('msgid "Hello {name}"\nmsgstr "नमस्ते {name:big}"', "asks for a form"),
        ('msgid "Hello {name}"\nmsgstr "नमस्ते {name}"\n\nmsgid "Bye"\nmsgstr "अलविदा"', "is stale"),
    ],
)
def test_a_faulty_entry_is_named_and_left_out_of_what_is_compiled(tmp_path, entries, fault):
    (source := Catalog()).add("Hello {name}")
    (file := tmp_path / "hi.po").write_text(entries, encoding="utf-8")
    (found,) = catalogues.faults(file, source)
    catalogues.compile_catalogue(file)
    assert fault in found
    assert (b"Hello" in file.with_suffix(".mo").read_bytes()) == (fault == "is stale")


def test_the_five_languages_are_installed_and_found_by_a_browsers_or_a_locales_tag():
    assert languages()[:5] == ("en", *CODES)
    tags = (["fr", "gu-IN", "en"], ["zh_CN.UTF-8"], ["MR"], ["fr"], ["../gu"])
    assert [best_language(wanted) for wanted in tags] == ["gu", "zh", "mr", None, None]


@pytest.mark.parametrize(("code", "zero_reads_as"), [("gu", 1), ("hi", 1), ("mr", 2), ("zh", 2)])
def test_zero_takes_the_languages_own_plural_form(code, zero_reads_as):
    def points(count):
        text = plural(
            "Wrote {count} match to {folder}.", "Wrote {count} matches to {folder}.", count, folder="x"
        )
        return renderer_for(code).text(text).replace(str(count), "")

    assert points(0) == points(zero_reads_as)


@pytest.mark.parametrize("code", CODES)
def test_a_bot_is_named_in_the_readers_script_and_a_person_of_that_name_is_not(code):
    render = renderer_for(code).text
    assert not render(Verbatim(BotName("Tara"))).isascii()
    assert render(Verbatim(BotName("Tara 2"))).endswith(" 2")
    assert "Tara" not in render(msg("{name} has left.", name=BotName("Tara")))
    assert "Tara" in render(msg("{name} has left.", name="Tara"))


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("લાલનો એક્કો", "AH"),
        ("૧૦ કાળી", "TS"),
        ("बदाम ७", "7H"),
        ("चिड़ी की बेगम", "QC"),
        ("方块K", "KD"),
        ("१०h", "TH"),
    ],
)
def test_a_card_is_typed_in_any_language(typed, card):
    assert parse_card(in_notation(typed)) == card


def test_digits_are_typed_in_any_script():
    assert latin_digits("૧૨૩ ४५６") == "123 456"
