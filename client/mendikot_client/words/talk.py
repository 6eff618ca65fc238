"""The two lines under the table: whose turn it is, and what Enter will do."""

from collections.abc import Sequence

from mendikot_protocol.replies import MatchInfo, TableInfo
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import ASK, of_suit, split_move, suit_of
from mendikot_shared.rules.position import Trick, team_of

from .news import free_seats
from .terms import by_team, face, suit_name

LOOK_AWAY = "Everyone else, look away!"
LEFT_UNFINISHED = "This match was left unfinished"

HOW_TRUMP_CAME = {
    "cut": "from a cut",
    "turned-up": "turned up",
    "asked": "asked for",
    "drawn": "drawn",
    "called": "called",
}


def task(view: View) -> str:
    """What the seat to move has to do."""
    verb, led = split_move(view.legal[0])[0], view.trick.led
    if verb == "hide":
        return "Hide a card: its suit will be trump."
    if verb == "call":
        return "Call the trump suit."
    if led is None:
        return "Lead any card."
    if of_suit(view.hand, led):
        return f"Follow {suit_name(led)}."
    if ASK in view.legal:
        return f"No {suit_name(led)}: discard, or ask for the hidden card."
    if view.trump and set(view.legal) != set(view.hand):
        return f"You asked, so play a trump: {suit_name(view.trump.suit)}."
    if cuts(view):
        return f"No {suit_name(led)}: the suit you play becomes trump."
    return f"You have no {suit_name(led)}: play any card."


def cuts(view: View) -> bool:
    led = view.trick.led
    return (
        view.trump is None
        and view.rules.method.when_void == "cut"
        and bool(led)
        and not of_suit(view.hand, led)
    )


def verb_for(move: Move, view: View) -> str:
    return "cut" if cuts(view) else split_move(move)[0]


def what_enter_does(move: Move, view: View) -> tuple[str, bool]:
    """The sentence, and whether it is a warning."""
    verb, what = split_move(move)
    if verb == "hide":
        return f"Enter hides {face(what)}. You cannot play it until it is turned up.", False
    if verb == "call":
        return f"Enter makes {suit_name(what)} trump.", False
    if verb == "ask":
        return "Enter turns it up. You must then play a trump if you can.", True
    if cuts(view):
        return f"Enter cuts with {face(what)}: {suit_name(suit_of(what))} will be trump this round.", True
    ahead = view.trick.winner
    if ahead is not None and view.seat is not None and team_of(ahead) == team_of(view.seat):
        return f"Enter plays {face(what)}. Your partner is winning this trick.", False
    return f"Enter plays {face(what)}.", False


def waiting_for(view: View, table: TableInfo) -> str:
    if view.to_move is None:
        return "The round is over."
    seat = table.seats[view.to_move]
    opening = view.rules.method.opening if not (view.played or view.trump or view.face_down) else None
    doing = {"hide": "hide a card", "call": "call trump"}.get(
        opening or "", "play" if view.trick.cards else "lead"
    )
    return f"Waiting for {'the bot standing in for ' if seat.stand_in else ''}{seat.name} to {doing}."


def why_watching(table: TableInfo, by_choice: bool) -> str:
    return (
        "You are watching." if by_choice or free_seats(table) else "Every seat is taken, so you are watching."
    )


def where_it_stands(match: MatchInfo) -> str:
    return f"Round {match.round}, {by_team(match.score)}"


def plays_of(trick: Trick, names: Sequence[str]) -> str:
    plays = trick.plays(len(names))
    return " ".join(
        f"{names[seat]} {'played' if turn else 'led'} {face(card)}."
        for turn, (seat, card) in enumerate(plays)
    )


def no_trump_yet(view: View) -> str:
    if view.face_down:
        return "Hidden card"
    return {"hide": "Being hidden", "call": "Being called"}.get(view.rules.method.opening or "", "Not yet")
