"""The command-line flags that both commands take, so that they cannot drift apart."""

import argparse
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NoReturn

from platformdirs import user_data_path

from mendikot_protocol import VERSION
from mendikot_protocol.pace import PACES
from mendikot_protocol.setup import Setup
from mendikot_protocol.text import printable
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import OPTIONS, RulesError, make_rules, possible

_ABOUT = {
    "game": "which game",
    "players": "how many seats",
    "packs": "how many packs (four players use 1)",
    "trump": "how trump is found",
    "tie": "who wins when the tens are level",
    "scoring": "what a round scores",
    "target": "the score that wins a match",
    "minutes": "play against the clock, not to a target",
}


class Parser(argparse.ArgumentParser):
    """Answers a wrong flag with one sentence instead of a page of usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}. See {self.prog} --help.\n")

    def add_version(self) -> None:
        self.add_argument("--version", action=_Version, nargs=0, help="show the version, and exit")

    def add_data_dir(self) -> None:
        self.add_argument(
            "--data-dir",
            metavar="DIR",
            type=path,
            default=user_data_path("mendikot", appauthor=False),
            help="where everything is saved (default: your user data folder)",
        )

    def add_setup(self, title: str) -> None:
        group = self.add_argument_group(title)
        group.add_argument("--bots", metavar="LEVEL", type=_one_of(LEVELS), help=", ".join(LEVELS))
        group.add_argument("--pace", type=_one_of(PACES), help=", ".join(PACES))
        for option in OPTIONS:
            group.add_argument(f"--{option}", help=f"{_ABOUT[option]}: {possible(option)}")

    def read_setup(self, args: argparse.Namespace) -> Setup:
        chosen = {option: value for option in OPTIONS if (value := getattr(args, option)) is not None}
        try:
            return Setup(make_rules(chosen) if chosen else None, args.bots, args.pace)
        except RulesError as error:
            self.error(str(error))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # too slow to import at every start

        print(f"Mendikot {version('mendikot')} (protocol {VERSION})")
        parser.exit()


def path(text: str) -> Path:
    """Read a path and expand its ~, which Windows shells leave as it was typed."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def _one_of(words: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (word := text.strip().lower()) not in words:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(words)}")
        return word

    return read
