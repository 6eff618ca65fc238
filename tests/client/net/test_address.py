import pytest

from mendikot_client.net.address import Address, Link, parse_address, parse_place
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
        ("http://cards.example.org/#key", "begins with https://"),
        ("cards.example.org/#key", "begins with https://"),
    ],
)
def test_a_wrong_address_names_the_cause(typed, cause):
    with pytest.raises(PlayerError, match=cause):
        parse_address(typed)


@pytest.mark.parametrize(
    "pasted",
    [
        "https://cards.example.org/#k3y_-",
        "HTTPS://Cards.Example.org:443#k3y_-",
        "mendikot-client 'https://cards.example.org/#k3y_-'",
        "Come and play!\nhttps://cards.example.org/#k3y_-.\nAt eight",
        "Call: https://meet.example.org/ Game: (https://cards.example.org/?utm=chat#k3y_-)",
        "点这里https://cards.example.org/#k3y_-加入",
        "\u200ehttps://cards.example.org/#k3y_-\u200e🙂",
    ],
)
def test_a_link_is_read_however_it_is_pasted(pasted):
    assert parse_place(pasted) == Link("cards.example.org", "k3y_-")


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("https://cards.example.org", Link("cards.example.org")),
        ("https://[2001:db8::1]:8443/#key", Link("[2001:db8::1]:8443", "key")),
        ("https://192.168.1.20", Address("192.168.1.20")),
        ("https://asha-laptop.local/", Address("asha-laptop.local")),
        ("https://asha.example.org:10410", Address("asha.example.org")),
    ],
)
def test_an_address_at_home_is_no_link_even_after_https(typed, place):
    assert parse_place(typed) == parse_place(str(place)) == place
