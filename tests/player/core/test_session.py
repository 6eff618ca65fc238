import asyncio

import pytest
from msgspec.structs import replace

from mendikot_player.core.session import waiting
from mendikot_player.core.session.autoplay import OnlyCard
from mendikot_player.core.session.people import WATCHER
from mendikot_player.core.session.turns import Curtain, Turn
from mendikot_player.study.open_round import is_whole
from mendikot_player.text.terms import Tone
from mendikot_protocol import requests
from mendikot_shared.rules import replay
from tests.support.devices import lift, play_round, running_server, start, take_turn, until


def test_a_doubled_key_press_does_not_lift_the_curtain():
    curtain = Curtain()
    curtain.follow(Turn(0, (1, 1), 0), now=10)
    curtain.lift(now=10.29)
    assert not curtain.lifted
    curtain.lift(now=10.31)
    assert curtain.lifted
    curtain.follow(Turn(1, (1, 1), 1), now=11)
    assert not curtain.lifted


@pytest.mark.parametrize(
    ("next_seat", "after", "lifts"), [(1, 0.5, False), (1, 1.6, True), (0, 0.5, True), (0, 0.2, False)]
)
def test_one_click_too_many_does_not_open_the_next_persons_hand(next_seat, after, lifts):
    curtain = Curtain()
    curtain.follow(Turn(0, (1, 1), 0), now=0)
    curtain.lift(now=1)
    curtain.follow(Turn(next_seat, (1, 1), 1), now=10)
    curtain.lift(now=10 + after, by_click=True)
    assert curtain.lifted == lifts


@pytest.mark.parametrize("trump", ["cut", "band-ask", "call"])
async def test_a_shared_device_shows_a_hand_only_to_its_owner_after_they_lift(tmp_path, no_guard, trump):
    async with running_server(tmp_path, trump=trump) as night:
        pair = await night.laptop("Asha", "Nani")
        lifter, wrong, shown = None, [], set()

        def look(_):
            view = pair.turns.view
            if view and (view.hand or view.hidden or view.legal):
                shown.add(view.seat)
                wrong.extend([view] * (view.seat != lifter))

        pair.updates.observers.append(look)
        await start(pair)
        while await until(lambda: pair.turns.mover or pair.turns.view.is_over) is not True:
            lifter = pair.turns.mover.seat
            if pair.turns.behind_curtain:
                await lift(pair)
            move = pair.turns.legal[0]
            lifter = None if len(move) == 2 else lifter
            pair.turns.play(move)
        assert (wrong, shown) == ([], {0, 1})


async def test_a_pause_covers_the_hand_and_the_curtain_must_be_lifted_again(tmp_path, no_guard):
    async with running_server(tmp_path) as night:
        pair = await night.laptop("Asha", "Nani")
        await start(pair)
        await lift(pair)
        pair.send(requests.Pause(True))
        await until(lambda: pair.table.pause)
        assert pair.turns.view.hand == ()
        pair.send(requests.Pause(False))
        await until(lambda: pair.turns.behind_curtain)
        assert pair.turns.view.hand == ()


@pytest.mark.parametrize("agree", [True, False])
async def test_the_hand_is_covered_from_whoever_answers_an_undo(tmp_path, no_guard, agree):
    async with running_server(tmp_path) as night:
        four = await night.laptop("A", "B", "C", "D")
        await start(four)
        asker = await until(lambda: four.turns.mover)
        await take_turn(four)
        await lift(four)
        four.send(requests.Undo(four.table.position), asker)
        poll = await until(lambda: waiting.open_poll(four.players))
        four.turns.lift_curtain()
        assert four.turns.view.hand == ()
        for voter in poll.voters if agree else poll.voters[:1]:
            four.send(requests.Vote(poll.id, agree), four.players.of(voter))
        await until(lambda: four.turns.behind_curtain)
        assert four.turns.view.hand == ()


async def test_the_curtain_stays_when_a_sharer_leaves_in_mid_round(tmp_path, no_guard):
    async with running_server(tmp_path) as night:
        pair = await night.laptop("Asha", "Nani")
        await start(pair)
        await pair.players.remove(pair.players.all[0])
        assert (await until(lambda: pair.turns.behind_curtain)).name == "Nani"
        assert pair.turns.view.hand == ()


async def test_a_double_press_plays_one_card(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        first, *_, last = (await until(lambda: asha.turns.legal)) * 2
        asha.turns.play(first)
        asha.turns.play(last)
        await asha.settled()
        assert len(night.round.hands[0]) == 12
        assert not asha.notices.last or asha.notices.last.tone is not Tone.WARN


async def test_a_finished_trick_rests_and_then_goes_by_itself(tmp_path, no_guard):
    async with running_server(tmp_path, pace="fast") as night:
        four = await night.laptop("A", "B", "C", "D")
        await start(four)
        for _ in range(4):
            await take_turn(four)
        assert four.turns.resting == night.round.tricks[0]
        await until(lambda: four.turns.resting is None)


async def test_the_history_holds_every_finished_round_even_for_a_latecomer(tmp_path):
    async with running_server(tmp_path, target=99) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        for _ in range(2):
            await play_round(asha)
            asha.send(requests.Ready(asha.table.position))
            await until(lambda: not asha.turns.view.is_over)
        late = await night.laptop("Dadu", watch=True)
        assert late.history.rounds == asha.history.rounds
        assert [
            replay(asha.table.rules, r.record.deal, r.record.moves).is_over for r in late.history.rounds
        ] == [True] * 2
        assert [match.round for match in asha.profile.unfinished_matches()] == [3]
        assert asha.profile.nights() == [asha.history.standings]


async def test_a_watcher_is_announced_only_if_they_have_a_name(tmp_path, monkeypatch):
    async with running_server(tmp_path) as night:
        asha, told = await night.laptop("Asha"), []
        monkeypatch.setattr(asha.notices, "tell", lambda text, _tone: told.append(repr(text)))
        for name in (WATCHER, f"{WATCHER} 2", "Dadu"):
            await night.laptop(name, watch=True)
        await until(lambda: len(asha.table.onlookers) == 3)
        assert ["Dadu" in news for news in told] == [True]


async def test_someone_who_has_wandered_off_is_noticed(tmp_path, monkeypatch):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        while await until(lambda: asha.turns.mover or ravi.turns.mover) is not ravi.turns.me:
            await take_turn(asha)
        await until(lambda: asha.turns.view.to_move == 1)
        assert waiting.missing(asha.players) == []
        monkeypatch.setattr(waiting, "WANDER_SECONDS", 0)
        assert (waiting.missing(asha.players), waiting.missing(ravi.players)) == ([1], [])


async def test_an_only_legal_card_plays_itself_when_asked_to(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        asha.profile.prefer(play_only_card=True)
        asha.updates.observers.append(OnlyCard(asha))
        await start(asha)
        by_hand = 0
        while await until(lambda: asha.turns.view.is_over or asha.turns.legal[1:]) is not True:
            by_hand += await take_turn(asha)
            await asyncio.sleep(0)
        assert 0 < by_hand < 13


async def test_a_round_that_does_not_replay_is_known_as_such(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await play_round(asha)
    rules, sent = asha.table.rules, asha.history.rounds[0].record
    short_deal = replace(sent, deal=replace(sent.deal, hands=sent.deal.hands[:3]))
    forged = [short_deal, replace(sent, moves=sent.moves[:-1]), replace(sent, moves=sent.moves[::-1])]
    assert [is_whole(rules, round_) for round_ in (sent, *forged)] == [True, False, False, False]
