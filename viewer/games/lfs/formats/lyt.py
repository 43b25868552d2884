"""Layouts (.lyt): the cones, checkpoints and other objects that are set out on a track."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from viewer.files.source import Source
from viewer.games.lfs.formats.binary import BinaryFile
from viewer.games.lfs.frames import HEADING, LAYOUT_BYTE
from viewer.games.lfs.motion import level_axes
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.headings import direction_of
from viewer.rows.problems import Problem, Severity
from viewer.rows.table import Shape

OBJECT = np.dtype([("x", "<i2"), ("y", "<i2"), ("z", "u1"), ("flags", "u1"), ("index", "u1"), ("heading", "u1")])
STEPS_PER_METRE = np.array([16, 16, 4])
CONTROL, CHECKPOINT, CIRCLE, RESTRICTED, ROUTE = 0, 252, 253, 254, 255

# Byte 11 counts the generations of the format: 7 came with 0.6H, and 9 with 0.8A.
_GENERATION_0_6H, _GENERATION_0_8 = 7, 9
_NUMBERED = {"start lights": 0, "grid slot": 1, "pit start": 1}
_NAMES = {
    (4, 5): "chalk line", (6, 7): "chalk ahead", (8, 10): "chalk left", (11, 13): "chalk right", (20, 30): "cone",
    (40, 43): "pointer cone", (48, 55): "tyre stack", (64, 77): "corner marker", (84, 91): "distance board",
    (96, 98): "armco", (104, 106): "barrier", (112, 113): "banner", (120, 121): "ramp", (128, 129): "speed hump",
    (136, 139): "post", (144, 144): "bale", (148, 148): "railing", (149, 149): "start lights", (160, 161): "sign",
    (168, 169): "speed sign", (172, 179): "concrete", (184, 184): "grid slot", (185, 185): "pit start",
    (186, 186): "pit stop box", (254, 254): "restricted area",
}  # fmt: skip
_NAMES_ADDED_IN_0_8 = {
    (16, 16): "painted letter", (17, 17): "painted arrow", (32, 33): "tall cone", (92, 93): "letter board",
    (124, 127): "parked vehicle", (130, 131): "speed hump", (132, 132): "kerb", (140, 140): "marquee",
    (145, 146): "bin", (147, 147): "railing", (150, 151): "start lights", (164, 165): "chevron", (240, 240): "marshal",
}  # fmt: skip
_UNKNOWN = "object"
_RIM = direction_of(np.arange(0, 360, 7.5))


@dataclass(frozen=True, eq=False)
class TrackLayout:
    """A layout's objects as the file stores them, and what they mean."""

    path: Path
    objects: NDArray[np.void]
    generation: int = _GENERATION_0_6H

    @cached_property
    def position(self) -> Floats:
        height = self.objects["z"] if self._is_modern else self.objects["z"].astype(np.int8)
        return np.asarray(np.column_stack([self.objects["x"], self.objects["y"], height]) / STEPS_PER_METRE)

    @cached_property
    def heading_rad(self) -> Floats:
        """Each object's heading; NaN where the heading byte holds a number instead."""
        heading = HEADING.from_bearing(LAYOUT_BYTE.to_bearing(self.objects["heading"]))
        return np.where(self._among(CIRCLE, ROUTE), np.nan, heading)

    @cached_property
    def size_m(self) -> Ints:
        """Half a checkpoint's width, or a circle's radius."""
        return (self.objects["flags"].astype(np.int64) >> 2) & 31

    @cached_property
    def is_line(self) -> Bools:
        return self._among(CONTROL, CHECKPOINT) & (self.size_m > 0)

    @cached_property
    def is_circle(self) -> Bools:
        return self._among(CIRCLE, RESTRICTED, ROUTE)

    @cached_property
    def shapes(self) -> dict[int, Shape]:
        """The line of each checkpoint, from left to right, and the rim of each circle, by object."""
        shapes, right = {}, level_axes(self.heading_rad)[:, :, 0]
        for row in np.flatnonzero(self.is_line | self.is_circle).tolist():
            centre, size_m, is_circle = self.position[row], self.size_m[row], bool(self.is_circle[row])
            points = centre + size_m * _RIM if is_circle else centre + np.outer((-size_m, size_m), right[row])
            shapes[row] = Shape(self.names[row], (points,), closed=is_circle)
        return shapes

    @cached_property
    def names(self) -> list[str]:
        """Each object's name. Generations before 0.6H number their objects otherwise, so those get none."""
        spans = _NAMES | (_NAMES_ADDED_IN_0_8 if self.generation >= _GENERATION_0_8 else {})
        kinds = {index: name for (first, last), name in spans.items() for index in range(first, last + 1)}
        parts = self.objects[["index", "flags", "heading"]].tolist()
        return [_name(kinds, *part) if self._is_modern else f"{_UNKNOWN} {part[0]}" for part in parts]

    @property
    def _is_modern(self) -> bool:
        return self.generation >= _GENERATION_0_6H

    def _among(self, *indices: int) -> Bools:
        return np.isin(self.objects["index"], indices) & self._is_modern


def read_lyt(path: Path, source: Source) -> tuple[TrackLayout, list[Problem]]:
    file = BinaryFile(path, source, "layout", b"LFSLYT")
    version, revision, count, generation = file.unpack("BBHxB", 6)
    file.refuse_newer("version", version, 0)
    file.refuse_newer("revision", revision, 252)
    layout = TrackLayout(path, file.records(OBJECT, 12, count, "objects"), generation)
    if generation < _GENERATION_0_6H:
        message = "this layout is older than 0.6H, so its objects are shown without kind or size"
        file.doubt(
            "old-layout", f"{message}, and the oldest Blackwood ones at a wrong scale. Save it again in the game."
        )
    elif unknown := sorted({name for name in layout.names if name.startswith(_UNKNOWN)}):
        message = (
            f"these kinds are not known here, and are drawn as plain points: {', '.join(unknown)}. "
            "Find them in the game's layout editor: if they are not there either, the file is damaged."
        )
        file.doubt("unknown-object", message, Severity.NOTE)
    return layout, file.problems


def _name(kinds: dict[int, str], index: int, flags: int, heading_byte: int) -> str:
    if index in (CONTROL, CHECKPOINT):
        if index == CONTROL and not flags & 127:
            return "start position"
        return ("InSim " if index == CHECKPOINT else "") + (f"checkpoint {flags & 3}" if flags & 3 else "finish line")
    if index in (CIRCLE, ROUTE):
        return f"{'InSim circle' if index == CIRCLE else 'route checker'} {heading_byte}"
    kind = kinds.get(index, f"{_UNKNOWN} {index}")
    return f"{kind} {(flags & 63) + _NUMBERED[kind]}" if kind in _NUMBERED else kind
