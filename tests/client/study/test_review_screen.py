import re
from collections import Counter
from random import Random

import pytest

from mendikot_client.study.review import Study
from mendikot_client.ui.canvas import Canvas
from mendikot_client.ui.review import ReviewScreen
from mendikot_client.ui.stage import set_stage
from mendikot_client.ui.theme import Theme
from mendikot_shared.rules import Record, RoundRecord
from tests.shared.bots.rounds import EVERY_RULES, name_of, random_round

NAMES = tuple(f"Lakshminarayan {letter}" for letter in "stuvwxyz")
NO_COLOUR = Theme(colour=False, light=False, true_colour=False, four_colours=False, ascii=False)


class IdleApp:
    """The tricks can be read before the review has been worked out, so here it never is."""

    def spawn(self, work):
        work.close()


@pytest.mark.parametrize("rules", EVERY_RULES[::3] + EVERY_RULES[2:30:3], ids=name_of)
async def test_every_card_in_every_hand_shows_in_every_trick_at_every_size(rules):
    positions = random_round(rules, Random(1))
    record = RoundRecord(positions[0].deal, positions[-1].moves, NAMES[: rules.players])
    screen = ReviewScreen(IdleApp(), Study(None, None, Record(rules, (record,)), 0, 0))
    for trick in range(rules.tricks):
        turns = [position for position in positions[:-1] if len(position.tricks) == trick]
        hands = {position.to_move: position.hands[position.to_move] for position in turns}
        held = Counter(card[0].replace("T", "10") for hand in hands.values() for card in hand)
        for size in {screen.needs(), (80, 24), (120, 36)}:
            canvas = Canvas(*size, NO_COLOUR)
            screen.draw(canvas)
            felt = set_stage(canvas).felt.inset(1, 1)
            rows = ("".join(row.texts[felt.x : felt.right]) for row in canvas.rows[felt.y : felt.bottom])
            assert Counter(re.findall(r"10|[2-9JQKA]", "\n".join(rows))) >= held, (trick, size)
        screen.press("right")
