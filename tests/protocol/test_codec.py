"""Messages in both directions: whole, damaged, and from a later release."""

from contextlib import closing, suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mendikot_protocol import VERSION, limits, replies, requests
from mendikot_protocol.codec import REPLIES, UnusableMessageError, decode_reply, decode_request
from mendikot_protocol.errors import ProtocolError, RefusalError
from mendikot_protocol.invitations import InvitationInfo
from mendikot_shared.rules.cards import PACK
from tests.support import evenings, real_cards
from tests.support.fuzz import body_of, damaged
from tests.support.simulated import SimulatedServer


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    """A real reply of every type, from the largest kind of table."""
    with closing(SimulatedServer(tmp_path_factory.mktemp("evening"))) as server:
        asha, ravi = people = server.match("Asha", "Ravi", players=8, trump="band", game="dehla-pakad")
        server.play(people, until=lambda: asha.table.match.round == 2 and asha.view.trump and asha.view.legal)
        server.join("Late").ask(requests.Claim(2))
        asha.send(requests.GetHint(asha.table.position))
        asha.send(requests.SetCoach(True))
        asha.send(requests.GetCoaching(asha.table.position))
        for request in (requests.Chat("hi"), requests.GetRounds(), requests.GetStandings(), requests.Start()):
            asha.send(request)
        asha.send(requests.React("wah"))
        asha.send(requests.ListTables())
        owner = server.join("Ravi", same_as=ravi.person, key=server.key, updates=True)
        asha.heard += owner.ask(requests.GetFamily()), owner.ask(requests.SetFace("owl")), server.roster()
        last = {type(reply): reply for reply in (*ravi.send(requests.Leave()), *asha.heard)}
        over = next(
            one for one in asha.heard if isinstance(one, replies.State) and one.table.phase == "round_over"
        )
        last[replies.Addresses] = replies.Addresses(("192.168.1.20",))
        (stranger := server.visitor("Stranger").connect()).ask(requests.Hello(VERSION))
        last[replies.Proof] = stranger.ask(requests.Prove(ravi.person, "nonce"))
        last[replies.Call] = owner.ask(requests.PinCall("https://meet.example.org/a"))
        invitation = InvitationInfo("k" * 22, ravi.person, "Ravi", "owl")
        last[replies.Invitations] = replies.Invitations("open", "https://a.example/", (invitation,), ())
    with closing(SimulatedServer(tmp_path_factory.mktemp("club"))) as server:
        people = evenings.started(server, 5, games=1, deals=1, duplicate=True)
        evenings.play(server, people, lambda: evenings.board(people[0]).phase == "over")
        last[replies.Board] = evenings.board(people[0])
        last[replies.DealPlays] = people[0].ask(requests.GetDeal(1, 1))
    with closing(SimulatedServer(tmp_path_factory.mktemp("real cards"))) as server:
        organiser, *_ = real_cards.playing(server, 4)
        real_cards.play_game(organiser)
        last[replies.GameTables] = organiser.ask(requests.GetGame(1))
        organiser.join(key=server.key)
        organiser.ask(requests.BeginSeason("Winter"))
        (season,) = organiser.last(replies.Seasons).seasons
        (night,) = organiser.ask(requests.GetNights()).nights
        for request in (requests.GetSeason(season.id), requests.GetNight(night.since)):
            organiser.ask(request)
        kinds = replies.Seasons, replies.Season, replies.Nights, replies.Night
        last |= {kind: organiser.last(kind) for kind in kinds}
        for request in (requests.OpenTable(), requests.KeepScore(("Asha", "", "", ""))):
            organiser.ask(request)
        organiser.ask(requests.EnterRound(1, 1, 1, real_cards.WHITEWASH))
        last[replies.ScoreSheet] = organiser.last(replies.ScoreSheet)
    assert {*last, replies.Ping} == set(REPLIES.values())
    return [over, *last.values()]


def test_every_reply_survives_the_wire(heard):
    assert [decode_reply(body_of(reply)) for reply in heard] == heard


def test_a_damaged_reply_is_refused_or_is_safe_to_draw(heard):
    refused = 0
    for body in (body for reply in heard for body in damaged(reply)):
        try:
            reply = decode_reply(body)
        except ProtocolError:
            refused += 1
            continue
        if isinstance(reply, replies.State):
            can_be_drawn(reply)
    assert refused > 1000


def can_be_drawn(state):
    view, seats = state.view, range(len(state.table.seats))
    plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays(view.rules.players)]
    assert {state.seat, view.dealer, view.to_move, *(event.seat for event in state.events)} <= {None, *seats}
    assert {*view.hand, *view.tens[0], *view.tens[1], *(card for _, card in plays)} <= set(PACK)
    assert all(seat in seats for seat, _ in view.voids())
    assert not view.legal or view.to_move == view.seat == state.seat


def test_the_largest_page_of_rounds_is_well_within_a_frame(heard):
    page = next(reply for reply in heard if isinstance(reply, replies.Rounds))
    full = replies.Rounds(page.match, 0, page.rounds * limits.ROUNDS_PER_PAGE)
    assert len(body_of(full)) < limits.MAX_REPLY_BYTES / 4


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def pong_with(extra):
    return msgpack.packb({"type": "pong", "extra": extra})


BROKEN = {
    "nothing": b"",
    "no map": msgpack.packb(["pong"]),
    "no type": msgpack.packb({"kind": "pong"}),
    "a type that is no string": msgpack.packb({"type": ["pong"]}),
    "a key that is no string": pong_with({1: 2}),
    "trailing bytes": pong_with(0) + b"\0",
    "cut short": pong_with("word")[:-1],
    "bad UTF-8": pong_with("é").replace("é".encode(), b"\xff\xfe"),
    "an extension": pong_with(msgpack.ExtType(1, b"x")),
    "an unused byte": b"\xc1",
    "too deep": pong_with(nested(limits.MAX_DEPTH)),
    "far too deep": b"\x91" * 5000,
    "too many items": pong_with([0] * (limits.MAX_ITEMS + 1)),
    "too many keys": pong_with(dict.fromkeys(map(str, range(limits.MAX_ITEMS + 1)))),
    "a vast array promised": b"\xdd\xff\xff\xff\xff",
    "a vast string promised": b"\xdb\xff\xff\xff\xff",
}


@pytest.mark.parametrize("decode", [decode_request, decode_reply])
@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_body_breaks_the_protocol(decode, fault):
    with pytest.raises(ProtocolError, match="bad_message"):
        decode(BROKEN[fault])


@pytest.mark.parametrize(
    "extra", [nested(limits.MAX_DEPTH - 1), [0] * limits.MAX_ITEMS], ids=["deep", "long"]
)
def test_an_unknown_field_within_the_limits_is_ignored(extra):
    assert decode_request(pong_with(extra)) == requests.Pong()


def test_a_later_releases_messages_codes_and_events_break_nothing(heard):
    future = msgpack.packb({"type": "sing"})
    assert decode_reply(future) is None
    with pytest.raises(UnusableMessageError, match="unknown_type"):
        decode_request(future)
    assert decode_reply(body_of(replies.Refused("off_key", "sing"))).code == "off_key"
    state = msgpack.unpackb(body_of(heard[0])) | {"events": [{"kind": "sang", "song": 1}], "mood": "glad"}
    assert decode_reply(msgpack.packb(state)).events == (replies.Event("sang"),)


@settings(max_examples=200)
@given(st.integers(0, 20), st.integers(0, 3000), st.integers(0, 3), st.binary(max_size=4))
def test_fuzzed_bytes_raise_only_refusals(heard, which, start, lost, gained):
    bodies = [
        *map(body_of, heard),
        body_of(requests.Join("Asha", "1.x")),
        body_of(requests.SetRules({"a": 1})),
    ]
    body = bodies[which % len(bodies)]
    start %= len(body)
    for decode, kind in [(decode_request, requests.Request), (decode_reply, replies.Reply | None)]:
        with suppress(RefusalError):
            assert isinstance(decode(body[:start] + gained + body[start + lost :]), kind)
