import pytest

from mendikot_client.screen.widgets.picker import Picker
from mendikot_player.table.hand import Slot

HAND = ["QS", "9S", "QH", "TH", "7H", "AC"]
HEARTS = ("QH", "TH", "7H")


def picker(typed="", legal=HEARTS):
    made = Picker([Slot(card, card, card in legal) for card in HAND])
    for key in typed:
        made.type(key)
    return made


@pytest.mark.parametrize("typed", ["th", "10h", "h10", "ht", "t", "10", "qhth", "0th"])
def test_a_card_is_picked_however_it_is_typed(typed):
    assert picker(typed).move == "TH"


def test_half_a_card_that_fits_several_picks_none():
    assert (picker("h").move, picker("q", tuple(HAND)).move) == (None, None)


def test_a_card_that_cannot_be_played_unpicks_the_last():
    typed = picker("thqs")
    assert (typed.move, typed.refused) == (None, "QS")


def test_arrows_go_round_the_legal_cards_only():
    arrows, seen = picker(), []
    for direction in (1, 1, 1, 1, -1):
        arrows.step(direction)
        seen.append(arrows.move)
    assert seen == ["QH", "TH", "7H", "QH", "7H"]
