"""One table keeps score for real cards."""

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_protocol.replies import ScoreSheet
from mendikot_shared.rules.real_cards import Taken
from tests.support.real_cards import MENDIKOT, THREE_TENS, WHITEWASH
from tests.support.simulated import HOUR


def scores(visitor):
    return visitor.last(ScoreSheet).scores


def keeping(server, players=4, **rules):
    asha = server.join("Asha")
    asha.ask(ask.SetRules({"players": players, **rules}))
    asha.ask(ask.KeepScore(("Asha", *[""] * (players - 1))))
    asha.ask(ask.SetDealer(0))
    return asha


def enter(visitor, *rounds):
    """Return who is told to deal after each."""
    dealers = []
    for taken in rounds:
        visitor.ask(ask.EnterRound(scores(visitor).game, 1, len(scores(visitor).entered) + 1, taken))
        dealers.append(scores(visitor).dealer)
    return dealers


def test_the_deal_goes_by_the_familys_rules_until_the_match_is_won(server):
    asha = keeping(server, whitewashed="partner-deals", target=6)
    assert enter(asha, MENDIKOT, THREE_TENS, WHITEWASH, WHITEWASH) == [0, 1, 3, 1]
    assert (scores(asha).entered[-1].result.tally.score, scores(asha).winner) == ((7, 2), 0)
    assert asha.refused(ask.EnterRound(1, 1, 5, MENDIKOT)) == "stale"
    asha.ask(ask.StartGame(2))
    assert asha.refused(ask.StartGame(2)) == asha.refused(ask.EnterRound(1, 1, 1, MENDIKOT)) == "stale"
    assert (scores(asha).entered, scores(asha).dealer, scores(asha).matches) == ((), 1, (1, 0))


def test_six_play_dehla_pakad_for_kots(server):
    asha = keeping(server, 6, game="dehla-pakad", tie="non-dealers", scoring="kots")
    for impossible in (THREE_TENS, Taken((4, 4), 0)):
        assert asha.refused(ask.EnterRound(1, 1, 1, impossible)) == "impossible_round"
    assert enter(asha, *[Taken((4, 4))] * 7) == [0] * 6 + [2]
    assert (scores(asha).entered[-1].result.tally.score, scores(asha).winner) == ((0, 1), 1)


def test_the_clock_ends_a_match_once_the_score_is_not_level(server):
    asha = keeping(server, minutes=1)
    enter(asha, THREE_TENS)
    server.wait(61)
    enter(asha, Taken((1, 3)))
    assert scores(asha).winner is None
    enter(asha, Taken((1, 3)))
    assert scores(asha).winner == 1


def test_anyone_there_enters_a_round_once_and_a_watcher_only_sees_it(server):
    asha, ravi, television = keeping(server), server.join("Ravi"), server.join("TV", watch=True)
    enter(ravi, THREE_TENS)
    assert asha.refused(ask.EnterRound(1, 1, 1, THREE_TENS)) == "already_entered"
    assert television.refused(ask.EnterRound(1, 1, 2, THREE_TENS)) == "only_watching"
    assert [round_.by for round_ in scores(television).entered] == ["Ravi"]
    assert ravi.refused(ask.StopScoring()) == "not_host"
    assert asha.refused(ask.KeepScore(("Asha",))) == asha.refused(ask.SetDealer(4)) == "bad_value"
    assert asha.refused(ask.KeepScore(("A" * 33,) * 4)) == "bad_name"
    asha.ask(ask.StopScoring())
    assert scores(television) is None


def test_mistakes_are_put_right_even_one_that_ended_the_match(server):
    asha = keeping(server, target=3)
    enter(asha, THREE_TENS, MENDIKOT, THREE_TENS)
    asha.ask(ask.CorrectRound(1, 1, 1, WHITEWASH))
    assert (len(scores(asha).entered), scores(asha).winner) == (1, 0)
    asha.ask(ask.CorrectRound(1, 1, 1, THREE_TENS))
    assert (scores(asha).entered[-1].result.tally.score, scores(asha).winner) == ((2, 2), None)
    dealt = scores(asha).entered[-1].dealer
    asha.ask(ask.CorrectRound(1, 1, 3, None))
    assert asha.refused(ask.CorrectRound(1, 1, 3, None)) == "stale"
    assert (len(scores(asha).entered), scores(asha).dealer) == (2, dealt)


def test_an_entry_that_cannot_be_saved_is_not_shown(server):
    asha = keeping(server)
    server.journal.sql.execute("PRAGMA query_only = ON")
    assert asha.refused(ask.EnterRound(1, 1, 1, THREE_TENS)) == "not_saved"
    assert scores(asha).entered == ()


@pytest.mark.parametrize("hours", [0, 2, 7 * 24])
def test_a_half_played_match_comes_back_to_whichever_of_its_people_hosts(server, hours):
    asha, ravi = keeping(server), server.join("Ravi")
    enter(asha, MENDIKOT)
    before, ravi.heard = scores(asha), []
    server.restart(after=hours * HOUR)
    assert scores(ravi.join()) == before


def test_a_finished_match_is_gone_by_the_next_night_and_no_stranger_is_given_a_sheet(server):
    asha = keeping(server, target=1)
    enter(asha, MENDIKOT)
    server.restart(after=HOUR)
    assert server.join("Stranger").last(ScoreSheet) is None
    server.restart(after=24 * HOUR)
    asha.heard = []
    assert asha.join().last(ScoreSheet) is None


def test_an_evenings_room_has_no_sheet_of_its_own(server):
    asha = keeping(server)
    asha.ask(ask.PlanEvening(Plan("pairs")))
    assert server.join("Ravi").last(ScoreSheet) is None
    assert asha.refused(ask.KeepScore(("",) * 4)) == asha.refused(ask.SetDealer(1)) == "not_now"
