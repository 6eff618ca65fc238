"""A language that is English in other letters, compiled as a real one would be.

Every letter and stop of a message is swapped for another of the same width. So any Latin word on screen has
escaped translation, code that reads a rendered sentence goes wrong, and swapping back gives the English.

Run as a module, this is the client with seeded deals and bots: FOLDER LANGUAGE, then the client's arguments.
"""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase

from mendikot_player.text.language import DOMAIN, load_catalogue
from mendikot_player.text.render import PLACEHOLDER

ROOT = Path(__file__).parents[2]
CODE = "qps"  # reserved for private use

_LATIN = f"{ascii_lowercase}{ascii_uppercase}.:?!"
_CYRILLIC = "".join(chr(ord("а") + place) for place in range(26))
_PSEUDO = f"{_CYRILLIC}{_CYRILLIC.upper()}․꞉¿¡"
_TO_PSEUDO, _TO_ENGLISH = str.maketrans(_LATIN, _PSEUDO), str.maketrans(_PSEUDO, _LATIN)


def extract_template(file):
    """Run the documented command, and read the template that it writes."""
    from babel.messages.pofile import read_po

    from mendikot_player.text import language

    (command,) = (line.split() for line in language.__doc__.splitlines() if "pybabel extract" in line)
    arguments = [file if word.endswith(".pot") else word for word in command[1:]]
    subprocess.run([Path(sys.executable).with_name("pybabel"), "-q", *arguments], cwd=ROOT, check=True)
    with file.open("rb") as stream:
        return read_po(stream)


def compile_catalogue(catalogue, folder, code):
    from babel.messages.mofile import write_mo

    file = folder / code / "LC_MESSAGES" / f"{DOMAIN}.mo"
    file.parent.mkdir(parents=True)
    with file.open("wb") as stream:
        write_mo(stream, catalogue)
    return file


def build(folder):
    template = extract_template(folder / f"{DOMAIN}.pot")
    for message in template:
        if message.id:
            message.string = tuple(map(_swap, message.id)) if message.pluralizable else _swap(message.id)
    compile_catalogue(template, folder, CODE)


def in_english(text):
    return text.translate(_TO_ENGLISH)


def latin_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text))


def _swap(english):
    pattern = f"{PLACEHOLDER.pattern}|."
    return re.sub(pattern, lambda found: found[0] if found[1] else found[0].translate(_TO_PSEUDO), english)


def _run_client(folder, code, *arguments):
    from mendikot_client import cli, reviewer
    from mendikot_server.live import tables
    from mendikot_server.workers import pool

    tables.SystemRandom = pool.Random = partial(Random, 1)
    reviewer.HURRY_AFTER_SECONDS = -1  # or a review would depend on the clock
    return cli.main(list(arguments), load_catalogue(code, Path(folder)))


if __name__ == "__main__":
    sys.exit(_run_client(*sys.argv[1:]))
