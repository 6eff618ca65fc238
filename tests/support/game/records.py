"""A record, and the ways in which people break it."""

import json
from random import Random

from mendikot_shared.rules import Record, RoundRecord, make_rules, write_record
from mendikot_shared.rules.record import MAX_RECORD_BYTES
from mendikot_shared.rules.record_json import MAX_RECORD_DEPTH
from tests.support.game.rounds import random_round


def record_of(trump, names=("Asha", "Zoë", "Ravi", "Dev")):
    rules, rng = make_rules(trump=trump), Random(1)
    rounds = [random_round(rules, rng) for _ in range(2)]
    return Record(rules, tuple(RoundRecord(round_.deal, round_.moves, names) for round_ in rounds))


RECORD = record_of("band-ask")
TEXT = write_record(RECORD).decode()
DRAWING = write_record(record_of("cut-five")).decode()


def edited(edit, text=TEXT):
    fields = json.loads(text)
    edit(fields, fields["rounds"][1])
    return json.dumps(fields).encode()


def hand(change):
    return edited(lambda _, round_: round_["hands"].__setitem__(2, change(round_["hands"])))


BROKEN = {
    r"round 2: seat 2 has 12 cards instead of 13; \w+ is missing": hand(lambda hands: hands[2][3:]),
    r"round 2: \w+ is dealt twice; \w+ is missing": hand(lambda hands: hands[0][:3] + hands[2][3:]),
    r"round 2: '1X' in the hand of seat 2 is not a card": hand(lambda hands: "1X " + hands[2][3:]),
    r"round 2: there are 3 hands for 4 players": edited(lambda _, round_: round_["hands"].pop()),
    r"round 2: there is 1 hand for 4 players": edited(lambda _, round_: round_.update(hands=["AS"])),
    r"there are 3 names for 4 players": edited(lambda file, _: file["names"].pop()),
    r'"rules" must be a JSON object': edited(lambda file, _: file.update(rules="band")),
    r'round 2: "hands" must be a list': edited(lambda _, round_: round_.update(hands="AS")),
    r"round 1: a comma .* is missing before line \d+": TEXT.replace('",\n     ', '"\n     ', 1).encode(),
    r'round 2: "dealer" must be a seat from 0 to 3': edited(lambda _, round_: round_.update(dealer=4)),
    r'round 2: "moves" is missing': edited(lambda _, round_: round_.pop("moves")),
    r'round 2: "drawn" is missing': edited(lambda _, round_: round_.pop("drawn"), DRAWING),
    r"round 2: .* not a card of the first deal": edited(
        lambda _, round_: round_.update(drawn=round_["hands"][0][-2:]), DRAWING
    ),
    r"trump cannot be 'hidden': choose cut, band": TEXT.replace("band-ask", "hidden").encode(),
    r"mendikot/2, is newer .* update": TEXT.replace("mendikot/1", "mendikot/2").encode(),
    r"not a Mendikot record": b'{"rounds": []}',
    r"must be a JSON object": b"[]",
    r"the file is empty": b" \r\n",
    r"round 1: it is not valid JSON at line \d+": TEXT.replace('"moves":', '"moves"', 1).encode(),
    r'"moves" is given twice': TEXT.replace('"moves":', '"Moves": [], "moves":', 1).encode(),
    r"a number that is too long": b'{"format": ' + b"9" * 5000 + b"}",
    r"larger than 8 MiB": TEXT.encode().ljust(MAX_RECORD_BYTES + 1),
    r"nested deeper than 32": b"[" * (MAX_RECORD_DEPTH + 1),
}
