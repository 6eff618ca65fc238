"""A phone's move, from sending it until four phones' sockets have their scenes, against the bare relay.

    python -m tests.benchmarks.page.latency

The two take turns, a round at a time, and the relay sends frames of the same sizes. Both rest for 2 ms before
each move, in which the phones read any frame that a clock has brought. A processor is slower after a rest,
so the ratio to a relay that never rests, as in server.latency, is given too.
"""

import time
from statistics import median

from tests.benchmarks.page.sockets import PhoneFoursome, PhoneSocket
from tests.benchmarks.server.figures import run, spread
from tests.benchmarks.server.players import RelayFoursome, relay
from tests.support.process import server_process

ROUNDS = 60
MOVES = 52


class RestingRelay(RelayFoursome):
    def _next(self):
        time.sleep(0.002)
        return super()._next()


async def main(folder):
    async with server_process(folder, "--minutes", "1440") as server:
        with relay(folder) as baseline:
            real = PhoneFoursome([PhoneSocket(server.port).join(name) for name in ("A", "B", "C", "D")])
            bare = RestingRelay(baseline.port, 0, real.sizes)
            hurried = RelayFoursome(baseline.port, 1, real.sizes)
            for _ in range(ROUNDS):
                for table in (real, bare, hurried):
                    table.play(MOVES)
    print(f"Phones:     {spread(real.seconds)}")
    print(f"Bare relay: {spread(bare.seconds)}")
    print(f"Ratio of medians: {median(real.seconds) / median(bare.seconds):.2f} (at most 3.5; aim for 3)")
    ratio = median(real.seconds) / median(hurried.seconds)
    print(f"A relay that never rests: {spread(hurried.seconds)}; the ratio to that is {ratio:.2f}")
    print(f"Scenes: median {median(size for sizes in real.sizes for size in sizes):.0f} bytes")


if __name__ == "__main__":
    run(main)
