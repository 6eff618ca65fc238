"""The first exchange on any channel, and the transport to a server in this same process."""

from collections.abc import Callable

from mendikot_protocol import OLDEST_VERSION, VERSION, requests
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.replies import Bye, Reply, Welcome

from ..device import Channel
from ..errors import TurnedAwayError
from .refusals import goodbye


async def next_reply(channel: Channel) -> Reply:
    """Raises TurnedAwayError if the server says goodbye."""
    reply = await channel.receive()
    if isinstance(reply, Bye):
        raise TurnedAwayError(reply.code, goodbye(reply.code, reply.version))
    return reply


async def greet(channel: Channel) -> Welcome:
    channel.send(requests.Hello(VERSION, OLDEST_VERSION))
    welcome = await next_reply(channel)
    if not isinstance(welcome, Welcome):
        raise ProtocolError(Code.BAD_MESSAGE)
    if not OLDEST_VERSION <= welcome.version <= VERSION:
        raise TurnedAwayError(Code.WRONG_VERSION, goodbye(Code.WRONG_VERSION, welcome.version))
    return welcome


class DirectTransport:
    """`address` is the one by which the player's own device reaches this server, if it is another machine."""

    def __init__(self, connect: Callable[[], Channel], address: str = "") -> None:
        self._connect, self.address, self.is_loopback = connect, address, not address

    async def open(self) -> tuple[Channel, Welcome]:
        channel = self._connect()
        try:
            return channel, await greet(channel)
        except BaseException:
            channel.close()
            raise

    async def relocate(self, server: str) -> bool:
        return False
