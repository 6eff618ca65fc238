"""The names and symbols of cards, teams and days."""

from mendikot_shared.rules import Card

from .values import SuitName, Text, Verbatim, msg, msg_in

SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
MARKS = ("●", "■")

# Translators: the two teams are named after fruits.
TEAMS = (msg("Mango"), msg("Jamun"))
# Translators: the reader's own team, and the other one.
US, THEM = msg("Us"), msg("Them")
SUITS = {"S": msg("spades"), "H": msg("hearts"), "C": msg("clubs"), "D": msg("diamonds")}
OBLIQUE_SUITS = {
    # Translators: the suit as it stands before a postposition, for {suit:oblique}. It may be the same word.
    "S": msg_in("oblique", "spades"),
    "H": msg_in("oblique", "hearts"),
    "C": msg_in("oblique", "clubs"),
    "D": msg_in("oblique", "diamonds"),
}
BOTS = {
    message.english: message
    for message in (
        # Translators: the bots' names. Write each in your own script.
        msg_in("name", "Kiran"), msg_in("name", "Tara"), msg_in("name", "Mohan"), msg_in("name", "Leela"),
        msg_in("name", "Chintu"), msg_in("name", "Gauri"), msg_in("name", "Bablu"), msg_in("name", "Uma"),
        msg_in("name", "Anil"), msg_in("name", "Bela"), msg_in("name", "Chetan"), msg_in("name", "Daksha"),
        msg_in("name", "Farhan"), msg_in("name", "Gopal"), msg_in("name", "Hema"), msg_in("name", "Imran"),
        msg_in("name", "Jaya"), msg_in("name", "Kabir"), msg_in("name", "Lata"), msg_in("name", "Manju"),
        msg_in("name", "Nitin"), msg_in("name", "Pinky"), msg_in("name", "Raju"), msg_in("name", "Sonal"),
        msg_in("name", "Tushar"), msg_in("name", "Usha"), msg_in("name", "Vijay"), msg_in("name", "Zara"),
        msg_in("name", "Amol"), msg_in("name", "Bindu"), msg_in("name", "Champa"), msg_in("name", "Dinesh"),
        msg_in("name", "Ekta"), msg_in("name", "Golu"), msg_in("name", "Harish"), msg_in("name", "Indu"),
        msg_in("name", "Jatin"), msg_in("name", "Komal"), msg_in("name", "Madhav"), msg_in("name", "Naina"),
        msg_in("name", "Paresh"), msg_in("name", "Rekha"), msg_in("name", "Sameer"), msg_in("name", "Tulsi"),
        msg_in("name", "Varun"), msg_in("name", "Yash"), msg_in("name", "Seema"), msg_in("name", "Pappu"),
    )
}  # fmt: skip
_COURT = {"J": msg("jack"), "Q": msg("queen"), "K": msg("king"), "A": msg("ace")}
_WITH_ARTICLE = {
    # Translators: a card as a screen reader says it in a sentence.
    "A": msg("the ace of {suit}"),
    "K": msg("the king of {suit}"),
    "Q": msg("the queen of {suit}"),
    "J": msg("the jack of {suit}"),
    "T": msg("the 10 of {suit}"),
    "": msg("the {rank} of {suit}"),
}
_BARE = {
    # Translators: the same, by itself or after "your".
    "A": msg("ace of {suit}"),
    "K": msg("king of {suit}"),
    "Q": msg("queen of {suit}"),
    "J": msg("jack of {suit}"),
    "T": msg("10 of {suit}"),
    "": msg("{rank} of {suit}"),
}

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
    """Each court card has a name of its own, since "of" may agree with its gender."""
    names = _WITH_ARTICLE if article else _BARE
    return names.get(card[0], names[""]).fill(rank=rank_face(card), suit=SuitName(card[1]))
