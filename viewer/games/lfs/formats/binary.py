"""What the game's three binary formats share: a signature, a header, and a counted array of records."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.rows.problems import Problem, Severity


class BinaryFile:
    """A file's bytes and the doubts about them. Nothing is read past the end, or allocated on a header's word."""

    def __init__(self, path: Path, source: Source, kind: str, *signatures: bytes) -> None:
        self.path = path
        self.data = source.read(path)
        self.problems: list[Problem] = []
        if not self.data.startswith(signatures):
            expected = " or ".join(signature.decode() for signature in signatures)
            raise InputError(f"this is not a Live for Speed {kind}: it does not start with {expected}", path)

    def unpack(self, code: str, offset: int) -> tuple[Any, ...]:
        if len(self.data) < offset + struct.calcsize("<" + code):
            raise InputError(f"the file is cut short: it ends in its header, after {len(self.data):,} bytes", self.path)
        return struct.unpack_from("<" + code, self.data, offset)

    def text(self, offset: int, size: int) -> str:
        """A text field. The game has code pages of its own, so only ASCII is trusted."""
        raw: bytes = self.unpack(f"{size}s", offset)[0]
        return raw.partition(b"\0")[0].decode("ascii", errors="replace")

    def refuse_newer(self, name: str, found: int, newest: int) -> None:
        if found > newest:
            raise InputError(f"its {name} is {found}, and the newest known is {newest}", self.path)

    def records(self, dtype: np.dtype[np.void], offset: int, count: int, noun: str) -> NDArray[np.void]:
        """The array that ends the file."""
        size, needed = len(self.data), offset + count * dtype.itemsize
        if count < 0:
            raise InputError(f"the header is damaged: it counts {count:,} {noun}", self.path)
        if size < needed:
            cause = f"the file is cut short: {count:,} {noun} need {needed:,} bytes, and it has {size:,}"
            raise InputError(cause, self.path)
        if size > needed:
            message = f"{size - needed:,} bytes follow the {count:,} {noun} that the header counts, and are not read."
            self.doubt("trailing-bytes", f"{message} If some are missing, mend the count.")
        return np.frombuffer(self.data, dtype, count, offset)

    def doubt(self, code: str, message: str, severity: Severity = Severity.WARNING) -> None:
        self.problems.append(Problem(severity, code, message, self.path))
