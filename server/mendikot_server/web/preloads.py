"""The tags that have a browser fetch all of a first visit's files at once.

Without them it learns of each script only from the one that imports it, at a round trip for each step.
"""

import posixpath
import re
from collections.abc import Mapping

ENTRY = "/main.js"

_IMPORT = re.compile(rb'^import (?:[^";]+ from )?"([^"]+)";', re.MULTILINE)


def preloads(files: Mapping[str, bytes]) -> bytes:
    """`files` has the page's sources by their paths. A script loads the styles of the same name."""
    scripts = [ENTRY]
    for script in scripts:
        for name in _IMPORT.findall(files.get(script, b"")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(script), name.decode()))
            if path not in scripts:
                scripts.append(path)
    styles = [one.removesuffix("js") + "css" for one in scripts if b"\nloadStyles(" in files.get(one, b"")]
    tags = [f'<link rel="modulepreload" href="{script}">' for script in scripts[1:]]
    tags += [f'<link rel="preload" as="style" href="{style}">' for style in styles]
    return "".join(tags).encode()
