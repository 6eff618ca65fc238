"""What the teacher says at each step of the first lesson."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_shared.rules import Move
from mendikot_shared.rules.cards import split_move, suit_of
from mendikot_shared.rules.notation import SUIT_NAMES
from mendikot_shared.study.lesson import BASICS, OTHER, RIGHT, TIPS, Step

from .terms import face, move_name

LEARNER_NAME = "Learner"
WELCOME = "Welcome to Mendikot! You will learn it by playing. First, watch the others."
GO_ON = "Press Enter."
AGAIN = "Try again."
WELL_DONE = "Well played!"
FINISHED = "That was the whole game, and seven tips. In a game, i gives you an idea whenever you are unsure."
OFFER = "Play a game with easy bots"


class Script(NamedTuple):
    """{card} and {suit} are those of the learner's move; {right}, {partner} and {left} are players."""

    title: str
    task: str
    verdicts: dict[str, str]


SCRIPTS = {
    "follow": Script(
        "Follow suit",
        "Everyone plays one card: that is a trick. {right} led a spade, so you must play one too. Use Enter.",
        {RIGHT: "That is following suit. The highest spade wins, so {right} takes the trick and leads next."},
    ),
    "partners": Script(
        "Partners",
        "{partner}, across the table, is your partner, and is winning with A♥. Play your smallest heart.",
        {
            RIGHT: "Partners share their tricks, so this one counts for you too. You kept your big hearts.",
            "too_big": "Close! {card} is small, but you have an even smaller heart.",
            OTHER: "Your partner wins this trick anyway. Keep {card} to win another one.",
        },
    ),
    "tens": Script(
        "Catch the tens",
        "The team that catches more of the four tens wins the round. There is 10♦! Make sure you win it.",
        {
            RIGHT: "Nothing is higher than an ace. You win the trick, and 10♦ goes to your team.",
            "beatable": "J♦ beats the ten, but {right} plays after you and may beat your jack.",
            OTHER: "{card} is lower than 10♦, so it cannot win. Aces are the highest cards.",
        },
    ),
    "cut": Script(
        "Cut to make trump",
        "You have no spades left, so you may play any card. Its suit becomes trump, and beats all others!",
        {RIGHT: "That is a cut: {card} wins 10♠, and {suit} are trump (hukum) for the rest of the round."},
    ),
    "scoring": Script(
        "Scoring",
        "A new round is nearly over. Spades are trump and your team has three tens. Catch the fourth!",
        {
            RIGHT: "All four tens: a Mendikot, for 2 points! Three tens score 1. All 13 tricks score 3.",
            OTHER: "{card} is not a diamond and not a trump, so it cannot win. Any trump beats K♦.",
        },
    ),
    "hide": Script(
        "The hidden trump",
        "Some families hide a card instead, and its suit will be trump. Hide a small card of your best suit.",
        {
            RIGHT: "Hearts will be trump, and only you know it. The card lies face down for now.",
            "too_big": "Hearts are right! But a hidden card cannot be played, so hide a small one.",
            OTHER: "That would make {suit} trump. You have more cards, and bigger ones, in another suit.",
        },
    ),
    "turn_up": Script(
        "Turn it up",
        "You have no diamonds, so the hidden card is turned up: hearts are trump. Now catch 10♦!",
        {
            RIGHT: "It turns up when anyone cannot follow suit. Those are the rules; now for seven tips.",
            OTHER: "Here the hidden card chose trump, so {card} cannot win. Only a heart beats K♦.",
        },
    ),
    "protect": Script(
        "Protect your tens",
        "{left}, on the other team, led A♥. No heart can beat it. Which one can you spare?",
        {
            RIGHT: "Yes! You lost only a small card, and your 10♥ waits for a safer trick.",
            "gives_ten": "The ace would catch your 10♥ for the other team. Keep it safe.",
            OTHER: "That keeps your ten safe, but {card} may win a trick later. Spare a smaller one.",
        },
    ),
    "feed": Script(
        "Feed your partner",
        "Your partner is winning with K♦, and you play last. What is the best present?",
        {
            RIGHT: "Yes! A ten is safest on a trick that your partner is sure to win.",
            OTHER: "Your team wins this trick whatever you play. Which card do you want to bring home?",
        },
    ),
    "aces": Script(
        "Cash aces early",
        "A new round, and you lead. Everyone still has every suit. Play a card that is sure to win now.",
        {
            RIGHT: "Yes! Later somebody might trump your ace. And your partner could feed you 10♣.",
            "gives_ten": "Four hearts are higher than 10♥, so the other team could catch it.",
            OTHER: "Somebody can beat {card}. Look for a card with nothing above it.",
        },
    ),
    "strong_suit": Script(
        "Cut with your best suit",
        "You have no spades, so your card will choose trump. Which suit would you like it to be?",
        {
            RIGHT: "Yes! You had six hearts, so now you have more trumps than anyone.",
            "too_big": "Hearts are right! But any heart wins this trick, so keep {card} for later.",
            OTHER: "You have only three {suit}, so the others would have most of the trumps.",
        },
    ),
    "count": Script(
        "Count the tricks",
        "Each team has two tens, so seven tricks win the round. Your team has six. Hearts are trump.",
        {
            RIGHT: "Seven tricks: the round is yours! When tens are level, every trick counts.",
            OTHER: "This trick has no ten, but it is the seventh that you need. Trump it while you can.",
        },
    ),
    "remember": Script(
        "Remember the tens",
        "You cannot win this trick, so one ace must go. Three tens are taken. Which ace can you spare?",
        {
            RIGHT: "Yes! Only 10♣ is still in play, and your A♣ is waiting to catch it.",
            OTHER: "10♥ is already taken, but 10♣ is still in play. Keep the ace that can catch it.",
        },
    ),
    "voids": Script(
        "Watch who has run out",
        "Both your tens are the highest left in their suits, but {right} has run out of hearts. Lead a ten.",
        {
            RIGHT: "Yes! Everyone has to follow with a club. {right} could have trumped 10♥.",
            "gives_ten": "{right} has no hearts, and could trump 10♥. Your other ten is safer.",
            OTHER: "{card} will lose the lead. You have a ten that can win right now.",
        },
    ),
}


def heading(step: Step) -> str:
    part, steps = ("Rule", BASICS) if step in BASICS else ("Tip", TIPS)
    return f"{part} {steps.index(step) + 1} of {len(steps)}: {SCRIPTS[step.name].title}"


def task(step: Step, names: Sequence[str]) -> str:
    return SCRIPTS[step.name].task.format_map(_players(names))


def verdict(step: Step, move: Move, names: Sequence[str]) -> str:
    """Praise for the right move, or a kind word on a wrong one."""
    _, card = split_move(move)
    sentence = SCRIPTS[step.name].verdicts[step.judge(move)]
    return sentence.format(card=face(card), suit=SUIT_NAMES[suit_of(card)], **_players(names))


def answer(step: Step) -> str:
    return f"Try {move_name(step.answers[0])}."


def _players(names: Sequence[str]) -> dict[str, str]:
    return dict(zip(("right", "partner", "left"), names[1:], strict=True))
