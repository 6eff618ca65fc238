"""Long work in short steps, so that a server can let moves in between them."""

import asyncio
from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Steps: TypeAlias = Generator[None, None, T]  # it yields after each step, and returns its result

WORK_SECONDS, REST_SECONDS = 0.003, 0.001


def at_once(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


async def between_moves(steps: Steps[T]) -> T:
    loop = asyncio.get_running_loop()
    while True:
        until = loop.time() + WORK_SECONDS
        try:
            while loop.time() < until:
                next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        await asyncio.sleep(REST_SECONDS)
