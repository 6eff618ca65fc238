"""The table in mid-round."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct

from mendikot_protocol.replies import SeatInfo, TableInfo
from mendikot_shared.rules import Card, Suit, View
from mendikot_shared.rules.cards import is_card
from mendikot_shared.rules.position import Trick, team_of
from mendikot_shared.study.memory import memory_aid

from ..core.dialogs import Body, Line
from ..core.input import Cue, Input
from ..core.offers import ActionId
from ..core.session import news, waiting
from ..core.session.people import FAR_AWAY
from ..core.session.reactions import WORDS
from ..core.session.session import Session
from ..text import Text, Tone, msg, plural
from ..text.names import SYMBOLS
from . import talk
from .facts import Facts, facts_of
from .hand import Hand, first_pick, slots_of


class TagKind(StrEnum):
    AWAY = auto()
    VOID = auto()
    PARTNER = auto()
    COACHED = auto()
    FAR = auto()
    DEALER = auto()
    BOT = auto()


class Tag(Struct, frozen=True, omit_defaults=True):
    kind: TagKind
    text: Text
    suits: tuple[Suit, ...] = ()  # those that the text names


class Bubble(Struct, frozen=True):
    """A reaction, beside its sender."""

    picture: str
    text: Text


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    face: str
    tags: tuple[Tag, ...]  # the most important first
    card: Card | None = None  # in the trick on show
    led: bool = False
    winning: bool = False
    to_move: bool = False
    bubble: Bubble | None = None


class CoverAction(Struct, frozen=True):
    id: str
    label: Text


class Cover(Struct, frozen=True, tag=True):
    """What lies over the talk and the hand: the curtain, or a pause. It is made of public facts alone."""

    title: Text
    text: Text
    actions: tuple[CoverAction, ...]
    is_curtain: bool = False
    guard: float = 0  # seconds from when the curtain falls until a tap can lift it


class NoHand(Struct, frozen=True, tag=True):
    """A watcher has no note, and may be shown the last trick instead."""

    note: Text | None = None


class Play(Body, frozen=True):
    seats: tuple[Seat, ...]
    bottom: int  # the seat nearest the reader
    clockwise: bool  # the next seat is drawn to the left, not to the right
    trick_over: bool
    facts: Facts
    notes: tuple[Text, ...]  # about the pile, to lie on the felt
    front: Hand | Cover | NoHand
    talk: tuple[Line | None, ...]  # the last line gives way to a picked or a refused card's advice
    keeps_talk: bool  # then only a refused card's advice replaces it


_AWAY = Tag(TagKind.AWAY, msg("away"))
_PARTNER = Tag(TagKind.PARTNER, msg("partner"))
# Translators: beside a player who has switched the coach on.
_COACHED = Tag(TagKind.COACHED, msg("coached"))
_FAR = Tag(TagKind.FAR, FAR_AWAY)
_DEALER = Tag(TagKind.DEALER, msg("dealer"))
_BOT = Tag(TagKind.BOT, msg("bot"))
_BUBBLES = {reaction: Bubble(reaction, text) for reaction, text in WORDS.items()}


def trick_on_show(session: Session, view: View, last_trick: bool) -> Trick | None:
    """The finished trick that lies on the table in place of the one in play, if one does."""
    held = last_trick or (session.turns.guide and session.turns.guide.holding)
    return view.tricks[-1] if held and view.tricks else session.turns.resting


def play_of(
    session: Session, table: TableInfo, view: View, input_: Input, bottom: int, last_trick: bool
) -> Play:
    memory = memory_aid(view) if session.profile.preferences.memory_aid else None
    finished, players = trick_on_show(session, view, last_trick), view.rules.players
    trick, to_move = finished or view.trick, None if finished or table.pause else view.to_move
    cards, own = dict(trick.plays(players)), session.turns.me.seat
    if (sent := session.turns.move_on_its_way) and is_card(sent.move) and to_move is not None:
        cards[sent.seat], to_move = sent.move, None  # on a slow line the answer takes a while
    tags = _tags(table.seats, view.dealer, own, view.seat, memory.voids if memory else ())
    seats = [
        Seat(
            name=seat.name,
            face=seat.face,
            tags=tags[number],
            card=cards.get(number),
            led=bool(cards) and number == trick.leader,
            winning=number == trick.winner,
            to_move=number == to_move,
            bubble=_BUBBLES.get(session.reactions.at(number) or ""),
        )
        for number, seat in enumerate(table.seats)
    ]
    remark = session.turns.remark
    lines: tuple[Line | None, ...]
    if last_trick and view.tricks and input_.is_spoken:
        plays, outcome = talk.plays_of(view.tricks[-1], session.names), news.trick_news(view, session.names)
        lines = (Line(msg("The last trick: {plays} {outcome}", plays=plays, outcome=outcome)),)
    elif last_trick and view.tricks:
        lines = Line(msg("The last trick"), Tone.MUTED), Line(news.trick_news(view, session.names), Tone.TURN)
    elif remark:
        lines = (Line(remark.text, remark.tone),)
    else:
        lines = talk.talk_of(session, table, view, input_)
    return Play(
        seats=tuple(seats),
        bottom=bottom % players,
        clockwise=view.rules.is_clockwise,
        trick_over=len(trick.cards) == players,
        facts=facts_of(view, memory),
        notes=_pile_notes(table, view),
        front=_front(session, table, view, input_, last_trick),
        talk=lines,
        keeps_talk=last_trick or remark is not None or waiting.undo_pending(session.players.state),
    )


@lru_cache(maxsize=256)  # they seldom change within a round
def _tags(
    seats: tuple[SeatInfo, ...],
    dealer: int,
    own: int | None,
    viewer: int | None,
    voids: tuple[tuple[Suit, ...], ...],
) -> tuple[tuple[Tag, ...], ...]:
    def of(number: int, seat: SeatInfo) -> Iterator[Tag]:
        if seat.away is not None and not seat.stand_in:
            yield _AWAY
        if seat.coached and not seat.stand_in:
            yield _COACHED
        if voids and number != viewer and voids[number]:
            symbols = "".join(SYMBOLS[suit] for suit in voids[number])
            # Translators: the suits that a player has run out of: "no ♠♥".
            yield Tag(TagKind.VOID, msg("no {suits}", suits=symbols), voids[number])
        if own is not None and own != number and team_of(own) == team_of(number):
            yield _PARTNER
        if number == dealer:
            yield _DEALER
        if seat.person is None or seat.stand_in:
            yield _BOT
        elif seat.far:
            yield _FAR

    return tuple(tuple(of(number, seat)) for number, seat in enumerate(seats))


def _pile_notes(table: TableInfo, view: View) -> tuple[Text, ...]:
    if not view.rules.has_pile or view.pile.seat is None:
        return ()
    return (
        plural("Pile: {count} trick", "Pile: {count} tricks", view.pile.tricks),
        msg("{name} won last", name=table.seats[view.pile.seat].name),
    )


def _front(
    session: Session, table: TableInfo, view: View, input_: Input, last_trick: bool
) -> Hand | Cover | NoHand:
    if table.pause:
        return _pause(session, table)
    if session.turns.behind_curtain and not last_trick:
        return _curtain(session, input_)
    if view.seat is not None:
        return _hand(session, table, view, input_)
    return NoHand(
        msg("The cards stay covered until someone here has to play.") if session.players.seated else None
    )


def _hand(session: Session, table: TableInfo, view: View, input_: Input) -> Hand:
    turns, sort = session.turns, session.profile.preferences.sort
    slots = slots_of(turns, view, sort, input_)
    first = first_pick([slot.move for slot in slots if slot.legal])
    remark = turns.remark  # a card that a guide refuses goes back
    turn = f"{table.id} {table.position} {view.seat} {first} {sort} {remark.number if remark else ''}"
    turn += f" {len(turns.check.doubted)} {turns.moves_put_back}"  # and so does one doubted or turned down
    tip = turns.advice.text if turns.advice and first else None
    return Hand(slots, turn, first, turns.suggestion if first else None, tip, view.seat or 0, table.position)


def _curtain(session: Session, input_: Input) -> Cover:
    player = session.turns.me
    if player.seat == session.turns.curtain.last_seat and not session.turns.looker:
        title = msg("Your turn again, {name}", name=player.name)
    else:
        title = input_.cues[Cue.PASS_THE_DEVICE].fill(name=player.name)
    lift, guard = CoverAction(ActionId.LIFT_CURTAIN, msg("show my cards")), session.turns.curtain.guard(True)
    return Cover(title, talk.LOOK_AWAY, (lift,), is_curtain=True, guard=guard)


def _pause(session: Session, table: TableInfo) -> Cover:
    assert table.pause and table.match
    actions = [CoverAction(ActionId.CONTINUE, msg("continue"))] if session.players.seated else []
    if table.pause.by is not None:
        timed = table.rules.minutes is not None
        text = (
            msg("The clock is stopped and the cards are covered.") if timed else msg("The cards are covered.")
        )
        return Cover(msg("Paused by {name}", name=table.pause.by), text, tuple(actions))
    if session.host:
        actions.append(CoverAction(ActionId.SET_ASIDE, msg("set it aside for a new match")))
    return Cover(
        msg("This match was left unfinished"), talk.where_it_stands(table.match, session.us), tuple(actions)
    )
