import pytest

from mendikot_client.net.address import Address, parse_address
from mendikot_player.core.errors import PlayerError


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 10410),
        ("  192.168.1.20:5000 ", "192.168.1.20", 5000),
        ("192.168.001.020", "192.168.1.20", 10410),
        ("192.168.1.20.", "192.168.1.20", 10410),
        ("192.168.1.20 : 5000", "192.168.1.20", 5000),
        ("１９２.１６８.１.２０", "192.168.1.20", 10410),
        ("ASHA-Laptop.local", "asha-laptop.local", 10410),
        ("TCP://Asha:99/", "asha", 99),
        ("mendikot-client 10.0.0.2", "10.0.0.2", 10410),
        ("<10.0.0.2>", "10.0.0.2", 10410),
        ("::1", "::1", 10410),
        ("[::1]", "::1", 10410),
        ("tcp://[::1]:10411", "::1", 10411),
        ("fe80::1%eth0", "fe80::1%eth0", 10410),
    ],
)
def test_an_address_is_read_however_it_is_typed(typed, host, port):
    assert parse_address(typed) == Address(host, port)
    assert parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not an address"),
        ("a/b", "not an address"),
        ("x:0", "port"),
        ("x:65536", "port"),
        ("x:y", "port"),
    ],
)
def test_a_wrong_address_names_the_cause(typed, cause):
    with pytest.raises(PlayerError, match=cause):
        parse_address(typed)
