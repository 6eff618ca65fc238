"""Dealing the unseen cards differently changes no byte that a seat or a watcher is sent."""

from random import Random

import pytest

from mendikot_protocol import requests
from mendikot_protocol.codec import encode
from mendikot_server.table import machine, play, seating, views
from mendikot_server.table.model import Member, Moment, new_table
from mendikot_shared.rules import Deal, IllegalMoveError, replay
from mendikot_shared.rules.trump import FIRST_DEAL, METHODS
from tests.support.game.rounds import EVERY_RULES, random_play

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


def redeal(round_, seat, rng):
    """Swap unseen cards, the hidden and the drawn among them, wherever the same play stays possible."""
    unseen = unseen_places(round_, seat)
    for _ in range(8):
        hands = [list(hand) for hand in round_.deal.hands]
        for _ in range(rng.choice([1, 1, 20])):
            (one, here), (other, there) = rng.sample(unseen, 2)
            hands[one][here], hands[other][there] = hands[other][there], hands[one][here]
        moves, drawn = list(round_.moves), round_.deal.drawn
        if round_.rules.is_blind:
            moves[0] = f"hide {hands[round_.eldest][0]}"
        elif round_.hidden and seat != round_.eldest:
            place = rng.choice([place for holder, place in unseen if holder == round_.eldest])
            moves[0] = f"hide {hands[round_.eldest][place]}"
        if drawn and not (round_.trump and round_.trump.how == "drawn"):
            drawn = rng.choice(rng.choice(hands)[:FIRST_DEAL])
        try:
            twin = replay(round_.rules, Deal(round_.dealer, tuple(map(tuple, hands)), drawn), moves)
        except IllegalMoveError:
            continue
        # In band a card is turned up when someone is void, which all may know.
        if (twin.trump and twin.trump.since) == (round_.trump and round_.trump.since):
            round_ = twin
    return round_


def unseen_places(round_, seat):
    """Each (seat, place in the deal) whose card the viewer has never seen."""
    hands = [list(hand) for hand in round_.deal.hands]
    for trick in (*round_.tricks, round_.trick):
        for player, card in trick.plays(round_.rules.players):
            first = bool(round_.rules.is_blind and round_.hidden and player == round_.eldest)
            hands[player][hands[player].index(card, first)] = None
    undealt = round_.rules.method.two_deals and round_.second_deal is None
    blind = (round_.eldest, 0) if round_.rules.is_blind and round_.hidden else None
    return [
        (holder, place)
        for holder, hand in enumerate(hands)
        for place, card in enumerate(hand)
        if card not in (None, round_.trump and round_.trump.card)
        and (holder != seat or (undealt and place >= FIRST_DEAL) or (holder, place) == blind)
    ]
