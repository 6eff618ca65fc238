"""The flags that plan an evening."""

from argparse import Namespace

from mendikot_command.flags import FlagError, Parser, path
from mendikot_player.text import Joint, listed, msg
from mendikot_protocol.evening import COUNTS, FORMATS, Format, Plan
from mendikot_shared.rules import Rules


def add_flags(parser: Parser) -> None:
    add, formats = parser.add_described, listed(FORMATS, Joint.OR)
    add("--evening", msg("run a club evening: {formats}", formats=formats), metavar="FORMAT", type=_format)
    add("--games", msg("how many games the evening has, each of --deals deals"), metavar="N", type=_games)
    add("--duplicate", msg("give every table of the evening the same cards"), action="store_true")
    add("--real-cards", msg("play the evening with real cards, and enter each round"), action="store_true")
    add(
        "--people",
        msg("enter the people in this list of names, or spreadsheet saved as CSV"),
        metavar="FILE",
        type=path,
    )


def read_plan(args: Namespace, rules: Rules | None) -> Plan | None:
    """Raises FlagError."""
    if args.real_cards and args.duplicate:
        raise FlagError(msg("Real cards differ at every table. Leave out --duplicate or --real-cards."))
    format_: Format | None = args.evening or ("progressive" if args.people or args.real_cards else None)
    if format_ is None:
        if args.games or args.duplicate:
            raise FlagError(msg("--games and --duplicate need --evening progressive or --evening pairs."))
        return None
    rules, usual = rules or Rules(), Plan(format_)
    if rules.players != 4 or rules.scoring != "points" or rules.minutes:
        raise FlagError(
            msg("An evening is played in fours, for points. Leave out --players, --scoring and --minutes.")
        )
    games, deals = args.games or usual.games, rules.deals or usual.deals
    return Plan(format_, games, deals, args.duplicate, real_cards=args.real_cards)


def _format(text: str) -> Format:
    for format_ in FORMATS:
        if format_ == text.strip().lower():
            return format_
    raise FlagError(msg("--evening: {typed} is not progressive or pairs.", typed=repr(text)))


def _games(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 20 and int(text) in COUNTS):
        wrong = msg("--games: {typed} is not a number from {least} to {most}.")
        raise FlagError(wrong.fill(typed=repr(text), least=COUNTS[0], most=COUNTS[-1]))
    return int(text)
