"""What a file format must be able to write for its rows to be edited."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.geometry.arrays import Floats, Ints


class RowWriter(ABC):
    """Gives splices for many rows of one document at once, or raises `InputError` with the reason why not.

    No row that it is given contains another, and none has a `refusal`. Text that need not change keeps its spelling.
    """

    def refusal(self, rows: Ints) -> str:
        """Why some of these rows cannot be changed at all, if so."""
        return ""

    @abstractmethod
    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterable[Splice]:
        """Put rows at these world poses, given as `Placements` holds them."""

    def rehouse(self, rows: Ints, position: Floats, rotation: Floats) -> Sequence[Splice]:
        """`set_pose` that also gives rows the containers that they end in; nothing if each keeps its own."""
        return ()

    def fields_of(self, row: int) -> Mapping[str, str]:
        """The values of a row that `set_field` can change, by name, as the user would type them."""
        return {}

    def set_field(self, rows: Ints, name: str, value: str) -> Iterable[Splice]:
        """Write one of those values. One that would break the file is refused."""
        raise InputError(f"{name} cannot be changed in this kind of file")

    def can_reshape(self, row: int) -> bool:
        """Whether the corners of the row's shape are written in its file."""
        return False

    def set_corner(self, row: int, ring: int, corner: int, position: Floats) -> Iterable[Splice]:
        """Put one corner of a row's shape at a world position."""
        raise InputError("this shape cannot be changed")

    def restore(self, earlier: Any, rows: Ints) -> Iterable[Splice]:
        """Write back rows that an earlier document of these files had, with their contents, ids and spelling."""
        raise InputError("rows cannot be put back into this kind of file")

    def insert(self, rows: Ints) -> Iterable[Splice]:
        """Add a copy of each row and of all that it contains, in the same place, under new ids."""
        raise InputError("rows cannot be added to this kind of file")

    def remove(self, rows: Ints) -> Iterable[Splice]:
        """Take out each row and all that it contains."""
        raise InputError("rows cannot be taken out of this kind of file")
