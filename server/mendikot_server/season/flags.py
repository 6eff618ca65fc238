"""The flag that names a season."""

from mendikot_command.flags import FlagError, Parser
from mendikot_player.core.actions import usable_name
from mendikot_player.text import msg
from mendikot_protocol.limits import MAX_NAME_LENGTH


def add_flags(parser: Parser) -> None:
    about = msg("count this night in a season; with --standings, write that season's table")
    parser.add_described("--season", about, metavar="NAME", type=_name)


def _name(text: str) -> str:
    if not (name := usable_name(text)):
        raise FlagError(msg("--season: a name needs 1 to {most} characters.", most=MAX_NAME_LENGTH))
    return name
