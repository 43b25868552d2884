"""Track paths (.pth), in the old LFSPTH format and the SRPATH one of 0.8."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.lfs.formats.binary import BinaryFile
from viewer.games.lfs.frames import RAW_PER_METRE
from viewer.geometry.arrays import UP, Floats, unit
from viewer.rows.problems import Problem

MAX_NODES = 65_535

_NODE_FIELDS = [("centre", "<3i4"), ("direction", "<3f4"), ("outer", "<2f4"), ("road", "<2f4")]
_OLD_NODE, _NEW_NODE = np.dtype(_NODE_FIELDS), np.dtype([("flags", "<u4"), *_NODE_FIELDS])
_LOOP_FLAG = 1
# The old format has no flag for a loop. Real loops close within 20 m, and the open ones by over a kilometre.
_WIDEST_LOOP_GAP_M = 50
_WIDEST_LIMIT_M = 10_000


@dataclass(frozen=True, eq=False)
class Lane:
    """A row of nodes. Limits are (left, right) offsets to the right of the centre, so left ones are negative."""

    name: str
    centre: Floats
    forward: Floats
    outer_limits: Floats
    road_limits: Floats
    closed: bool = False

    @cached_property
    def right(self) -> Floats:
        return unit(np.cross(self.forward, UP))

    @property
    def heading_rad(self) -> Floats:
        """Each node's heading; NaN where it has no direction."""
        x, y, _ = self.forward.T
        return np.where(self.forward.any(axis=1), np.arctan2(-x, y), np.nan)

    def edges(self, limits: Floats) -> Floats:
        """The left edge and the right edge, a point for each node."""
        return np.asarray(self.centre + limits.T[..., np.newaxis] * self.right)

    def line(self, points: Floats) -> Floats:
        """Points at the nodes, with the first again at the end of a loop."""
        return np.vstack([points, points[:1]]) if self.closed else points

    @cached_property
    def length_m(self) -> float:
        return float(np.linalg.norm(np.diff(self.line(self.centre), axis=0), axis=1).sum())


@dataclass(frozen=True, eq=False)
class Track:
    """The main lane, then any pit lanes. `lines` are the finish and the splits, as nodes of the main lane."""

    path: Path
    lanes: tuple[Lane, ...]
    lines: dict[str, int]
    pole: Floats | None = None


def read_pth(path: Path, source: Source) -> tuple[Track, list[Problem]]:
    file = BinaryFile(path, source, "track path", b"LFSPTH", b"SRPATH")
    version, revision = file.unpack("BB", 6)
    file.refuse_newer("version", version, 0)
    pole, closed = None, None
    if file.data.startswith(b"LFSPTH"):
        file.refuse_newer("revision", revision, 0)
        counts, marks = file.unpack("i", 8), file.unpack("i", 12)
        nodes = file.records(_OLD_NODE, 16, counts[0], "nodes")
    else:
        flags, minor_revision = file.unpack("IB", 8)
        file.refuse_newer("revision", revision, 252)
        file.refuse_newer("minor revision", minor_revision, 9)
        counts, marks = file.unpack("3H", 16), file.unpack("4i", 24)
        pole, closed = np.array(file.unpack("3i", 40)) / RAW_PER_METRE, bool(flags & _LOOP_FLAG)
        nodes = file.records(_NEW_NODE, 56, sum(counts), "nodes")
    if not 0 < counts[0] <= MAX_NODES:
        raise InputError(f"a path has from 1 to {MAX_NODES:,} nodes, and this has {counts[0]:,}", path)
    main, *pits = np.split(nodes, np.cumsum(counts)[:-1])
    lanes = [_lane(file, "path", main, closed)]
    lanes += [_lane(file, f"pit lane {n}", pit, closed=False) for n, pit in enumerate(pits, 1) if len(pit)]
    lines = {}
    for name, node in zip(("finish", "split 1", "split 2", "split 3"), marks, strict=False):
        if 0 <= node < len(main):
            lines[name] = node
        elif node != -1:
            file.doubt("no-such-node", f"the {name} line is at node {node}; give it one from 0 to {len(main) - 1}.")
    return Track(path, tuple(lanes), lines, pole), file.problems


def _lane(file: BinaryFile, name: str, nodes: NDArray[np.void], closed: bool | None) -> Lane:
    with np.errstate(invalid="ignore"):  # Widening a signalling NaN warns.
        numbers = np.hstack([nodes["direction"], nodes["outer"], nodes["road"]]).astype(np.float64)
    bad = ~((np.abs(numbers) <= _WIDEST_LIMIT_M).all(axis=1) & numbers[:, :2].any(axis=1))
    if bad.any():
        numbers[bad] = 0
        where = f"{np.count_nonzero(bad):,} of the {name}'s nodes, first node {bad.argmax()}"
        file.doubt(
            "bad-node", f"the direction or a limit is unusable at {where}. The road is drawn without width there."
        )
    if (crossed := numbers[:, 5] > numbers[:, 6]).any():
        where = f"{np.count_nonzero(crossed):,} of the {name}'s nodes, first node {crossed.argmax()}"
        file.doubt("crossed-limits", f"the road's left limit is right of its right one at {where}. Left is negative.")
    centre = nodes["centre"] / RAW_PER_METRE
    if closed is None:
        ends_m, furthest_m = np.linalg.norm(centre[-1] - centre[0]), np.linalg.norm(centre - centre[0], axis=1).max()
        closed = bool(ends_m < min(_WIDEST_LOOP_GAP_M, furthest_m))
    return Lane(name, centre, unit(numbers[:, :3]), numbers[:, 3:5], numbers[:, 5:], closed)
