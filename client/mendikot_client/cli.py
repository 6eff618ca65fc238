"""The command line of mendikot-client."""

import argparse
import io
import os
import sys
from pathlib import Path

from mendikot_command.flags import Parser, asked_language, path, system_language
from mendikot_player.core.errors import PlayerError
from mendikot_player.core.session.refusals import refusal
from mendikot_player.text import Renderer, Text, msg, sentences
from mendikot_player.text.language import ENGLISH, renderer_for
from mendikot_protocol.errors import Code
from mendikot_protocol.setup import Setup
from mendikot_shared.rules import Record
from mendikot_shared.rules.options import OPTIONS

from .net.address import find_link, parse_address
from .streams import write_out


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may be in a script that this terminal lacks
    renderer = renderer_for(asked_language(argv) or system_language())
    parser = _parser(renderer)
    try:
        try:
            args = parser.parse_args(argv)
            _check_usage(parser, args)
            return _run(parser, args)
        finally:
            write_out("")  # flushes --help and --version too, while a closed pipe can still be caught
    except PlayerError as error:
        print(renderer.text(error.text), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading has stopped; Python's last flush must not complain of it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(parser: Parser, args: argparse.Namespace) -> int:
    if args.check:
        from .files.records import check

        return check(args.check, renderer_for(ENGLISH))  # programs read its lines
    setup = _setup(parser, args)
    if args.review:
        args.review, args.warnings = _open_for_review(args.review)
        if (args.seat or 0) not in range(players := args.review.rules.players):
            parser.refuse(msg("--seat must be from 0 to {last} for this record.", last=players - 1))
    from .launch import launch

    launch(args, setup)
    return 0


def _open_for_review(file: Path) -> tuple[Record, list[Text]]:
    from .files.records import finished_rounds

    warnings: list[Text] = []
    try:
        return finished_rounds(file, warnings.append), warnings
    except PlayerError as error:
        raise PlayerError(sentences(*warnings, error.text)) from None  # an ignored rule may be the cause


def _parser(renderer: Renderer) -> Parser:
    about = renderer.text(msg("Play Mendikot. With no arguments it shows a menu."))
    parser = Parser(prog="mendikot-client", description=about, renderer=renderer)
    add, mode = parser.add_described, parser.add_mutually_exclusive_group()
    add("host", msg("join the game at this address or link"), mode, metavar="HOST[:PORT] | LINK", nargs="?")
    parser.add_argument("port", nargs="?", help=argparse.SUPPRESS)  # for those who leave out the colon
    add("--local", msg("play on this laptop, with bots in the empty seats"), mode, action="store_true")
    add("--check", msg("replay records, a line for each round"), mode, metavar="FILE", nargs="+", type=path)
    add("--learn", msg("a first lesson, about five minutes"), mode, action="store_true")
    add("--review", msg("go over the rounds of a saved record"), mode, metavar="FILE", type=path)
    add("--daily", msg("today's five deals, the same for everyone"), mode, action="store_true")
    add("--deal", msg("play the deal with this code"), mode, metavar="CODE", nargs="+")
    add("--stats", msg("your career: results, progress and puzzles"), mode, action="store_true")
    add("--seat", msg("whose play to review, counting from 0 (the default)"), metavar="N", type=int)
    add("--name", msg("one for each person at this keyboard"), action="append", default=[])
    add("--watch", msg("see only what is public, and take no seat"), action="store_true")
    parser.add_password(msg("if the host has set one"))
    add("--plain", msg("line by line, for screen readers and pipes"), action="store_true")
    add("--ascii", msg("letters instead of symbols"), action="store_true")
    add("--no-web", msg("when hosting, do not serve the page for phones"), action="store_true")
    add("--no-discovery", msg("do not look for tables, or announce one"), action="store_true")
    parser.add_data_dir()
    parser.add_version()
    parser.add_setup(renderer.text(msg("what the lobby starts with, when this laptop is the host")))
    return parser


def _check_usage(parser: Parser, args: argparse.Namespace) -> None:
    args.name = [_name(parser, typed) for typed in args.name]
    if len(args.name) > (most := max(OPTIONS["players"])):
        parser.refuse(msg("at most {most} people can play at one table.", most=most))
    if args.watch and (args.local or len(args.name) > 1):
        parser.refuse(
            msg("--watch is for one onlooker at someone else's game: give HOST, and at most one --name.")
        )
    if args.seat is not None and not args.review:
        parser.refuse(msg("--seat goes with --review FILE."))
    if (args.daily or args.deal or args.stats) and (args.watch or len(args.name) > 1):
        parser.refuse(msg("--daily, --deal and --stats are for one player: give at most one --name."))
    if args.deal:
        args.deal = _deal_code(parser, args.deal)
    if args.host is None:
        return
    try:
        args.host = find_link(args.host) or parse_address(
            f"{args.host}:{args.port}" if args.port else args.host
        )
    except PlayerError as error:
        parser.refuse(error.text)
    for flag in (*OPTIONS, "bots", "pace"):
        if getattr(args, flag) is not None:
            hosts = msg("--{flag} is the host's to choose, in the lobby or as a flag of mendikot-server.")
            parser.refuse(hosts.fill(flag=flag))


def _deal_code(parser: Parser, typed: list[str]) -> str:
    """People also type a code with a space in the middle."""
    from mendikot_shared.career.deals import parse_code

    if (code := parse_code("".join(typed))) is None:
        parser.refuse(
            msg("--deal: that is not a deal's code. It has eight letters and digits: check each one.")
        )
    return code


def _name(parser: Parser, typed: str) -> str:
    from mendikot_player.core.actions import usable_name  # imports the scenes, which --check does without

    if (name := usable_name(typed)) is None:
        parser.refuse(msg("--name: {problem}", problem=refusal(Code.BAD_NAME)))
    return name


def _setup(parser: Parser, args: argparse.Namespace) -> Setup:
    if args.local and args.players is None and len(args.name) > 4:
        args.players = min(players for players in OPTIONS["players"] if players >= len(args.name))
    setup = parser.read_setup(args)
    if args.local and setup.rules and len(args.name) > setup.rules.players:
        crowded = msg("{people} people do not fit {seats} seats: raise --players.")
        parser.refuse(crowded.fill(people=len(args.name), seats=setup.rules.players))
    return setup
