"""Why something could not be done, and what to try."""

from mendikot_protocol import VERSION, limits
from mendikot_protocol.errors import Code
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import split_move
from mendikot_shared.rules.round import why_illegal

from ...text import CardName, SuitName, Text, msg

# The server never sends these.
OFFLINE, ANOTHER_SERVER, UNPROVEN = "offline", "another_server", "unproven"

SENTENCES: dict[str, Text] = {
    OFFLINE: msg("The connection is lost. Try that again when it is back."),
    ANOTHER_SERVER: msg("A different game is now being hosted at that address. Join again to play in it."),
    UNPROVEN: msg(
        "This game cannot show that you have played in it. Either the link is false, or the owner has "
        "removed this device."
    ),
    Code.BAD_MESSAGE: msg("The server could not understand this program. Update Mendikot on both computers."),
    Code.TOO_LARGE: msg("That was too long to send."),
    Code.TOO_FAST: msg("The server got too many messages at once. Join again."),
    Code.TIMED_OUT: msg("The server heard nothing from this computer for too long. Join again."),
    Code.WRONG_PASSWORD: msg("The password is missing or wrong. Ask the host for it, and join again."),
    Code.SERVER_FULL: msg("That server is full. Try again when someone has left."),
    Code.ALREADY_CONNECTED: msg("This seat is being played in another window, so this one has stopped."),
    Code.REPLACED: msg("This seat has moved to another window, so this one has stopped."),
    Code.REMOVED: msg("The host has taken you off the table. You are welcome to join again."),
    Code.LEFT: msg("You have left the table."),
    Code.STOPPING: msg("The server is stopping. Try again when it is back."),
    Code.OUTSIDE: msg(
        "This game takes players only from its own network, since its traffic is not encrypted. "
        "Join the host's Wi-Fi."
    ),
    Code.NOT_INVITED: msg(
        "This invitation is incomplete, or has been withdrawn. Ask whoever invited you for a new link."
    ),
    Code.SIGNED_OUT: msg("This device has been signed out. Say who you are to play again."),
    Code.KEPT_OUT: msg("The host has asked you to stay out for tonight."),
    Code.NOT_OWNER: msg("Only the owner of this game's computer can do that."),
    Code.HAND_ELSEWHERE: msg("You are playing on another device. Finish the round there first."),
    Code.UNKNOWN_TYPE: msg("The server is too old for that. Ask the host to update Mendikot."),
    Code.BAD_VALUE: msg("The server did not accept that."),
    Code.BAD_NAME: msg("A name needs 1 to {most} characters.", most=limits.MAX_NAME_LENGTH),
    Code.NAME_TAKEN: msg("Someone here has that name already."),
    Code.BAD_RULES: msg("Those rules do not go together."),
    Code.TOO_LONG: msg("A message can have at most {most} characters.", most=limits.MAX_CHAT_LENGTH),
    Code.SLOW_DOWN: msg("Too many tries. Wait a little, then try again."),
    Code.NOT_SAVED: msg("The host's disk is full or read-only, so that was not done. Nothing is lost."),
    Code.SERVER_FAULT: msg("The server could not do that. Nothing has changed."),
    Code.NO_SUCH_TABLE: msg("That table has closed."),
    Code.TABLE_FULL: msg("There is no more room at that table."),
    Code.NOT_NOW: msg("That cannot be done right now."),
    Code.NOT_HOST: msg("Only the host can do that."),
    Code.NOT_SEATED: msg("Only someone with a seat can do that."),
    Code.ONLY_WATCHING: msg("You are only watching."),
    Code.NOBODY_SEATED: msg("Someone has to sit down before the match can start."),
    Code.STALE: msg("The match had already moved on. Have another look."),
    Code.NOT_YOUR_TURN: msg("It is not your turn yet."),
    Code.PAUSED: msg("The match is paused."),
    Code.UNDO_PENDING: msg("Wait for the answer about the undo."),
    Code.ROUND_OVER: msg("The round is over."),
    Code.MUST_HIDE: msg("First choose a card to hide."),
    Code.MUST_CALL: msg("First call the trump suit."),
    Code.NOT_IN_HAND: msg("You do not have that card."),
    Code.MUST_FOLLOW: msg("You must follow suit."),
    Code.MUST_TRUMP: msg("You asked for the hidden card, so you must play a trump."),
    Code.SEAT_TAKEN: msg("Someone is playing in that seat."),
    Code.SEEN_ANOTHER_HAND: msg(
        "You have seen another hand this round. Take that seat when the round is over."
    ),
    Code.NOBODY_TO_ASK: msg("Nobody is here to say yes. Use the seat code shown on the host's computer."),
    Code.WRONG_CODE: msg("That is not the seat code. It changes, so look at the host's computer again."),
    Code.STILL_HERE: msg("They are still here. Give them a little longer."),
    Code.CANNOT_UNDO: msg("Nothing to take back: an undo stops at a turned-up card or a new deal."),
    Code.ALREADY_ASKED: msg("You have asked already."),
    Code.NOT_ASKED: msg("That question has been settled."),
    Code.NOT_DECIDED: msg("The points could still change, so the round must be played on."),
    Code.FIXED: msg("That is not allowed at this table."),
    Code.EVENING_ON: msg("An evening is already on here. Join its table to take part."),
    Code.NOT_ORGANISER: msg("Only the organiser can do that."),
    Code.TOO_FEW: msg("A game with real cards needs at least four people."),
    Code.IMPOSSIBLE_ROUND: msg("No round can end like that under these rules."),
    Code.ALREADY_ENTERED: msg("That round has been entered already, and counts once."),
    Code.HAS_PARTNER: msg("They already have a partner."),
    Code.CROWDED_DEVICE: msg("People who share a device share a table, so at most four can share one."),
    Code.EVENING_FULL: msg("The evening has no room for so many people."),
    Code.SEASON_OPEN: msg("Another season is going on. End that one first."),
    Code.SEASON_NAME_TAKEN: msg("Another season has that name already."),
    Code.HINTS_OFF: msg("Hints are switched off at this table."),
}


def refusal(code: str) -> Text:
    return SENTENCES.get(code) or msg("The server did not allow that.")


def goodbye(code: str, version: int = VERSION) -> Text:
    if code != Code.WRONG_VERSION:
        return refusal(code)
    if version > VERSION:
        return msg(
            "The server speaks version {theirs} of the protocol, and this program version {ours}. "
            "Update Mendikot on this computer.",
            theirs=version,
            ours=VERSION,
        )
    return msg(
        "The server speaks version {theirs} of the protocol, and this program version {ours}. "
        "Ask the host to update Mendikot.",
        theirs=version,
        ours=VERSION,
    )


def not_a_server(address: str) -> Text:
    return msg(
        "{address} does not answer as a Mendikot server. Check the address and the port.", address=address
    )


def illegal(move: Move, view: View) -> Text:
    """Why the seat to move may not make this move."""
    reason = why_illegal(move, view.legal, view.hand, view.trick)
    (verb, card), led = split_move(move), view.trick.led
    if reason == Code.NOT_IN_HAND and card == view.hidden:
        return msg("{card:cap} is face down until it is turned up.", card=CardName(card))
    if reason == Code.NOT_IN_HAND:
        return msg("You do not have {card}.", card=CardName(card))
    if led and (reason == Code.MUST_FOLLOW or (verb == "ask" and view.face_down)):
        return msg("You have {suit}, so you must play one.", suit=SuitName(led))
    if verb == "ask":
        return msg("You can ask only when a card is hidden and you cannot follow suit.")
    return refusal(reason)
