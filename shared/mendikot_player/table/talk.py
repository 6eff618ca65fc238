"""The two lines between the table and the hand: whose turn it is, and what to do."""

from collections.abc import Sequence

from mendikot_protocol.events import PollKind
from mendikot_protocol.replies import MatchInfo, TableInfo
from mendikot_shared.rules import View
from mendikot_shared.rules.cards import ASK, of_suit, split_move
from mendikot_shared.rules.position import Trick

from ..core.dialogs import Line
from ..core.input import Cue, Input
from ..core.session import news, waiting
from ..core.session.people import free_seats
from ..core.session.session import Session
from ..text import CardName, SuitName, Text, Tone, Value, by_team, listed, msg, sentences
from . import polls
from .hand import cuts

LOOK_AWAY = msg("Everyone else, look away!")


def talk_of(session: Session, table: TableInfo, view: View, input_: Input) -> tuple[Line | None, Line | None]:
    """The second line gives way to the advice of whichever card is picked."""
    if waiting.undo_pending(session.players.state):
        if poll := waiting.open_poll(session.players):
            how = input_.cue(Cue.YES_OR_NO)
            return Line(polls.asked(session, poll), Tone.TURN), Line(how) if how else None
        undo = next(poll for poll in table.polls if poll.kind == PollKind.UNDO)
        return Line(polls.asked(session, undo)), Line(msg("Waiting for the answer."), Tone.MUTED)
    if (doubt := session.turns.doubt) and (how := input_.cue(Cue.ANSWER_A_DOUBT)):
        return Line(doubt.text, Tone.WARN), Line(how)
    return _turn(session, table, view), _advice(session, table, view, input_)


def task(view: View) -> Text:
    """What the seat to move has to do."""
    verb, led = split_move(view.legal[0])[0], view.trick.led
    if verb == "hide":
        return msg("Hide a card: its suit will be trump.")
    if verb == "call":
        return msg("Call the trump suit.")
    if led is None:
        # Translators: to lead is to play the first card of a trick.
        return msg("Lead any card.")
    suit = SuitName(led)
    if of_suit(view.hand, led):
        # Translators: play a card of this suit, which was led.
        return msg("Follow {suit}.", suit=suit)
    if ASK in view.legal:
        return msg("No {suit}: discard, or ask for the hidden card.", suit=suit)
    if view.trump and set(view.legal) != set(view.hand):
        return msg("You asked, so play a trump: {suit}.", suit=SuitName(view.trump.suit))
    if cuts(view):
        return msg("No {suit}: the suit you play becomes trump.", suit=suit)
    return msg("You have no {suit}: play any card.", suit=suit)


def why_watching(table: TableInfo, by_choice: bool) -> Text:
    if by_choice or free_seats(table):
        return msg("You are watching.")
    return msg("Every seat is taken, so you are watching.")


def where_it_stands(match: MatchInfo, us: int | None) -> Text:
    return msg("Round {round}, {score}", round=match.round, score=by_team(match.score, us))


def plays_of(trick: Trick, names: Sequence[Value]) -> Text:
    led, played = msg("{name} led {card}."), msg("{name} played {card}.")
    return sentences(
        *(
            (played if turn else led).fill(name=names[seat], card=CardName(card))
            for turn, (seat, card) in enumerate(trick.plays(len(names)))
        )
    )


def _turn(session: Session, table: TableInfo, view: View) -> Line:
    turns = session.turns
    if turns.resting and view.tricks:
        return Line(msg("★ {news}", news=news.trick_news(view, session.names)), Tone.TURN)
    if turns.move_on_its_way:
        return Line(msg("Sending your move…"))
    if session.players.tries:
        return Line(msg("Waiting for the connection to come back."))
    if not turns.legal:
        return Line(_waiting_for(view, table))
    turn = msg("▸ Your turn, {name}.", name=turns.me.name) if turns.shared else msg("▸ Your turn.")
    return Line(sentences(turn, task(view)), Tone.TURN)


def _waiting_for(view: View, table: TableInfo) -> Text:
    if view.to_move is None:
        return msg("The round is over.")
    seat = table.seats[view.to_move]
    name = msg("the bot standing in for {name}", name=seat.name) if seat.stand_in else seat.name
    opening = view.rules.method.opening if not (view.played or view.trump or view.face_down) else None
    if opening == "hide":
        return msg("Waiting for {name} to hide a card.", name=name)
    if opening == "call":
        return msg("Waiting for {name} to call trump.", name=name)
    if view.trick.cards:
        return msg("Waiting for {name} to play.", name=name)
    return msg("Waiting for {name} to lead.", name=name)


def _advice(session: Session, table: TableInfo, view: View, input_: Input) -> Line | None:
    if not session.turns.legal:
        text = _while_waiting(session, table, input_)
        return Line(text, Tone.MUTED) if text else None
    if session.turns.resting:
        return Line(sentences(msg("Your turn next."), task(view)))
    return Line(input_.cues[Cue.PICK_A_CARD], Tone.MUTED)


def _while_waiting(session: Session, table: TableInfo, input_: Input) -> Text | None:
    seated = session.players.seated
    if session.turns.me.watch:
        return None
    if looker := session.turns.looker:
        how = input_.cue(Cue.COVER_THE_CARDS)
        return sentences(msg("These are {name}'s cards.", name=looker.name), how)
    if not seated:
        you = session.turns.me.you  # someone who is waiting for a yes is steered to no seat
        how = input_.cue(Cue.TAKE_A_SEAT) if free_seats(table) and not (you and you.waiting) else None
        return sentences(why_watching(table, False), how)
    if covered := [player.name for player in seated if table.seats[player.seat or 0].stand_in]:
        how = input_.cue(Cue.STOP_THE_BOT)
        return sentences(msg("A bot is playing for {names}.", names=listed(covered)), how)
    if table.match and table.match.decided:
        return sentences(msg("The points are decided."), input_.cue(Cue.FINISH))
    return None
