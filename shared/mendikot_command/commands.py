"""Commands that a host is told to run, written so that they can be pasted."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from .flags import usual_data_dir

_SERVER = "mendikot-server"


def server_command(data_dir: Path, *flags: str) -> str:
    words = [_program(), *flags]
    if data_dir != usual_data_dir():
        words += ["--data-dir", str(data_dir.absolute())]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _program() -> str:
    """After the README's steps, and in the app, it is beside this program but not on the PATH."""
    if shutil.which(_SERVER):
        return _SERVER
    return shutil.which(_SERVER, path=Path(sys.argv[0]).absolute().parent) or _SERVER
