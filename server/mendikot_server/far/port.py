"""The public port's socket. It is on loopback, where only a proxy on this machine reaches it."""

import asyncio
import socket
from collections.abc import Callable

from mendikot_player.text import msg

from ..net.listener import ListenError

ADDRESS = "127.0.0.1"

_BACKLOG = 512
_ACCEPTS_PER_TURN = 4  # asyncio would accept the whole backlog at once, while every table waits


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((ADDRESS, port))
    except (OSError, OverflowError) as error:
        text = msg("Port {port} cannot be used for guests far away. Choose another with --public-port.")
        raise ListenError(text.fill(port=port)) from error


async def serve(listening: socket.socket, accept: Callable[[], asyncio.Protocol]) -> asyncio.Server:
    server = await asyncio.get_running_loop().create_server(accept, sock=listening, backlog=_ACCEPTS_PER_TURN)
    listening.listen(_BACKLOG)
    return server
