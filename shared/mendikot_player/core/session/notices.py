"""Short-lived lines for the player, and the chat."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from mendikot_protocol.replies import Said

from ...text import Renderer, Text, msg, msg_in
from ...text.terms import Tone

NOTICE_SECONDS = 6
LETTERS_A_SECOND = 20  # a longer notice stays longer
CHAT_LINES_KEPT = 200

# The ready-made lines that the protocol lets a client send as chat.
_PHRASES: dict[str, Text] = {
    "well_played": msg_in("chat", "Well played!"),
    "thank_you": msg_in("chat", "Thank you, partner!"),
    "sorry": msg_in("chat", "Sorry, partner!"),
    "your_turn": msg_in("chat", "Your turn!"),
    "one_moment": msg_in("chat", "One moment, please."),
    "one_more": msg_in("chat", "One more match?"),
}

_ENGLISH = Renderer()  # only to judge how long a notice takes to read


class Notice(NamedTuple):
    text: Text
    tone: Tone
    until: float


def chat_line(said: Said) -> Text:
    # Translators: a line of chat, after the name of whoever wrote it.
    return msg("{name}: {text}", name=said.name, text=_PHRASES.get(said.phrase or "") or said.text)


class Notices:
    def __init__(self, on_notice: Callable[[Notice], None]) -> None:
        self.last: Notice | None = None
        self.chat: deque[Said] = deque(maxlen=CHAT_LINES_KEPT)
        self._on_notice, self._loop = on_notice, asyncio.get_running_loop()

    @property
    def current(self) -> Notice | None:
        """The last notice, unless it has been shown for long enough."""
        return self.last if self.last and self._loop.time() < self.last.until else None

    def tell(self, text: Text, tone: Tone = Tone.NEWS) -> None:
        seconds = NOTICE_SECONDS + len(_ENGLISH.text(text)) / LETTERS_A_SECOND
        self.last = Notice(text, tone, self._loop.time() + seconds)
        self._on_notice(self.last)

    def warn(self, text: Text) -> None:
        self.tell(text, Tone.WARN)

    def add_chat(self, said: Said) -> None:
        self.chat.append(said)
        self.tell(chat_line(said), Tone.CHAT)

    def dismiss(self) -> None:
        self.last = None

    def drop_news(self) -> None:
        """Plain news is out of date after a deal or at another table. Warnings and chat are not."""
        if self.last and self.last.tone is Tone.NEWS:
            self.last = None
