"""A text file as a value, so that an edit changes its own bytes and no others."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import chardet
import numpy as np
from numpy.typing import ArrayLike

from viewer.files.disk import read_bytes
from viewer.files.edits import Edit, Splice
from viewer.files.errors import InputError
from viewer.files.limits import MAX_LINES
from viewer.geometry.arrays import Ints, blocks

# With "ascii" allowed, chardet stops before its slow statistics. Latin-1 takes any byte, as the games do in a comment.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1"]
_BIG_ENDIAN = "utf-16-be"
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
_CONFLICT = "this is a merge conflict marker from git, which the game cannot read; finish the merge"
# One call on more bytes than these would hold the interpreter, and with it the window.
_BYTES_AT_ONCE = 2**22


@dataclass(frozen=True, eq=False)
class TextFile:
    """A file's `text` with its edits, and as it was last read or `saved`. Lines count from 1 and keep their ends."""

    path: Path
    encoding: str
    text: str
    saved: str

    @classmethod
    def decode(cls, data: bytes, path: Path) -> Self:
        count_lines(data, path)
        encoding = _encoding_of(data, path, len(data))
        try:
            text = data.decode(encoding)
        except UnicodeError as error:
            raise InputError(f"this is not valid {encoding} text; the file may be cut short", path) from error
        if ("<<<<<<<" in text or ">>>>>>>" in text) and (marker := _CONFLICT_MARKER.search(text)):
            raise InputError(_CONFLICT, path, text.count("\n", 0, marker.start()) + 1)
        # Python writes UTF-16 in the machine's byte order, whichever it read.
        return cls(path, _BIG_ENDIAN if data.startswith(codecs.BOM_UTF16_BE) else encoding, text, text)

    def encoded(self) -> bytes:
        try:
            return ("\ufeff" * (self.encoding == _BIG_ENDIAN) + self.text).encode(self.encoding)
        except UnicodeError as error:
            raise InputError(f"the new text cannot be written as {self.encoding}", self.path) from error

    # Lines

    def lines(self) -> list[str]:
        """Its lines, made anew each time, since they take more memory than the text."""
        return io.TextIOWrapper(io.BytesIO(self.text.encode()), "utf-8", newline="").readlines()

    @cached_property
    def line_starts(self) -> Ints:
        """Where each line starts, and then where the last one ends."""
        return np.cumsum([0, *map(len, self.lines())])

    @property
    def line_count(self) -> int:
        return len(self.line_starts) - 1

    def span_of(self, line: int) -> tuple[int, int]:
        return int(self.line_starts[line - 1]), int(self.line_starts[line])

    def line(self, number: int) -> str:
        return self.text[slice(*self.span_of(number))]

    def lines_of(self, offsets: ArrayLike) -> Ints:
        return np.asarray(np.searchsorted(self.line_starts[:-1], offsets, side="right"))

    @property
    def newline(self) -> str:
        """The line end that new lines should have."""
        return first[0] if (first := re.search(r"\r\n?|\n", self.text)) else "\n"

    # Edits

    def replacing_line(self, number: int, text: str = "") -> Splice:
        """The splice that puts `text`, which brings its own end, in place of a line. With none it removes the line."""
        return Splice(self.path, *self.span_of(number), text)

    def inserting_after(self, line: int, lines: Sequence[str]) -> Splice:
        """The splice that adds `lines`, given without ends. A file with no final line end still has none after it."""
        at, joined = self.span_of(line)[1], self.newline.join(lines)
        is_ended = self.text[at - 1] in "\r\n"
        return Splice(self.path, at, at, joined + self.newline if is_ended else self.newline + joined)

    def spliced(self, splices: Sequence[Splice]) -> tuple[Self, list[Splice]]:
        """The file after splices that come in order, and the splices that take them back."""
        pieces, undoing, done, growth = [], [], 0, 0
        for splice in splices:
            assert splice.start >= done, "splices overlap"
            pieces += [self.text[done : splice.start], splice.text]
            old, start = self.text[splice.start : splice.stop], splice.start + growth
            undoing.append(Splice(self.path, start, start + len(splice.text), old))
            done, growth = splice.stop, growth + len(splice.text) - len(old)
        return replace(self, text="".join([*pieces, self.text[done:]])), undoing

    # Saving

    @cached_property
    def is_unsaved(self) -> bool:
        """An edit that was undone leaves nothing to save."""
        return self.text != self.saved

    def as_on_disk(self) -> Self:
        return replace(self, text=self.saved)

    def changed_on_disk(self) -> bool:
        try:
            return read_bytes(self.path) != self.as_on_disk().encoded()
        except InputError:
            return True


def count_lines(data: bytes, path: Path) -> int:
    """How many line ends there are, if that is within the limit."""
    parts = list(blocks(0, len(data), _BYTES_AT_ONCE))
    count = max(sum(data.count(end, part.start, part.stop) for part in parts) for end in (b"\n", b"\r"))
    if count > MAX_LINES:
        raise InputError(f"{count:,} lines is over the limit of {MAX_LINES:,} a file", path)
    return count


def streamed_lines(data: bytes, path: Path) -> Iterator[str]:
    """The lines of a long file that is never edited. Its start gives the encoding, and what does not fit is U+FFFD."""
    stream = io.TextIOWrapper(io.BytesIO(data), _encoding_of(data, path, _BYTES_AT_ONCE), "replace", newline="")
    for number, line in enumerate(stream, 1):
        if _CONFLICT_MARKER.match(line):
            raise InputError(_CONFLICT, path, number)
        yield line


def _encoding_of(data: bytes, path: Path, most_bytes: int) -> str:
    found = chardet.detect(data, max_bytes=most_bytes, include_encodings=_ENCODINGS, prefer_superset=False)
    if (encoding := found["encoding"]) is None:
        raise InputError("this is not a text file", path)
    # Plain ASCII is UTF-8 that has had no accent yet.
    return "utf-8" if encoding == "ascii" else encoding


def spliced_all(texts: Mapping[Path, TextFile], edit: Edit) -> tuple[dict[Path, TextFile], Edit]:
    """The files after an edit, and the edit that takes it back."""
    after, undoing = dict(texts), []
    for file in edit.files:
        after[file], opposites = after[file].spliced(edit.splices_in(file))
        undoing += opposites
    return after, replace(edit, splices=tuple(undoing))
