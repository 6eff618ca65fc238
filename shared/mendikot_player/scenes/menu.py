"""The menu's groups. An action that is in none of them goes under the last heading."""

from collections.abc import Sequence

from ..text import Text, msg_in
from .offers import ActionId as Id
from .offers import Offer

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
