"""The document: a lap, a track path and a layout, any of which may be absent."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from viewer.files.progress import Progress
from viewer.games.lfs.frames import WORLD
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.lyt import Layout, read_lyt
from viewer.games.lfs.motion import level_axes
from viewer.games.lfs.pth import Lane, Track, read_pth
from viewer.games.lfs.raf import read_raf
from viewer.games.lfs.recording_csv import BAD_SAMPLE, read_recording
from viewer.geometry.arrays import Floats, Ints
from viewer.rows.document import Document
from viewer.rows.placements import Placements, TextColumn
from viewer.rows.problems import Problem, Severity

KINDS = {".raf": "lap", ".csv": "lap", ".pth": "path", ".lyt": "layout"}

_POINTS_COMPARED = 500


class Circuit(Document):
    """Its placements are the layout's objects, then the path's nodes. Samples are found by time instead.

    `lap_lines` are the lines of a lap that was read from text.
    """

    def __init__(
        self,
        title: str,
        paths: Sequence[Path] = (),
        lap: Lap | None = None,
        track: Track | None = None,
        layout: Layout | None = None,
        problems: Sequence[Problem] = (),
        lap_lines: Ints | None = None,
    ) -> None:
        self.lap, self.track, self.layout, self.lap_lines = lap, track, layout, lap_lines
        self.object_count = len(layout.objects) if layout else 0
        self.lanes = track.lanes if track else ()
        self.headings_rad = np.concatenate(
            [layout.heading_rad if layout else [], *(_headings_rad(lane) for lane in self.lanes)]
        )
        super().__init__(title, paths, self._placements(), problems)

    @property
    def is_demo(self) -> bool:
        return self.lap is not None and self.lap.is_demo

    @property
    def caveat(self) -> str:
        left_out = any(problem.code == BAD_SAMPLE for problem in self.problems)
        return "rows that cannot be read are left out; the problems name them" if left_out else ""

    @property
    def lap_path(self) -> Path:
        return next((path for path in self.paths if KINDS[path.suffix.lower()] == "lap"), Path(self.title))

    def node_at(self, row: int) -> tuple[Lane, int]:
        node = row - self.object_count
        for lane in self.lanes:
            if node < len(lane.centre):
                return lane, node
            node -= len(lane.centre)
        raise IndexError(f"row {row} is no node")

    def row_id(self, row: int) -> int:
        return row if row < self.object_count else self.node_at(row)[1]

    def _placements(self) -> Placements:
        names = [TextColumn.of(self.layout.names if self.layout else ())]
        names += [TextColumn.repeated(f"{lane.name} node", len(lane.centre)) for lane in self.lanes]
        positions = [self.layout.position if self.layout else np.empty((0, 3)), *(lane.centre for lane in self.lanes)]
        files = [part.path for part in (self.layout, self.track) if part]
        file = np.where(np.arange(len(self.headings_rad)) < self.object_count, 0, len(files) - 1)
        rotations = level_axes(self.headings_rad)
        return Placements(WORLD.name, files, TextColumn.chain(names), np.vstack(positions), rotations, file=file)


def open_circuit(paths: Sequence[Path], progress: Progress) -> Circuit:
    lap, track, layout, lap_lines, problems = None, None, None, None, []
    for index, path in enumerate(paths):
        progress.report(index / len(paths), f"Reading {path.name}")
        match path.suffix.lower():
            case ".raf":
                lap, found = read_raf(path)
            case ".pth":
                track, found = read_pth(path)
            case ".lyt":
                layout, found = read_lyt(path)
            case _:
                lap, lap_lines, found = read_recording(path, progress)
        problems += found
    if lap and track:
        problems += _lap_off_track(lap, track)
    return Circuit(" + ".join(path.name for path in paths), paths, lap, track, layout, problems, lap_lines)


def _headings_rad(lane: Lane) -> Floats:
    x, y, _ = lane.forward.T
    return np.where(lane.forward.any(axis=1), np.arctan2(-x, y), np.nan)


def _lap_off_track(lap: Lap, track: Track) -> Iterator[Problem]:
    """Neither file says for sure which track it is for, so the places are compared."""
    from scipy.spatial import cKDTree

    lane, points = track.lanes[0], lap.samples["position"][:: len(lap) // _POINTS_COMPARED + 1]
    distances_m, nodes = cKDTree(lane.centre[:, :2]).query(points[:, :2])
    reach_m = np.abs(lane.outer_limits[nodes]).max(axis=1) + lane.length_m / len(lane.centre)
    if (share := float(np.mean(distances_m > reach_m))) > 0.2:
        message = (
            f"{share:.0%} of {lap.title} lies beyond this path's outer limits, so they are probably of different "
            "tracks. Open the path of the track that was driven."
        )
        yield Problem(Severity.WARNING, "lap-off-track", message, track.path)
