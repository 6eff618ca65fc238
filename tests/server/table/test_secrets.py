"""Dealing the unseen cards differently changes no byte that a seat or a watcher is sent."""

from random import Random

import pytest

from mendikot_protocol import requests
from mendikot_protocol.codec import encode
from mendikot_server.table import machine, play, seating, views
from mendikot_server.table.model import Member, Moment, new_table
from mendikot_shared.rules.trump import METHODS
from tests.support.game.rounds import EVERY_RULES, random_play
from tests.support.game.unseen import redeal

VIEWER = 1


@pytest.mark.parametrize("trump", METHODS)
def test_no_byte_depends_on_a_card_that_the_viewer_has_not_seen(trump):
    rng, redealt = Random(trump), 0
    games = [rules for rules in EVERY_RULES if rules.trump == trump]
    for rules in games:
        *live, _ = random_play(rules, rng)
        # Most secrets are kept at the start of a round, so one of the two moments is early.
        for round_ in (rng.choice(live[:8]), rng.choice(live[:-12])):
            seat = rng.choice([None, round_.eldest, rng.randrange(rules.players)])
            twin = redeal(round_, seat, rng)
            redealt += twin.deal != round_.deal
            assert bytes_sent(twin, seat) == bytes_sent(round_, seat)
    assert redealt > 0.9 * 2 * len(games)


def bytes_sent(round_, seat):
    """Everything that one viewer is sent, from the deal to this position and through a pause."""
    moment, table = Moment(0, Random(0)), new_table(1, round_.rules, "easy", "instant")
    table = seating.arrive(table, Member(VIEWER, "Viewer", watching=seat is None))
    if seat is not None:
        table = machine.answer(table, VIEWER, requests.Sit(seat), moment)
    tables = [play.set_deal(table, round_.deal, moment.rng)]
    for move in round_.moves[round_.rules.is_blind :]:
        tables.append(machine.step(tables[-1], moment, lambda table, move=move: play.make_move(table, move)))
    if seat is not None:
        tables.append(machine.answer(tables[-1], VIEWER, requests.Pause(True), moment))
    return [(encode(views.states(table)[VIEWER]), views.summary(table)) for table in tables]
