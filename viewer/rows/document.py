"""What a tab has open."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from viewer.files.bundled import is_example
from viewer.files.edits import Edit, Splice
from viewer.files.text import TextFile
from viewer.geometry.arrays import Ints
from viewer.rows.placements import Placements
from viewer.rows.problems import Problem


class Document:
    """Files that were read, with what stands in them and what is wrong with them.

    `paths` are what the user opened, and opening them again gives the same document. `sources` are all the
    files that were read, to be watched.
    """

    def __init__(
        self,
        title: str,
        paths: Sequence[Path],
        placements: Placements,
        problems: Sequence[Problem] = (),
        sources: Iterable[Path] | None = None,
    ) -> None:
        self.title = title
        self.paths = tuple(paths)
        self.sources = tuple(paths if sources is None else sources)
        self.placements = placements
        self._problems = problems

    @property
    def problems(self) -> Sequence[Problem]:
        return self._problems

    @property
    def caveat(self) -> str:
        """What must be known to read any of its positions rightly, if anything."""
        return ""

    @property
    def left_out(self) -> Sequence[str]:
        """A line for each reason why rows of the files are not among the placements, with how many they are."""
        return ()

    @property
    def is_example(self) -> bool:
        """Whether it is built in. What is only for teaching starts off on the user's own files."""
        return all(map(is_example, self.paths))

    def row_id(self, row: int) -> int | str | None:
        """The game's own identifier for a row."""
        return None

    def row_at(self, file: Path, line: int) -> int | None:
        rows = self.placements.rows_at(file, line)
        return int(rows[0]) if len(rows) else None

    def row_like(self, earlier: Self, row: int) -> int | None:
        """The row here that stands for a row of an earlier reading of the same files.

        It has the same file, name and id; of several such, it is the nearest in the file.
        """
        if row >= len(earlier.placements):
            return None
        now, (file, _), name = self.placements, earlier.placements.source(row), earlier.placements.name[row]
        if file not in now.files:
            return None
        rows = np.flatnonzero(now.name.where(name.__eq__) & (now.file == now.files.index(file)))
        nearest_first = rows[np.argsort(np.abs(rows - row), kind="stable")].tolist()
        return next((found for found in nearest_first if self.row_id(found) == earlier.row_id(row)), None)


class TextDocument(Document, ABC):
    """A document that can be edited. Its text is the truth: an edit changes lines, which are read again.

    `moved` holds the rows that the last edit moved, and is None if it made new `placements`.
    """

    def __init__(
        self,
        title: str,
        paths: Sequence[Path],
        placements: Placements,
        texts: Iterable[TextFile],
        problems: Sequence[Problem] = (),
        sources: Iterable[Path] | None = None,
    ) -> None:
        self.texts = {text.path: text for text in texts}
        super().__init__(title, paths, placements, problems, self.texts if sources is None else sources)
        self.revision = 0
        self.moved: Ints | None = None

    def is_changed_by(self, edit: Edit) -> bool:
        return any(tuple(self.texts[s.file].lines[s.span]) != s.lines for s in edit.splices)

    def apply(self, edit: Edit) -> Edit:
        """Make the edit, and return the one that takes it back."""
        undoing: list[Splice] = []
        for splice in edit.splices:
            text = self.texts[splice.file]
            undoing.append(Splice(splice.file, splice.line, len(splice.lines), tuple(text.lines[splice.span])))
            text.lines[splice.span] = splice.lines
            text.edited = True
        self.moved = self.reread(edit.splices, undoing)
        self.revision += 1
        return Edit(edit.label, tuple(reversed(undoing)))

    @abstractmethod
    def reread(self, made: Sequence[Splice], undoing: Sequence[Splice]) -> Ints | None:
        """Bring placements and problems into line with the text. Returns the new value of `moved`."""

    @property
    def saving_caveat(self) -> str:
        """Why the unsaved edits will not do all that the user may expect of them, if so. It is said on saving."""
        return ""

    @property
    def edited_texts(self) -> list[TextFile]:
        return [text for text in self.texts.values() if text.is_unsaved]
