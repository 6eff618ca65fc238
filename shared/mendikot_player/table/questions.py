"""What there is to decide right now, as numbered choices, for a front end that asks one thing at a time."""

import asyncio
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import SUITS, rank_of, split_move
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.memory import memory_aid

from ..core.offers import ActionId, Offer
from ..core.session import waiting
from ..core.session.session import Session
from ..text import Joint, Message, SuitName, Text, cards_listed, listed, move_name, msg, plural, sentences
from . import banners, polls, talk
from .hand import first_pick, read_hand

MENU = Offer(ActionId.MENU, msg("Menu"))


class Question(Struct, frozen=True):
    key: object  # the same question keeps the same key
    intro: tuple[Text, ...]  # said once
    choices: tuple[Offer, ...]  # an empty line takes the first
    lead: Text | None = None  # before the choices, on their line
    prompt: Message = msg("Your choice (Enter for {first})")
    private: bool = False  # shows a hand on a shared device, so the screen is wiped before and after
    wait: float = 0  # seconds until it may be answered, while the curtain's guard lasts


def question_of(session: Session, offers: Sequence[Offer]) -> Question | None:
    table, turns = session.table, session.turns
    if table is None:
        return Question("no table", (banners.NO_TABLE,), (*(offer for offer in offers if offer.main), MENU))
    if poll := waiting.open_poll(session.players):
        # No comes first, so that an empty line meant for something else gives nothing away.
        answers = Offer(ActionId.NO, msg("No")), Offer(ActionId.YES, msg("Yes"))
        return Question(poll.id, (polls.asked(session, poll),), answers)
    if player := turns.behind_curtain:
        intro = sentences(msg("Pass the laptop to {name}.", name=player.name), talk.LOOK_AWAY)
        lift = Offer(ActionId.LIFT_CURTAIN, msg("Show {name}'s cards", name=player.name))
        wait = turns.curtain.guard_left(asyncio.get_running_loop().time())
        return Question(turns.curtain.turn, (intro,), (lift,), wait=wait)
    if doubt := turns.doubt:
        choices = tuple(offer for offer in offers if offer.id in (ActionId.THINK_AGAIN, ActionId.PLAY_ANYWAY))
        return Question((table.position, doubt.move), (doubt.text,), choices, private=turns.shared)
    if turns.view and turns.looker:
        hand = read_hand(turns.view, session.profile.preferences.sort)
        cover = tuple(offer for offer in offers if offer.id == ActionId.STOP_LOOKING)
        return Question(("look", turns.curtain.turn), (hand,), cover, private=True)
    if turns.view and turns.legal:
        return _turn(session, table, turns.view)
    question = _between_turns(session, table, offers)
    return question and replace(question, choices=(*question.choices, MENU))


def _turn(session: Session, table: TableInfo, view: View) -> Question:
    suggestion = session.turns.suggestion  # first, so that an empty line takes the advice
    first, calling = first_pick(view.legal), split_move(view.legal[0])[0] == "call"
    moves = sorted(view.legal, key=lambda move: (move != suggestion, move != first, _place(move)))
    return Question(
        key=table.position,
        intro=tuple(_before_a_turn(session, table, view)),
        choices=tuple(Offer(ActionId.MOVE.of(move), move_name(move)) for move in moves),
        lead=talk.task(view),
        prompt=msg("Your suit (Enter for {first})") if calling else msg("Your card (Enter for {first})"),
        private=session.turns.shared,
    )


def _place(move: Move) -> tuple[int, int]:
    """Moves go suit by suit and from the lowest up."""
    verb, what = split_move(move)
    if verb == "ask":
        return len(SUITS), 0
    return SUITS.index(what[-1]), 0 if verb == "call" else rank_of(what)


def _before_a_turn(session: Session, table: TableInfo, view: View) -> Iterator[Text]:
    assert table.match
    names, trick, preferences = session.names, len(view.tricks) + 1, session.profile.preferences
    yield sentences(
        msg("Trick {trick}.", trick=trick)
        if session.turns.guide
        else msg("Round {round}, trick {trick}.", round=table.match.round, trick=trick),
        msg("{suit:cap} are trump.", suit=SuitName(view.trump.suit)) if view.trump else msg("No trump yet."),
    )
    if view.pile.seat is not None:
        yield plural(
            "The pile has {count} trick and {tens}; {name} won the last.",
            "The pile has {count} tricks and {tens}; {name} won the last.",
            view.pile.tricks,
            tens=cards_listed(view.pile.tens) if view.pile.tens else msg("no ten"),
            name=names[view.pile.seat],
        )
    if session.turns.shared and view.trick.cards:
        yield talk.plays_of(view.trick, names)
    if (ahead := view.trick.winner) is not None:
        partner = team_of(ahead) == team_of(view.seat or 0)
        sentence = msg("{name}, your partner, is winning.") if partner else msg("{name} is winning.")
        yield sentence.fill(name=names[ahead])
    if preferences.memory_aid:
        yield from _memory_lines(view, names)
    if table.match.decided:
        yield msg("The points are decided. Type finish to skip to the end of the round.")
    yield sentences(msg("Your turn, {name}.", name=session.turns.me.name), read_hand(view, preferences.sort))


def _memory_lines(view: View, names: Sequence[str]) -> Iterator[Text]:
    memory, none = memory_aid(view), msg("none")
    yield msg("Tens in other hands: {cards}.", cards=cards_listed(memory.tens) if memory.tens else none)
    if view.trump:
        yield msg(
            "Trumps in other hands: {cards}.", cards=cards_listed(memory.trumps) if memory.trumps else none
        )
    for seat, (name, suits) in enumerate(zip(names, memory.voids, strict=True)):
        if suits and seat != view.seat:
            yield msg("{name} has no {suits}.", name=name, suits=listed(map(SuitName, suits), Joint.OR))


def _between_turns(session: Session, table: TableInfo, offers: Sequence[Offer]) -> Question | None:
    players, by_id = session.players, {offer.id: offer for offer in offers}
    main = next((offer for offer in offers if offer.main), None)
    watch = Offer(ActionId.WAIT, msg("Watch"))

    def offered(*ids: str) -> list[Offer]:
        return [by_id[id_] for id_ in ids if id_ in by_id]

    key: object = table.id, table.phase, table.pause, main and main.id
    if table.match is None:
        first = main or Offer(ActionId.WAIT, msg("Wait for the match to start"))
        return Question(key, (), (first, *offered(ActionId.CHOOSE_SEAT, ActionId.CHOOSE_RULE, "add_player")))
    intro: tuple[Text, ...] = ()
    if table.pause and table.pause.by is None:
        intro = (
            msg(
                "This match was left unfinished. {where}.",
                where=talk.where_it_stands(table.match, session.us),
            ),
        )
    if not players.seated:
        intro += (talk.why_watching(table, session.turns.me.watch),)
        choices = *offered(ActionId.CLAIM), watch, *offered(ActionId.SET_ASIDE)
        return Question((table.id, table.match.id, table.pause), intro, choices)
    if main and main.id == ActionId.STOP_OWN_BOT:
        return Question(key, intro, (main, watch))
    if main:
        others = offered(ActionId.SET_ASIDE, ActionId.TO_LOBBY, "review", ActionId.SAVE_RECORD)
        others += offered(ActionId.SAVE_PICTURE) if table.phase == "match_over" else []
        return Question((key, table.position), intro, (main, *others))
    late = next(iter(waiting.missing(players)), None)
    if late in waiting.awaited(players.state) and (stand_in := offered(ActionId.STAND_IN.of(late))):
        intro = (msg("The table is waiting for {name}.", name=session.names[late or 0]),)
        return Question((key, table.position), intro, (Offer(ActionId.WAIT, msg("Keep waiting")), *stand_in))
    return None
