"""The listening socket."""

import errno
import socket
import sys
from contextlib import suppress

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Text, msg
from mendikot_protocol import limits


class ListenError(PlayerError):
    """The server cannot listen."""

    def __init__(self, text: Text, busy: bool = False) -> None:
        super().__init__(text)
        self.busy = busy  # whether another port might work


def listen(bind: str | None, port: int) -> socket.socket:
    """Open one socket, so that IPv4 and IPv6 share a port even when the system chooses it."""
    host = bind and bind.strip().strip("[]")
    try:
        if host in (None, "::"):
            both = socket.has_dualstack_ipv6()
            family = socket.AF_INET6 if both else socket.AF_INET
            return socket.create_server(("", port), family=family, dualstack_ipv6=both)
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise _explain(error, bind, port) from error


def allow_many_connections() -> None:
    """Raise the limit on open files, which macOS and Linux set below MAX_CONNECTIONS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.MAX_CONNECTIONS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _explain(error: Exception, bind: str | None, port: int) -> ListenError:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        in_use = msg(
            "Port {port} is already in use. Stop the other program (is a Mendikot server already running?), "
            "or choose another with --port."
        )
        return ListenError(in_use.fill(port=port), busy=True)
    if number == errno.EACCES:
        forbidden = msg("This user may not listen on port {port}. Choose another with --port.", port=port)
        return ListenError(forbidden, busy=True)
    if bind is not None:
        foreign = msg("Cannot listen on {address}: it is not an address of this machine. Leave out --bind.")
        return ListenError(foreign.fill(address=repr(bind)))
    return ListenError(msg("Cannot listen on port {port} ({cause}).", port=port, cause=str(error)))
