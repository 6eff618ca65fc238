"""How the terminal's two front ends are worked, and what each says about that."""

from enum import Enum

from mendikot_player.core.dialogs import Block, Grid, Heading, Line, Paragraph
from mendikot_player.core.input import Cue, Input
from mendikot_player.evening.board import EveningCue
from mendikot_player.people.seats import PeopleCue
from mendikot_player.study.device import StudyCue
from mendikot_player.text import CardName, KeyName, Message, SuitName, Text, Tone, msg, msg_in
from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import split_move, suit_of

_WHAT_TO_TYPE: tuple[Block, ...] = (
    Heading(msg("What to type")),
    Paragraph(
        # Translators: qh, 10 of spades, menu, hand, say and quit are typed as they stand.
        msg(
            "A choice's number, or a card such as qh or 10 of spades. An empty line takes the first choice. "
            "Type menu for everything else, hand to hear your cards, say and a message to chat, "
            "or quit to leave."
        )
    ),
)

_KEYS = Grid(
    # Translators: the headers of the help's list of keys. Each row goes on: "Enter", "plays the picked card".
    (msg("Key"), msg("Does")),
    (
        (msg("←→ or a click"), msg("picks a card; so does typing it: qh, 10s")),
        (KeyName("Enter"), msg("plays the picked card; so does a second click")),
        (KeyName("Esc"), msg("puts it back, or closes a window")),
        (KeyName("Space"), msg("shows your cards on a shared laptop")),
        (KeyName("!"), msg("says “Wah!”; z has the other reactions")),
        (KeyName("m"), msg("opens the menu, which has everything else")),
    ),
)
_REVIEW_KEYS = (
    Heading(msg("Keys")),
    Grid(
        (msg("Key"), msg("Does")),
        (
            (KeyName("←→"), msg("steps through the tricks")),
            (KeyName("↑↓"), msg("goes to a turning point")),
            (KeyName("w"), msg("opens anyone's move in this trick, and ranks the cards that they had")),
            (KeyName("Enter"), msg("lets you play on from here, against bots")),
            (KeyName("d"), msg("looks deeper, which takes longer")),
            (KeyName("s"), msg("reviews the next seat")),
            (KeyName("n p"), msg("shows the next round, or the one before")),
            (KeyName("Esc"), msg("leaves the review")),
        ),
    ),
)


def _for_enter(move: Move, cutting: bool, partner_ahead: bool) -> tuple[Text, Line]:
    verb, what = split_move(move)
    if verb == "call":
        return msg_in("key", "call"), Line(msg("Enter makes {suit} trump.", suit=SuitName(what)))
    if verb == "ask":
        warning = msg("Enter turns it up. You must then play a trump if you can.")
        return msg_in("key", "ask"), Line(warning, Tone.WARN)
    card = CardName(what)
    if verb == "hide":
        advice = msg("Enter hides {card}. You cannot play it until it is turned up.", card=card)
        return msg_in("key", "hide"), Line(advice)
    if cutting:
        suit = SuitName(suit_of(what))
        warning = msg("Enter cuts with {card}: {suit} will be trump this round.", card=card, suit=suit)
        return msg_in("key", "cut"), Line(warning, Tone.WARN)
    if partner_ahead:
        return msg_in("key", "play"), Line(
            msg("Enter plays {card}. Your partner is winning this trick.", card=card)
        )
    return msg_in("key", "play"), Line(msg("Enter plays {card}.", card=card))


_CUES: dict[Enum, Message] = {
    Cue.START: msg("Press Enter to start."),
    Cue.THIS_DEVICE: msg("this laptop"),
    Cue.PASS_THE_DEVICE: msg("Pass the laptop to {name}"),
    Cue.PICK_A_CARD: msg("Pick with ←→, a click or by typing. Enter picks for you."),
    Cue.COVER_THE_CARDS: msg("Press Enter to cover them."),
    Cue.ANSWER: msg("Press y or n ({seconds})."),
    Cue.YES_OR_NO: msg("Press y for yes, or n for no."),
    Cue.ANSWER_A_DOUBT: msg("Press y for yes, or choose another card."),
    Cue.TAKE_A_SEAT: msg("Press Enter to take a seat."),
    Cue.STAND_IN: msg("Press b to let a bot stand in."),
    Cue.STOP_THE_BOT: msg("Press b to stop it."),
    Cue.FINISH: msg("Press f to finish the round."),
    Cue.NEXT_ROUND: msg("▸ Press Enter for the next round."),
    Cue.REMATCH: msg("▸ Press Enter for a rematch."),
    Cue.UNEVEN_SCRIPTS: msg(
        "Terminals draw some scripts unevenly. Choose one only if its line reads well here."
    ),
    PeopleCue.ADD_PLAYER: msg("Add a player at this keyboard"),
    PeopleCue.DROP_PLAYER: msg("Remove a player at this keyboard"),
    PeopleCue.WHO_ELSE: msg("Who else is at this keyboard?"),
    EveningCue.SEE_THE_ROOM: msg("▸ Press Enter to see how the room stands."),
    EveningCue.SEE_THE_WINNER: msg("▸ Press Enter to see who has won the evening."),
    StudyCue.GO_ON: msg("Press Enter."),
    StudyCue.FOLLOW_SUIT: msg(
        "Everyone plays one card: that is a trick. {right} led (began with) a spade, so you must too. "
        "Use Enter."
    ),
}
_SETTINGS = "theme", "four_colours", "ascii", "sort", "alert", "play_only_card", "memory_aid", "reactions"

KEYS = Input(
    {
        **_CUES,
        Cue.NOBODY_CAN_JOIN: msg("Nobody can join? Press m, then choose How others can join."),
        Cue.WITHDRAW: msg("Press x to withdraw it."),
        StudyCue.PLAY_A_DIAMOND: msg(
            "There are four suits: spades ♠, hearts ♥, clubs ♣ and diamonds ♦. "
            "Play any diamond, with ←→ and Enter."
        ),
    },
    {Cue.HOW_TO_PLAY: (Heading(msg("Keys")), _KEYS), StudyCue.REVIEW: _REVIEW_KEYS},
    _for_enter,
    _SETTINGS,
)
LINES = Input(
    {
        **_CUES,
        Cue.NOBODY_CAN_JOIN: msg("Nobody can join? Type invite for help."),
        # Translators: "code" is typed as it stands.
        PeopleCue.USE_THE_CODE: msg("Type code to give it."),
        # Translators: "withdraw" is typed as it stands.
        Cue.WITHDRAW: msg("Type withdraw to take the question back."),
        StudyCue.PLAY_A_DIAMOND: msg(
            "There are four suits: spades, hearts, clubs and diamonds. Play any diamond: type its number."
        ),
    },
    {Cue.HOW_TO_PLAY: _WHAT_TO_TYPE},
    _for_enter,
    _SETTINGS,
    is_spoken=True,
)
