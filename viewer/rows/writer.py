"""What a file format must be able to write for its rows to be edited."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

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

    def set_field(self, rows: Ints, name: str, value: str) -> Iterable[Splice]:
        """Write one of the table's `fields`."""
        raise InputError(f"{name} cannot be changed in this kind of file")

    @abstractmethod
    def insert(self, rows: Ints) -> Iterable[Splice]:
        """Add a copy of each row and of all that it contains, in the same place, under new ids."""

    @abstractmethod
    def remove(self, rows: Ints) -> Iterable[Splice]:
        """Take out each row and all that it contains."""
