"""Who may react and how often, and what the bots react to."""

from collections import Counter
from random import Random

import pytest

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Reacted, Said
from mendikot_server.table import play, reactions
from mendikot_server.table.model import new_table
from mendikot_shared.rules.cards import is_ten
from mendikot_shared.rules.trump import METHODS
from tests.support.evenings import started
from tests.support.game.rounds import EVERY_RULES, random_play
from tests.support.game.unseen import redeal


def heard(visitor):
    return [reply for reply in visitor.heard if isinstance(reply, Reacted)]


def test_a_reaction_reaches_the_table_and_its_watchers_and_changes_nothing(server):
    asha, ravi = server.match("Asha", "Ravi")
    television, before = server.join("Television", watch=True), server.truth(asha)
    ravi.ask(ask.React("wah"))
    assert heard(asha) == heard(ravi) == heard(television) == [Reacted("wah", "Ravi", 1, ravi.person)]
    assert server.truth(asha) is before
    assert ravi.refused(ask.React("play a spade")) == "bad_value"


def test_in_a_match_only_the_seated_react(server):
    asha, *_, standing = map(server.join, ["Asha", "Ravi", "Dev", "Nani", "Meera"])
    television = server.join("Television", watch=True)
    assert standing.ask(ask.React("chalo")).seat is None
    assert television.refused(ask.React("wah")) == "only_watching"
    asha.ask(ask.Start())
    assert standing.refused(ask.React("wah")) == "not_seated"


def test_a_duplicate_tables_reactions_stay_at_it(server):
    people = started(server, 4, duplicate=True)
    television = server.join("Television", watch=True, table=people[0].table.id)
    people[0].ask(ask.React("arre"))
    assert television.table.id == people[0].table.id
    assert heard(people[1]) and not heard(television)


def test_reactions_are_limited_apart_from_chat(server):
    asha, ravi = server.match("Asha", "Ravi")
    for _ in range(limits.REACTION_BURST):
        asha.ask(ask.React("haha"))
    assert asha.refused(ask.React("haha")) == "slow_down"
    assert asha.ask(ask.Chat("Sorry, partner!", "sorry")) == Said(
        asha.person, "Asha", "Sorry, partner!", "sorry"
    )
    ravi.ask(ask.React("haha"))
    server.wait(60 / limits.REACTIONS_PER_MINUTE)
    asha.ask(ask.React("haha"))


@pytest.mark.parametrize("pace", ["fast", "instant"])
def test_bots_react_now_and_then_but_never_for_an_absent_person(server, pace):
    asha, ravi = server.match("Asha", "Ravi", target=99)
    asha.ask(ask.SetTable(pace=pace))
    ravi.send(ask.Leave())
    with_tens = 0
    while asha.table.match.round <= 20:
        if asha.view.legal:
            asha.move()
        elif asha.view.is_over:
            with_tens += sum(any(map(is_ten, trick.cards)) for trick in asha.view.tricks)
            asha.ready()
        server.wait(0.5)
    assert {(one.seat, one.name, one.person) for one in heard(asha)} <= {
        (2, "Mohan", None),
        (3, "Leela", None),
    }
    assert len(heard(asha)) / with_tens == (
        pytest.approx(reactions.BOT_CHANCE, abs=0.15) if pace == "fast" else 0
    )


@pytest.mark.parametrize("trump", METHODS)
def test_dealing_the_unseen_cards_differently_changes_no_bots_reaction(trump):
    def reaction(round_, seed):
        table = play.set_deal(new_table(1, round_.rules, "easy", "fast"), round_.deal, Random(seed))
        return reactions.of_bot(play.with_round(table, round_))

    rng, counts = Random(trump), Counter()
    for rules in rng.sample([rules for rules in EVERY_RULES if rules.trump == trump], 6):
        for round_ in list(random_play(rules, rng))[:-12]:
            if round_.tricks and not round_.trick.cards:
                twin, seed = redeal(round_, None, rng), rng.random()
                reacted = reaction(round_, seed)
                assert reacted == reaction(twin, seed)
                assert reacted is None or any(map(is_ten, round_.tricks[-1].cards))
                counts[twin.deal != round_.deal, reacted is not None] += 1
    assert counts[True, True] and counts[True, False] > counts[True, True]
