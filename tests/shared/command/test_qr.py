import re

import numpy as np
import pyte
import pytest

from mendikot_command.qr import qr_modules, terminal_qr
from tests.support.browser import required

ADDRESSES = ["http://10.0.0.1:10410/", "http://192.168.100.100:10410/"]
WITH_KEY = "http://192.168.100.100:10410/#" + "k" * 22
SCALE = 4


def photograph(lines):
    """Give the shades that a terminal shows for these lines, two rows for each."""
    screen = pyte.Screen(2 * len(lines) - 1, len(lines))
    pyte.Stream(screen).feed("\r\n".join(lines))
    shades = {"000000": 0, "ffffff": 255}
    return [
        [shades[cell.fg if cell.data == inked else cell.bg] for cell in screen.buffer[row].values()]
        for row in range(len(lines))
        for inked in ("", "▄")
    ]


@pytest.mark.parametrize("address", ADDRESSES)
def test_the_terminals_code_is_black_on_white_with_a_margin_in_33_by_17_cells(address):
    modules, lines = qr_modules(address), terminal_qr(qr_modules(address))
    assert len(lines) == 17 and {len(row) for row in modules} == {33}
    assert set("".join(modules[:4] + modules[-4:] + tuple(row[:4] + row[-4:] for row in modules))) == {"0"}
    assert photograph(lines)[:33] == [[255 * (module == "0") for module in row] for row in modules]


def test_a_gap_above_each_line_of_glyphs_spoils_nothing_since_top_modules_are_backgrounds():
    drawn = re.sub(r"\x1b\[[\d;]+m", "", "".join(terminal_qr(qr_modules(WITH_KEY))))
    assert set(drawn) == {"▄", " "} and len(drawn) == 37 * 19


@pytest.mark.parametrize("address", [*ADDRESSES, WITH_KEY])
def test_a_decoder_reads_the_terminals_code(address):
    with required():
        zxing = pytest.importorskip("zxingcpp", reason="this needs the browser extra")
    picture = (
        np.array(photograph(terminal_qr(qr_modules(address))), np.uint8).repeat(SCALE, 0).repeat(SCALE, 1)
    )
    code = zxing.read_barcode(picture)
    assert (code.text, code.format) == (address, zxing.BarcodeFormat.QRCode)
