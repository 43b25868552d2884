"""Sharing a page among pictures as they share the screen, with whatever lay between them closed up."""

from collections.abc import Sequence

import numpy as np

from viewer.geometry.arrays import Floats, Ints


def sliced(boxes: Sequence[Sequence[float]], page: Sequence[float], gap: float) -> Floats:
    """For boxes that were cut from one rectangle, their places on a page. Each is (left, top, right, bottom)."""
    old = np.array(boxes, np.float64)
    new = np.empty_like(old)

    def place(members: Ints, room: Floats) -> None:
        new[members] = room
        for axis in (1, 0):
            if len(groups := _bands(old, members, axis)) > 1:
                extents = np.array([old[group, axis + 2].max() - old[group, axis].min() for group in groups])
                shares = np.cumsum([0, *extents]) / extents.sum()
                edges = room[axis] + (room[axis + 2] - room[axis] + gap) * shares
                for group, start, end in zip(groups, edges, edges[1:] - gap, strict=False):
                    part = room.copy()
                    part[[axis, axis + 2]] = start, end
                    place(group, part)
                return

    place(np.arange(len(old)), np.array(page, np.float64))
    return new


def _bands(boxes: Floats, members: Ints, axis: int) -> list[Ints]:
    """The members in order along an axis, parted wherever a straight cut passes between them."""
    members = members[np.argsort(boxes[members, axis], kind="stable")]
    reach = np.maximum.accumulate(boxes[members, axis + 2])
    return np.split(members, np.flatnonzero(boxes[members[1:], axis] >= reach[:-1]) + 1)
