"""Every limit and timing of the page's transport. Where the raw port has the same need, they are its own."""

from mendikot_protocol import limits as raw

# A browser's headers take about 600 bytes, but other programs on the same host may have left cookies.
MAX_HEADER_BYTES = 16 * 1024
# The longest message from a page is a line of chat.
MAX_MESSAGE_BYTES = raw.MAX_REQUEST_BYTES
# A posted message is quoted as JSON, which can double it.
MAX_BODY_BYTES = 2 * MAX_MESSAGE_BYTES + 256
# aiohttp limits each header but not their sum, and each WebSocket message but not its empty pieces.
MAX_UNFINISHED_BYTES = MAX_HEADER_BYTES + MAX_BODY_BYTES
# A phone that is this far behind does better to connect again, since each scene is whole.
MAX_QUEUED_BYTES = raw.MAX_QUEUED_BYTES

# Together with the raw port's connections these fit the open files that the server asks for.
MAX_CONNECTIONS = 1000
# A browser opens six at once, and a hotspot can put several phones behind one address.
MAX_CONNECTIONS_PER_ADDRESS = raw.MAX_CONNECTIONS_PER_ADDRESS
# Each link holds a session in memory, and a polled one outlives its connections.
MAX_LINKS = 500
MAX_LINKS_PER_ADDRESS = 32

# These count each link's messages, and a WebSocket's own pings.
MESSAGES_PER_SECOND = raw.MESSAGES_PER_SECOND
MESSAGE_BURST = raw.MESSAGE_BURST
# These count for each address. A first visit makes a few dozen requests.
REQUESTS_PER_SECOND = 200
REQUEST_BURST = 1000

# A connection has this long to finish each request, so a slow or an idle one cannot hold its place.
REQUEST_SECONDS = 10.0
PING_SECONDS: float = raw.PING_SECONDS
SILENCE_SECONDS: float = raw.SILENCE_SECONDS
# A peer that is being closed has this long to read why.
LINGER_SECONDS = 1.0
DOWNLOAD_SECONDS = 600  # a copy of many years, over a slow Wi-Fi
