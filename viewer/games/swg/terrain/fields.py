"""The values inside one block of a terrain file."""

from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.terrain.blending import Single, Singles

MAX_VERTICES = 10_000


class Fields:
    """Gives a block's values one after another."""

    def __init__(self, block: Block) -> None:
        self._block, self._at = block, block.start

    def integer(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def flag(self) -> bool:
        return self.integer() != 0

    def number(self) -> Single:
        return Single(self.numbers(1)[0])

    def fraction(self) -> Single:
        return min(max(self.number(), Single(0)), Single(1))

    def numbers(self, count: int) -> Singles:
        return np.frombuffer(self.take(4 * count), "<f4")

    def vertices(self) -> Singles:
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


def version_of(form: Block) -> Block:
    """The form inside another, which is named for its version and holds all the rest."""
    for inner in form.blocks():
        return inner
    raise form.corrupt(f"{form.name!r} is empty")


def top_forms(data: bytes, path: Path, what: str) -> Block:
    """A whole file, as the block that holds its forms."""
    if data[:4] != b"FORM":
        raise InputError(f"this is not {what}: it does not start with FORM", path)
    return Block(path, data, "the file", 0, len(data))
