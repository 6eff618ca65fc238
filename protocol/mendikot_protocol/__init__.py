"""The wire protocol, with no sockets. Its messages (docs/protocol.md) are public; its modules are not."""

VERSION = 1
OLDEST_VERSION = 1
DEFAULT_PORT = 10410
SERVICE_TYPE = "_mendikot._tcp.local."
