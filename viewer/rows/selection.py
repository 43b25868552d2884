"""What the user has chosen in a tab."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    """Rows of the document, of which the last is the current one: the probe stands on that.

    A game in which other things can be picked, such as the faces of a mesh, gives them a subclass with no rows.
    """

    rows: tuple[int, ...] = ()

    @property
    def current(self) -> int | None:
        return self.rows[-1] if self.rows else None


NOTHING = Selection()

#: A selection, or a row or None for short.
Selectable = Selection | int | None


def selection_of(chosen: Selectable) -> Selection:
    return chosen if isinstance(chosen, Selection) else NOTHING if chosen is None else Selection((int(chosen),))
