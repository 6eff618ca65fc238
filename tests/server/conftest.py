from contextlib import AsyncExitStack, closing

import pytest

from mendikot_protocol.setup import Setup
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from tests.support.peer import Peer
from tests.support.simulated import SimulatedServer


@pytest.fixture
def no_faults(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info], "the server met a fault"


@pytest.fixture
def server(tmp_path, no_faults):
    with closing(SimulatedServer(tmp_path)) as server:
        yield server


@pytest.fixture
async def serve(tmp_path, no_faults):
    """Starts a server in this process, on a real socket and a real file."""
    async with AsyncExitStack() as stack:

        async def serve(**changes):
            settings = {"database": tmp_path / "hosted.sqlite", "setup": Setup(level="easy", pace="instant")}
            service = Service(Settings(**settings | {"bind": "127.0.0.1", "port": 0} | changes))
            return await stack.enter_async_context(service)

        yield serve


@pytest.fixture
async def dial():
    """Connects a Peer to anything with a port."""
    peers = []

    async def dial(server, **options):
        peers.append(await Peer.connect(server.port, **options))
        return peers[-1]

    yield dial
    for peer in peers:
        peer.hang_up()
