"""A text file held as lines, so that an edit changes its own bytes and no others."""

import codecs
import io
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from viewer.files.disk import make_folder, read_bytes, write_together
from viewer.files.errors import InputError
from viewer.files.limits import MAX_LINES

_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)


class TextFile:
    """`lines` keep their line ends."""

    def __init__(self, path: Path) -> None:
        import chardet  # Slow to import, and most commands read no file.

        data = read_bytes(path)
        if (count := max(data.count(b"\n"), data.count(b"\r"))) > MAX_LINES:
            raise InputError(f"{count:,} lines is over the limit of {MAX_LINES:,} a file", path)
        # With "ascii" allowed, chardet stops before its slow statistics.
        allowed = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252"]
        found = chardet.detect(data, max_bytes=len(data), include_encodings=allowed, prefer_superset=False)
        # Plain ASCII is UTF-8 that has had no accent yet.
        encoding = "utf-8" if found["encoding"] == "ascii" else found["encoding"]
        if encoding is None:
            raise InputError("this is not a text file", path)
        try:
            self.lines = io.TextIOWrapper(io.BytesIO(data), encoding, newline="").readlines()
        except UnicodeError as error:
            raise InputError(f"this is not valid {encoding} text; the file may be cut short", path) from error
        _refuse_conflict(path, self.text)
        self.path = path
        self.encoding = encoding
        self.edited = False
        self._big_endian = data.startswith(codecs.BOM_UTF16_BE)
        self._checksum_on_disk = zlib.crc32(data)

    @property
    def text(self) -> str:
        return "".join(self.lines)

    @property
    def newline(self) -> str:
        """The line end that new lines should have."""
        first = self.lines[0] if self.lines else ""
        return first[len(first.rstrip("\r\n")) :] or "\n"

    def encoded(self) -> bytes:
        try:
            # Python writes UTF-16 in the machine's byte order, whichever it read.
            return f"\ufeff{self.text}".encode("utf-16-be") if self._big_endian else self.text.encode(self.encoding)
        except UnicodeError as error:
            raise InputError(f"the new text cannot be written as {self.encoding}", self.path) from error

    @property
    def is_unsaved(self) -> bool:
        """An edit that was undone leaves nothing to save."""
        return self.edited and zlib.crc32(self.encoded()) != self._checksum_on_disk

    def changed_on_disk(self) -> bool:
        try:
            return zlib.crc32(read_bytes(self.path)) != self._checksum_on_disk
        except InputError:
            return True


def save_together(texts: Sequence[TextFile]) -> None:
    contents = {text.path: text.encoded() for text in texts}
    for path in contents:
        make_folder(path.parent)
    write_together(contents)
    for text in texts:
        text._checksum_on_disk, text.edited = zlib.crc32(contents[text.path]), False


def _refuse_conflict(path: Path, text: str) -> None:
    if ("<<<<<<<" in text or ">>>>>>>" in text) and (marker := _CONFLICT_MARKER.search(text)):
        cause = "this is a merge conflict marker from git, which the game cannot read; finish the merge"
        raise InputError(cause, path, text.count("\n", 0, marker.start()) + 1)
