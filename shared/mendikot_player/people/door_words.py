"""What the owner is told of the way in from other houses."""

from mendikot_protocol.invitations import DoorState

from ..text import Text, msg

INVITE = msg("Invite someone far away")
MOVED = msg(
    "The address for guests far away has changed, so the old links no longer work. Send the new ones."
)
WHO_CAN_READ = msg(
    "Guests far away come in through a free tunnel from Cloudflare, a company. Cloudflare can read all that "
    "passes through it: names, cards, chat and the keys that let guests in. It promises no service, and the "
    "address changes each time that the tunnel starts."
)

_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"
_STATES: dict[str, Text] = {
    DoorState.CLOSED: msg("Off. Nobody can come in from outside."),
    DoorState.PROXY: msg("On. Those with an invitation can come in."),
    DoorState.STARTING: msg("Starting the tunnel. This can take half a minute."),
    DoorState.OPEN: msg("On. Those with an invitation can come in."),
    DoorState.UNCHECKED: msg(
        "The tunnel is connected, but this computer cannot reach it. Its links may not work."
    ),
    DoorState.RETRYING: msg("The tunnel is down, and is being tried again. Is the host's computer online?"),
    DoorState.NOT_INSTALLED: msg(
        "This needs the free program cloudflared on the host's computer. "
        "Install it from {url}, and start Mendikot again.",
        url=_DOWNLOADS,
    ),
    DoorState.PORT_TAKEN: msg("Another program has the public port. Choose another with --public-port."),
}


def state_in_words(state: str) -> Text:
    return _STATES.get(state, _STATES[DoorState.RETRYING])
