import pytest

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
