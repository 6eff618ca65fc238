"""Who can reach the host's page, and who is given its link."""

from mendikot_server.host import address, opening
from mendikot_server.people.owner import owner_key
from tests.support.callers import fetch


async def test_no_other_website_gets_a_download_or_a_frame(tmp_path, serve):
    port = (await serve()).port
    assert "frame-ancestors 'none'" in (await fetch(port, "/?host")).headers["content-security-policy"]
    assert (await fetch(port, "/?host", host="cards.example")).status == 403
    assert (await fetch(port, "/download", method="POST", origin="http://cards.example")).status == 403
    assert (await fetch(port, "/download", method="POST")).status == 410


async def test_a_link_goes_to_no_other_program_that_has_the_port_now(tmp_path, serve, monkeypatch):
    monkeypatch.setattr(address, "FIND_SECONDS", 0.3)
    old, running = tmp_path / "old", await serve()
    owner_key(old)
    address.leave_address(old, running.own_address)
    assert await address.find_running(old) is None
    assert await address.find_running(tmp_path) == f"127.0.0.1:{running.port}"


def test_with_no_browser_the_link_is_given(monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda _: False)
    given = []
    opening.browse("the link", given.append).join()
    assert given == ["the link"]
