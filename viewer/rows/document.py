"""What a tab has open."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from viewer.files.bundled import is_example
from viewer.files.edits import Edit
from viewer.files.source import Seen
from viewer.files.text import TextFile, spliced_all
from viewer.geometry.arrays import NORTH, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale, bearing_of
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose
from viewer.rows.matching import Counterpart, match
from viewer.rows.placements import Placements
from viewer.rows.problems import Problem
from viewer.rows.selection import NOTHING, Selection
from viewer.rows.table import RowTable
from viewer.rows.writer import RowWriter


@dataclass(frozen=True, eq=False, kw_only=True)
class Document:
    """Files that were read, with what stands in them and what is wrong with them. An edit gives a new document.

    Its checks and its writer are handed to it, because they are written in terms of its own class.
    """

    title: str
    #: What the user opened. Opening them again gives the same document.
    paths: tuple[Path, ...]
    placements: Placements
    #: The files that can be edited. Their text is the truth.
    texts: Mapping[Path, TextFile] = field(default_factory=dict)
    #: Every file that was read. `Game.load` fills it in.
    seen: Mapping[Path, Seen] = field(default_factory=dict)
    #: Whatever the game's `GroundFinder` found, if anything.
    ground: Any = None
    read_problems: Sequence[Problem] = ()
    check: Callable[[Any], Iterable[Problem]] | None = None
    make_writer: Callable[[Any], RowWriter] | None = None

    @cached_property
    def rows(self) -> RowTable:
        return RowTable.of(self.placements)

    def pose_of(self, row: int, tree: FrameTree) -> Pose | None:
        """Where selecting a row puts the probe; None if the row is nowhere."""
        placements = self.placements
        if not placements.is_placed(row):
            return None
        return tree.pose_from(placements.frame, placements.position[row], placements.rotation[row])

    def described(self, row: int) -> str:
        """A row in a few words, for a list of them."""
        return self.rows.label[row]

    @property
    def is_example(self) -> bool:
        """Whether it is built in. What is only for teaching starts off on the user's own files."""
        return all(map(is_example, self.paths))

    # What is wrong

    @cached_property
    def problems(self) -> Sequence[Problem]:
        return [*self.read_problems, *(self.check(self) if self.check else ())]

    @property
    def is_checked(self) -> bool:
        """Whether `problems` are known, and so cost nothing."""
        return "problems" in vars(self)

    def problems_with(self, others: Sequence[Self]) -> Iterable[Problem]:
        """Problems that show only beside other documents that are checked with it."""
        return ()

    @property
    def caveat(self) -> str:
        """What must be known to read any of its positions rightly, if anything."""
        return ""

    # Listing

    @property
    def listed_rows(self) -> Ints:
        return np.arange(len(self.placements))

    @property
    def all_rows(self) -> Ints:
        """The listed rows, and those that only `list --all` gives."""
        return self.listed_rows

    @property
    def summary(self) -> str:
        """What it holds, in a few words."""
        return counted(len(self.listed_rows), "placement") if len(self.listed_rows) else ""

    @property
    def left_out(self) -> Sequence[str]:
        """A line for each reason why rows of the files are not listed, with how many they are."""
        return ()

    def records(self, tree: FrameTree, scale: HeadingScale, *, everything: bool = False) -> Iterator[dict[str, Any]]:
        """One for each listed row, for `coordscope list`."""
        return records_of(self.rows, self.all_rows if everything else self.listed_rows, tree, scale)

    # Comparing

    def compared_with(self, other: "Document") -> RowTable:
        """The rows as another version is held against them. They may have other ids and fields, and more may follow.

        A version that lacks the files is a plain `Document`.
        """
        return self.rows

    @property
    def counterpart(self) -> Counterpart | None:
        """Another copy of the rows that is open with them, such as a client's, if there is one."""
        return None

    # Editing

    @property
    def writer(self) -> RowWriter | None:
        # Not kept: a cycle would hold every past document in memory until the next collection.
        return self.make_writer(self) if self.make_writer else None

    def is_changed_by(self, edit: Edit) -> bool:
        return any(self.texts[s.file].text[s.start : s.stop] != s.text for s in edit.splices)

    def edited(self, edit: Edit) -> tuple[Self, Edit]:
        """The document after an edit, and the edit that takes it back."""
        texts, opposite = spliced_all(self.texts, edit)
        return self.reread(texts, edit), opposite

    def reread(self, texts: Mapping[Path, TextFile], edit: Edit) -> Self:
        """The document that has these `texts`, which the edit made of its own. One with a writer must have this."""
        raise NotImplementedError

    def successor_of(self, selection: Selection, earlier: Self) -> Selection:
        """What was selected in an earlier reading of the same files, as far as this one still has it."""
        if not selection.rows:
            return NOTHING
        is_unchanged = self.placements is earlier.placements
        return selection if is_unchanged else Selection(match(earlier.rows, self.rows).follow(selection.rows))

    def resumed(self, earlier: Self) -> Self:
        """Itself, with whatever the user had told an earlier reading of the same files."""
        return self

    # Saving

    @property
    def unsaved(self) -> list[TextFile]:
        return [text for text in self.texts.values() if text.is_unsaved]

    @property
    def saving_caveat(self) -> str:
        """Why the unsaved edits will not do all that the user may expect of them, if so. It is said on saving."""
        return ""

    def as_saved(self) -> Self:
        saved = {text.path: replace(text, saved=text.text) for text in self.unsaved}
        seen = {path: Seen.of(text) for path, text in saved.items()}
        return replace(self, texts={**self.texts, **saved}, seen={**self.seen, **seen})


def records_of(table: RowTable, rows: Ints, tree: FrameTree, scale: HeadingScale) -> Iterator[dict[str, Any]]:
    """Rows as `coordscope list` gives them."""
    placements = table.placements
    world_from_compass = tree.transform(placements.frame)
    forward = placements.rotation[rows] @ world_from_compass.directions(NORTH)
    headings = scale.from_bearing(bearing_of(world_from_compass.inverse().directions(forward)))
    width = len(tree[placements.frame].axes)
    for row, heading, placed in zip(rows.tolist(), headings.tolist(), placements.placed[rows], strict=True):
        file, line = placements.source(row)
        faces = placed and not np.isnan(heading)
        yield {
            "file": str(file),
            "line": line or None,
            "id": table.id_of(row),
            "name": placements.name[row],
            "position": placements.position[row, :width].tolist() if placed else None,
            "heading": (int(heading) if scale.whole else heading) if faces else None,
        }
