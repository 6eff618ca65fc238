"""Messages as JSON for a page. This is the edge where their text is rendered.

Text becomes a list of spans. Plain words are a string, and any other span is [text, kind, about].
"""

from functools import cache, lru_cache

from msgspec import Raw, Struct, json

from mendikot_command.qr import qr_modules
from mendikot_player.core.dialogs import QrCode
from mendikot_player.text import BotName, SpanKind, Text, Verbatim
from mendikot_player.text.language import renderer_for


class Encoder:
    """One for each language, shared by all the phones that read it."""

    def __init__(self, language: str) -> None:
        self._renderer = renderer_for(language)
        self._json = json.Encoder(enc_hook=lru_cache(maxsize=4096)(self._render))

    def encode(self, message: Struct) -> str:
        return self._json.encode(message).decode()

    def _render(self, value: object) -> Raw:
        if isinstance(value, QrCode):
            return Raw(json.encode({"type": "QrCode", "url": value.url, "rows": qr_modules(value.url)}))
        if isinstance(value, BotName):
            return Raw(json.encode(self._renderer.text(Verbatim(value))))
        if isinstance(value, Text):
            spans = self._renderer.spans(value)
            return Raw(json.encode([span.text if span.kind is SpanKind.WORDS else span for span in spans]))
        raise NotImplementedError(f"a scene cannot hold a {type(value).__name__}")


encoder_for = cache(Encoder)
