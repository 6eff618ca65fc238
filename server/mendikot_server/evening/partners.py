"""Who plays with whom in an evening of fixed pairs."""

from collections import Counter

from mendikot_protocol.errors import Code

from ..table.model import require
from .model import Entrant, Evening


def choose(evening: Evening, person: int, partner: int | None) -> Evening:
    """Pair two people, or with None part a pair. Nobody can be taken from the partner that they have."""
    chooser, chosen = evening.entrant(person), evening.entrant(partner)
    require(chooser and (chosen or partner is None) and partner != person, Code.BAD_VALUE)
    require(chosen is None or chosen.partner in (None, person), Code.HAS_PARTNER)
    return parted(evening, person) if partner is None else paired(evening, person, partner)


def paired(evening: Evening, one: int, other: int) -> Evening:
    evening = parted(parted(evening, one), other)
    return evening.with_entrant(one, partner=other).with_entrant(other, partner=one)


def parted(evening: Evening, person: int) -> Evening:
    partner = entrant.partner if (entrant := evening.entrant(person)) else None
    return evening.with_entrant(partner, partner=None).with_entrant(person, partner=None)


def pair_the_rest(evening: Evening) -> Evening:
    """Pair those whose partner has gone or who chose none, in order of arrival. One may be left for a bot."""
    sharing = Counter(entrant.device for entrant in evening.active if entrant.device)
    # People at one device sit at one table. That is only sure to be possible if they partner each other.
    for entrant in evening.active:
        partner = evening.entrant(entrant.partner)
        if partner and partner.device != entrant.device and sharing[entrant.device or ""] > 1:
            evening = parted(evening, entrant.id)
    for device in sharing:
        evening = _in_twos(evening, [one for one in _single(evening) if one.device == device])
    # A third person at a device takes their pair to that device's table, so two such cannot be partners.
    thirds = [one for one in _single(evening) if sharing[one.device or ""] > 1]
    others = [one for one in _single(evening) if one not in thirds]
    for third, other in zip(thirds, others, strict=False):
        evening = paired(evening, third.id, other.id)
    return _in_twos(evening, others[len(thirds) :])


def _single(evening: Evening) -> list[Entrant]:
    here = {entrant.id for entrant in evening.active}
    return [entrant for entrant in evening.active if entrant.partner not in here]


def _in_twos(evening: Evening, people: list[Entrant]) -> Evening:
    for one, other in zip(people[::2], people[1::2], strict=False):
        evening = paired(evening, one.id, other.id)
    return evening
