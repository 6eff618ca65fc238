"""TLS on loopback, with a certificate of the tests' own."""

import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest

from mendikot_client.net.address import Link
from tests.support.wifi import listening


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A file with a key and a certificate for 127.0.0.1, which signs itself."""
    if not shutil.which("openssl"):
        pytest.skip("this needs openssl")
    file = tmp_path_factory.mktemp("tls") / "own.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = "-addext", "subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), *names, "-keyout", file, "-out", file], check=True, capture_output=True)
    return file


@pytest.fixture
def trusted(certificate, monkeypatch):
    """aiohttp reads the system's authorities once, as it is imported."""
    context = ssl.create_default_context(cafile=certificate)
    monkeypatch.setattr("aiohttp.connector._SSL_CONTEXT_VERIFIED", context)


def serving(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return context


@asynccontextmanager
async def over_tls(certificate, handle):
    async with listening(handle, ssl=serving(certificate)) as address:
        yield Link(str(address))
