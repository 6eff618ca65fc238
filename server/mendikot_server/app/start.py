"""What a double click does: `mendikot-server --open`, with any fault shown in the browser.

A copy that is dropped on the app is restored first, once the person has said yes. So is the latest that was
kept, if the games are found damaged.
"""

import argparse
import io
import sys
from contextlib import redirect_stderr
from pathlib import Path
from signal import SIG_DFL, SIGINT, SIGTERM, signal

from mendikot_command.flags import asked_language, path, system_language, usual_data_dir
from mendikot_player.text import msg
from mendikot_player.text.language import renderer_for

from .. import cli
from ..backup.kept import latest_copy_of
from ..store.database import HOSTED_FILE, Problem, StoreError, check_whole
from . import notice


def main(argv: list[str]) -> int:
    dropped = Path(argv[0]) if argv and Path(argv[0]).is_file() else None
    app = _App(argv[1:] if dropped else argv)
    question = msg("Restore the copy {file}? The games that are here now will be set aside, not deleted.")
    if dropped and not app.restore(dropped, app.say(question.fill(file=str(dropped)))):
        return 1
    while fault := app.run("--open"):
        if not (copy := app.cure()):
            notice.show(fault, app.language)
            return 1
        if not app.restore(copy, fault):
            return 1
    return 0


class _App:
    def __init__(self, flags: list[str]) -> None:
        self._flags, self.language = flags, asked_language(flags) or system_language()
        self.say = renderer_for(self.language).text

    def run(self, *flags: str) -> str | None:
        """Run the server's command. If it fails, return the last thing that it said."""
        with redirect_stderr(io.StringIO()) as errors:
            try:
                failed = bool(cli.main([*self._flags, *flags]))
            except SystemExit as exit_:
                failed = bool(exit_.code)
        for number in (SIGINT, SIGTERM):  # the server took these, and a notice must still be stoppable
            signal(number, SIG_DFL)
        if sys.stderr:
            sys.stderr.write(errors.getvalue())
        return errors.getvalue().strip().rpartition("\n")[2] if failed else None

    def restore(self, copy: Path, question: str) -> bool:
        """Return whether the person said yes, and the copy was restored."""
        afterwards = msg("Mendikot will open in a new tab. You can close this one.")
        button = notice.Button(self.say(msg("Restore the copy")), self.say(afterwards))
        if not notice.show(question, self.language, button):
            return False
        if fault := self.run("--restore", str(copy)):
            notice.show(fault, self.language)
        return not fault

    def cure(self) -> Path | None:
        """Return the copy to go back to, if the games are damaged and one was kept."""
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument("--data-dir", type=path, nargs="?")
        games = (parser.parse_known_args(self._flags)[0].data_dir or usual_data_dir()) / HOSTED_FILE
        try:
            check_whole(games)
        except StoreError as error:
            if error.problem is Problem.DAMAGED and (copy := latest_copy_of(games)):
                return copy.file
        return None
