"""The process that runs cloudflared. It ends it when its own input closes, as when the server is killed.

python -m mendikot_server.far.keeper PROGRAM PORT METRICS_PORT
"""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

_PR_SET_PDEATHSIG = 1


def main(program: str, port: str, metrics_port: str) -> None:
    # The user's own settings would override --url, and could publish something else.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("TUNNEL_", "MENDIKOT_"))
    }
    with TemporaryDirectory() as folder:
        config = Path(folder, "config.yml")
        config.write_text("no-autoupdate: true\n", "ascii")
        command = [
            program, "tunnel", "--no-autoupdate", "--config", str(config),
            "--protocol", "auto",  # or else it tries only QUIC, which some networks block
            "--metrics", f"127.0.0.1:{metrics_port}", "--url", f"http://127.0.0.1:{port}",
        ]  # fmt: skip
        before = _end_with_parent if sys.platform == "linux" else None
        unseen = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # the app has no console for it to share
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, env=environment, preexec_fn=before, creationflags=unseen
        ) as tunnel:
            for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
                if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, lambda *_: tunnel.kill())
            threading.Thread(target=_end_with_input, args=(tunnel,), daemon=True).start()
            tunnel.wait()


def _end_with_input(tunnel: subprocess.Popen[bytes]) -> None:
    """It is killed, since if it were asked it would go on serving for half a minute."""
    os.read(sys.stdin.fileno(), 1)
    tunnel.kill()


def _end_with_parent() -> None:
    """Linux can end the tunnel even if this process is killed along with the server."""
    import ctypes

    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.Signals["SIGKILL"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
