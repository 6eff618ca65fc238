"""The command-line flags that both commands take, so that they cannot drift apart."""

import argparse
import locale
import os
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, NoReturn

from platformdirs import user_data_path

from mendikot_player.core.errors import PlayerError
from mendikot_player.table.house_rules import RULES
from mendikot_player.text import Joint, Message, Renderer, Text, listed, msg
from mendikot_player.text.language import ENGLISH, best_language, languages
from mendikot_protocol import VERSION
from mendikot_protocol.setup import PACES, Setup
from mendikot_protocol.text import printable
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import OPTIONS, RulesError, make_rules

PASSWORD_VARIABLE = "MENDIKOT_PASSWORD"


class FlagError(PlayerError):
    """A flag's value is wrong. Unlike argparse's own error, it carries a whole message."""


class Parser(argparse.ArgumentParser):
    """Answers a wrong flag with one sentence instead of a page of usage."""

    def __init__(self, prog: str, description: str, renderer: Renderer | None = None) -> None:
        super().__init__(prog=prog, description=description, add_help=False)
        self._renderer = renderer or Renderer()
        self._positionals.title = self._renderer.text(msg("positional arguments"))
        self._optionals.title = self._renderer.text(msg("options"))
        self.add_argument(
            "-h", "--help", action="help", help=self._renderer.text(msg("show this help, and exit"))
        )
        about = msg("the language to read in: {values}", values=listed(languages(), Joint.OR))
        self.add_described("--lang", about, metavar="CODE", type=_language)

    def format_help(self) -> str:
        return super().format_help().replace("usage:", self._renderer.text(msg("usage:")), 1)

    def parse_args(self, *args: Any, **options: Any) -> Any:
        parsed, unknown = self.parse_known_args(*args, **options)
        if unknown:
            self.refuse(msg("unrecognized arguments: {words}.", words=" ".join(unknown)))
        return parsed

    def parse_known_args(self, *args: Any, **options: Any) -> Any:
        try:
            return super().parse_known_args(*args, **options)
        except FlagError as error:
            self.refuse(error.text)

    def error(self, message: str) -> NoReturn:
        """The complaints of argparse come without a full stop."""
        self.refuse(msg("{cause}.", cause=message))

    def refuse(self, problem: Text) -> NoReturn:
        line = msg("{program}: {problem} See {program} --help.", program=self.prog, problem=problem)
        self.exit(2, f"{printable(self._renderer.text(line))}\n")

    def add_described(
        self, flag: str, about: Text, group: argparse._ActionsContainer | None = None, **options: Any
    ) -> None:
        # argparse would read a translation's % as a placeholder.
        (group or self).add_argument(flag, help=self._renderer.text(about).replace("%", "%%"), **options)

    def add_version(self) -> None:
        self.add_described("--version", msg("show the version, and exit"), action=_Version, nargs=0)

    def add_data_dir(self) -> None:
        self.add_described(
            "--data-dir",
            msg("where everything is saved (default: your user data folder)"),
            metavar="DIR",
            type=path,
            default=usual_data_dir(),
        )

    def add_password(self, about: Text, **options: Any) -> None:
        """Other users of a computer can read a command line, but not an environment."""
        about = msg("{about} (or set {variable})", about=about, variable=PASSWORD_VARIABLE)
        given = os.environ.get(PASSWORD_VARIABLE) or None
        self.add_described("--password", about, metavar="WORD", default=given, **options)

    def add_setup(self, title: str) -> None:
        group = self.add_argument_group(title)
        group.add_argument("--bots", metavar="LEVEL", type=_one_of("--bots", LEVELS), help=", ".join(LEVELS))
        group.add_argument("--pace", type=_one_of("--pace", PACES), help=", ".join(PACES))
        for option, rule in RULES.items():
            if rule.flag:
                self.add_described(f"--{option}", rule.flag.fill(values=possible(option)), group)

    def read_setup(self, args: argparse.Namespace) -> Setup:
        chosen = {option: value for option in OPTIONS if (value := getattr(args, option)) is not None}
        try:
            return Setup(make_rules(chosen) if chosen else None, args.bots, args.pace)
        except RulesError as error:
            self.refuse(why_impossible(error))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # too slow to import at every start

        print(f"Mendikot {version('mendikot')} (protocol {VERSION})")
        parser.exit()


def asked_language(argv: Sequence[str] | None) -> str | None:
    """Find --lang before the other flags are read, so that their help and errors can be in it."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    return best_language([early.parse_known_args(argv)[0].lang or ""])


def system_language() -> str:
    """Only Chinese follows the locale. Terminals draw the Indian scripts unevenly, so those are chosen."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    tag = (
        next(filter(None, names), None) or (locale.getlocale()[0] if sys.platform == "win32" else None) or ""
    )
    return "zh" if tag.lower().startswith(("zh", "chinese")) else ENGLISH


def usual_data_dir() -> Path:
    return user_data_path("mendikot", appauthor=False)


def path(text: str) -> Path:
    """Read a path and expand its ~, which Windows shells leave as it was typed."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def why_impossible(error: RulesError) -> Text:
    sentence = Message(error.conflict.value.english, {})
    return sentence.fill(option=error.option, possible=possible(error.option), **error.values)


def possible(option: str) -> Text:
    if isinstance(allowed := OPTIONS[option], range):
        return msg("a whole number from {least} to {most}", least=allowed[0], most=allowed[-1])
    return listed(OPTIONS[option], Joint.OR)


def _language(text: str) -> str:
    return best_language([text]) or _one_of("--lang", languages())(text)


def _one_of(flag: str, words: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (word := text.strip().lower()) not in words:
            wrong = msg("{flag}: {typed} is not one of {choices}.")
            raise FlagError(wrong.fill(flag=flag, typed=repr(text), choices=listed(words, Joint.COMMA)))
        return word

    return read
