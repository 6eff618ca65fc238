"""Why guests may be unable to join, and what to do about it."""

from ..text import Text, msg

LINK_IN_MENU = msg("The link for others is in the menu.")
HEADING = msg("If nobody can join")
SAME_WIFI = msg(
    "Everyone must be on the same Wi-Fi. Guest Wi-Fi, as in hotels, often keeps devices apart: "
    "use the main network, or one phone's hotspot."
)
MOBILE_DATA = msg(
    "On a phone, turn off mobile data: it may be using that because this Wi-Fi has no internet."
)
HOSTS_FIREWALL = msg("The host's firewall may be blocking guests. The host's page says what to do.")
GUESTS_MAC = msg(
    "A guest on a Mac must allow the terminal in System Settings > Privacy & Security > Local Network."
)
NO_NETWORK = msg(
    "No other device can reach this computer. Connect it to the Wi-Fi, or to a phone's hotspot, "
    "and leave out --bind."
)


def firewall(platform: str, port: int) -> Text:
    """Say what to do on the host's own system, which is named as in `sys.platform`."""
    if platform == "win32":
        return msg(
            "Windows blocks guests on a Public network, as every new Wi-Fi is at first. In Settings > "
            "Network & internet > Wi-Fi, set this one to Private. If the firewall asks, allow both kinds."
        )
    if platform == "darwin":
        return msg(
            "This Mac's firewall may be blocking guests. In System Settings > Network > Firewall > Options, "
            "allow incoming connections for Mendikot or Python."
        )
    command = f"sudo ufw allow {port}/tcp"
    return msg(
        "This computer's firewall may be blocking guests. Open TCP port {port} in it, as with: {command}",
        port=str(port),
        command=command,
    )
