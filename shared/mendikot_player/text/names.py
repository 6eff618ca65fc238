"""The names and symbols of cards, teams and days."""

from mendikot_shared.rules import Card

from .values import Text, Verbatim, msg, msg_in

SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
MARKS = ("●", "■")

# Translators: the two teams are named after fruits.
TEAMS = (msg("Mango"), msg("Jamun"))
SUITS = {"S": msg("spades"), "H": msg("hearts"), "C": msg("clubs"), "D": msg("diamonds")}
_COURT = {"J": msg("jack"), "Q": msg("queen"), "K": msg("king"), "A": msg("ace")}

WEEKDAYS = (
    msg("Monday"), msg("Tuesday"), msg("Wednesday"), msg("Thursday"), msg("Friday"), msg("Saturday"),
    msg("Sunday"),
)  # fmt: skip
MONTHS = (
    msg("January"), msg("February"), msg("March"), msg("April"), msg_in("month", "May"), msg("June"),
    msg("July"), msg("August"), msg("September"), msg("October"), msg("November"), msg("December"),
)  # fmt: skip


def rank_face(card: Card) -> str:
    return card[0].replace("T", "10")


def face(card: Card) -> str:
    return rank_face(card) + SYMBOLS[card[1]]


def rank_name(card: Card) -> Text:
    return _COURT.get(card[0]) or Verbatim(rank_face(card))


def card_in_words(card: Card, article: bool) -> Text:
    if article:
        # Translators: a card as a screen reader says it in a sentence: "the queen of hearts".
        return msg("the {rank} of {suit}", rank=rank_name(card), suit=SUITS[card[1]])
    # Translators: the same, by itself or after "your".
    return msg("{rank} of {suit}", rank=rank_name(card), suit=SUITS[card[1]])
