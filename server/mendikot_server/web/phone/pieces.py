"""Sending a page only those pieces of a frame that it has not had. static/pieces.js is the other half.

Most of a frame is as it was a card ago. The socket's own compression has often broken Safari, and it would
let the lengths of messages betray the tokens in them.
"""

from itertools import pairwise

from .messages import Pieces

MAX_KNOWN = 10_000  # pieces, from more than a round; then both ends start afresh

_CUT = ","


class Packer:
    """One for each link, since both ends keep every piece that has been sent, in order."""

    def __init__(self) -> None:
        self._had: list[str] = []
        self._last_place: dict[str | tuple[str, str], int] = {}  # of each piece, alone and with the next

    def pack(self, text: str) -> Pieces:
        had, last_place = self._had, self._last_place
        if len(had) > MAX_KNOWN:
            had.clear()
            last_place.clear()
        known = len(had)
        packed: list[str | list[int]] = []
        for pair in pairwise([*text.split(_CUT), ""]):
            piece, run = pair[0], packed[-1] if packed else None
            if isinstance(run, list) and (following := had[sum(run)]) == piece:
                piece = following  # so that only one copy is kept
                run[1] += 1
            elif (place := last_place.get(pair, last_place.get(piece))) is not None:
                packed.append([place, 1])
            else:
                packed.append(piece)
            last_place[pair] = last_place[piece] = len(had)
            had.append(piece)
        return Pieces(known, packed)
