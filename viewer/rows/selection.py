"""What the user has chosen in a tab."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.geometry.arrays import Ints


@dataclass(frozen=True)
class Selection:
    """Rows of the document, of which the last is the current one: the probe stands on that.

    A game in which other things can be picked, such as the faces of a mesh, gives them a subclass with no rows.
    """

    rows: tuple[int, ...] = ()

    @property
    def current(self) -> int | None:
        return self.rows[-1] if self.rows else None

    @cached_property
    def array(self) -> Ints:
        return np.array(self.rows, np.int64)

    def without(self, row: int) -> "Selection":
        return Selection(tuple(other for other in self.rows if other != row))

    def ending_on(self, row: int) -> "Selection":
        """These rows and another, which is the current one."""
        return Selection((*self.without(row).rows, row))


NOTHING = Selection()

#: A selection, or a row or None for short.
Selectable = Selection | int | None


def selection_of(chosen: Selectable) -> Selection:
    return chosen if isinstance(chosen, Selection) else NOTHING if chosen is None else Selection((int(chosen),))
