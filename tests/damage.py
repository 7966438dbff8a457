"""Damaged copies of a good file, for fuzzing the parsers."""

from hypothesis import settings
from hypothesis import strategies as st

fuzzing = settings(max_examples=120)


@st.composite
def damaged(draw, good, tokens=()):
    """`good` with a few spans replaced: by noise, by one of the format's `tokens`, or by another span."""
    data = good
    for _ in range(draw(st.integers(1, 3))):
        start, other = draw(st.integers(0, len(data))), draw(st.integers(0, len(data)))
        patch = st.binary(max_size=4) | st.sampled_from([*tokens, b"", data[other : other + 30]])
        data = data[:start] + draw(patch) + data[start + draw(st.integers(0, 8)) :]
    return data
