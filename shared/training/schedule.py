"""Which rules are played in training, and with whom."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from mendikot_shared.bots.bits import Array
from mendikot_shared.rules import Rules, make_rules
from mendikot_shared.rules.options import OPTIONS, PRESETS

CARDS = 4096  # a pass plays this many rounds, divided by the number of players
TIPS_SHARE = 0.12  # of the rounds of any rules, those with some seats following the tips

_BAND, _DEHLA_PAKAD = PRESETS["band-hukum"], make_rules(game="dehla-pakad")
# One pass each, in turn. None stands for rules drawn at random.
COURSE = (
    *(Rules(), _BAND, _DEHLA_PAKAD, PRESETS["six"]),
    *(Rules(), make_rules(trump="open"), _DEHLA_PAKAD, make_rules(trump="cut-five")),
    *(Rules(), _BAND, make_rules(trump="call"), PRESETS["eight"]),
    *(Rules(), make_rules(trump="band-ask"), _DEHLA_PAKAD, None),
    *(Rules(), _BAND, PRESETS["north-indian"], None),
)


def passes(rng: np.random.Generator) -> Iterator[tuple[Rules, Array]]:
    """The rules of each pass, and who follows the tips in it, as [seat, round]."""
    for listed in cycle(COURSE):
        rules = listed or _any_rules(rng)
        # People play the standard game most, so that is where the bots most need to understand beginners.
        yield rules, _tips_seats(rules.players, TIPS_SHARE * (3 if rules == Rules() else 1), rng)


def _any_rules(rng: np.random.Generator) -> Rules:
    players = int(rng.choice((4, 6, 8), p=(0.5, 0.3, 0.2)))
    chosen = {option: str(rng.choice(OPTIONS[option])) for option in ("game", "trump", "tie")}
    chosen["scoring"] = "kots" if rng.random() < 0.3 else "points"
    if chosen["trump"].startswith("band") and rng.random() < 0.8:
        chosen["hide"] = "blind"
    return make_rules(chosen, players=players, packs=1 if players == 4 else int(rng.choice((1, 2, 2))))


def _tips_seats(players: int, share: float, rng: np.random.Generator) -> Array:
    """In that share of the rounds the tips play a whole team, or every seat but one, or one seat."""
    size = CARDS // players
    places = (np.arange(players)[:, None] + rng.integers(players, size=size)) % players
    line_ups = [places % 2 == 0, places > 0, places == 0]
    seats: Array = np.choose(rng.choice(3, size, p=(0.45, 0.35, 0.2)), line_ups) & (rng.random(size) < share)
    return seats
