"""Commands that a host is told to run."""

import subprocess
from pathlib import Path

from mendikot_command.commands import server_command
from mendikot_command.flags import usual_data_dir
from tests.support.process import COMMAND


def test_one_can_be_pasted_whether_or_not_the_program_is_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", [COMMAND])
    monkeypatch.setenv("PATH", str(Path(COMMAND).parent))
    assert server_command(usual_data_dir(), "--open") == "mendikot-server --open"
    monkeypatch.setenv("PATH", str(tmp_path))
    folder = tmp_path / "Asha's $games"
    subprocess.run(server_command(folder, "--owner-link", "--bind", "127.0.0.1"), shell=True, check=True)
    assert (folder / "owner.key").exists()
