"""The systemd unit of a server that is always on."""

import re
import shutil
import subprocess

from tests.support.browser import need
from tests.support.paths import ROOT
from tests.support.process import COMMAND

UNIT = (ROOT / "server/mendikot.service").read_text()
PROGRAM, FLAGS = re.search(r"^ExecStart=(\S+) (.*)", UNIT, re.MULTILINE).groups()


def test_systemd_finds_no_fault_in_it(tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd")
    unit = tmp_path / "mendikot.service"
    unit.write_text(UNIT.replace(PROGRAM, f'"{COMMAND}"'))  # it checks that the program is there
    done = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    # A misspelt setting is only a warning, and so is one in any other unit of this machine.
    assert (done.returncode, [line for line in done.stderr.splitlines() if unit.name in line]) == (0, [])


def test_it_comes_back_after_a_clean_stop_from_the_hosts_page():
    assert re.findall(r"^Restart=(.*)", UNIT, re.MULTILINE) == ["always"]


def test_the_docs_let_the_owner_in_as_its_user_and_at_its_folder():
    user = re.search(r"^User=(.*)", UNIT, re.MULTILINE)[1]
    assert f"sudo -u {user} {PROGRAM} {FLAGS} --owner-link" in (ROOT / "docs/hosting.md").read_text("utf-8")
