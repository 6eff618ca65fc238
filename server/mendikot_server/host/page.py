"""Who may have the host's page. Only a secret proves the owner, and never an address."""

from functools import partial

from mendikot_player.core.dialogs import Page, Paragraph
from mendikot_player.core.profile import Profile
from mendikot_player.text import msg

from ..web.phone.frontend import PageFrontend
from ..web.phone.keys import Keys
from . import tickets
from .screen import HostScreen, Server

_NOT_YOURS = Page(
    msg("This page is the host's"),
    (
        Paragraph(msg("To open it, start Mendikot again on the host's computer. No game is disturbed.")),
        Paragraph(msg("In a terminal, run {command}", command="mendikot-server --open")),
    ),
)


class HostsPage:
    def __init__(self, server: Server) -> None:
        self._server, self._admission = server, server.context.admission

    def redeem(self, keys: Keys) -> None:
        if (link := keys.owner_link.read()) and tickets.spend(self._server.data_dir, link):
            keys.owner_link.write(self._admission.owner_key)

    async def open(self, frontend: PageFrontend, profile: Profile, keys: Keys) -> None:
        if self._admission.is_owners(link := keys.owner_link.read()):
            keys.host.write(link)
        keys.owner_link.write(None)
        if (is_owners := partial(self._is_owners, profile, keys))():
            with self._server.context.questions.asking_owner(lambda: frontend.is_awake):
                await frontend.open(HostScreen(self._server, frontend, profile, is_owners))
        await frontend.show(_NOT_YOURS)

    def _is_owners(self, profile: Profile, keys: Keys) -> bool:
        """A phone that is the owner's has the page too, since the server may have no screen."""
        context = self._server.context
        token = profile.seat_token(context.journal.server_id, profile.preferences.name)
        device = context.roster.recognise(token.token if token else None)
        return self._admission.is_owners(keys.host.read()) or bool(device and device.owner)
