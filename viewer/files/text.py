"""A text file held as lines, so that an edit changes its own bytes and no others."""

import codecs
import io
import zlib
from pathlib import Path

from viewer.files.disk import read_bytes, write_safely
from viewer.files.errors import InputError
from viewer.files.limits import MAX_LINES


class TextFile:
    """`lines` keep their line ends."""

    def __init__(self, path: Path) -> None:
        import chardet  # Slow to import, and most commands read no file.

        data = read_bytes(path)
        if (count := max(data.count(b"\n"), data.count(b"\r"))) > MAX_LINES:
            raise InputError(f"{count:,} lines is over the limit of {MAX_LINES:,} a file", path)
        # With "ascii" allowed, chardet stops before its slow statistics; the superset leaves room for edits.
        allowed = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252"]
        found = chardet.detect(data, max_bytes=len(data), include_encodings=allowed, prefer_superset=True)
        encoding = found["encoding"]
        if encoding is None:
            raise InputError("this is not a text file", path)
        try:
            self.lines = io.TextIOWrapper(io.BytesIO(data), encoding, newline="").readlines()
        except UnicodeError as error:
            raise InputError(f"this is not valid {encoding} text; the file may be cut short", path) from error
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

    def save(self) -> None:
        data = self.encoded()
        write_safely(self.path, data)
        self._checksum_on_disk = zlib.crc32(data)
        self.edited = False
