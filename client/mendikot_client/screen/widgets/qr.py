"""The QR code that takes a phone to the page."""

from mendikot_command.qr import half_blocks, qr_modules
from mendikot_player.core.dialogs import QrCode

from ..toolkit.canvas import Canvas

DARK, LIGHT = "qr-dark", "qr-light"


def qr_lines(canvas: Canvas, code: QrCode) -> tuple[str, ...]:
    """There are none in a terminal that cannot draw black blocks on white, since they would not scan."""
    return half_blocks(qr_modules(code.url)) if canvas.theme.solid else ()
