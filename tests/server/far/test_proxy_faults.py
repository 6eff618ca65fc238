"""A proxy that is set up wrongly is named as the cause, to the guest and to the host."""

import json

import pytest

from mendikot_player.text import Renderer
from mendikot_server.web.proxy_faults import Fault
from mendikot_server.window import Window
from tests.support.callers import fetch
from tests.support.far import NAME, URL, through_proxy

GOOD = {
    "host": NAME,
    "origin": URL.rstrip("/"),
    "x_forwarded_for": "203.0.113.7",
    "x_forwarded_proto": "https",
}
CASES = {
    "a rewritten Host": ({"host": "127.0.0.1:10411"}, "rewrites the Host header"),
    "plain HTTP": ({"x_forwarded_proto": "http"}, "plain http://"),
}


@pytest.fixture
def window(service, capsys):
    service.door.faults.observers.append(Window(Renderer()).proxy_fault)
    return lambda: capsys.readouterr().out


@pytest.mark.parametrize(("changes", "cause"), CASES.values(), ids=CASES)
async def test_a_browser_a_page_and_a_terminal_can_each_read_the_cause(service, window, changes, cause):
    port, headers = service.door.port, GOOD | changes
    browser = await fetch(port, accept="text/html", **headers)
    page = await fetch(port, "/poll/open", "POST", **headers)
    terminal = await fetch(port, "/play", **headers)
    assert browser.status == page.status == terminal.status == 403
    assert b"<h1>" in browser.body and cause in browser.body.decode() and cause in terminal.body.decode()
    assert cause in "".join(json.loads(page.body)["text"])
    assert window().count(cause) == 1
    assert "मेज़बान" in (await fetch(port, accept_language="hi", **GOOD | {"host": "a"})).body.decode()


async def test_with_no_upgrade_a_terminal_is_told_and_a_page_plays_on_with_a_warning(service, window):
    port = service.door.port
    answer = await fetch(port, "/play", sec_websocket_key="x", **GOOD)
    assert b"does not pass on WebSockets" in answer.body and "Upgrade and Connection" in window()

    async def post(verb, **fields):
        return (await fetch(port, f"/poll/{verb}", "POST", json.dumps(fields).encode(), **GOOD)).body

    opened = json.loads(await post("open"))
    stored = {"type": "Stored", "values": {"join": json.dumps({"key": service.invite_anyone()})}}
    for count, line in enumerate([*opened["lines"], "m" + json.dumps(stored), 'm{"type": "Open"}']):
        await post("write", key=opened["key"], count=count, line=line)
    lines = opened["lines"]
    while not any("Frame" in line for line in lines):
        lines += json.loads(await post("read", key=opened["key"], count=len(lines)))["lines"]
    assert "You can play, but more slowly." in "".join(lines)
    async with await through_proxy(port, "/play"):
        assert service.door.faults.latest is None


async def test_a_proxy_that_names_no_guest_is_served_and_the_host_is_told(service, window):
    async with await through_proxy(service.door.port, "/play", address=""):
        assert "X-Forwarded-For" in window()


async def test_a_proxy_that_leads_to_the_home_port_is_named_but_no_website_can_raise_that_alarm(service):
    rewritten = {"origin": URL.rstrip("/")}
    answer = await fetch(service.port, "/poll/open", "POST", **rewritten, sec_fetch_site="cross-site")
    assert answer.status == 403 and service.door.faults.latest is None
    for headers in GOOD, rewritten | {"sec_fetch_site": "same-origin"}:
        answer = await fetch(service.port, "/poll/open", "POST", **headers)
        assert answer.status == 403 and b"only for the home network" in answer.body
    assert service.door.faults.latest is Fault.HOME_PORT


async def test_a_page_that_came_by_a_wrong_way_gets_its_scripts_so_that_it_can_say_so(service):
    plain = GOOD | {"x_forwarded_proto": None, "origin": f"http://{NAME}"}
    to_home = {"origin": URL.rstrip("/"), "sec_fetch_site": "same-origin"}
    for port, headers, cause in (
        (service.door.port, plain, b"plain http://"),
        (service.port, to_home, b"home network"),
    ):
        assert (await fetch(port, "/main.js", **headers)).status == 200
        assert cause in (await fetch(port, "/poll/open", "POST", **headers)).body
