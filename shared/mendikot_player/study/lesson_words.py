"""What the teacher says at each step of the lesson."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mendikot_shared.rules import Card, Move
from mendikot_shared.rules.cards import split_move, suit_of
from mendikot_shared.study.lesson import OTHER, PARTS, RIGHT, Step

from ..core.input import Input
from ..text import CardName, Message, SuitName, Text, Value, msg
from .device import StudyCue


class _Words(NamedTuple):
    title: Message
    task: Message | StudyCue  # a task that says what to press is the front end's own
    verdicts: dict[str, Message]  # by the step's judgement of the learner's move
    cards: Mapping[str, Card] = {}  # those that its sentences name


_WORDS = {
    "suits": _Words(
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
    "order": _Words(
        msg("High and low"),
        msg(
            "Cards go up from 2 to 10, then J (jack), Q (queen), K (king) and A (ace). "
            "Beat {queen} with a club."
        ),
        {
            RIGHT: msg("A king beats a queen, and only an ace beats a king. The highest card wins all four."),
            "beatable": msg("Close! The order is J, Q, K, A, so a jack is just below a queen."),
            OTHER: msg("Every number is lower than a queen. Look for a letter."),
        },
        {"queen": "QC"},
    ),
    "teams": _Words(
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
    "follow": _Words(
        msg("Follow suit"),
        StudyCue.FOLLOW_SUIT,
        {
            RIGHT: msg(
                "That is following suit. The highest spade wins, so {right} takes the trick and leads next."
            )
        },
    ),
    "partners": _Words(
        msg("Partners"),
        msg(
            "{partner}, across the table, is your partner, and is winning with {ace}. "
            "Play your smallest heart."
        ),
        {
            RIGHT: msg(
                "Partners share their tricks, so this one counts for you too. You kept your big hearts."
            ),
            "too_big": msg("Close! {card:cap} is small, but you have an even smaller heart."),
            OTHER: msg("Your partner wins this trick anyway. Keep {card} to win another one."),
        },
        {"ace": "AH"},
    ),
    "tens": _Words(
        msg("Catch the tens"),
        msg(
            "The team that catches more of the four tens wins the round. There is {ten}! "
            "Make sure you win it."
        ),
        {
            RIGHT: msg("Nothing is higher than an ace. You win the trick, and {ten} goes to your team."),
            "beatable": msg("{jack:cap} beats the ten, but {right} plays after you and may beat your jack."),
            OTHER: msg("{card:cap} is lower than {ten}, so it cannot win. Aces are the highest cards."),
        },
        {"ten": "TD", "jack": "JD"},
    ),
    "cut": _Words(
        msg("Cut to make trump"),
        msg(
            "You have no spades left, so you may play any card. Its suit becomes trump, and beats all others!"
        ),
        {
            RIGHT: msg(
                "That is a cut: {card} wins {ten}, and {suit} are trump (hukum) for the rest of the round."
            )
        },
        {"ten": "TS"},
    ),
    "scoring": _Words(
        msg("Scoring"),
        msg("A new round is nearly over. Spades are trump and your team has three tens. Catch the fourth!"),
        {
            RIGHT: msg("All four tens: a Mendikot, for 2 points! Three tens score 1. All 13 tricks score 3."),
            OTHER: msg(
                "{card:cap} is not a diamond and not a trump, so it cannot win. Any trump beats {king}."
            ),
        },
        {"king": "KD"},
    ),
    "hide": _Words(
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
    "turn_up": _Words(
        msg("Turn it up"),
        msg("You have no diamonds, so the hidden card is turned up: hearts are trump. Now catch {ten}!"),
        {
            RIGHT: msg("It turns up when anyone cannot follow suit. Now you know both ways to find trump."),
            OTHER: msg("Here the hidden card chose trump, so {card} cannot win. Only a heart beats {king}."),
        },
        {"ten": "TD", "king": "KD"},
    ),
    "protect": _Words(
        msg("Protect your tens"),
        msg("{left}, on the other team, led {ace}. No heart can beat it. Which one can you spare?"),
        {
            RIGHT: msg("Yes! You lost only a small card, and your {ten:bare} waits for a safer trick."),
            "gives_ten": msg("The ace would catch your {ten:bare} for the other team. Keep it safe."),
            OTHER: msg("That keeps your ten safe, but {card} may win a trick later. Spare a smaller one."),
        },
        {"ace": "AH", "ten": "TH"},
    ),
    "feed": _Words(
        msg("Feed your partner"),
        msg("Your partner is winning with {king}, and you play last. What is the best present?"),
        {
            RIGHT: msg("Yes! A ten is safest on a trick that your partner is sure to win."),
            OTHER: msg("Your team wins this trick whatever you play. Which card do you want to bring home?"),
        },
        {"king": "KD"},
    ),
    "aces": _Words(
        msg("Cash aces early"),
        msg("A new round, and you lead. Everyone still has every suit. Play a card that is sure to win now."),
        {
            RIGHT: msg(
                "Yes! Later somebody might trump your ace. And your partner could feed you {ten}.",
                ten=CardName("TC"),
            ),
            "gives_ten": msg(
                "Four hearts are higher than {ten}, so the other team could catch it.", ten=CardName("TH")
            ),
            OTHER: msg("Somebody can beat {card}. Look for a card with nothing above it."),
        },
    ),
    "strong_suit": _Words(
        msg("Cut with your best suit"),
        msg("You have no spades, so your card will choose trump. Which suit would you like it to be?"),
        {
            RIGHT: msg("Yes! You had six hearts, so now you have more trumps than anyone."),
            "too_big": msg("Hearts are right! But any heart wins this trick, so keep {card} for later."),
            OTHER: msg("You have only three {suit}, so the others would have most of the trumps."),
        },
    ),
    "count": _Words(
        msg("Count the tricks"),
        msg("Each team has two tens, so seven tricks win the round. Your team has six. Hearts are trump."),
        {
            RIGHT: msg("Seven tricks: the round is yours! When tens are level, every trick counts."),
            OTHER: msg("This trick has no ten, but it is the seventh that you need. Trump it while you can."),
        },
    ),
    "remember": _Words(
        msg("Remember the tens"),
        msg("You cannot win this trick, so one ace must go. Three tens are taken. Which ace can you spare?"),
        {
            RIGHT: msg("Yes! Only {ten} is still in play, and your {ace:bare} is waiting to catch it."),
            OTHER: msg(
                "{ten_of_hearts:cap} is already taken, but {ten_of_clubs} is still in play. "
                "Keep the ace that can catch it."
            ),
        },
        {"ten": "TC", "ace": "AC", "ten_of_hearts": "TH", "ten_of_clubs": "TC"},
    ),
    "voids": _Words(
        msg("Watch who has run out"),
        msg(
            "Both your tens are the highest left in their suits, but {right} has run out of hearts. "
            "Lead a ten."
        ),
        {
            RIGHT: msg("Yes! Everyone has to follow with a club. {right} could have trumped {ten}."),
            "gives_ten": msg("{right} has no hearts, and could trump {ten}. Your other ten is safer."),
            OTHER: msg("{card:cap} will lose the lead. You have a ten that can win right now."),
        },
        {"ten": "TH"},
    ),
}

_HEADINGS = (
    msg("Cards {number} of {total}: {title}"),
    msg("Rule {number} of {total}: {title}"),
    msg("Tip {number} of {total}: {title}"),
    msg("Extra {number} of {total}: {title}"),
)


def heading(step: Step) -> Text:
    text, steps = next((text, steps) for text, steps in zip(_HEADINGS, PARTS, strict=True) if step in steps)
    return text.fill(number=steps.index(step) + 1, total=len(steps), title=_WORDS[step.name].title)


def task(step: Step, names: Sequence[str], input_: Input) -> Text:
    text = _WORDS[step.name].task
    text = input_.cues[text] if isinstance(text, StudyCue) else text
    return text.fill(**_values(step, names))


def verdict(step: Step, move: Move, names: Sequence[str]) -> Text:
    """Praise for the right move, or a kind word on a wrong one."""
    _, card = split_move(move)
    text = _WORDS[step.name].verdicts[step.judge(move)]
    return text.fill(card=CardName(card), suit=SuitName(suit_of(card)), **_values(step, names))


def _values(step: Step, names: Sequence[str]) -> dict[str, Value]:
    cards = {key: CardName(card) for key, card in _WORDS[step.name].cards.items()}
    return {**cards, **dict(zip(("right", "partner", "left"), names[1:], strict=True))}
