"""What is done for a page on a slow line."""

import re

from msgspec import json

from mendikot_server.web.files import STATIC
from mendikot_server.web.phone import pieces
from mendikot_server.web.preloads import preloads
from tests.support.pages import phone_server, play_round


async def test_frames_in_pieces_are_small_and_come_out_whole(monkeypatch):
    async with phone_server() as server:
        page = await server.page().join("Asha")
        page.do("start")
        await play_round(page)
    frames = [text for text in page.sent if text.startswith('{"type":"Frame"')]
    sizes = []
    for most in pieces.MAX_KNOWN, 100:
        monkeypatch.setattr(pieces, "MAX_KNOWN", most)
        packer, had, size = pieces.Packer(), [], 0
        for frame in frames:
            message = packer.pack(frame)
            del had[message.known :]
            for piece in message.pieces:
                had.extend(
                    [piece] if isinstance(piece, str) else (had[piece[0] + n] for n in range(piece[1]))
                )
            size += len(json.encode(message))
            assert (",".join(had[message.known :]), message.known <= most) == (frame, True)
        sizes.append(size)
    assert sizes[0] < len("".join(frames).encode()) / 3


def test_the_files_of_a_first_visit_are_preloaded_and_no_others():
    files = {f"/{path.relative_to(STATIC).as_posix()}": path.read_bytes() for path in STATIC.rglob("*.*")}
    listed = set(re.findall(r'href="([^"]+)"', preloads(files).decode()))
    assert (
        {"/carriers.js", "/table/rows.js", "/drawings/courts.js", "/table/felt.css"} <= listed <= set(files)
    )
    assert listed.isdisjoint({"/host/host.js", "/table/result.js", "/table/result.css"})
