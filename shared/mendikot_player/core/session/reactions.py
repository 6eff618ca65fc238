"""The reactions that are on show."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from mendikot_protocol.reactions import Reaction
from mendikot_protocol.replies import Reacted

from ...text import BotName, Text, msg, msg_in
from ...text.terms import Tone
from .notices import Notice
from .updates import Update

SHOWN_SECONDS = 4

WORDS: dict[str, Text] = {
    # Translators: a reaction has the room of a short name. This one is praise.
    Reaction.WAH: msg_in("reaction", "Wah!"),
    # Translators: surprise, or dismay.
    Reaction.ARRE: msg_in("reaction", "Arre!"),
    Reaction.HAHA: msg_in("reaction", "Ha ha!"),
    Reaction.THANKS: msg_in("reaction", "Thanks!"),
    Reaction.SORRY: msg_in("reaction", "Sorry!"),
    # Translators: "come on, let us play".
    Reaction.CHALO: msg_in("reaction", "Chalo!"),
    Reaction.MOMENT: msg_in("reaction", "One sec"),
    # Translators: "shall we play another?"
    Reaction.AGAIN: msg_in("reaction", "Again?"),
}


class Shown(NamedTuple):
    reacted: Reacted
    line: Text  # with the sender's name
    timer: asyncio.TimerHandle


class Reactions:
    """Each sender's latest reaction shows for a few seconds. It takes no notice's place."""

    def __init__(self, announce: Callable[[Update], None]) -> None:
        self._announce, self._loop = announce, asyncio.get_running_loop()
        self._shown: dict[int | str, Shown] = {}  # by seat, or else by name; the newest last

    @property
    def latest(self) -> Shown | None:
        return next(reversed(self._shown.values()), None)

    def at(self, seat: int) -> str | None:
        return self._shown[seat].reacted.reaction if seat in self._shown else None

    def add(self, reacted: Reacted) -> None:
        if reacted.reaction not in WORDS:  # it is from a later release
            return
        sender = reacted.name if reacted.seat is None else reacted.seat
        if earlier := self._shown.pop(sender, None):
            earlier.timer.cancel()
        name = BotName(reacted.name) if reacted.person is None else reacted.name
        line = msg("{name}: {text}", name=name, text=WORDS[reacted.reaction])
        timer = self._loop.call_later(SHOWN_SECONDS, self._end, sender)
        self._shown[sender] = Shown(reacted, line, timer)
        self._announce(Notice(line, Tone.CHAT, timer.when()))  # for whatever reads aloud

    def _end(self, sender: int | str) -> None:
        del self._shown[sender]
        self._announce(None)
