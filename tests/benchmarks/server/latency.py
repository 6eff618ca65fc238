"""A move, from sending it until all four clients have it, against the bare relay.

    python -m tests.benchmarks.server.latency

The two take turns, a round at a time, so that a busy machine or a slow disk costs them alike.
"""

from statistics import median

from tests.benchmarks.server.figures import run, spread
from tests.benchmarks.server.players import RealFoursome, RelayFoursome, relay
from tests.support.process import server_process

ROUNDS = 150
MOVES = 52


async def main(folder):
    async with server_process(folder) as server:
        with relay(folder) as baseline:
            real = RealFoursome.seated(server.port)
            bare = RelayFoursome(baseline.port, 0, real.sizes)
            for _ in range(ROUNDS):
                real.play(MOVES)
                bare.play(MOVES)
    assert bare.sizes == real.sizes
    print(f"Mendikot:   {spread(real.seconds)}")
    print(f"Bare relay: {spread(bare.seconds)}")
    print(f"Ratio of medians: {median(real.seconds) / median(bare.seconds):.2f} (at most 2; aim for 1.5)")
    print(f"Frames: median {median(size for sizes in real.sizes for size in sizes):.0f} bytes")


if __name__ == "__main__":
    run(main)
