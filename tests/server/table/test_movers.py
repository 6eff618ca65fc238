"""Who made each move, and whose round it was."""

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Mover
from mendikot_server.store.history import credited


def last_round(visitor):
    return visitor.ask(ask.GetRounds()).rounds[-1]


def people_in(visitor):
    return {row.name: row for row in visitor.ask(ask.GetStandings()).rows if not row.bot}


def test_someone_who_leaves_before_playing_is_credited_with_nothing(server):
    asha, ravi = server.match("Asha", "Ravi", target=1)
    asha.ask(ask.SetBot(1, "easy"))
    ravi.send(ask.Leave())
    server.play([asha], until=lambda: asha.table.phase == "match_over")
    round_ = last_round(asha)
    assert sorted((mover.seat, mover.kind, mover.name, mover.level) for mover in round_.movers) == [
        (0, "person", "Asha", None),
        (1, "stand_in", "Ravi", "easy"),
        (2, "bot", "Mohan", "club"),
        (3, "bot", "Leela", "club"),
    ]
    assert (round_.counts_for, list(people_in(asha))) == (((asha.person,), (), (), ()), ["Asha"])


@pytest.mark.parametrize(
    ("own", "stood_in", "skipped", "counts"), [(7, 6, 0, 1), (6, 7, 0, 0), (4, 4, 5, 1), (3, 4, 6, 0)]
)
def test_a_round_counts_for_whoever_made_half_of_the_moves_not_skipped(own, stood_in, skipped, counts):
    made = {"person": own, "stand_in": stood_in, "skipped": skipped}
    movers = [Mover(0, kind, "Asha", 1, moves=tuple(range(count))) for kind, count in made.items()]
    assert len(credited([], movers, {})) == counts


def test_a_match_counts_only_for_those_who_played_half_of_its_rounds(server):
    asha, ravi = people = server.match("Asha", "Ravi", minutes=1, players=6, packs=1)
    server.play(people, until=lambda: asha.view.is_over)
    ravi.send(ask.Leave())
    server.play([asha], until=lambda: asha.table.match.round == 3)
    server.wait(61)
    server.play([asha], until=lambda: asha.table.phase == "match_over")
    rows = people_in(asha)
    assert (rows["Asha"].games_played, rows["Ravi"].games_played, rows["Ravi"].rounds_played) == (1, 0, 1)


def test_hints_undos_and_skipping_are_recorded_through_a_restart(server):
    (asha,) = server.match("Asha")
    first = asha.view.played
    for _ in range(2):
        asha.send(ask.GetHint(asha.table.position))
    asha.move()
    asha.undo()
    server.restart_and_return()
    server.play([asha], until=lambda: asha.table.match.decided)
    played = asha.view.played
    asha.ask(ask.Finish(asha.table.position))
    movers = last_round(asha).movers
    (own,) = (mover for mover in movers if mover.kind == "person")
    assert (own.hints, own.undos, own.moves[0]) == ((first,), (first,), first)
    assert sorted(n for mover in movers if mover.kind == "skipped" for n in mover.moves) == [
        *range(played, 52)
    ]
    assert sorted(n for mover in movers for n in mover.moves) == [*range(52)]


def test_a_returning_player_is_told_what_a_bot_played_for_them(server):
    asha, ravi = people = server.match("Asha", "Ravi")
    server.play(people, until=lambda: len(ravi.view.hand) == 12)
    hand = ravi.view.hand
    ravi.send(ask.Leave())
    server.play([asha], until=lambda: len(asha.view.tricks) == 4)
    (back,) = ravi.join().state.events
    assert (back.kind, set(back.moves)) == ("back", set(hand) - set(ravi.view.hand))
    assert len(back.moves) >= 3
    assert ravi.join().state.events[0].moves == ()


def test_guests_are_told_which_rules_changed(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    told = []
    for request in (
        ask.SetRules({"players": "6", "colour": 1}),
        ask.SetRules({"players": 6}),
        ask.SetTable("slow", True),
    ):
        asha.ask(request)
        told.append([(event.kind, event.name, event.options) for event in ravi.state.events])
    assert told == [
        [("rules_changed", "Asha", ("players", "packs"))],
        [],
        [("rules_changed", "Asha", ("pace",))],
    ]
