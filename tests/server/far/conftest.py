import ssl
import sys

import aiohttp
import pytest

from tests.support.cloudflared import StandIn
from tests.support.far import FAR, FarPeer


@pytest.fixture
async def service(serve):
    return await serve(**FAR)


@pytest.fixture
async def afar():
    """Connects a FarPeer to a service's public port."""
    peers = []

    async def afar(service, **options):
        peers.append(await FarPeer.connect(service.door.port, **options))
        return peers[-1]

    yield afar
    for peer in peers:
        peer.hang_up()


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """It is all that is on the PATH, so the real cloudflared can never be found."""
    if sys.platform != "linux":
        pytest.skip("the stand-in is a shell script, and is watched through /proc")
    stand_in = StandIn(tmp_path / "bin")
    for name, value in stand_in.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", ssl.create_default_context())
    return stand_in
