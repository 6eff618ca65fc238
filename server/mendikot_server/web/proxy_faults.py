"""The ways in which a proxy can be set up wrongly, in words for a guest and for the host."""

from collections.abc import Callable
from enum import Enum, auto

from mendikot_player.text import Text, msg, sentences


class Fault(Enum):
    NO_UPGRADE = auto()
    REWRITTEN_HOST = auto()
    PLAIN_HTTP = auto()
    NO_ADDRESS = auto()
    HOME_PORT = auto()


_CAUSES = {
    Fault.NO_UPGRADE: msg("The host's proxy does not pass on WebSockets (the Upgrade header)."),
    Fault.REWRITTEN_HOST: msg(
        "The host's proxy rewrites the Host header, or has another name than the game expects."
    ),
    Fault.PLAIN_HTTP: msg("The link was opened with plain http://, which is not encrypted."),
    Fault.NO_ADDRESS: msg(
        "The host's proxy does not send X-Forwarded-For, so all guests share one set of limits."
    ),
    Fault.HOME_PORT: msg("A proxy or a tunnel leads to the port that is only for the home network."),
}
_CURES = {
    Fault.NO_UPGRADE: msg("Have it pass on the headers Upgrade and Connection."),
    Fault.REWRITTEN_HOST: msg("Have it pass on Host unchanged, and check --public-url."),
    Fault.PLAIN_HTTP: msg("Guests must use https://, and the proxy must serve it."),
    Fault.NO_ADDRESS: msg("Have it add each guest's address to that header."),
    Fault.HOME_PORT: msg("Start with --public-url, and forward to the public port instead."),
}


def for_guest(fault: Fault) -> Text:
    if fault is Fault.PLAIN_HTTP:
        return sentences(
            _CAUSES[fault], msg("Open it with https://. If that fails, tell whoever invited you.")
        )
    return sentences(_CAUSES[fault], msg("Tell whoever invited you."))


def for_host(fault: Fault) -> Text:
    return sentences(_CAUSES[fault], _CURES[fault])


class ProxyFaults:
    """Anyone can send a request that looks like a fault, so observers hear of each kind only once."""

    def __init__(self) -> None:
        self.latest: Fault | None = None  # until a WebSocket has come through as it should
        self.observers: list[Callable[[Fault], None]] = []
        self._told: set[Fault] = set()

    def note(self, fault: Fault) -> None:
        self.latest = fault
        if fault not in self._told:
            self._told.add(fault)
            for observer in self.observers:
                observer(fault)
