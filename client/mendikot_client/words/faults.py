"""Why something could not be done, and what to try."""

import errno

from mendikot_protocol import VERSION, limits
from mendikot_protocol.errors import Code
from mendikot_shared.rules import Move, Round, RoundRecord, View, parse_move
from mendikot_shared.rules.cards import split_move
from mendikot_shared.rules.position import PublicFacts

from .terms import face, suit_name

ANOTHER_SERVER = "another_server"

SENTENCES: dict[str, str] = {
    "offline": "The connection is lost. Try that again when it is back.",
    ANOTHER_SERVER: "A different game is now being hosted at that address. Join again to play in it.",
    Code.BAD_MESSAGE: "The server could not understand this program. Update Mendikot on both computers.",
    Code.TOO_LARGE: "That was too long to send.",
    Code.TOO_FAST: "The server got too many messages at once. Join again.",
    Code.TIMED_OUT: "The server heard nothing from this computer for too long. Join again.",
    Code.WRONG_PASSWORD: "The password is missing or wrong. Ask the host for it, and join again.",
    Code.SERVER_FULL: "That server is full. Try again when someone has left.",
    Code.ALREADY_CONNECTED: "This seat is being played in another window, so this one has stopped.",
    Code.REPLACED: "This seat has moved to another window, so this one has stopped.",
    Code.REMOVED: "The host has taken you off the table. You are welcome to join again.",
    Code.LEFT: "You have left the table.",
    Code.STOPPING: "The server is stopping. Try again when it is back.",
    Code.UNKNOWN_TYPE: "The server is too old for that. Ask the host to update Mendikot.",
    Code.BAD_VALUE: "The server did not accept that.",
    Code.BAD_NAME: f"A name needs 1 to {limits.MAX_NAME_LENGTH} characters.",
    Code.NAME_TAKEN: "Someone here has that name already.",
    Code.BAD_RULES: "Those rules do not go together.",
    Code.TOO_LONG: f"A message can have at most {limits.MAX_CHAT_LENGTH} characters.",
    Code.SLOW_DOWN: "Too many tries. Wait a little, then try again.",
    Code.NOT_SAVED: "The host's disk is full or read-only, so that was not done. Nothing is lost.",
    Code.SERVER_FAULT: "The server could not do that. Nothing has changed.",
    Code.NO_SUCH_TABLE: "That table has closed.",
    Code.TABLE_FULL: "There is no more room at that table.",
    Code.NOT_NOW: "That cannot be done right now.",
    Code.NOT_HOST: "Only the host can do that.",
    Code.NOT_SEATED: "Only someone with a seat can do that.",
    Code.ONLY_WATCHING: "You are only watching.",
    Code.NOBODY_SEATED: "Someone has to sit down before the game can start.",
    Code.STALE: "The game had already moved on. Have another look.",
    Code.NOT_YOUR_TURN: "It is not your turn yet.",
    Code.PAUSED: "The game is paused.",
    Code.UNDO_PENDING: "Wait for the answer about the undo.",
    Code.ROUND_OVER: "The round is over.",
    Code.MUST_HIDE: "First choose a card to hide.",
    Code.MUST_CALL: "First call the trump suit.",
    Code.NOT_IN_HAND: "You do not have that card.",
    Code.MUST_FOLLOW: "You must follow suit.",
    Code.MUST_TRUMP: "You asked for the hidden card, so you must play a trump.",
    Code.SEAT_TAKEN: "Someone is playing in that seat.",
    Code.SEEN_ANOTHER_HAND: "You have seen another hand this round. Take that seat when the round is over.",
    Code.NOBODY_TO_ASK: "Nobody is here to say yes. Use the seat code shown on the host's computer.",
    Code.WRONG_CODE: "That is not the seat code. It changes, so look at the host's computer again.",
    Code.STILL_HERE: "They are still here. Give them a little longer.",
    Code.CANNOT_UNDO: "Nothing to take back: an undo stops at a turned-up card or a new deal.",
    Code.ALREADY_ASKED: "You have asked already.",
    Code.NOT_ASKED: "That question has been settled.",
    Code.NOT_DECIDED: "The points could still change, so the round must be played on.",
    Code.HINTS_OFF: "Ideas are switched off at this table.",
}


def refusal(code: str) -> str:
    return SENTENCES.get(code, "The server did not allow that.")


def unavailable(asked: str, hints: bool) -> str | None:
    """Why an action, asked for by its key or its word, is not on offer."""
    reasons = {
        ("i", "idea"): "You can ask for an idea on your turn." if hints else refusal(Code.HINTS_OFF),
        ("u", "undo"): "There is no card of yours to take back.",
        ("f", "finish"): "A round can be finished early only once its points cannot change.",
        ("l", "last"): "No trick has been played yet.",
        ("r", "review"): "A round can be reviewed when it is over.",
        ("p", "pause"): "Only a player can pause, and only during a match.",
    }
    return next((reason for names, reason in reasons.items() if asked in names), None)


def goodbye(code: str, version: int = VERSION) -> str:
    if code != Code.WRONG_VERSION:
        return refusal(code)
    who = "Update Mendikot on this computer" if version > VERSION else "Ask the host to update Mendikot"
    return f"The server speaks version {version} of the protocol, and this program version {VERSION}. {who}."


def not_remembered(error: OSError) -> str:
    return f"Your seat cannot be saved on this computer ({error.strerror}), so keep this window open."


def unknown_host(host: str) -> str:
    return f"No computer called {host!r} was found. Type the address that the host's screen shows."


def unreachable(address: str, error: Exception, answered: bool) -> str:
    if answered:
        return f"{address} does not answer as a Mendikot server. Check the address and the port."
    if isinstance(error, ConnectionRefusedError):
        return (
            f"No game is being hosted at {address}. Ask the host to run mendikot-server, and check the port."
        )
    if getattr(error, "errno", None) == errno.ENETUNREACH:
        return f"There is no network route to {address}. Check that this computer is on the host's Wi-Fi."
    return f"{address} does not answer. Check the address, the host's firewall, and that you share one Wi-Fi."


def illegal(reason: str, move: Move, view: View) -> str:
    verb, card = split_move(move)
    if reason == Code.NOT_IN_HAND:
        hidden = card == view.hidden
        return (
            f"{face(card)} is face down until it is turned up."
            if hidden
            else f"You do not have {face(card)}."
        )
    if reason == Code.MUST_FOLLOW or (verb == "ask" and view.face_down and _led(view)):
        return f"You have {_led(view)}, so you must play one."
    if verb == "ask":
        return "You can ask only when a card is hidden and you cannot follow suit."
    return refusal(reason)


def illegal_in_record(reason: str, written: RoundRecord, round_: Round) -> str:
    """`round_` is as far as the record is legal."""
    index, mover = len(round_.moves), round_.to_move
    move, seat = written.moves[index], f"seat {mover}"
    if written.names and mover is not None:
        seat = f"{written.names[mover]:.32} ({seat})"
    where = f"moves[{index}]" if round_.is_over else f"trick {len(round_.tricks) + 1}, moves[{index}]"
    causes: dict[str, str] = {
        Code.ROUND_OVER: "the round is already over",
        Code.MUST_HIDE: f"{seat} must first hide a card",
        Code.MUST_CALL: f"{seat} must first call trump",
        Code.NOT_IN_HAND: f"{seat} does not have that card in hand",
        Code.MUST_FOLLOW: f"{seat} has {_led(round_)} and must follow suit",
        Code.MUST_TRUMP: f"{seat} asked for the hidden card and must play a trump",
    }
    if parse_move(move) != move:
        return f"{where}: {move} is not a card, hide, ask or call"
    cause = causes.get(reason, f"{seat} cannot do that here")
    return f"{where}: {move.replace('T', '10')} is illegal, as {cause}"


def _led(facts: PublicFacts) -> str:
    return suit_name(facts.trick.led) if facts.trick.led else ""
