import asyncio
import re
from collections import Counter
from random import Random

import pytest

from mendikot_client.screen.screens.review import ReviewScreen
from mendikot_client.screen.toolkit.canvas import Canvas
from mendikot_client.screen.toolkit.theme import Theme
from mendikot_client.screen.widgets.layout import table_layout
from mendikot_player.study.device import StudyContext
from mendikot_player.study.review import ReviewPresenter
from mendikot_player.study.review_state import ReviewState
from mendikot_player.text import Renderer
from mendikot_shared.rules import Record, RoundRecord
from tests.support.game.bot_rounds import EVERY_RULES, name_of, random_round
from tests.support.scripted import memory_device

NAMES = tuple(f"Lakshminarayan {letter}" for letter in "stuvwxyz")
NO_COLOUR = Theme(colour=False, light=False, true_colour=False, four_colours=False, ascii=False)


async def never_done(*_):
    """The tricks can be read before the review has been worked out, so here it never is."""
    await asyncio.Event().wait()


@pytest.mark.parametrize("rules", EVERY_RULES[::3] + EVERY_RULES[2:30:3], ids=name_of)
async def test_every_card_in_every_hand_shows_in_every_trick_at_every_size(rules):
    positions = random_round(rules, Random(1))
    record = RoundRecord(positions[0].deal, positions[-1].moves, NAMES[: rules.players])
    state, renderer = ReviewState(Record(rules, (record,)), 0, 0, never_done, lambda: None), Renderer()
    screen = ReviewScreen(None, ReviewPresenter(StudyContext(None, memory_device()), state))
    for trick in range(rules.tricks):
        state.show_trick(trick)
        screen.update()
        turns = [position for position in positions[:-1] if len(position.tricks) == trick]
        hands = {position.to_move: position.hands[position.to_move] for position in turns}
        held = Counter(card[0].replace("T", "10") for hand in hands.values() for card in hand)
        for size in {screen.needs(), (80, 24), (120, 36)}:
            canvas = Canvas(*size, NO_COLOUR, renderer)
            screen.draw(canvas)
            felt = table_layout(canvas).felt.inset(1, 1)
            rows = ("".join(row.texts[felt.x : felt.right]) for row in canvas.rows[felt.y : felt.bottom])
            assert Counter(re.findall(r"10|[2-9JQKA]", "\n".join(rows))) >= held, (trick, size)
    state.end()
