"""The labels that belong to the page alone. Its scripts hold no words of their own."""

from mendikot_player.core.dialogs import Heading, Paragraph
from mendikot_player.text import SuitName, TeamName, Text, msg, msg_in
from mendikot_player.text.language import renderer_for
from mendikot_player.text.names import card_in_words
from mendikot_shared.rules.cards import PACK, SUITS

from .messages import Words

CONTROLS = (
    Heading(msg("On this screen")),
    Paragraph(
        msg("Tap a card to pick it, and tap it again to play it. The yellow button does what comes next.")
    ),
    Paragraph(msg("With a keyboard, the arrows pick a card and Enter plays it.")),
)

_LABELS: dict[str, Text] = {
    "menu": msg("Menu"),
    "close": msg("Close"),
    "ok": msg("OK"),
    "send": msg("Send"),
    "reconnecting": msg("Connection lost. Trying again… Your seat is safe."),
    "trump": msg("Trump"),
    "tens": msg("Tens"),
    "tricks": msg("Tricks"),
    "score": msg("Score"),
    "pile": msg("In pile"),
    "none": msg("none"),
    "trick": msg("This trick"),
    "winning": msg("winning"),
    "hand": msg("Your cards"),
    "hidden_card": msg("Hidden card"),
    "pick": msg("Pick a card"),
    "not_your_turn": msg("It is not your turn yet."),
    "sending": msg("Sending your move…"),
    "back_to_game": msg("Back to the table"),
    "undo": msg("Undo my last card"),
    "rules": msg("Rules"),
    "sit": msg("Sit here"),
    "watching": msg("Watching"),
    "bot": msg("bot"),
    "scan": msg("Scan to join"),
    "same_wifi": msg("Does it not open? Join this Wi-Fi, and turn off mobile data."),
    # Translators: these flash over the table for a moment.
    "cut": msg("Trump!"),
    "ten": msg("A ten!"),
    "thinking": msg("Thinking…"),
    "better": msg("the better card"),
    "team0": TeamName(0),
    "team1": TeamName(1),
    **{suit: msg_in("suit alone", "{suit:cap}", suit=SuitName(suit)) for suit in SUITS},
}


def words(language: str) -> Words:
    spoken = renderer_for(language, spoken=True)
    return Words(language, _LABELS, {card: spoken.text(card_in_words(card, article=False)) for card in PACK})
