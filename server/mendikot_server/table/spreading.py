"""Sharing a crowded lobby's people out among several tables."""

from collections import defaultdict
from math import ceil

from .model import Table


def parties(table: Table) -> list[list[int]]:
    """Say who sits together, as evenly as can be. The host's party is first, and no device is split."""
    devices: dict[object, list[int]] = defaultdict(list)
    for member in table.members:
        if member.present and not member.watching:
            devices[member.client or member.id].append(member.id)
    seats = table.rules.players
    groups: list[list[int]] = [[] for _ in range(ceil(sum(map(len, devices.values())) / seats))]
    for device in sorted(devices.values(), key=len, reverse=True):
        smallest = min(groups, key=len)
        if smallest and len(smallest) + len(device) > seats:
            groups.append(smallest := [])
        smallest += device
    return sorted(filter(None, groups), key=lambda group: table.host not in group)
