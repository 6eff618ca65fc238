"""What the teacher says at each of the lesson's tips."""

from mendikot_shared.study.lesson import OTHER, RIGHT

from ..text import CardName, msg
from .lesson_scripts import Script

TIP_SCRIPTS = {
    "protect": Script(
        msg("Protect your tens"),
        msg(
            "{left}, on the other team, led {ace}. No heart can beat it. Which one can you spare?",
            ace=CardName("AH"),
        ),
        {
            RIGHT: msg(
                "Yes! You lost only a small card, and your {ten:bare} waits for a safer trick.",
                ten=CardName("TH"),
            ),
            "gives_ten": msg(
                "The ace would catch your {ten:bare} for the other team. Keep it safe.", ten=CardName("TH")
            ),
            OTHER: msg("That keeps your ten safe, but {card} may win a trick later. Spare a smaller one."),
        },
    ),
    "feed": Script(
        msg("Feed your partner"),
        msg(
            "Your partner is winning with {king}, and you play last. What is the best present?",
            king=CardName("KD"),
        ),
        {
            RIGHT: msg("Yes! A ten is safest on a trick that your partner is sure to win."),
            OTHER: msg("Your team wins this trick whatever you play. Which card do you want to bring home?"),
        },
    ),
    "aces": Script(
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
    "strong_suit": Script(
        msg("Cut with your best suit"),
        msg("You have no spades, so your card will choose trump. Which suit would you like it to be?"),
        {
            RIGHT: msg("Yes! You had six hearts, so now you have more trumps than anyone."),
            "too_big": msg("Hearts are right! But any heart wins this trick, so keep {card} for later."),
            OTHER: msg("You have only three {suit}, so the others would have most of the trumps."),
        },
    ),
    "count": Script(
        msg("Count the tricks"),
        msg("Each team has two tens, so seven tricks win the round. Your team has six. Hearts are trump."),
        {
            RIGHT: msg("Seven tricks: the round is yours! When tens are level, every trick counts."),
            OTHER: msg("This trick has no ten, but it is the seventh that you need. Trump it while you can."),
        },
    ),
    "remember": Script(
        msg("Remember the tens"),
        msg("You cannot win this trick, so one ace must go. Three tens are taken. Which ace can you spare?"),
        {
            RIGHT: msg(
                "Yes! Only {ten} is still in play, and your {ace:bare} is waiting to catch it.",
                ten=CardName("TC"),
                ace=CardName("AC"),
            ),
            OTHER: msg(
                "{ten_of_hearts:cap} is already taken, but {ten_of_clubs} is still in play. "
                "Keep the ace that can catch it.",
                ten_of_hearts=CardName("TH"),
                ten_of_clubs=CardName("TC"),
            ),
        },
    ),
    "voids": Script(
        msg("Watch who has run out"),
        msg(
            "Both your tens are the highest left in their suits, but {right} has run out of hearts. "
            "Lead a ten."
        ),
        {
            RIGHT: msg(
                "Yes! Everyone has to follow with a club. {right} could have trumped {ten}.",
                ten=CardName("TH"),
            ),
            "gives_ten": msg(
                "{right} has no hearts, and could trump {ten}. Your other ten is safer.", ten=CardName("TH")
            ),
            OTHER: msg("{card:cap} will lose the lead. You have a ten that can win right now."),
        },
    ),
}
