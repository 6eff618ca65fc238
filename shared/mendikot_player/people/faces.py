"""The faces that people choose from."""

from collections.abc import Sequence

from mendikot_protocol import requests
from mendikot_protocol.people import FACES

from ..core.actions import ActionContext
from ..core.dialogs import Choice, Menu
from ..core.session.connection import Connection
from ..text import msg, msg_in
from ..text.terms import Tone

NAMES = {
    "lotus": msg_in("face", "Lotus"),
    "elephant": msg_in("face", "Elephant"),
    "tiger": msg_in("face", "Tiger"),
    "peacock": msg_in("face", "Peacock"),
    "kite": msg_in("face", "Kite"),
    "parrot": msg_in("face", "Parrot"),
    "mango": msg_in("face", "Mango"),
    "lamp": msg_in("face", "Lamp"),
    "monkey": msg_in("face", "Monkey"),
    "camel": msg_in("face", "Camel"),
    "lion": msg_in("face", "Lion"),
    "owl": msg_in("face", "Owl"),
    "fish": msg_in("face", "Fish"),
    "turtle": msg_in("face", "Turtle"),
    "rabbit": msg_in("face", "Rabbit"),
    "deer": msg_in("face", "Deer"),
    "butterfly": msg_in("face", "Butterfly"),
    "bee": msg_in("face", "Bee"),
    "sun": msg_in("face", "Sun"),
    "moon": msg_in("face", "Moon"),
    "chai": msg_in("face", "Chai"),
    "coconut": msg_in("face", "Coconut"),
    "drum": msg_in("face", "Drum"),
    "rickshaw": msg_in("face", "Rickshaw"),
}


async def choose_face(context: ActionContext, players: Sequence[Connection]) -> None:
    if (player := await context.which(msg("Whose face?"), players)) is None:
        return
    now = player.you.face if player.you else ""
    choices = tuple(Choice(NAMES[face], face=face) for face in FACES)
    menu = Menu(
        msg("Choose a face"), choices, start=FACES.index(now) if now in FACES else 0, is_question=False
    )
    if (index := await context.frontend.choose(menu)) is not None:
        context.session.notices.tell(msg("Your face: {face}", face=choices[index].label), Tone.GOOD)
        context.session.send(requests.SetFace(FACES[index]), player)
