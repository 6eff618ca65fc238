"""How the page is worked, and the labels that are its alone. Its scripts hold no words of their own."""

from mendikot_player.core.dialogs import Heading, Line, Paragraph
from mendikot_player.core.input import Cue, Input
from mendikot_player.evening.seating import FIND_YOUR_TABLE, SITS_OUT
from mendikot_player.people.seats import PeopleCue
from mendikot_player.study.device import StudyCue
from mendikot_player.table.advice import LINK_IN_MENU
from mendikot_player.table.banners import ASK_FOR_A_LINK
from mendikot_player.text import CardName, SuitName, TeamName, Text, Tone, msg, msg_in
from mendikot_player.text.language import renderer_for
from mendikot_player.text.names import THEM, US, card_in_words
from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import PACK, SUITS, split_move, suit_of

from .messages import Words

_HELP = (
    Heading(msg("On this screen")),
    Paragraph(
        msg("Tap a card to pick it, and tap it again to play it. The yellow button does what comes next.")
    ),
    Paragraph(msg("With a keyboard, the arrows pick a card and Enter plays it.")),
)

_LABELS: dict[str, Text] = {
    "menu": msg("Menu"),
    "text_size": msg("Text size"),
    "close": msg("Close"),
    "ok": msg("OK"),
    "copy": msg("Copy"),
    "copied": msg("Copied"),
    "share": msg_in("button", "Share"),
    "send": msg("Send"),
    "one_to_a_line": msg("Type or paste names, one to a line"),
    "everyone": msg("Everyone"),
    "reconnecting": msg("Connection lost. Trying again…"),
    "reconnecting_seated": msg("Connection lost. Trying again… Your seat is safe."),
    "ask_for_a_link": ASK_FOR_A_LINK,
    "trump": msg("Trump"),
    "tens": msg("Tens"),
    "tricks": msg("Tricks"),
    "score": msg("Score"),
    "us": US,
    "them": THEM,
    "you": msg("You"),
    "your_turn": msg("Your turn"),
    "none": msg("none"),
    "trick": msg("This trick"),
    "winning": msg("winning"),
    "hand": msg("Your cards"),
    "hidden_card": msg("Hidden card"),
    "pick": msg("Pick a card"),
    "not_your_turn": msg("It is not your turn yet."),
    "sending": msg("Sending your move…"),
    "move_lost": msg("Your card was lost with the connection. Play it again."),
    "no_voice": msg("This device has no voice for your language, so it cannot speak."),
    "back_to_game": msg("Back to the table"),
    "undo": msg("Undo my last card"),
    "rules": msg("Rules"),
    "tap_to_sit": msg("Tap a seat to sit there."),
    "tap_to_swap": msg("Tap two seats to swap them."),
    "tap_the_other": msg("Now tap the other seat."),
    # Translators: a small button that seats everyone at random.
    "shuffle": msg("Shuffle"),
    # Translators: a small button that sets how well a bot plays.
    "strength": msg("Strength"),
    "face": msg("Choose a face"),
    "find_your_table": FIND_YOUR_TABLE,
    "sits_out": SITS_OUT,
    "watching": msg("Watching"),
    "bot": msg("bot"),
    "scan": msg("Scan to join"),
    "link_in_menu": LINK_IN_MENU,
    "same_wifi": msg("Does it not open? Join this Wi-Fi, and turn off mobile data."),
    # Translators: these flash over the table for a moment.
    "cut": msg("Trump!"),
    "ten": msg("A ten!"),
    "several_tens": msg("Tens!"),
    "turning_points": msg("Turning points"),
    "no_points": msg("None this round"),
    "chances": msg("Chances"),
    "one_trick": msg("Trick"),
    "won": msg_in("player's tag", "won"),
    # Translators: a small button beside each player's card, which explains that move.
    "why": msg("Why?"),
    "better": msg("the better card"),
    "team0": TeamName(0),
    "team1": TeamName(1),
    **{suit: msg_in("suit alone", "{suit:cap}", suit=SuitName(suit)) for suit in SUITS},
}


def words(language: str) -> Words:
    spoken = renderer_for(language, spoken=True)
    return Words(language, _LABELS, {card: spoken.text(card_in_words(card, article=False)) for card in PACK})


def _on_a_button(move: Move, cutting: bool, partner_ahead: bool) -> tuple[Text, Line]:
    verb, what = split_move(move)
    if verb == "call":
        suit = SuitName(what)
        return msg("Call {suit}", suit=suit), Line(msg("{suit:cap} will be trump this round.", suit=suit))
    if verb == "ask":
        return msg("Turn it up"), Line(msg("You must then play a trump if you can."), Tone.WARN)
    card = CardName(what)
    if verb == "hide":
        return msg("Hide {card}", card=card), Line(msg("You cannot play it until it is turned up."))
    if cutting:
        warning = msg("{suit:cap} will be trump this round.", suit=SuitName(suit_of(what)))
        return msg("Cut with {card}", card=card), Line(warning, Tone.WARN)
    if partner_ahead:
        return msg("Play {card}", card=card), Line(msg("Your partner is winning this trick."))
    return msg("Play {card}", card=card), Line(msg("Tap it again to play it."), Tone.MUTED)


TOUCH = Input(
    {
        Cue.NOBODY_CAN_JOIN: msg("Nobody can join?"),
        Cue.THIS_DEVICE: msg("this device"),
        Cue.PASS_THE_DEVICE: msg("Pass this to {name}"),
        Cue.PICK_A_CARD: msg("Tap a card to pick it."),
        PeopleCue.ADD_PLAYER: msg("Add a player on this device"),
        PeopleCue.DROP_PLAYER: msg("Remove a player on this device"),
        PeopleCue.WHO_ELSE: msg("Who else is playing on this device?"),
        # Translators: "Go on" is the label of a button.
        StudyCue.GO_ON: msg("Tap Go on."),
        StudyCue.PLAY_A_DIAMOND: msg(
            "There are four suits: spades ♠, hearts ♥, clubs ♣ and diamonds ♦. "
            "Tap any diamond twice to play it."
        ),
        StudyCue.FOLLOW_SUIT: msg(
            "Everyone plays one card: that is a trick. {right} led (began with) a spade, "
            "so you must too. Tap twice."
        ),
    },
    {Cue.HOW_TO_PLAY: _HELP},
    _on_a_button,
    ("text_size", "sound", "speech", "reactions", "four_colours", "sort", "play_only_card", "memory_aid"),
    is_touch=True,
)
