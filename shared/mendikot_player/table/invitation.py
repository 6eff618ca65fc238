"""How others can join."""

from mendikot_protocol.addresses import page_url

from ..core.dialogs import Block, Heading, Page, Paragraph, QrCode
from ..core.session.session import Session
from ..text import Joint, listed, msg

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
_MOBILE_DATA = Paragraph(
    msg("On a phone, turn off mobile data: it may be using that because this Wi-Fi has no internet.")
)


def page_code(session: Session) -> QrCode | None:
    """The code for phones, if this server has a page for them."""
    return QrCode(page_url(session.invitations[0])) if session.endpoint.has_page else None


def invitation(session: Session, seat_code: str | None) -> Page:
    (first, *others), code = session.invitations, page_code(session)
    blocks: list[Block] = []
    if code:
        blocks += [Paragraph(msg("On a phone, scan this code or open {url}", url=code.url)), code]
    blocks.append(Paragraph(msg("On another computer, run mendikot-client {address}", address=first)))
    if others:
        text = msg("If that does not work, try {addresses}.", addresses=listed(others, Joint.COMMA))
        blocks.append(Paragraph(text))
    if seat_code:
        text = msg("The seat code, for a player who has to change laptops, is {code}.", code=seat_code)
        blocks.append(Paragraph(text))
    return Page(msg("How others can join"), (*blocks, *_HELP, *[_MOBILE_DATA] * bool(code)))
