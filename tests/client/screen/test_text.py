"""Cutting, wrapping and colouring text."""

import pytest

from mendikot_client.screen.toolkit.canvas import Canvas
from mendikot_client.screen.toolkit.text import fit, unstyled, width, wrap
from mendikot_client.screen.toolkit.theme import Theme
from mendikot_player.text import CardName, Renderer, Span, SpanKind, TeamName, msg

LETTERS = ["ल", "क्ष्मी", "ना", "रा", "य", "ण"]
NAME = "".join(LETTERS)


def canvas():
    return Canvas(40, 1, Theme(True, False, True, False, False), Renderer())


def coloured(drawn):
    """The text that is not in the ordinary colour, by colour."""
    found = {}
    for text, (colour, _, _) in zip(*drawn.rows[0], strict=True):
        found[colour] = found.get(colour, "") + text
    del found["text"]
    return found


def test_a_name_is_cut_only_between_whole_letters():
    cuts = {unstyled(fit((Span(NAME),), room)) for room in range(1, 20)}
    assert cuts == {NAME, *("".join(LETTERS[:count]) + "…" for count in range(5))}


@pytest.mark.parametrize("text", [NAME * 3, "今晩はみんなでカードをしましょう", "👩‍👧" * 5, "x" * 30])
@pytest.mark.parametrize("room", [4, 5, 9])
def test_text_without_spaces_wraps_and_loses_nothing(text, room):
    lines = wrap((Span(text),), room)
    assert "".join(map(unstyled, lines)) == text
    assert max(map(width, lines)) <= room


def test_no_line_of_chinese_starts_with_a_full_stop():
    assert list(map(unstyled, wrap((Span("轮到你了。"),), 8))) == ["轮到你", "了。"]


def test_a_letter_wider_than_the_line_has_a_line_to_itself():
    assert list(map(unstyled, wrap((Span(NAME),), 1))) == LETTERS


def test_a_card_is_still_a_card_after_wrapping_and_cutting():
    spans = canvas().spans(msg("{name}  leads {card}, and wins.", name="Asha ", card=CardName("TH")))
    card = Span("10♥", SpanKind.CARD, "TH")
    assert list(map(unstyled, wrap(spans, 10))) == ["Asha leads", "10♥, and", "wins."]
    assert wrap(spans, 10)[1][0] == card
    assert card in fit(spans, 20)


def test_cards_and_teams_take_their_colours_and_a_name_that_looks_like_them_does_not():
    drawn = canvas()
    drawn.say(
        0, 0, msg("{name} {card} {team:marked}", name="Q♠ ● Mango", card=CardName("TH"), team=TeamName(1))
    )
    assert coloured(drawn) == {"ink-red": "10♥", "jamun": "■ Jamun"}
