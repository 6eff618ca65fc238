"""What the result says and celebrates, and that what is said of a round is true under every house rule."""

from random import Random

import pytest

from mendikot_player.core.offers import ActionId
from mendikot_player.core.session.news import trick_news
from mendikot_player.table import verdict
from mendikot_player.table.hand import read_hand
from mendikot_player.table.moment import moment_of
from mendikot_player.text import Renderer, SpanKind
from mendikot_protocol import requests
from mendikot_shared.rules import Tally, make_rules, view_of
from mendikot_shared.rules.cards import is_ten
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.scoring import result_of
from tests.support.devices import english, play_round, running_server, start, until
from tests.support.game.rounds import EVERY_RULES, random_play, round_of
from tests.support.seats import person_at

NAMES = "Asha", "Ravi", "Nani", "Meera", "Dev", "Isha", "Om", "Zoya"


@pytest.mark.parametrize(
    ("cards", "told"),
    [
        ("AH 3H TH 4H", "Trick 1: Nani's 10♥ came home under Asha's A♥."),
        ("AH TH 3H 4H", "Trick 1: Asha's A♥ caught Ravi's 10♥."),
        ("TH 2S 3H 4H", "Trick 1: Ravi's 2♠ trumped Asha's 10♥."),
        ("TH 2H 3H 4H", "Trick 1: Asha's 10♥ was led, and nobody beat it."),
        ("2H TH 3H 4H", "Trick 1: Ravi's 10♥ won its own trick."),
        ("2H TS 3H 4H", "Trick 1: Ravi's 10♠ came home as a trump."),
        ("TH 2S TC 4H", "Trick 1: Ravi's 2♠ caught 10♥ and 10♣ at once."),
        ("2H 3S TC 4H", "Trick 1: Ravi's 3♠ caught Nani's 10♣."),
    ],
)
def test_the_moment_of_a_trick(cards, told):
    hands = " / ".join(f"{card} {seat + 5}D" for seat, card in enumerate(cards.split()))
    assert english(moment_of(round_of(hands, cards.replace(" ", ",")), NAMES).text) == told


def test_every_round_has_a_moment_and_it_is_true():
    kinds = set()
    for seed, rules in enumerate(EVERY_RULES):
        closed = [one for one in random_play(rules, Random(seed)) if one.tricks and not one.trick.cards]
        after = {len(one.tricks): one for one in reversed(closed)}
        moment = moment_of(view_of(closed[-1], None), NAMES)
        number, (seat, card) = moment.text.values["trick"], moment.plays[0]
        now, before, team = after[number], after.get(number - 1), team_of(seat)
        assert now.tricks[-1].winner == seat and (seat, card) in now.tricks[-1].plays(rules.players)
        caught = now.tens[team][len(before.tens[team]) if before else 0 :]
        assert sorted(card for _, card in moment.plays if is_ten(card)) == sorted(caught)
        named = {span.about for span in Renderer().spans(moment.text) if span.kind is SpanKind.CARD}
        assert named <= {card for _, card in moment.plays}
        if "pile of" in moment.text.english:
            assert moment.text.values["count"] == before.pile.tricks + 1
        if "last trick" in moment.text.english:
            tens, tricks = list(before.tens_won), list(before.tricks_won)
            tens[1 - team], tricks[1 - team] = rules.tens - tens[team], tricks[1 - team] + 1
            assert result_of(rules, now.dealer, tuple(tens), tuple(tricks), Tally()).winner != team
            assert result_of(rules, now.dealer, now.tens_won, now.tricks_won, Tally()).winner == team
        kinds.add(moment.text.english)
    assert len(kinds) >= 6


@pytest.mark.parametrize("players", [4, 6, 8])
def test_what_is_said_of_the_pile_comes_true(players):
    rules, said = make_rules(game="dehla-pakad", players=players), set()
    for seed in range(20):
        closed = [one for one in random_play(rules, Random(seed)) if one.tricks and not one.trick.cards]
        for now, then in zip(closed, [*closed[1:], None], strict=True):
            news = english(trick_news(view_of(now, None), NAMES)).partition(" wins the trick")[2]
            if "unless" in news:
                assert bool(then.pile.tricks) == (then.tricks[-1].winner != now.tricks[-1].winner)
            elif "last one" in news:
                assert now.pile.tricks and then.is_over
            else:
                assert (news, now.pile.tricks) == (" and takes the pile.", 0)
            said.add(news[:9])
    assert len(said) == 3


@pytest.mark.parametrize(
    ("tens", "run", "us", "told"),
    [
        ((3, 1), 0, 0, "We won the round. We took more tens, 3 to 1. Wins in a row: 1 of the 7 for a kot."),
        ((3, 1), 6, 1, "They won the round. They took more tens, 3 to 1. That is 7 wins in a row: a kot."),
        ((0, 4), 6, None, "Jamun wins the round. Jamun took all 4 tens: a mendikot! That is a kot."),
    ],
)
def test_a_round_of_kots_in_words(tens, run, us, told):
    rules = make_rules(scoring="kots")
    result = result_of(rules, 0, tens, (7, 6), Tally(run=(run, 0)))
    assert english(verdict.outcome(result, rules, us)) == told


def test_a_hand_that_is_read_out_names_its_tens():
    round_ = round_of("TH 4H TS / TC 2C 3C / 2D 3D 4D / 5D 6D 7D")
    hands = [english(read_hand(view_of(round_, seat), "")) for seat in range(3)]
    assert hands[0] == "Spades: 10. Hearts: 10, 4. Your tens: spades and hearts."
    assert hands[1:] == ["Clubs: 10, 3, 2. Your ten: clubs.", "Diamonds: 4, 3, 2."]


async def test_only_the_winners_and_a_watcher_celebrate_and_a_mendikot_the_most(tmp_path):
    async with running_server(tmp_path, target=99) as night:
        sessions = [await night.laptop("Asha"), await night.laptop("Ravi")]
        watcher = person_at(await night.laptop("Nani", watch=True))
        people, seen, score = [person_at(session) for session in sessions], set(), (0, 0)
        await start(*sessions)
        while seen != {"round", "sweep"}:
            await play_round(*sessions)
            result = sessions[0].table.match.result
            await until(lambda: getattr(watcher.body, "celebration", None))
            won, lost = people[result.winner].body, people[1 - result.winner].body
            is_sweep = 0 in result.tens
            assert won.celebration == watcher.body.celebration == ("sweep" if is_sweep else "round")
            assert english(won.headline) == (f"{result.reason.title()}!" if is_sweep else "We won the round!")
            assert (lost.celebration, english(lost.headline)) == ("none", "They won the round")
            assert [(team.before, team.score) for team in won.teams] == [
                *zip(score, result.tally.score, strict=True)
            ]
            assert [one.face for one in won.teams[1].members] == [
                s.face for s in sessions[0].table.seats[1::2]
            ]
            assert f"Moment of the round. {english(won.moment.text)}" in people[0].heard
            seen.add(won.celebration)
            score = result.tally.score
            for person in people:
                await person.do(ActionId.NEXT_ROUND)
            await until(lambda: not any(session.turns.view.is_over for session in sessions))
    assert "Us (Jamun): Ravi and " in " ".join(people[1].heard)
    assert "Tens: Mango " in " ".join(watcher.heard)


async def test_a_level_match_says_why_it_goes_on_after_its_last_round(tmp_path):
    async with running_server(tmp_path, deals=1, scoring="kots") as night:
        asha = await night.laptop("Asha")
        person = person_at(asha)
        await start(asha)
        await play_round(asha)
        assert asha.table.match.score == (0, 0)
        assert "The score is level, so there is another round." in person.text
        assert (
            english(person.table.why_not_offered("u")) == "The round is over, so no card can be taken back."
        )


@pytest.mark.parametrize("minutes", [None, 30])
async def test_a_pause_stops_the_clock_only_if_there_is_one(tmp_path, minutes):
    async with running_server(tmp_path, minutes=minutes) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha)
        await start(asha)
        asha.send(requests.Pause(True))
        await person.sees("cards are covered")
        assert ("The clock is stopped" in person.text) == bool(minutes)


async def test_only_a_player_is_told_that_their_seat_is_safe(tmp_path):
    async with running_server(tmp_path) as night:
        player, watcher = (
            person_at(await night.laptop("Asha")),
            person_at(await night.laptop("Om", watch=True)),
        )
        for person in (player, watcher):
            person.table._session.players.all[0].tries = 1
            await person.sees("Connection lost")
            assert ("Your seat is safe" in person.text) == (person is player)
