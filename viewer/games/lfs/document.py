"""The document: a lap, a track path and a layout, any of which may be absent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from viewer.games.lfs.formats.lyt import TrackLayout
from viewer.games.lfs.formats.pth import Lane, Track
from viewer.games.lfs.formats.recording_csv import BAD_SAMPLE
from viewer.games.lfs.frames import WORLD
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.locating import kind_of
from viewer.games.lfs.motion import level_axes
from viewer.games.lfs.splitting import TimedLap, split
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale
from viewer.geometry.numbers import counted, joined
from viewer.rows.document import Document
from viewer.rows.placements import Placements
from viewer.rows.table import NO_ID, RowKind, RowTable
from viewer.rows.text_column import TextColumn

_KINDS = (
    RowKind("", "dim", fade=0.3, faces=False, is_minor=True),
    RowKind("layout", 6),
    RowKind("layout", 6),  # A kind of their own, so that checkpoints are named before cones.
    RowKind("layout", 6, faces=False),
)
_NODE, _OBJECT, _WITH_SHAPE, _WITHOUT_HEADING = range(len(_KINDS))
_COMPARED = ("type", "flags", "road", "outer limits", "line")


@dataclass(frozen=True, eq=False, kw_only=True)
class Circuit(Document):
    """A lap, a path and a layout. Its rows are the layout's objects, then the path's nodes; samples go by time."""

    lap: Lap | None
    track: Track | None
    layout: TrackLayout | None
    #: For each row; NaN where it has none.
    headings_rad: Floats
    #: The line of each sample, for a lap that was read from text.
    lap_lines: Ints | None = None
    laps: tuple[TimedLap, ...] = ()
    #: Those of a second file, which is open only to be a ghost.
    other_laps: tuple[TimedLap, ...] = ()

    @classmethod
    def of(
        cls, lap: Lap | None, track: Track | None, layout: TrackLayout | None, other: Lap | None = None, **rest: Any
    ) -> Self:
        rest |= {"laps": split(lap, track) if lap else (), "other_laps": split(other, track) if other else ()}
        lanes, objects = track.lanes if track else (), layout.names if layout else ()
        names = [
            TextColumn.of(objects),
            *(TextColumn.repeated(f"{lane.name} node", len(lane.centre)) for lane in lanes),
        ]
        positions = np.vstack([layout.position if layout else np.empty((0, 3)), *(lane.centre for lane in lanes)])
        headings = np.concatenate([layout.heading_rad if layout else [], *(lane.heading_rad for lane in lanes)])
        files = [part.path for part in (layout, track) if part]
        file = np.where(np.arange(len(positions)) < len(objects), 0, len(files) - 1)
        placements = Placements(WORLD.name, files, TextColumn.chain(names), positions, level_axes(headings), file=file)
        return cls(placements=placements, lap=lap, track=track, layout=layout, headings_rad=headings, **rest)

    @cached_property
    def rows(self) -> RowTable:
        """A row's id is its number in the layout, or in its lane."""
        counts = [self.object_count, *(len(lane.centre) for lane in self.lanes)]
        ids, shapes = np.concatenate([np.arange(count) for count in counts]), self.layout.shapes if self.layout else {}
        kind = np.full(len(ids), _OBJECT)
        kind[list(shapes)] = _WITH_SHAPE
        kind[np.isnan(self.headings_rad)] = _WITHOUT_HEADING
        kind[self.object_count :] = _NODE
        return RowTable.of(self.placements, id=ids, kind=kind, kinds=_KINDS, shapes=shapes)

    def compared_with(self, other: Document) -> RowTable:
        """Without ids: deleting one cone renumbers all that follow it."""
        objects = self.layout.objects[["index", "flags"]].tolist() if self.layout else []
        rows = [{"type": str(index), "flags": f"0x{flags:02x}"} for index, flags in objects]
        for lane in self.lanes:
            limits = zip(lane.road_limits.tolist(), lane.outer_limits.tolist(), strict=True)
            rows += [{"road": joined(road), "outer limits": joined(outer)} for road, outer in limits]
        for name, node in self.track.lines.items() if self.track else ():
            rows[self.object_count + node]["line"] = name
        columns = {name: TextColumn.of([row.get(name, "") for row in rows]) for name in _COMPARED}
        return replace(self.rows, id=np.full(len(self.rows), NO_ID), fields=columns)

    @property
    def object_count(self) -> int:
        return len(self.layout.objects) if self.layout else 0

    @property
    def lanes(self) -> tuple[Lane, ...]:
        return self.track.lanes if self.track else ()

    def lane_of(self, row: int) -> Lane:
        ends = self.object_count + np.cumsum([len(lane.centre) for lane in self.lanes])
        return self.lanes[int(ends.searchsorted(row, side="right"))]

    @property
    def is_demo(self) -> bool:
        return self.lap is not None and self.lap.is_demo

    @property
    def caveat(self) -> str:
        left_out = any(problem.code == BAD_SAMPLE for problem in self.read_problems)
        return "rows that cannot be read are left out; the problems name them" if left_out else ""

    @property
    def summary(self) -> str:
        counts = {
            "sample": len(self.lap or ()),
            "path node": len(self.placements) - self.object_count,
            "object": self.object_count,
        }
        return ", ".join(counted(count, noun) for noun, count in counts.items() if count)

    @property
    def listed_rows(self) -> Ints:
        """The samples are listed too, after the rows."""
        return np.arange(len(self.placements) + len(self.lap or ()))

    def records(self, tree: FrameTree, scale: HeadingScale, *, everything: bool = False) -> Iterator[dict[str, Any]]:
        placements = self.placements
        for row, heading in enumerate(self.headings_rad.tolist()):
            place = placements.source(row)[0], None, int(self.rows.id[row]), placements.name[row]
            yield _record(*place, placements.position[row].tolist(), heading)
        if self.lap:
            path = next((path for path in reversed(self.paths) if kind_of(path) == "lap"), Path(self.title))
            for index, sample in enumerate(self.lap.samples):
                line = None if self.lap_lines is None else int(self.lap_lines[index])
                yield _record(path, line, index, "sample", sample["position"].tolist(), float(sample["angles"][0]))


def _record(file: Path, line: int | None, id_: int, name: str, position: list[float], heading: float) -> dict[str, Any]:
    known = None if math.isnan(heading) else heading
    return {"file": str(file), "line": line, "id": id_, "name": name, "position": position, "heading": known}
