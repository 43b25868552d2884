"""The one interface through which the window and the command line know a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os.path import isdir, isfile
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.games.coordinates import Coordinates
from viewer.games.inspection import Inspection
from viewer.geometry.arrays import NORTH, Floats, Ints
from viewer.geometry.frames import COMPASS, Frame, FrameTree
from viewer.geometry.headings import BEARING, bearing_of, compass_point
from viewer.geometry.numbers import counted, fixed, measured
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import EulerOrder, RotationForm
from viewer.geometry.working import point_text
from viewer.rows.document import Document
from viewer.rows.problems import Problem

D = TypeVar("D", bound=Document)
S = TypeVar("S")
Quantity = float | str | bool


@dataclass(frozen=True, eq=False)
class Snapshot(Generic[D, S]):
    """One tab at one moment. Every change makes a new snapshot, and every view draws from it.

    `settings` is the game's own frozen record of what its tab's controls say. While `carrying`, the selection is
    being dragged to where the probe is, and its file is not yet changed.
    """

    game: Game[D, S]
    fixed_tree: FrameTree
    document: D
    settings: S
    probe: Pose
    selection: int | None = None
    carrying: bool = False

    @cached_property
    def tree(self) -> FrameTree:
        """The fixed frames of all games, and this game's frames of the moment."""
        return self.fixed_tree.extended(self.game.live_frames(self))

    @cached_property
    def inspection(self) -> Inspection:
        return self.game.inspect(self)

    @cached_property
    def selected_pose(self) -> Pose | None:
        return None if self.selection is None else self.game.pose_of(self, self.selection)

    @property
    def problems(self) -> Sequence[Problem]:
        return self.game.problems(self)

    @property
    def inspected(self) -> int | None:
        """The selection, unless the probe has left it."""
        pose = self.selected_pose
        return self.selection if pose is None or self.carrying or pose.coincides(self.probe) else None

    @property
    def carried_points(self) -> Floats:
        """Where the selection and its contents would be if it stood at the probe, in `compass`."""
        placements, start = self.document.placements, self.selected_pose
        assert start is not None and self.selection is not None
        positions = placements.position[placements.with_contents(self.selection)]
        offsets = self.fixed_tree.transform(COMPASS, placements.frame).points(positions) - start.position
        return np.asarray(self.probe.position + offsets @ start.rotation @ self.probe.rotation.T)

    def probe_in(self, frame: str) -> Floats:
        return self.tree.transform(frame).points(self.probe.position)

    def probe_at(self, frame: str, numbers: Sequence[float]) -> Pose:
        """The probe moved to these numbers of a frame. Given two, it keeps its height."""
        point = self.probe_in(frame)
        ground = np.arange(3) if len(numbers) == 3 else ground_axes(self.tree, frame)
        point[ground] = numbers
        return self.probe.at(self.tree.transform(COMPASS, frame).points(point))


@dataclass(frozen=True)
class Opening(Generic[S]):
    """How a document first appears. With a selection, the probe starts on that instead."""

    settings: S
    probe: Pose = Pose()  # noqa: RUF009 - a Pose is immutable
    selection: int | None = None


@dataclass(frozen=True)
class Reading:
    """One way to understand text given to Go to. `explanation` completes "Read as ..."."""

    explanation: str
    pose: Pose
    selection: int | None = None
    #: The tab's settings to go on with, where the text also says which map it means.
    settings: Any = None


class NothingToShowError(InputError):
    """A sound file that holds nothing to open. To `check` it is a note with this code."""

    def __init__(self, code: str, cause: str, file: Path, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.code = code


class Game(ABC, Generic[D, S]):
    """A game holds no state. It is the `game` module of the package named by its key."""

    euler_order: EulerOrder = "ZXY"
    #: The form of rotation that its files hold, if they hold more than a heading.
    rotation_form: RotationForm | None = None
    suffixes: tuple[str, ...]
    #: Files of these kinds in a folder are each a document, so opening the folder offers them.
    folder_suffixes: tuple[str, ...] = ()
    go_to_hint: str

    def __init__(self, key: str, coordinates: Coordinates) -> None:
        self.key = key
        self.title = coordinates.title
        self.world = coordinates.world
        self.heading = coordinates.heading

    # Opening

    def claims(self, path: Path) -> bool:
        """Whether a file or folder is this game's. It may be broken all the same."""
        return bool(self._files_in(path)) or (path.is_file() and path.suffix.lower() in self.suffixes)

    def claims_deeper(self, folder: Path) -> bool:
        """Whether its files lie somewhere under a folder. It is asked only if no game claims the folder."""
        return False

    def parts(self, path: Path) -> Sequence[Path]:
        """The separate documents under a path. The window asks which; the command line takes them all."""
        return self._files_in(path) or (path,)

    def _files_in(self, path: Path) -> list[Path]:
        """A file that cannot be read is among them, so that opening it says why. An editor's hidden lock is not."""
        children = path.iterdir() if path.is_dir() else ()
        named = (file for file in children if file.suffix.lower() in self.folder_suffixes)
        # Unlike those of `Path`, these tests raise nothing where permission is lacking.
        return sorted(file for file in named if (isfile(file) if file.name[0] == "." else not isdir(file)))  # noqa: PTH112, PTH113

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        """What to have open once `path` is opened too. By default it replaces the rest."""
        return (path,)

    @abstractmethod
    def open(self, paths: Sequence[Path], progress: Progress) -> D:
        """Runs off the GUI thread. Raises `InputError` for what cannot be read."""

    @abstractmethod
    def example(self) -> D: ...

    @abstractmethod
    def opening(self, document: D, settings: S | None) -> Opening[S]:
        """`settings` are those in force, if the tab had a document before."""

    def reloaded(self, before: Snapshot[D, S], document: D) -> S:
        """The settings to go on with when the files changed on disk and were read again."""
        return before.settings

    def problems(self, snapshot: Snapshot[D, S]) -> Sequence[Problem]:
        """The problems to list under the tab's settings: the same object for as long as they do not change."""
        return snapshot.document.problems

    def problems_between(self, documents: Sequence[D]) -> Iterable[Problem]:
        """Problems that show only when several documents are checked together."""
        return ()

    # Inspecting

    def live_frames(self, snapshot: Snapshot[D, S]) -> Sequence[Frame]:
        """Frames that come and go or move, parents first. Use `snapshot.fixed_tree` here, not `tree`."""
        return ()

    def pose_of(self, snapshot: Snapshot[D, S], row: int) -> Pose | None:
        """Where selecting a row puts the probe; None if the row is nowhere."""
        placements = snapshot.document.placements
        if not placements.is_placed(row):
            return None
        return snapshot.fixed_tree.pose_from(placements.frame, placements.position[row], placements.rotation[row])

    @abstractmethod
    def inspect(self, snapshot: Snapshot[D, S]) -> Inspection: ...

    def copies(self, snapshot: Snapshot[D, S]) -> Mapping[str, str]:
        """The probe as the game's own text, by the name of each form."""
        return {}

    def readout(self, snapshot: Snapshot[D, S], point: Floats) -> str:
        """What lies under the cursor, for a point in `compass`."""
        return " | ".join(ground_text(snapshot.tree, name, point) for name in snapshot.inspection.frames)

    def measure(self, snapshot: Snapshot[D, S], start: Floats, end: Floats) -> str:
        """The tape between two points in `compass`."""
        world = snapshot.tree[self.world]
        length = np.linalg.norm(snapshot.tree.transform(self.world).directions(end - start))
        parts = [measured(float(length), world.unit, 2)]
        if not np.isnan(bearing := float(bearing_of(end - start))):
            parts.append(f"bearing {fixed(bearing, 1)}° {compass_point(bearing)}")
            if self.heading is not BEARING:
                parts.append(f"{self.heading.label} {self.heading.text(bearing)}")
        return ", ".join(parts)

    def quantities(self, snapshot: Snapshot[D, S]) -> Mapping[str, Quantity]:
        """What its lesson quotes and checks, besides the probe's own numbers."""
        return {}

    # Go to

    def read_text(self, snapshot: Snapshot[D, S], text: str) -> Sequence[Reading]:
        """Readings of text in one of the game's own forms; none for any other text, bare numbers included.

        Raises `InputError` for text that is plainly in such a form, but wrong.
        """
        return ()

    def read_numbers(self, snapshot: Snapshot[D, S], numbers: Sequence[float]) -> Sequence[Reading]:
        """Readings of bare numbers. Given several, the window asks which was meant."""
        return (reading_in(snapshot, self.world, numbers),)

    # Editing

    def can_move(self, snapshot: Snapshot[D, S], row: int) -> bool:
        return False

    def move(self, snapshot: Snapshot[D, S], row: int, pose: Pose) -> Edit:
        """The edit that puts a row at a pose."""
        raise InputError(f"{self.title} files are opened read-only")

    # Listing

    def contents(self, document: D) -> str:
        """What a document holds, in a few words."""
        count = len(self.listed_rows(document))
        return counted(count, "placement") if count else ""

    def listed_rows(self, document: D) -> Ints:
        return np.arange(len(document.placements))

    def listing(self, document: D, tree: FrameTree) -> Iterator[dict[str, Any]]:
        """One record a placement, for `coordscope list`."""
        placements, rows = document.placements, self.listed_rows(document)
        world_from_compass = tree.transform(placements.frame)
        forward = placements.rotation[rows] @ world_from_compass.directions(NORTH)
        bearings = bearing_of(world_from_compass.inverse().directions(forward))
        headings = self.heading.from_bearing(bearings)
        width = len(tree[placements.frame].axes)
        for row, heading, placed in zip(rows.tolist(), headings.tolist(), placements.placed[rows], strict=True):
            file, line = placements.source(row)
            faces = placed and not np.isnan(heading)
            yield {
                "file": str(file),
                "line": line or None,
                "id": document.row_id(row),
                "name": placements.name[row],
                "position": placements.position[row, :width].tolist() if placed else None,
                "heading": (int(heading) if self.heading.whole else heading) if faces else None,
            }


AnyGame = Game[Any, Any]
AnySnapshot = Snapshot[Any, Any]


def ground_axes(tree: FrameTree, frame: str) -> Ints:
    """The indices of a frame's two axes that are not its height."""
    return np.delete(np.arange(3), np.abs(tree.transform(frame).linear[:, 2]).argmax())


def ground_text(tree: FrameTree, frame: str, point: Floats) -> str:
    """A `compass` point as a frame's two ground numbers, such as "world x 3.5, z -4.0"."""
    numbers, axes = tree.transform(frame).points(point), tree[frame].axes
    decimals = min(tree[frame].decimals, 2)
    parts = [f"{axes[i]} {fixed(numbers[i], decimals)}" for i in ground_axes(tree, frame) if i < len(axes)]
    return f"{tree[frame].label} {', '.join(parts)}"


def reading_in(snapshot: AnySnapshot, frame: str, numbers: Sequence[float]) -> Reading:
    """Two or three numbers as a position in a frame."""
    if len(numbers) not in (2, 3):
        raise InputError(f"a position is 2 or 3 numbers, and this is {len(numbers)}")
    pose = snapshot.probe_at(frame, numbers)
    if len(numbers) == 2:
        return Reading(ground_text(snapshot.tree, frame, pose.position), pose)
    found = snapshot.tree[frame]
    return Reading(f"{found.label} {', '.join(found.axes)} = {point_text(found, np.array(numbers))}", pose)
