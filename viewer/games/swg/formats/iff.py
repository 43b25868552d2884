"""IFF blocks, and the compiled datatable. Block lengths are big-endian; what is inside is little-endian."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.files.limits import check_placement_count
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.games.swg.formats.datatable import Column, Datatable
from viewer.rows.text_column import TextColumn

_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass(frozen=True)
class Block:
    """A stretch of an IFF file. A form goes by its name, as other blocks go by their tag."""

    path: Path
    data: bytes
    name: str
    start: int
    end: int

    @classmethod
    def of_file(cls, data: bytes, path: Path, what: str) -> Block:
        """A whole file, as the block that holds its forms."""
        if data[:4] != b"FORM":
            raise InputError(f"this is not {what}: it does not start with FORM", path)
        return cls(path, data, "the file", 0, len(data))

    @classmethod
    def top_form(cls, data: bytes, path: Path, name: str, what: str) -> Block:
        file = cls.of_file(data, path, what)
        if (found := data[8:12].decode("latin-1")) != name and len(found) == 4:
            raise InputError(f"this is not {what}: its form is {found!r}, not {name}", path)
        return next(file.blocks())

    def blocks(self) -> Iterator[Block]:
        at = self.start
        while at < self.end:
            tag, length = self.data[at : at + 4], int.from_bytes(self.data[at + 4 : at + 8], "big")
            start, end = at + 8, at + 8 + length
            if end > self.end or (tag == b"FORM" and length < 4):
                raise self.corrupt(
                    f"the block at byte {at} claims {length:,} bytes, and {max(self.end - start, 0):,} remain"
                )
            if tag == b"FORM":
                tag, start = self.data[start : start + 4], start + 4
            yield Block(self.path, self.data, tag.decode("latin-1"), start, end)
            at = end

    def child(self, name: str) -> Block:
        for block in self.blocks():
            if block.name == name:
                return block
        raise self.corrupt(f"{self.name!r} holds no {name} block")

    @property
    def count(self) -> int:
        """The int32 that a list starts with, checked against the room that its items have."""
        count = int.from_bytes(self.data[self.start : self.start + 4], "little", signed=True)
        if not 0 <= count <= self.end - self.start - 4:
            raise self.corrupt(f"{self.name} claims {count:,} items in {self.end - self.start:,} bytes")
        return count

    def strings(self, count: int, skip: int = 0) -> list[str]:
        *found, _ = self.data[self.start + skip : self.end].decode("latin-1").split("\0", count)
        if len(found) != count:
            raise self.corrupt(f"{self.name} holds {len(found):,} of its {count:,} strings")
        return found

    def corrupt(self, cause: str) -> InputError:
        return InputError(f"the file is cut short or corrupt: {cause}", self.path)


def read_compiled_table(path: Path, source: Source) -> Datatable:
    form = Block.top_form(source.read(path), path, "DTII", "a compiled datatable")
    if (version := next(form.blocks(), form).name) != "0001":
        raise InputError(f"only version 0001 of a compiled datatable is read, and this is {version!r}", path)
    body = form.child("0001")
    heading, rows = body.child("COLS"), body.child("ROWS")
    names = [name.lower() for name in heading.strings(heading.count, skip=4)]
    letters = [text[:1].lower() for text in body.child("TYPE").strings(len(names))]
    check_placement_count(rows.count, path)
    if not names or rows.count * len(names) > rows.end - rows.start:
        raise rows.corrupt(f"ROWS is too short for {rows.count:,} rows of {len(names)} columns")
    values = _cells(rows, letters, source.progress)
    columns: dict[str, Column] = {}
    for name, letter, column in zip(names, letters, values, strict=True):
        if letter in ("s", "p"):
            columns[name] = TextColumn.of([str(cell) for cell in column])
        else:
            columns[name] = np.array(column, np.float64)
    return Datatable(path, columns, np.zeros(rows.count, np.int64))


def crc_spelling(template: str) -> str:
    """A path as the engine hashes it: in lower case, with single forward slashes and no dots after them."""
    parts = (part.lstrip(".") for part in template.lower().replace("\\", "/").split("/"))
    return "/".join(filter(None, parts))


def template_crc(template: str) -> int:
    """The engine's hash of a path, as the int32 that a compiled table holds: CRC-32/BZIP2 of that spelling."""
    normal = crc_spelling(template).encode("latin-1", "replace")
    # BZIP2's CRC is zlib's with the bits of the input and of the result reversed.
    reflected = zlib.crc32(normal.translate(_BITS_REVERSED))
    return int.from_bytes(reflected.to_bytes(4, "little").translate(_BITS_REVERSED), "big", signed=True)


def _cells(rows: Block, letters: list[str], progress: Progress) -> list[list[float | str]]:
    columns: list[list[float | str]] = [[] for _ in letters]
    at, count = rows.start + 4, rows.count
    for row in range(count):
        if row % 10_000 == 0:
            progress.report(row / count, f"Reading {rows.path.name}")
        for letter, column in zip(letters, columns, strict=True):
            is_text = letter in ("s", "p")
            end = rows.data.find(b"\0", at, rows.end) + 1 if is_text else at + 4
            if not at < end <= rows.end:
                raise rows.corrupt(f"ROWS ends in row {row + 1:,} of {count:,}")
            if is_text:
                column.append(rows.data[at : end - 1].decode("latin-1"))
            else:
                column.append(struct.unpack_from("<f" if letter == "f" else "<i", rows.data, at)[0])
            at = end
    return columns
