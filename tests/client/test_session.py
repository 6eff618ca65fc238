import asyncio

import pytest
from msgspec.structs import replace

from mendikot_client import session as session_module
from mendikot_client.autopilot import OnlyCard
from mendikot_client.hotseat import Curtain, Turn
from mendikot_client.records import is_whole
from mendikot_protocol import requests
from mendikot_shared.rules import replay
from tests.client.evening import evening, lift, play_round, start, take_turn, until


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
async def test_a_shared_keyboard_shows_a_hand_only_to_its_owner_after_they_lift(tmp_path, no_guard, trump):
    async with evening(tmp_path, trump=trump) as night:
        pair = await night.laptop("Asha", "Nani")
        lifter, wrong, shown = None, [], set()

        def look(_):
            view = pair.view
            if view and (view.hand or view.hidden or view.legal):
                shown.add(view.seat)
                wrong.extend([view] * (view.seat != lifter))

        pair.observers.append(look)
        await start(pair)
        while await until(lambda: pair.mover or pair.view.is_over) is not True:
            lifter = pair.mover.seat
            if pair.behind_curtain:
                await lift(pair)
            move = pair.legal[0]
            lifter = None if len(move) == 2 else lifter
            pair.play(move)
        assert (wrong, shown) == ([], {0, 1})


async def test_a_pause_covers_the_hand_and_the_curtain_must_be_lifted_again(tmp_path, no_guard):
    async with evening(tmp_path) as night:
        pair = await night.laptop("Asha", "Nani")
        await start(pair)
        await lift(pair)
        pair.send(requests.Pause(True))
        await until(lambda: pair.table.pause)
        assert pair.view.hand == ()
        pair.send(requests.Pause(False))
        await until(lambda: pair.behind_curtain)
        assert pair.view.hand == ()


@pytest.mark.parametrize("agree", [True, False])
async def test_the_hand_is_covered_from_whoever_answers_an_undo(tmp_path, no_guard, agree):
    async with evening(tmp_path) as night:
        four = await night.laptop("A", "B", "C", "D")
        await start(four)
        asker = await until(lambda: four.mover)
        await take_turn(four)
        await lift(four)
        four.send(requests.Undo(four.table.position), asker)
        poll = await until(lambda: four.poll)
        four.lift_curtain()
        assert four.view.hand == ()
        for voter in poll.voters if agree else poll.voters[:1]:
            four.send(requests.Vote(poll.id, agree), four.party.of(voter))
        await until(lambda: four.behind_curtain)
        assert four.view.hand == ()


async def test_the_curtain_stays_when_a_sharer_leaves_in_mid_round(tmp_path, no_guard):
    async with evening(tmp_path) as night:
        pair = await night.laptop("Asha", "Nani")
        await start(pair)
        await pair.party.remove(pair.party.links[0])
        assert (await until(lambda: pair.behind_curtain)).name == "Nani"
        assert pair.view.hand == ()


async def test_a_double_press_plays_one_card(tmp_path):
    async with evening(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        first, *_, last = (await until(lambda: asha.legal)) * 2
        asha.play(first)
        asha.play(last)
        await asha.settled()
        assert len(night.round.hands[0]) == 12
        assert not asha.notice or asha.notice.tone != "warn"


async def test_a_finished_trick_rests_and_then_goes_by_itself(tmp_path, no_guard):
    async with evening(tmp_path, pace="fast") as night:
        four = await night.laptop("A", "B", "C", "D")
        await start(four)
        for _ in range(4):
            await take_turn(four)
        assert four.resting == night.round.tricks[0]
        await until(lambda: four.resting is None)


async def test_the_ledger_holds_every_finished_round_even_for_a_latecomer(tmp_path):
    async with evening(tmp_path, target=99) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        for _ in range(2):
            await play_round(asha)
            asha.send(requests.Ready(asha.table.position))
            await until(lambda: not asha.view.is_over)
        late = await night.laptop("Dadu", watch=True)
        assert late.ledger.rounds == asha.ledger.rounds
        assert [
            replay(asha.table.rules, r.record.deal, r.record.moves).is_over for r in late.ledger.rounds
        ] == [True] * 2
        assert [bookmark.round for bookmark in asha.storage.bookmarks()] == [3]
        assert asha.storage.nights() == [asha.ledger.standings]


async def test_someone_who_has_wandered_off_is_noticed(tmp_path, monkeypatch):
    async with evening(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        while await until(lambda: asha.mover or ravi.mover) is not ravi.me:
            await take_turn(asha)
        await until(lambda: asha.view.to_move == 1)
        assert asha.missing() == []
        monkeypatch.setattr(session_module, "WANDER_SECONDS", 0)
        assert (asha.missing(), ravi.missing()) == ([1], [])


async def test_an_only_legal_card_plays_itself_when_asked_to(tmp_path):
    async with evening(tmp_path) as night:
        asha = await night.laptop("Asha")
        asha.storage.prefer(play_only_card=True)
        asha.observers.append(OnlyCard(asha))
        await start(asha)
        by_hand = 0
        while await until(lambda: asha.view.is_over or asha.legal[1:]) is not True:
            by_hand += await take_turn(asha)
            await asyncio.sleep(0)
        assert 0 < by_hand < 13


async def test_a_round_that_does_not_replay_is_known_as_such(tmp_path):
    async with evening(tmp_path) as night:
        asha = await night.laptop("Asha")
        await start(asha)
        await play_round(asha)
    rules, sent = asha.table.rules, asha.ledger.rounds[0].record
    short_deal = replace(sent, deal=replace(sent.deal, hands=sent.deal.hands[:3]))
    forged = [short_deal, replace(sent, moves=sent.moves[:-1]), replace(sent, moves=sent.moves[::-1])]
    assert [is_whole(rules, round_) for round_ in (sent, *forged)] == [True, False, False, False]
