"""How others can join."""

from collections.abc import Sequence

from ..text import Joint, listed, msg
from .dialogs import Block, Heading, Page, Paragraph

_HELP = (
    Heading(msg("If nobody can join")),
    Paragraph(
        msg(
            "Everyone must be on the same Wi-Fi. Guest Wi-Fi, as in hotels, often keeps laptops apart: "
            "use the main network, or one phone's hotspot."
        )
    ),
    Paragraph(msg("If the host's firewall asks, allow Python to accept connections on private networks.")),
    Paragraph(
        msg("On every Mac, allow the terminal in System Settings > Privacy & Security > Local Network.")
    ),
)


def invitation(addresses: Sequence[str], seat_code: str | None) -> Page:
    first, *others = addresses
    blocks: list[Block] = [
        Paragraph(msg("On another computer, run mendikot-client {address}", address=first))
    ]
    if others:
        text = msg("If that does not work, try {addresses}.", addresses=listed(others, Joint.COMMA))
        blocks.append(Paragraph(text))
    if seat_code:
        text = msg("The seat code, for a player who has to change laptops, is {code}.", code=seat_code)
        blocks.append(Paragraph(text))
    return Page(msg("How others can join"), (*blocks, *_HELP))
