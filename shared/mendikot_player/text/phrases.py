"""Ready-made lines of chat. Their IDs go on the wire, so each person reads them in their own language."""

from .values import Text, msg_in

PHRASES: dict[str, Text] = {
    "well_played": msg_in("chat", "Well played!"),
    "thank_you": msg_in("chat", "Thank you, partner!"),
    "sorry": msg_in("chat", "Sorry, partner!"),
    "your_turn": msg_in("chat", "Your turn!"),
    "one_moment": msg_in("chat", "One moment, please."),
    "one_more": msg_in("chat", "One more match?"),
}
