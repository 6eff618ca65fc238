"""Frames, however the bytes are split."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mendikot_protocol.errors import ProtocolError
from mendikot_protocol.framing import FrameReader, frame

LIMIT = 20
BODIES = st.lists(st.binary(max_size=LIMIT), max_size=6)


def read(chunks):
    reader = FrameReader(LIMIT)
    return [body for chunk in chunks for body in reader.feed(chunk)]


def singly(data):
    return [bytes([byte]) for byte in data]


@given(BODIES, st.lists(st.integers(0, 150)))
def test_bodies_come_whole_however_they_are_split_and_one_byte_at_a_time(bodies, cuts):
    data = b"".join(map(frame, bodies))
    assert read(data[start:end] for start, end in pairwise([0, *sorted(cuts), None])) == bodies
    assert read(singly(data)) == bodies


def test_a_length_past_the_limit_is_refused_before_any_of_the_body_comes():
    assert read([frame(bytes(LIMIT))]) == [bytes(LIMIT)]
    with pytest.raises(ProtocolError, match="too_large"):
        read([frame(bytes(LIMIT + 1))[:4]])


@given(st.lists(st.sampled_from([0, 0, 0, 0, 1, 3, 255])).map(bytes))
def test_noise_gives_only_frames_that_are_in_it(noise):
    reader, bodies = FrameReader(LIMIT), []
    with suppress(ProtocolError):
        for byte in singly(noise):
            bodies += reader.feed(byte)
    assert noise.startswith(b"".join(map(frame, bodies)))
