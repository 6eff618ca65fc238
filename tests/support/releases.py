"""Earlier releases themselves, taken from this repository's history.

Release 2's page needs libraries that are no longer installed, so no test opens it.
"""

import io
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.paths import ROOT

COMMITS = {1: "6906ba6", 2: "6cd879b"}
_SOURCES = ("shared", "protocol", "server", "client")


class Release:
    """A command or a script runs as this release when `variables` are added to its environment."""

    def __init__(self, folder):
        self.folder = folder
        self.variables = {"PYTHONPATH": os.pathsep.join(str(folder / source) for source in _SOURCES)}

    @property
    def environment(self):
        return os.environ | self.variables

    def run(self, script, *arguments):
        """Give what a Python script prints."""
        command = [sys.executable, "-P", "-c", script, *arguments]
        return subprocess.check_output(command, env=self.environment, text=True)

    def example(self, page):
        """Give the first Python example on a page of its docs."""
        text = (self.folder / "docs" / page).read_text(encoding="utf-8")
        return text.partition("```python\n")[2].partition("```")[0]


def unpack(commit, folder):
    """Skips the test only where there is no history to take it from, as in a source archive."""
    git = ["git", "-C", str(ROOT)]
    if (
        not shutil.which("git")
        or subprocess.run([*git, "cat-file", "-e", commit], capture_output=True).returncode
    ):
        pytest.skip(f"this needs git, and a clone whose history has {commit}")
    archive = subprocess.check_output([*git, "archive", "--format=zip", commit, *_SOURCES, "docs"])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    release = Release(folder)
    # Were today's code found first, every comparison with the release would pass for nothing.
    found = release.run("import mendikot_client as c, mendikot_server as s; print(*c.__path__, *s.__path__)")
    assert found.count(str(folder)) == 2
    return release


@pytest.fixture(scope="session")
def release_1(tmp_path_factory):
    return unpack(COMMITS[1], tmp_path_factory.mktemp("release-1"))


@pytest.fixture(scope="session")
def release_2(tmp_path_factory):
    return unpack(COMMITS[2], tmp_path_factory.mktemp("release-2"))
