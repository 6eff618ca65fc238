"""What a chat app shows of an invitation. It never sees the key, so every invitation looks the same."""

from functools import lru_cache
from html import escape

from mendikot_player.text import msg
from mendikot_player.text.language import renderer_for


@lru_cache(maxsize=16)
def preview(origin: str, language: str) -> str:
    """Return the tags for the page's head."""
    say = renderer_for(language).text
    properties = {
        "type": "website",
        "title": say(msg("Come and play Mendikot")),
        "description": say(msg("There is a seat for you. Tap to join, with nothing to install.")),
        "image": f"{origin}/icons/512.png",
    }
    tags = (f'<meta property="og:{name}" content="{escape(value)}">' for name, value in properties.items())
    return "".join([*tags, '<meta name="robots" content="noindex">'])
