"""mendikot-client."""

import argparse
import io
import os
import sys

from mendikot_command.flags import Parser, path
from mendikot_protocol.errors import Code
from mendikot_protocol.setup import Setup
from mendikot_shared.rules.options import CHOICES, OPTIONS

from .address import parse_address
from .naming import usable_name
from .trouble import TroubleError
from .words.faults import refusal


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name in a script that this terminal lacks
    parser = _parser()
    args = parser.parse_args(argv)
    _check_usage(parser, args)
    try:
        status = _run(parser, args)
        sys.stdout.flush()
    except TroubleError as trouble:
        print(trouble, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading has stopped; Python's last flush must not complain of it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _run(parser: Parser, args: argparse.Namespace) -> int:
    if args.check:
        from .check import check

        return check(args.check)
    setup = _setup(parser, args)
    if args.review:
        from .study.sources import finished_rounds

        args.review = finished_rounds(args.review)
        if (args.seat or 0) not in range(players := args.review.rules.players):
            parser.error(f"--seat must be from 0 to {players - 1} for this record")
    from .launch import launch

    launch(args, setup)
    return 0


def _parser() -> Parser:
    parser = Parser(prog="mendikot-client", description="Play Mendikot. With no arguments it shows a menu.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("host", metavar="HOST[:PORT]", nargs="?", help="join the game at this address")
    parser.add_argument("port", nargs="?", help=argparse.SUPPRESS)  # for those who leave out the colon
    mode.add_argument(
        "--local", action="store_true", help="play on this laptop, with bots in the empty seats"
    )
    mode.add_argument(
        "--check", metavar="FILE", nargs="+", type=path, help="replay records, a line for each round"
    )
    mode.add_argument("--learn", action="store_true", help="a first lesson, about five minutes")
    mode.add_argument("--review", metavar="FILE", type=path, help="go over the rounds of a saved record")
    parser.add_argument(
        "--seat", metavar="N", type=int, help="whose play to review, counting from 0 (the default)"
    )
    parser.add_argument("--name", action="append", default=[], help="one for each person at this keyboard")
    parser.add_argument("--watch", action="store_true", help="see only what is public, and take no seat")
    parser.add_argument("--password", metavar="WORD", help="if the host has set one")
    parser.add_argument("--plain", action="store_true", help="line by line, for screen readers and pipes")
    parser.add_argument("--ascii", action="store_true", help="letters instead of symbols")
    parser.add_argument("--no-discovery", action="store_true", help="do not look for tables, or announce one")
    parser.add_argument(
        "--no-web", action="store_true", help="when hosting, do not serve the page for phones"
    )
    parser.add_data_dir()
    parser.add_version()
    parser.add_setup("what the lobby starts with, when this laptop is the host")
    return parser


def _check_usage(parser: Parser, args: argparse.Namespace) -> None:
    args.name = [usable_name(name) for name in args.name]
    if not all(args.name):
        parser.error(f"--name: {refusal(Code.BAD_NAME).rstrip('.')}")
    if len(args.name) > max(CHOICES["players"]):
        parser.error(f"at most {max(CHOICES['players'])} people can play at one table")
    if args.watch and (args.local or len(args.name) > 1):
        parser.error("--watch is for one onlooker at someone else's game: give HOST, and at most one --name")
    if args.seat is not None and not args.review:
        parser.error("--seat goes with --review FILE")
    if args.host is None:
        return
    try:
        args.host = parse_address(f"{args.host}:{args.port}" if args.port else args.host)
    except TroubleError as trouble:
        parser.error(str(trouble).rstrip("."))
    for flag in (*OPTIONS, "bots", "pace"):
        if getattr(args, flag) is not None:
            parser.error(f"--{flag} is the host's to choose, in the lobby or as a flag of mendikot-server")


def _setup(parser: Parser, args: argparse.Namespace) -> Setup:
    if args.local and args.players is None and len(args.name) > 4:
        args.players = min(players for players in CHOICES["players"] if players >= len(args.name))
    setup = parser.read_setup(args)
    if args.local and setup.rules and len(args.name) > setup.rules.players:
        parser.error(f"{len(args.name)} people do not fit {setup.rules.players} seats: raise --players")
    return setup
