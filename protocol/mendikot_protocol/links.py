"""Finding an https link in what someone has pasted."""

import re
from urllib.parse import urlsplit

from .limits import MAX_LINK_LENGTH

MAX_PASTED = 1000  # characters, for a link and the message round it

_START = re.compile(r"https://[^\s\"<>“”‘’«»（），。、！？।]+", re.IGNORECASE)
_SENTENCES_OWN = ".,;:!?')]*"
# A name before an @ would pass for the site, and so would letters that only look like ASCII.
_WHOLE = re.compile(r"https://([a-z\d.-]+|\[[a-f\d:.]+\])(:\d{1,5})?([/?#][!-\[\]-~]*)?", re.I | re.ASCII)


def is_link(text: str) -> bool:
    try:
        return len(text) <= MAX_LINK_LENGTH and bool(_WHOLE.fullmatch(text)) and urlsplit(text).port != 0
    except ValueError:  # the port is too high, or the brackets hold no address
        return False


def links_in(pasted: str) -> list[str]:
    """Each is without the punctuation of the sentence round it."""
    return [link for found in _START.findall(pasted) if is_link(link := found.rstrip(_SENTENCES_OWN))]
