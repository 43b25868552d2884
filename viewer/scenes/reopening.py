"""From a scene's file to what a tab is to show. It only reads, and what it cannot bring back is a listed problem."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.progress import Progress
from viewer.files.records import Key, RecordError, key_text, restored
from viewer.files.source import Source
from viewer.files.toml_file import TomlFile
from viewer.games.game import AnyGame
from viewer.games.marks import Note
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.frames import COMPASS, FrameTree
from viewer.geometry.orbit import Orbit
from viewer.geometry.pose import Pose
from viewer.geometry.transform import Transform
from viewer.rows.document import Document
from viewer.rows.problems import Problem, Severity
from viewer.rows.selection import NOTHING, Selection, selection_of
from viewer.scenes.capturing import Sight, Viewpoint
from viewer.scenes.saved_scene import SCENE_VERSION, SavedRow, SavedScene
from viewer.scenes.settings import settings_of

# Finding a fault's line reads the file several times.
_MOST_FAULTS = 12
_SAME_PLACE = 1e-6


@dataclass(frozen=True)
class Reopened:
    """A scene's `sight`, and how that falls short of its file."""

    sight: Sight
    faults: Sequence[Problem]


def reopened(path: Path, games: Sequence[AnyGame], progress: Progress | None = None) -> Reopened:
    """It raises `InputError` only if the scene's own file cannot be used."""
    return _Reading(path, games, progress or Progress()).result()


class _Reading:
    def __init__(self, path: Path, games: Sequence[AnyGame], progress: Progress) -> None:
        self._file, self._progress = TomlFile(path, "scene", SCENE_VERSION), progress
        self._faults: list[Problem] = []
        self._unknown: list[Key] = []
        try:
            self._scene: SavedScene = restored(self._file.table, SavedScene, (), self._unknown)
        except RecordError as error:
            raise self._file.refusal(error.key, str(error)) from error
        by_key = {game.coordinates.key: game for game in games}
        if self._scene.tab not in by_key:
            raise self._file.refusal(("tab",), f"tab is one of {', '.join(by_key)}, not {quoted(self._scene.tab)}")
        self._game = by_key[self._scene.tab]
        self._tree = FrameTree(frame for game in games for frame in game.coordinates.frames)

    def result(self) -> Reopened:
        scene, compass_from_world = self._scene, self._tree.transform(COMPASS, self._game.coordinates.world)
        document, paths = self._document()
        ground_folder = self._found(scene.ground, ("ground",)) if scene.ground and paths else None
        if paths:
            document = self._with_ground(document, ground_folder)
        snapshot = self._game.first_snapshot(document, self._tree)
        if paths or not scene.files:
            snapshot = replace(snapshot, settings=self._settings(snapshot.settings))
            snapshot = replace(snapshot, selection=self._selection(snapshot))
        else:
            snapshot = replace(snapshot, selection=NOTHING)
        snapshot = replace(snapshot, probe=self._probe(compass_from_world) or snapshot.selected_pose or snapshot.probe)
        if scene.hidden_layers is not None:
            snapshot = replace(snapshot, hidden_layers=scene.hidden_layers)
        for key in self._unknown:
            self._warn(key, "unknown-key", f"{key_text(key)} means nothing to this Coordscope, and is ignored.")
        tape = None if scene.tape is None else compass_from_world.points(scene.tape)
        sight = Sight(
            snapshot,
            paths,
            ground_folder,
            self._viewpoint(compass_from_world),
            None if tape is None else (tape[0], tape[1]),
            [Note(note.text, compass_from_world.points(note.position)) for note in scene.note],
            self._problem(snapshot) if scene.problem else None,
            scene.side_view,
        )
        return Reopened(sight, self._faults)

    def _warn(self, key: Key, code: str, message: str, severity: Severity = Severity.WARNING) -> None:
        if len(self._faults) < _MOST_FAULTS:
            self._faults.append(Problem(severity, code, message, self._file.path, self._file.line_of(key)))
        elif len(self._faults) == _MOST_FAULTS:
            self._faults.append(Problem(severity, "too-many-problems", "there are more.", self._file.path))

    def _found(self, name: str, key: Key) -> Path | None:
        # On Windows, merely looking at an absolute path may call another computer.
        if PureWindowsPath(name).anchor:
            self._warn(key, "missing-file", f"{name} is left out: a scene's paths must be relative.", Severity.ERROR)
        elif not os.path.exists(path := self._file.path.resolve().parent / name):
            self._warn(key, "missing-file", f"{name} is missing, so the scene opens without it.", Severity.ERROR)
        else:
            return path.resolve()
        return None

    def _document(self) -> tuple[Document, list[Path]]:
        """As many of its files as open, or else the example."""
        paths = [path for name in self._scene.files if (path := self._found(name, ("files",)))]
        while paths:
            try:
                return self._game.load(paths, Source(self._progress)), paths
            except InputError as error:
                self._warn(("files",), "unreadable-file", f"the scene opens without {error}.", Severity.ERROR)
                paths = [path for path in paths if path != error.file] if error.file in paths else []
        if self._scene.files:
            self._warn(("files",), "no-files", "none of its files opens, so its places are shown on the example.")
        return self._game.load((), Source(self._progress)), []

    def _with_ground(self, document: Document, folder: Path | None) -> Document:
        try:
            document = self._game.with_ground(document, Source(self._progress), folder)
        except InputError as error:
            self._warn(("ground",), "unreadable-file", f"the scene opens without the ground of {error}.")
        return document

    def _settings(self, settings: Any) -> Any:
        """Each by itself, so that one which no longer fits costs no other."""
        known, given = settings_of(self._scene.tab), self._scene.settings
        self._unknown += [("settings", key) for key in given if key not in known]
        for key in filter(given.__contains__, known):
            try:
                settings = known[key].applied(settings, given[key], self._unknown)
            except RecordError as error:
                self._warn(error.key, "bad-setting", f"{error}. It is left as the tab opens.")
        return settings

    def _selection(self, snapshot: AnySnapshot) -> Selection:
        document = snapshot.document
        if self._scene.pick is not None:
            return self._pick(snapshot)
        rows = []
        for index, saved in enumerate(self._scene.selected):
            if (row := _row_like(saved, document)) is None:
                self._warn(("selected", index), "missing-row", f"{quoted(saved.name)} is no longer in {saved.file}.")
                continue
            rows.append(row)
            if saved.position and not _stands_at(document, row, saved):
                self._warn(("selected", index), "moved-row", f"{quoted(saved.name)} has moved since this was saved.")
        return Selection(tuple(dict.fromkeys(rows)))

    def _pick(self, snapshot: AnySnapshot) -> Selection:
        """A game in which other things than rows are picked opens with one picked, and that gives their type."""
        document, pick = snapshot.document, NOTHING
        try:
            if type(snapshot.selection) is not Selection:
                pick = restored(self._scene.pick, type(snapshot.selection), ("pick",), self._unknown)
        except RecordError as error:
            raise self._file.refusal(error.key, str(error)) from error
        if (found := document.successor_of(pick, document)) == NOTHING:
            self._warn(("pick",), "missing-row", "what was picked is no longer there.")
        return selection_of(found)

    def _probe(self, compass_from_world: Transform) -> Pose | None:
        if (probe := self._scene.probe) is None:
            return None
        position = compass_from_world.points(probe.position)
        if probe.axes is None:
            return Pose(position).facing(probe.bearing)
        axes = np.array(probe.axes)
        if not (np.allclose(axes @ axes.T, np.eye(3), atol=1e-3) and np.linalg.det(axes) > 0):
            raise self._file.refusal(("probe", "axes"), "probe.axes must be the right, forward and up of a rotation")
        return Pose(position, axes.T)

    def _viewpoint(self, compass_from_world: Transform) -> Viewpoint | None:
        if (view := self._scene.view) is None:
            return None
        orbit = Orbit(*view.orbit) if view.orbit else None
        return Viewpoint(compass_from_world.points(view.centre), np.array(view.size), orbit, view.rulers)

    def _problem(self, snapshot: AnySnapshot) -> Problem | None:
        """The one of that code which is about the selection, or else the probe's place."""

        def distance(problem: Problem) -> float:
            return np.inf if problem.points is None else np.abs(problem.points[0] - snapshot.probe.position).max()

        alike = (problem for problem in snapshot.problems if problem.code == self._scene.problem)
        here = (problem for problem in alike if selection_of(problem.row) == snapshot.selection)
        return min(here, key=distance, default=None)


def _row_like(saved: SavedRow, document: Document) -> int | None:
    """The row of that name and id. Of several, it must be where the saved one stood, or else on its line."""
    placements, table = document.placements, document.rows
    alike = placements.name.where(saved.name.__eq__) & (True if saved.id is None else table.id == saved.id)
    rows = np.flatnonzero(alike)
    in_file = np.array([file.name == saved.file for file in placements.files], bool)[placements.file[rows]]
    if in_file.any() or (saved.id is None and saved.file):
        rows = rows[in_file]
    if len(rows) > 1:
        merit = 2 * _stands_at(document, rows, saved) + (placements.line[rows] == saved.line)
        rows = rows[merit == max(merit.max(), 1)]
    return int(rows[0]) if len(rows) else None


def _stands_at(document: Document, rows: Any, saved: SavedRow) -> Any:
    return np.abs(document.placements.position[rows] - (saved.position or np.nan)).max(axis=-1) < _SAME_PLACE
