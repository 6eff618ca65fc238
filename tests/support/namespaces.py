"""A disk or a network of a test's own. Where the system allows none, the test is skipped."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

LOOPBACK_ONLY = "ip link set lo up && ip link set lo multicast on && ip route add 224.0.0.0/4 dev lo"


class Namespace:
    def __init__(self, kind, pid):
        self.prefix = ["nsenter", f"--target={pid}", "--user", "--preserve-credentials", kind]
        self._pid = pid

    def run(self, *command):
        words = [*self.prefix, *map(str, command)]
        return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout

    def path(self, inside):
        """How this process reaches a file that only the namespace can see."""
        return Path(f"/proc/{self._pid}/root{inside}")


@contextmanager
def namespace(kind, setup, *arguments):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("this needs Linux's unshare and nsenter")
    command = [
        "unshare",
        "--map-root-user",
        kind,
        "sh",
        "-c",
        f"{setup} && echo made && exec cat",
        "sh",
        *arguments,
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip(f"this system does not allow unshare {kind}")
        yield Namespace(kind, holder.pid)
