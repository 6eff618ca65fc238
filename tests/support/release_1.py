"""Release 1 itself, taken from this repository's history."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

COMMIT = "6906ba6"
_ROOT = Path(__file__).parents[2]
_SOURCES = ("shared", "protocol", "server", "client")


class Release1:
    """A command or a script runs as release 1 when `variables` are added to its environment."""

    def __init__(self, folder):
        self.folder = folder
        self.variables = {"PYTHONPATH": os.pathsep.join(str(folder / source) for source in _SOURCES)}

    @property
    def environment(self):
        return os.environ | self.variables


def unpack(folder):
    """Skips the test only where there is no history to take it from, as in a source archive."""
    git = ["git", "-C", str(_ROOT)]
    if (
        not shutil.which("git")
        or subprocess.run([*git, "cat-file", "-e", COMMIT], capture_output=True).returncode
    ):
        pytest.skip(f"this needs git, and a clone whose history has {COMMIT}")
    archive = subprocess.check_output([*git, "archive", "--format=zip", COMMIT, *_SOURCES, "docs"])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    release = Release1(folder)
    # Were today's code found first, every comparison with release 1 would pass for nothing.
    where = "import mendikot_client as c, mendikot_server as s; print(c.__file__); print(s.__file__)"
    found = subprocess.check_output([sys.executable, "-P", "-c", where], env=release.environment, text=True)
    assert all(Path(file).is_relative_to(folder) for file in found.splitlines())
    return release
