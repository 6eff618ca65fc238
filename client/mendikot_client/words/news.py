"""What just happened at the table."""

from collections.abc import Sequence

from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Event, PollInfo, State, TableInfo, TableSummary, Welcome
from mendikot_shared.rules import Card, View
from mendikot_shared.rules.cards import is_card, is_ten

from .faults import refusal
from .terms import by_team, face, faces, listed, suit_name

OFFLINE = "Connection lost. Trying again… Your seat is safe.", "warn"
HOST_CLOSED = "The host has closed the game. It is saved, and will go on here if they open it again.", "news"
ONLINE = "Connected again.", "good"
MOVE_LOST = "Connected again. Your move did not reach the table. Make it once more.", "warn"

SEAT_GONE = "Someone else has taken your seat while you were away."
YOUR_TURN = "It is your turn at the table."
OTHERS_READY = "The others are ready to play on."

ABOUT_OTHERS = frozenset({"joined", "back", "hinted"})  # nobody needs to be told these of themselves

_NEWS = {
    "joined": ("{name} has joined.", "good"),
    "left": ("{name} has left.", "news"),
    "away": ("{name} is away. The seat is kept.", "news"),
    "back": ("Back at the table: {name}", "good"),
    "stand_in": ("A bot is standing in for {name}.", "news"),
    "stood_down": ("The bot has handed back to {name}.", "good"),
    "took_seat": ("{name} has taken a seat.", "good"),
    "paused": ("Paused by {name}.", "news"),
    "resumed": ("{name} has resumed the game.", "good"),
    "undone": ("{name} took back a card.", "news"),
    "declined": ("{name} said no.", "warn"),
    "lapsed": ("No answer came in time for {name}.", "warn"),
    "hinted": ("{name} asked for an idea.", "news"),
    "finished": ("The round was decided, so {name} skipped to its end.", "news"),
    "ended": ("{name} took the table back to the lobby.", "news"),
    "not_saved": (refusal(Code.NOT_SAVED), "warn"),
}


def table_news(event: Event, state: State) -> tuple[str, str] | None:
    """A sentence and its tone, for events that the cards on the table do not show by themselves."""
    if event.kind in _NEWS:
        sentence, tone = _NEWS[event.kind]
        return sentence.format(name=event.name or "Someone"), tone
    if event.kind == "trump" and state.view:
        return trump_news(state.view, [seat.name for seat in state.table.seats]), "news"
    if event.kind == "second_deal" and state.view and state.view.trump:
        return f"The rest of the cards are dealt, with {suit_name(state.view.trump.suit)} as trump.", "news"
    return None


def seats_gone(names: Sequence[str]) -> str:
    return f"No seat was waiting for {listed(names)}. Someone else may have taken it."


def trump_news(view: View, names: Sequence[str]) -> str:
    trump = view.trump
    if trump is None:
        return "There is no trump yet."
    who, card = "" if trump.seat is None else names[trump.seat], face(trump.card) if trump.card else ""
    how = {
        "cut": f"{who} cut with {card}: ",
        "turned-up": f"The hidden card was {card}: ",
        "asked": f"{who} asked, and the hidden card was {card}: ",
        "drawn": f"The card drawn is {card}: ",
        "called": f"{who} has called: ",
    }
    return f"{how.get(trump.how, 'Now ')}{suit_name(trump.suit)} are trump."


def trick_news(view: View, names: Sequence[str]) -> str:
    """Of the last finished trick."""
    trick = view.tricks[-1]
    winner, tens = names[trick.winner or 0], [card for card in trick.cards if is_ten(card)]
    if not view.rules.has_pile:
        return f"{winner} wins the trick" + (f" and {faces(tens)}." if tens else ".")
    if view.pile.tricks:
        return f"{winner} wins the trick. The pile stays, unless {winner} wins the next too."
    return f"{winner} wins the trick and takes the pile."


def move_news(event: Event, view: View, names: Sequence[str]) -> str | None:
    """For those who hear the game instead of seeing it."""
    name = "" if event.seat is None else names[event.seat]
    if event.kind == "moved" and event.move and is_card(event.move):
        return f"{name} {'leads' if len(view.trick.cards) == 1 else 'plays'} {face(event.move)}."
    if event.kind == "moved" and event.move == "hide":
        return f"{name} hides a card."
    if event.kind == "trick" and view.tricks:
        return (
            f"{trick_news(view, names)} Tens: {by_team(view.tens_won)}. Tricks: {by_team(view.tricks_won)}."
        )
    return f"{name} deals." if event.kind == "dealt" else None


def question(poll: PollInfo, state: State) -> str:
    if poll.kind == "undo" and state.view:
        cards = [card for seat, card in recent_plays(state.view) if seat == poll.seat]
        return f"May {poll.name} take back {face(cards[-1]) if cards else 'a card'}?"
    if poll.kind == "claim":
        return f"May {poll.name} take over from {state.table.seats[poll.seat].name}?"
    return f"Do you agree to what {poll.name} asks?"


def recent_plays(view: View) -> list[tuple[int, Card]]:
    """The last trick and this one, which between them hold everyone's last card."""
    return [play for trick in (*view.tricks[-1:], view.trick) for play in trick.plays(view.rules.players)]


def table_name(table: TableSummary) -> str:
    return f"{table.name}'s table" if table.name else "A new table"


def table_status(table: TableSummary) -> str:
    if table.phase == "lobby":
        return f"{table.seated} of {table.rules.players} seats taken, in the lobby"
    if not table.present:
        return f"Unfinished: round {table.round}, {by_team(table.score)}"
    room = "a bot's seat is free" if table.seated < table.rules.players else "full, but you can watch"
    return f"Round {table.round}, {room}"


def server_name(welcome: Welcome) -> str:
    return next((table_name(table) for table in welcome.tables if table.present), "A game")


def people_at(table: TableInfo) -> dict[int, str]:
    """Everyone's name, by ID."""
    seated = {seat.person: seat.name for seat in table.seats if seat.person is not None}
    return seated | {onlooker.person: onlooker.name for onlooker in table.onlookers}


def free_seats(table: TableInfo) -> list[int]:
    """Those that a latecomer could take over."""
    return [number for number, seat in enumerate(table.seats) if seat.person is None or seat.away is not None]


def host_name(table: TableInfo) -> str:
    return people_at(table).get(table.host or -1, "The host")
