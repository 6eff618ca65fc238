"""What can be done, as a scene names it. A front end hands the ID back to have it done."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from ..text import Text, msg_in


class ActionId(StrEnum):
    """An ID never depends on wording. One that concerns a seat, a rule or a move adds it after a colon."""

    # At any time
    MENU = auto()
    HELP = auto()
    CHAT = auto()
    SAY = auto()  # what is typed
    SAY_PHRASE = auto()
    LANGUAGE = auto()
    READ_CHAT = auto()
    TABLES = auto()
    INVITE = auto()
    SETTINGS = auto()
    CAREER = auto()
    LEAVE = auto()
    INTERRUPT = auto()  # Ctrl-C
    ADD_PLAYER = auto()
    DROP_PLAYER = auto()
    IDENTIFY = auto()
    WITHDRAW = auto()
    STANDINGS = auto()
    CORRECT_STANDINGS = auto()
    CHOOSE_BOT = auto()
    CHOOSE_VALUE = auto()  # :rule

    # In the lobby
    START = auto()
    CHOOSE_RULE = auto()
    NEXT_VALUE = auto()  # :rule, or :seat for a bot's level
    PREVIOUS_VALUE = auto()
    TYPE_VALUE = auto()  # :rule, with the digits typed so far
    SAVE_PRESET = auto()
    FORGET_PRESET = auto()
    CHOOSE_SEAT = auto()
    SIT = auto()  # :seat
    SWAP = auto()
    SHUFFLE = auto()
    ROTATE = auto()
    REMOVE = auto()

    # In a match
    MOVE = auto()  # :move
    LIFT_CURTAIN = auto()
    END_REST = auto()
    LOOK = auto()
    STOP_LOOKING = auto()
    READ_HAND = auto()
    YES = auto()
    NO = auto()
    CLAIM = auto()
    PAUSE = auto()
    CONTINUE = auto()
    NEXT_ROUND = auto()
    REMATCH = auto()
    FINISH = auto()
    HINT = auto()
    COACH = auto()
    THINK_AGAIN = auto()
    PLAY_ANYWAY = auto()
    UNDO = auto()
    LAST_TRICK = auto()
    SCORE_SHEET = auto()
    REVIEW = auto()
    SAVE_RECORD = auto()
    STOP_OWN_BOT = auto()
    STAND_IN = auto()  # :seat
    STOP_BOT = auto()  # :seat
    TAKE_A_BREAK = auto()
    SET_ASIDE = auto()
    TO_LOBBY = auto()
    END_MATCH = auto()
    WAIT = auto()  # puts off a question

    # In an evening
    PLAN_EVENING = auto()
    CHOOSE_PARTNER = auto()
    RANKING = auto()
    COMPARE = auto()
    SAVE_RANKING = auto()
    PAUSE_ROOM = auto()
    RESUME_ROOM = auto()
    ANNOUNCE = auto()
    HURRY = auto()
    END_EVENING = auto()

    # At a practice table
    NEXT_STEP = auto()
    SKIP_STEP = auto()
    PREVIOUS_STEP = auto()
    FIRST_GAME = auto()

    def of(self, target: object) -> str:
        return f"{self}:{target}"


class Offer(Struct, frozen=True, omit_defaults=True):
    id: str
    label: Text  # in the menu
    word: str = ""  # typed in --plain
    key: str = ""  # pressed on the full screen; of several offers with one key, only the first shows it
    short: Text | None = None  # in the key bar, if it belongs there
    main: bool = False  # what Enter does
    urgent: bool = False  # stays in the key bar however little room there is
    back: bool = False  # what Esc and the word "back" do


Id = ActionId
_MORE = msg_in("menu heading", "More")

# fmt: off
_GROUPS: dict[Text, tuple[Id, ...]] = {
    msg_in("menu heading", "Play"): (
        Id.YES, Id.NO, Id.WITHDRAW, Id.START, Id.CONTINUE, Id.NEXT_ROUND, Id.REMATCH, Id.CLAIM, Id.FINISH,
        Id.HINT, Id.UNDO, Id.PAUSE, Id.LOOK, Id.STOP_LOOKING, Id.READ_HAND, Id.STOP_OWN_BOT, Id.NEXT_STEP,
        Id.PREVIOUS_STEP, Id.SKIP_STEP, Id.FIRST_GAME, Id.THINK_AGAIN, Id.PLAY_ANYWAY, Id.COACH,
    ),
    msg_in("menu heading", "Evening"): (
        Id.PLAN_EVENING, Id.CHOOSE_PARTNER, Id.RANKING, Id.COMPARE, Id.SAVE_RANKING, Id.PAUSE_ROOM,
        Id.RESUME_ROOM, Id.ANNOUNCE, Id.HURRY, Id.END_EVENING,
    ),
    msg_in("menu heading", "Look back"): (
        Id.LAST_TRICK, Id.REVIEW, Id.SCORE_SHEET, Id.STANDINGS, Id.CORRECT_STANDINGS, Id.SAVE_RECORD,
        Id.CAREER,
    ),
    msg_in("menu heading", "People"): (
        Id.CHAT, Id.SAY_PHRASE, Id.READ_CHAT, Id.INVITE, Id.IDENTIFY, Id.CHOOSE_SEAT, Id.SWAP,
        Id.SHUFFLE, Id.ROTATE, Id.STAND_IN, Id.STOP_BOT, Id.TAKE_A_BREAK, Id.ADD_PLAYER, Id.DROP_PLAYER,
        Id.REMOVE,
    ),
    msg_in("menu heading", "Table"): (
        Id.CHOOSE_RULE, Id.CHOOSE_VALUE, Id.CHOOSE_BOT, Id.TO_LOBBY, Id.SET_ASIDE, Id.END_MATCH, Id.TABLES,
    ),
    _MORE: (),
}
# fmt: on

_HEADINGS: dict[str, Text] = {id_: heading for heading, ids in _GROUPS.items() for id_ in ids}

FEW = 6  # so many entries need no headings


def grouped(offers: Sequence[Offer]) -> list[tuple[Offer, Text | None]]:
    """The offers in the menu's order, each with the heading of the group that it starts, if it starts one."""
    if len(offers) <= FEW:
        return [(offer, None) for offer in offers]
    groups: dict[Text, list[Offer]] = {heading: [] for heading in _GROUPS}
    for offer in offers:
        groups[_HEADINGS.get(offer.id.partition(":")[0], _MORE)].append(offer)
    return [
        (offer, None if place else heading)
        for heading, members in groups.items()
        for place, offer in enumerate(members)
    ]
