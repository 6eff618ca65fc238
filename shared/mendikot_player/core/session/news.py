"""What just happened at the table."""

from collections.abc import Sequence

from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import Event, State
from mendikot_shared.rules import Card, View
from mendikot_shared.rules.cards import SUITS, call, is_card, is_ten

from ...text import (
    CardName,
    Message,
    SuitName,
    Text,
    Tone,
    Value,
    cards_listed,
    listed,
    msg,
    plural,
    sentences,
)
from .people import is_nameless, seat_names
from .refusals import refusal

HOST_CLOSED = msg("The host has closed the table. It is saved, and will go on here if they open it again.")

# Nobody needs to be told these of themselves.
ABOUT_OTHERS = frozenset({EventKind.JOINED, EventKind.BACK, EventKind.HINTED})

_NEWS: dict[str, tuple[Message, Tone]] = {
    EventKind.JOINED: (msg("{name} has joined."), Tone.GOOD),
    EventKind.LEFT: (msg("{name} has left."), Tone.NEWS),
    EventKind.AWAY: (msg("{name} is away. The seat is kept."), Tone.NEWS),
    EventKind.BACK: (msg("Back at the table: {name}"), Tone.GOOD),
    EventKind.STAND_IN: (msg("A bot is standing in for {name}."), Tone.NEWS),
    EventKind.STOOD_DOWN: (msg("The bot has handed back to {name}."), Tone.GOOD),
    EventKind.TOOK_SEAT: (msg("{name} has taken a seat."), Tone.GOOD),
    EventKind.PAUSED: (msg("Paused by {name}."), Tone.NEWS),
    EventKind.RESUMED: (msg("{name} has resumed the match."), Tone.GOOD),
    EventKind.UNDONE: (msg("{name} took back a card."), Tone.NEWS),
    EventKind.DECLINED: (msg("{name} said no."), Tone.WARN),
    EventKind.LAPSED: (msg("No answer came in time for {name}."), Tone.WARN),
    EventKind.WITHDRAWN: (msg("{name} has withdrawn the question."), Tone.NEWS),
    EventKind.IDENTIFIED: (msg("Welcome back, {name}."), Tone.GOOD),
    EventKind.HINTED: (msg("{name} asked for a hint."), Tone.NEWS),
    EventKind.COACH_ON: (msg("A coach is helping {name}."), Tone.NEWS),
    EventKind.COACH_OFF: (msg("{name} is playing without the coach."), Tone.NEWS),
    EventKind.FINISHED: (msg("The round was decided, so {name} skipped to its end."), Tone.NEWS),
    EventKind.ENDED: (msg("{name} took the table back to the lobby."), Tone.NEWS),
}

_HOW_TRUMP_CAME = {
    # Translators: to cut is to play another suit than the one led, which makes that suit trump.
    "cut": msg("{name} cut with {card}: {suit} are trump."),
    "turned-up": msg("The hidden card was {card}: {suit} are trump."),
    "asked": msg("{name} asked, and the hidden card was {card}: {suit} are trump."),
    "drawn": msg("The card drawn is {card}: {suit} are trump."),
    "called": msg("{name} has called: {suit} are trump."),
}


def table_news(event: Event, state: State) -> tuple[Text, Tone] | None:
    """A sentence and its tone, for events that the cards on the table do not show by themselves."""
    view = state.view
    if _is_about_a_television(event):
        return None
    if event.kind == EventKind.DECLINED and not event.name:
        return msg("The owner said no."), Tone.WARN
    if event.elsewhere:
        return msg("{name} has moved to another table.", name=event.name or msg("Someone")), Tone.NEWS
    if event.kind in _NEWS:
        sentence, tone = _NEWS[event.kind]
        news = sentence.fill(name=event.name or msg("Someone"))
        return sentences(news, _consent(event)) if _consent(event) else news, tone
    if event.kind == EventKind.NOT_SAVED:
        return refusal(Code.NOT_SAVED), Tone.WARN
    if event.kind == EventKind.TRUMP and view:
        return trump_news(view, seat_names(state.table)), Tone.NEWS
    if event.kind == EventKind.SECOND_DEAL and view and view.trump:
        suit = SuitName(view.trump.suit)
        return msg("The rest of the cards are dealt, with {suit} as trump.", suit=suit), Tone.NEWS
    return None


def said_yes(names: Sequence[str]) -> Text:
    """With no names it was the owner, or the seat code."""
    return (
        plural("{names} said yes.", "{names} said yes.", len(names), names=listed(names))
        if names
        else msg("The owner allowed it.")
    )


def _consent(event: Event) -> Text | None:
    return said_yes(event.by) if event.by or event.kind == EventKind.IDENTIFIED else None


def _is_about_a_television(event: Event) -> bool:
    """A watcher who gave no name comes and goes unannounced."""
    nameless = is_nameless(event.name or "")
    return nameless and event.seat is None and event.kind in (EventKind.JOINED, EventKind.LEFT)


def played_for(moves: Sequence[str], name: str | None) -> Text:
    """What a stand-in has done in this round. On a shared device, `name` says for whom."""
    lead = msg("A bot stood in for {name}.", name=name) if name else msg("A bot stood in for you.")
    others = [_deed(move) for move in moves if not is_card(move)]
    cards = [move for move in moves if is_card(move)]
    return sentences(lead, *others, msg("It played {cards}.", cards=cards_listed(cards)) if cards else None)


def _deed(move: str) -> Text | None:
    if suit := next((suit for suit in SUITS if move == call(suit)), None):
        return msg("It called {suit}.", suit=SuitName(suit))
    return {"hide": msg("It hid a card."), "ask": msg("It asked for the hidden card.")}.get(move)


def trump_news(view: View, names: Sequence[Value]) -> Text:
    trump = view.trump
    if trump is None:
        return msg("There is no trump yet.")
    return _HOW_TRUMP_CAME.get(trump.how, msg("Now {suit} are trump.")).fill(
        name="" if trump.seat is None else names[trump.seat],
        card=CardName(trump.card) if trump.card else "",
        suit=SuitName(trump.suit),
    )


def trick_news(view: View, names: Sequence[Value]) -> Text:
    """Who won the last finished trick, and what they took."""
    trick = view.tricks[-1]
    name, tens = names[trick.winner or 0], [card for card in trick.cards if is_ten(card)]
    if view.pile.tricks and len(view.tricks) + 1 == view.rules.tricks:
        return msg("{name} wins the trick. Whoever wins the last one takes the pile.", name=name)
    if view.pile.tricks:
        return msg("{name} wins the trick. The pile stays, unless {name} wins the next too.", name=name)
    if view.rules.has_pile:
        return msg("{name} wins the trick and takes the pile.", name=name)
    if tens:
        return msg("{name} wins the trick and {tens}.", name=name, tens=cards_listed(tens))
    return msg("{name} wins the trick.", name=name)


def recent_plays(view: View) -> list[tuple[int, Card]]:
    """The last trick and this one, which between them hold everyone's last card."""
    return [play for trick in (*view.tricks[-1:], view.trick) for play in trick.plays(view.rules.players)]
