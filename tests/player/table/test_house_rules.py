"""The house rules and a family's own presets, as a front end meets them."""

from mendikot_player.core.offers import ActionId
from mendikot_player.core.profile import Preset
from mendikot_player.table.lobby import Lobby
from mendikot_player.table.play import Play
from mendikot_player.text import Renderer
from mendikot_shared.rules import make_rules
from tests.support.scripted import (
    ScriptedFrontend,
    bodies,
    memory_device,
    private_server,
    sit,
    until_the_match_is_over,
)


def rows(lobby):
    return {row.id: Renderer().text(row.value) for row in lobby.rules}


def in_the_lobby(*steps):
    """Each step is the preset to wait for, and what to do then."""
    left = list(steps)
    return lambda scene: (
        isinstance(scene.body, Lobby) and rows(scene.body)["preset"] == left[0][0] and left.pop(0)[1]
    )


async def test_a_blind_clockwise_match_of_two_deals_is_played_and_reviewed():
    saved, rules = [], {"trump": "band", "hide": "blind", "direction": "clockwise", "deals": 2}
    frontend = ScriptedFrontend(until_the_match_is_over(ActionId.SAVE_RECORD, "review"), answers=[0])
    async with private_server(**rules) as service:
        await sit(service, frontend, "Asha", device=memory_device(saved))
    assert all(body.clockwise for body in bodies(frontend, Lobby | Play))
    assert Renderer().text(bodies(frontend, Lobby)[-1].summary).endswith(", clockwise")
    assert not any(play.facts.trump.hidden for play in bodies(frontend, Play))
    assert frontend.has_read("Hidden blind")
    assert frontend.has_read("Review for Asha")
    assert saved[0].rules == make_rules(rules)
    assert len(saved[0].rounds) >= 2
    assert all(round_.moves[0].startswith("hide ") for round_ in saved[0].rounds)


async def test_a_family_names_its_rules_finds_them_another_night_and_forgets_them():
    device, name = memory_device(), "Nani's {way}"
    first = ScriptedFrontend(
        in_the_lobby(("Your own", ActionId.SAVE_PRESET), (name, ActionId.LEAVE)), answers=[f" {name} ", 0]
    )
    async with private_server(trump="band", hide="blind") as service:
        await sit(service, first, "Asha", device=device)
    assert device.profile.presets() == [Preset(name, make_rules(trump="band", hide="blind"))]

    steps = ("Classic", ActionId.PREVIOUS_VALUE.of("preset")), (name, ActionId.FORGET_PRESET)
    second = ScriptedFrontend(in_the_lobby(*steps, ("Your own", ActionId.LEAVE)), answers=[0])
    async with private_server() as service:
        await sit(service, second, "Asha", device=device)
    before, *_, after = map(rows, bodies(second, Lobby))
    assert ("hide" in before, after["hide"], device.profile.presets()) == (False, "Blind", [])
