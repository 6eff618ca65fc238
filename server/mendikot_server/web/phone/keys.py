"""The keys that a browser has been given. The page stores whatever follows the # of its link."""

from msgspec import Struct

from mendikot_player.core.profile import Store
from mendikot_protocol.message import Word


class _Stored(Struct, frozen=True):
    key: Word


class Slot:
    """One key's place in the browser's storage."""

    def __init__(self, store: Store, kind: str, *keys: str) -> None:
        self._store, self._kind, self._keys = store, kind, keys

    def read(self) -> str | None:
        stored = self._store.read(self._kind, self._keys, _Stored)
        return stored.key if stored else None

    def write(self, key: str | None) -> None:
        self._store.write(self._kind, self._keys, _Stored(key) if key else None)


class Keys:
    def __init__(self, store: Store, server: str) -> None:
        self.join = Slot(store, "join")  # from a QR code; it stands in for the password
        self.owner_link = Slot(store, "owner")  # kept until someone has signed in with it
        self.host = Slot(store, "host", server)  # the owner's key, in a browser that has the host's page
