"""What each of the app's three programs runs. They differ only in name, and in having a terminal."""

import os
import runpy
import sys
from contextlib import suppress
from pathlib import Path

# Where cloudflared usually is on a Mac. What the Finder starts may have neither on its PATH.
_HOMEBREW = "/opt/homebrew/bin", "/usr/local/bin"


def main() -> int:
    _hide_our_libraries()
    match sys.argv[1:], Path(sys.executable).stem.lower():
        case ["-P", "-m", module, *arguments], _:  # how the server starts a worker, or a tunnel's keeper
            sys.argv[1:] = arguments
            runpy.run_module(module, run_name="__main__")
            return 0
        case _, "mendikot-server":
            from mendikot_server.__main__ import main as run
        case _, "mendikot-client":
            from mendikot_client.__main__ import main as run
        case _:
            return _app()
    return run()


def _app() -> int:
    from mendikot_server.app import launcher

    if sys.platform == "linux":
        with suppress(OSError):
            _add_to_menu()
    elif sys.platform == "darwin":
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), *_HOMEBREW])
    return launcher.main()


def _hide_our_libraries() -> None:
    """A browser that the server starts must load the system's libraries. A worker finds ours afresh."""
    if sys.platform == "linux":
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _add_to_menu() -> None:
    """On Linux only an entry in the menu can have an icon. It is hidden once the program has gone."""
    from platformdirs import user_data_path

    # Exec escapes these four with a backslash, and then every value doubles its backslashes.
    quoted = sys.executable.translate({ord(mark): f"\\{mark}" for mark in '"`$\\'}).replace("%", "%%")
    entry = {
        "Type": "Application",
        "Name": "Mendikot",
        "Categories": "Game;CardGame;",
        "Exec": f'"{quoted}" %f',
        "TryExec": sys.executable,
        "Icon": str(Path(__file__).with_name("icon.png")),
    }
    lines = ["[Desktop Entry]", *(f"{key}={value}".replace("\\", "\\\\") for key, value in entry.items()), ""]
    folder = user_data_path("applications", ensure_exists=True)
    (folder / "mendikot.desktop").write_bytes(os.fsencode("\n".join(lines)))


if __name__ == "__main__":
    raise SystemExit(main())
