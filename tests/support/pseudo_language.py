"""A language that is English in other letters, compiled as a real one would be.

Every letter and stop of a message is swapped for another of the same width. So any Latin word on screen has
escaped translation, code that reads a rendered sentence goes wrong, and swapping back gives the English.

Run as a module, this is the client with seeded deals and bots: FOLDER LANGUAGE, then the client's arguments.
"""

import re
import sys
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase

from babel.messages.mofile import write_mo

import catalogues
from mendikot_player.text import language
from mendikot_player.text.render import PLACEHOLDER

CODE = "qps"  # reserved for private use

_LATIN = f"{ascii_lowercase}{ascii_uppercase}.:?!"
_CYRILLIC = "".join(chr(ord("а") + place) for place in range(26))
_PSEUDO = f"{_CYRILLIC}{_CYRILLIC.upper()}․꞉¿¡"
_TO_PSEUDO, _TO_ENGLISH = str.maketrans(_LATIN, _PSEUDO), str.maketrans(_PSEUDO, _LATIN)


def build(folder):
    catalogue = catalogues.template()
    for message in catalogue:
        if message.id:
            message.string = tuple(map(_swap, message.id)) if message.pluralizable else _swap(message.id)
    with (folder / f"{CODE}.mo").open("wb") as stream:
        write_mo(stream, catalogue)


def in_english(text):
    return text.translate(_TO_ENGLISH)


def latin_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text))


def _swap(english):
    pattern = f"{PLACEHOLDER.pattern}|."
    return re.sub(pattern, lambda found: found[0] if found[1] else found[0].translate(_TO_PSEUDO), english)


def _run_client(folder, code, *arguments):
    from mendikot_client import cli
    from mendikot_player.core.session import turns
    from mendikot_server.live import tables
    from mendikot_server.workers import pool

    tables.SystemRandom = pool.Random = partial(Random, 1)
    turns.GUARD_SECONDS = 0.01  # every turn at a shared keyboard waits for it
    language.LOCALE_FOLDER = Path(folder)
    return cli.main([*arguments, "--lang", code])


if __name__ == "__main__":
    sys.exit(_run_client(*sys.argv[1:]))
