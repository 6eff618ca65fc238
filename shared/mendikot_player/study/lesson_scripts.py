"""What the teacher says about the cards and the rules."""

from typing import NamedTuple

from mendikot_shared.study.lesson import OTHER, RIGHT

from ..text import CardName, Message, msg
from .device import StudyCue


class Script(NamedTuple):
    title: Message
    task: Message | StudyCue  # a task that says what to press is the front end's own
    verdicts: dict[str, Message]  # by the step's judgement of the learner's move


RULE_SCRIPTS = {
    "suits": Script(
        # Translators: in the lesson, {right}, {partner} and {left} are players, {card} is the learner's card,
        # and {suit} is its suit. The other values are cards. Each text has room for about 105 letters.
        msg("The four suits"),
        StudyCue.PLAY_A_DIAMOND,
        {
            RIGHT: msg(
                "You played first: that is called leading. "
                "You led a diamond, so the others played diamonds too."
            ),
            OTHER: msg("That is one of your {suit}. A diamond has this mark: ♦."),
        },
    ),
    "order": Script(
        msg("High and low"),
        msg(
            "Cards go up from 2 to 10, then J (jack), Q (queen), K (king) and A (ace). "
            "Beat {queen} with a club.",
            queen=CardName("QC"),
        ),
        {
            RIGHT: msg("A king beats a queen, and only an ace beats a king. The highest card wins all four."),
            "beatable": msg("Close! The order is J, Q, K, A, so a jack is just below a queen."),
            OTHER: msg("Every number is lower than a queen. Look for a letter."),
        },
    ),
    "teams": Script(
        msg("Your team"),
        msg(
            "You and {partner}, opposite, are team Mango. "
            "{right} and {left} are team Jamun. Beat {left}'s jack!"
        ),
        {
            RIGHT: msg(
                "Your ace is the highest, so Mango wins these cards. What you or {partner} win, you share."
            ),
            OTHER: msg("{card:cap} is lower than a jack, so Jamun would win. Look for your highest heart."),
        },
    ),
    "follow": Script(
        msg("Follow suit"),
        StudyCue.FOLLOW_SUIT,
        {
            RIGHT: msg(
                "That is following suit. The highest spade wins, so {right} takes the trick and leads next."
            )
        },
    ),
    "partners": Script(
        msg("Partners"),
        msg(
            "{partner}, across the table, is your partner, and is winning with {ace}. "
            "Play your smallest heart.",
            ace=CardName("AH"),
        ),
        {
            RIGHT: msg(
                "Partners share their tricks, so this one counts for you too. You kept your big hearts."
            ),
            "too_big": msg("Close! {card:cap} is small, but you have an even smaller heart."),
            OTHER: msg("Your partner wins this trick anyway. Keep {card} to win another one."),
        },
    ),
    "tens": Script(
        msg("Catch the tens"),
        msg(
            "The team that catches more of the four tens wins the round. There is {ten}! "
            "Make sure you win it.",
            ten=CardName("TD"),
        ),
        {
            RIGHT: msg(
                "Nothing is higher than an ace. You win the trick, and {ten} goes to your team.",
                ten=CardName("TD"),
            ),
            "beatable": msg(
                "{jack:cap} beats the ten, but {right} plays after you and may beat your jack.",
                jack=CardName("JD"),
            ),
            OTHER: msg(
                "{card:cap} is lower than {ten}, so it cannot win. Aces are the highest cards.",
                ten=CardName("TD"),
            ),
        },
    ),
    "cut": Script(
        msg("Cut to make trump"),
        msg(
            "You have no spades left, so you may play any card. Its suit becomes trump, and beats all others!"
        ),
        {
            RIGHT: msg(
                "That is a cut: {card} wins {ten}, and {suit} are trump (hukum) for the rest of the round.",
                ten=CardName("TS"),
            )
        },
    ),
    "scoring": Script(
        msg("Scoring"),
        msg("A new round is nearly over. Spades are trump and your team has three tens. Catch the fourth!"),
        {
            RIGHT: msg("All four tens: a Mendikot, for 2 points! Three tens score 1. All 13 tricks score 3."),
            OTHER: msg(
                "{card:cap} is not a diamond and not a trump, so it cannot win. Any trump beats {king}.",
                king=CardName("KD"),
            ),
        },
    ),
    "hide": Script(
        msg("The hidden trump"),
        msg(
            "Some families hide a card instead, and its suit will be trump. "
            "Hide a small card of your best suit."
        ),
        {
            RIGHT: msg("Hearts will be trump, and only you know it. The card lies face down for now."),
            "too_big": msg("Hearts are right! But a hidden card cannot be played, so hide a small one."),
            OTHER: msg(
                "That would make {suit} trump. You have more cards, and bigger ones, in another suit."
            ),
        },
    ),
    "turn_up": Script(
        msg("Turn it up"),
        msg(
            "You have no diamonds, so the hidden card is turned up: hearts are trump. Now catch {ten}!",
            ten=CardName("TD"),
        ),
        {
            RIGHT: msg("It turns up when anyone cannot follow suit. Now you know both ways to find trump."),
            OTHER: msg(
                "Here the hidden card chose trump, so {card} cannot win. Only a heart beats {king}.",
                king=CardName("KD"),
            ),
        },
    ),
}
