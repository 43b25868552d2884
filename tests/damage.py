"""Files as they come after a failed download, a bad disk or a slip in an editor."""

from hypothesis import strategies as st

SLIPS = [b"", b"\0", b"\t", b"\n", b"-", b",", b'"', b"nan", b"1e308", b"9" * 25, b"\xff\xff\xff\x7f", b"\xff" * 4]


@st.composite
def damaged(draw, data):
    """`data` with a few spans overwritten or replaced, and sometimes cut short."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        slip = draw(st.sampled_from(SLIPS) | st.binary(max_size=4))
        data = data[:at] + slip + data[at + draw(st.sampled_from([0, 1, len(slip)])) :]
    return data[: draw(st.integers(0, len(data)))] if draw(st.integers(0, 3)) == 3 else data
