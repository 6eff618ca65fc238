"""--backup and --restore."""

import argparse
import asyncio

from mendikot_command.flags import Parser, path
from mendikot_player.text import Day, Text, msg, sentences

from .restore import restore
from .save import write_copy
from .unpack import Schemas


def add_flags(parser: Parser) -> None:
    either = parser.add_mutually_exclusive_group()
    for flag, about in (
        ("--backup", msg("save a copy of everything in one file, and exit")),
        ("--restore", msg("bring back such a copy, and exit")),
    ):
        parser.add_described(flag, about, either, metavar="FILE.zip", type=path)


def run(args: argparse.Namespace, others: Schemas) -> Text:
    """Carry out whichever flag was given, and return what to say."""
    if args.backup:
        asyncio.run(write_copy(args.data_dir, args.backup))
        saved = msg("Saved a copy of everything in {file}. It holds keys and cards, so keep it private.")
        return saved.fill(file=str(args.backup))
    made, aside = restore(args.data_dir, args.restore, others)
    return sentences(
        msg("Restored the copy ({date}).", date=Day(made)),
        msg("What it replaced is in {folder}.", folder=str(aside)) if aside else None,
    )
