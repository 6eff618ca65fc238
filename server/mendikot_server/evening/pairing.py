"""Who partners whom in `pairs`.

A pair lasts all evening. While one of them is gone the other may play with someone else, and each remembers
whom they were parted from, so that they are paired again as soon as both are here.
"""

from collections import Counter

from mendikot_protocol.evening import EveningPhase

from .model import Entrant, Evening


def paired(evening: Evening, one: int, other: int) -> Evening:
    evening = parted(parted(evening, one), other)
    return evening.with_entrant(one, partner=other).with_entrant(other, partner=one)


def parted(evening: Evening, person: int) -> Evening:
    """Part a pair. Once the evening has begun, that is only for the time being."""
    entrant = evening.entrant(person)
    partner = entrant and evening.entrant(entrant.partner)
    if entrant is None or partner is None:
        return evening
    lasts = evening.phase is not EveningPhase.GATHERING and not (entrant.parted_from or partner.parted_from)
    for one, other in ((entrant, partner), (partner, entrant)):
        evening = evening.with_entrant(
            one.id, partner=None, parted_from=other.id if lasts else one.parted_from
        )
    return evening


def all_paired(evening: Evening) -> Evening:
    """Pair those whose partner has gone or who chose none, in order of arrival. One may be left over."""
    evening, sharing = reunited(evening), _sharing(evening)
    # A third person at a device takes their pair to that device's table, so two such cannot be partners.
    thirds = [one for one in single(evening) if one.device in sharing]
    others = [one for one in single(evening) if one not in thirds]
    for third, other in zip(thirds, others, strict=False):
        evening = paired(evening, third.id, other.id)
    return _in_twos(evening, others[len(thirds) :])


def reunited(evening: Evening) -> Evening:
    """Make the pairs that have to be: those who were parted and are both here, and those at one device."""
    evening = _parted_no_longer(evening)
    here = {entrant.id: entrant for entrant in evening.active}
    for one in here.values():
        if (other := here.get(one.partner or 0)) and not _can_pair(evening, one, other):
            evening = parted(evening, one.id)
    for device in _sharing(evening):
        evening = _in_twos(evening, [one for one in single(evening) if one.device == device])
    return _parted_no_longer(evening)


def single(evening: Evening) -> list[Entrant]:
    """List those who have no partner here."""
    here = {entrant.id for entrant in evening.active}
    return [entrant for entrant in evening.active if entrant.partner not in here]


def _parted_no_longer(evening: Evening) -> Evening:
    here = {entrant.id: entrant for entrant in evening.active}
    for one in here.values():
        if (other := here.get(one.parted_from or 0)) and one.id < other.id and _can_pair(evening, one, other):
            evening = paired(evening, one.id, other.id)
            evening = evening.with_entrant(one.id, parted_from=None).with_entrant(other.id, parted_from=None)
    return evening


def _can_pair(evening: Evening, one: Entrant, other: Entrant) -> bool:
    """People at one device sit at one table, so whoever else is at this pair's devices must be a pair too."""
    if one.device == other.device:
        return True
    devices = {one.device, other.device} - {None}
    rest = [each for each in evening.active if each.device in devices and each.id not in (one.id, other.id)]
    return not rest or (len(rest) == 2 and rest[0].partner == rest[1].id and rest[0].device == rest[1].device)


def _sharing(evening: Evening) -> list[str]:
    """List the devices that have several people."""
    counts = Counter(entrant.device for entrant in evening.active)
    return [device for device, count in counts.items() if device and count > 1]


def _in_twos(evening: Evening, people: list[Entrant]) -> Evening:
    for one, other in zip(people[::2], people[1::2], strict=False):
        evening = paired(evening, one.id, other.id)
    return evening
