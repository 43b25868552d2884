"""IFF forms that hold one form named for their version, and the fields of a block in turn."""

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.games.swg.formats.iff import Block

MAX_VERTICES = 10_000


def version_of(form: Block) -> Block:
    """The block inside a form, which is named for its version and holds all the rest."""
    for inner in form.blocks():
        return inner
    raise form.corrupt(f"{form.name!r} is empty")


def versioned(form: Block, oldest: int, newest: int) -> tuple[int, Block]:
    """The version of a form, which must be in a range, and the block that is named so."""
    body = version_of(form)
    if body.name not in [f"{version:04}" for version in range(oldest, newest + 1)]:
        cause = f"only versions {oldest:04} to {newest:04} of {form.name} are read, and this is {body.name!r}"
        raise InputError(cause, form.path)
    return int(body.name), body


class Fields:
    """Reads a block from its start, and never past its end."""

    def __init__(self, block: Block) -> None:
        self._block, self._at = block, block.start

    def integer(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def flag(self) -> bool:
        return self.integer() != 0

    def byte_flag(self) -> bool:
        return self.take(1) != b"\0"

    def number(self) -> np.float32:
        return np.float32(self.numbers(1)[0])

    def fraction(self) -> np.float32:
        return min(max(self.number(), np.float32(0)), np.float32(1))

    def numbers(self, count: int) -> NDArray[np.float32]:
        return np.frombuffer(self.take(4 * count), "<f4")

    def vertices(self) -> NDArray[np.float32]:
        """A counted list of (x, z)."""
        vertices = self.numbers(2 * self.integer()).reshape(-1, 2)
        if len(vertices) > MAX_VERTICES:
            cause = f"a line of {len(vertices):,} points is over the limit of {MAX_VERTICES:,}"
            raise InputError(cause, self._block.path)
        return vertices

    def text(self) -> str:
        end = self._block.data.find(b"\0", self._at, self._block.end)
        return self.take(end + 1 - self._at)[:-1].decode("latin-1")

    def take(self, length: int) -> bytes:
        start, end = self._at, self._at + length
        if not start <= end <= self._block.end:
            raise self._block.corrupt(f"the block at byte {self._block.start - 8} is too short for its values")
        self._at = end
        return self._block.data[start:end]
