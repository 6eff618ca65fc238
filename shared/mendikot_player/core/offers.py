"""What can be done, as a scene names it. A front end hands the ID back to have it done."""

from enum import StrEnum, auto

from msgspec import Struct

from ..text import Text


class Verb(StrEnum):
    """The ID of an action. One that concerns a seat, a rule or a move adds it after a colon."""

    def of(self, target: object) -> str:
        return f"{self}:{target}"


class ActionId(Verb):
    """The IDs of a table's own actions."""

    # At any time
    MENU = auto()  # a page names the offers that it has buttons for, as what is typed
    HELP = auto()
    CHAT = auto()
    SAY = auto()  # what is typed
    REACT = auto()  # :reaction, or else it asks which
    TEXT_SIZE = auto()
    READ_CHAT = auto()
    TABLES = auto()
    INVITE = auto()
    SETTINGS = auto()
    LEAVE = auto()
    INTERRUPT = auto()  # Ctrl-C
    WITHDRAW = auto()
    STANDINGS = auto()
    TAKE_CHARGE = auto()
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
    SWAP = auto()  # :seat-seat, or else it asks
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
    THINK_AGAIN = auto()
    PLAY_ANYWAY = auto()
    UNDO = auto()
    LAST_TRICK = auto()
    SCORE_SHEET = auto()
    SAVE_RECORD = auto()
    SAVE_PICTURE = auto()
    STOP_OWN_BOT = auto()
    STAND_IN = auto()  # :seat
    STOP_BOT = auto()  # :seat
    TAKE_A_BREAK = auto()
    SET_ASIDE = auto()
    TO_LOBBY = auto()
    END_MATCH = auto()
    WAIT = auto()  # puts off a question


class Group(StrEnum):
    """Where in the menu an offer is found. A phone's menu has one entry for each, in this order."""

    PLAY = auto()
    LOOK_BACK = auto()
    PEOPLE = auto()
    HELP = auto()
    TEXT_SIZE = auto()
    LEAVE = auto()  # for good, or for a while
    SETTINGS = auto()
    HOST = auto()  # what only the host, the organiser or the owner may do


class Place(StrEnum):
    """Where a page shows an offer that has a short label. A terminal has them all in its key bar."""

    BUTTON = auto()
    ICON = auto()
    BANNER = auto()
    BODY = auto()
    MENU = auto()


class Offer(Struct, frozen=True, omit_defaults=True):
    id: str  # it never depends on wording
    label: Text  # in the menu
    word: str = ""  # typed in --plain
    key: str = ""  # pressed on the full screen; of several offers with one key, only the first shows it
    short: Text | None = None  # if it belongs on the screen as well as in the menu
    main: bool = False  # what Enter does
    urgent: bool = False  # stays in the key bar however little room there is
    back: bool = False  # what Esc and the word "back" do
    group: Group = Group.SETTINGS
    place: Place = Place.BUTTON
