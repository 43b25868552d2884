"""IFF forms that hold one form named for their version, and the fields of a block in turn."""

import struct
from pathlib import Path

from viewer.files.errors import InputError
from viewer.games.swg.formats.iff import Block


def top_form(data: bytes, path: Path, name: str, what: str) -> Block:
    if data[:4] != b"FORM":
        raise InputError(f"this is not {what}: it does not start with FORM", path)
    if (found := data[8:12].decode("latin-1")) != name and len(found) == 4:
        raise InputError(f"this is not {what}: its form is {found!r}, not {name}", path)
    return next(Block(path, data, "the file", 0, len(data)).blocks())


def versioned(form: Block, oldest: int, newest: int) -> tuple[int, Block]:
    """The version of a form, and the block inside it that is named so."""
    body = next(form.blocks(), form)
    if body.name not in [f"{version:04}" for version in range(oldest, newest + 1)]:
        cause = f"only versions {oldest:04} to {newest:04} of {form.name} are read, and this is {body.name!r}"
        raise InputError(cause, form.path)
    return int(body.name), body


class Fields:
    """Reads a block from its start, and never past its end."""

    def __init__(self, block: Block) -> None:
        self._block, self._at = block, block.start

    def integer(self) -> int:
        return int(struct.unpack("<i", self._take(4))[0])

    def flag(self) -> bool:
        return self._take(1) != b"\0"

    def text(self) -> str:
        end = self._block.data.find(b"\0", self._at, self._block.end)
        return self._take(end + 1 - self._at)[:-1].decode("latin-1")

    def _take(self, length: int) -> bytes:
        start, self._at = self._at, self._at + length
        if not start < self._at <= self._block.end:
            raise self._block.corrupt(f"the {self._block.name} block at byte {self._block.start} ends too soon")
        return self._block.data[start : self._at]
