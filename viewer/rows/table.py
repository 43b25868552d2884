"""All that the window needs to draw, list, search and compare a document's rows, as columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.rows.placements import Placements
from viewer.rows.text_column import TextColumn

NO_ID = np.iinfo(np.int64).min

#: A number picks one of the theme's series.
Colour = int | Literal["dim", "accent", "good", "error"]

_LONGEST_ID = 18
_FEWEST_LAST_DIGITS = 3


@dataclass(frozen=True)
class RowKind:
    """A sort of row, and how it looks. One without a name is not in the legend."""

    name: str
    colour: Colour = 0
    #: How far its colour is faded towards the ground's, from 0 to 1.
    fade: float = 0.0
    faces: bool = True
    is_named_on_map: bool = True
    #: It is drawn larger, over a crowd too, and listed in bold.
    is_landmark: bool = False
    #: It is one of very many that matter little: it is drawn small, has no label, and labels may cover it.
    is_minor: bool = False
    #: It only stands in for something, and is listed dimly.
    is_placeholder: bool = False
    #: Many share a label, so the outline gives their ids.
    is_listed_with_id: bool = False
    #: It is only seen from afar, as on another storey, and a rubber band leaves it.
    is_far: bool = False


@dataclass(frozen=True, eq=False)
class Shape:
    """A path, or if it is `closed` a loop, in the numbers of the rows' frame. Rings after the first are holes."""

    name: str
    rings: tuple[Floats, ...]
    closed: bool
    #: It is worked out from other rows, such as a route from its points, so a change to it is theirs.
    is_derived: bool = False

    @property
    def outline(self) -> Floats:
        """The points of a line along it, back to the start if it is closed."""
        return np.vstack([self.rings[0], self.rings[0][:1]]) if self.closed else self.rings[0]

    @property
    def pierced(self) -> Floats:
        """One outline that goes round each hole and back, so that an even-odd fill leaves the holes empty."""
        start = self.rings[0][:1]
        return np.vstack([part for ring in self.rings for part in (ring, ring[:1], start)])


@dataclass(frozen=True, eq=False)
class Strokes:
    """The outlines of many shapes, as (n, 2, 3) segments with the row of each."""

    ends: Floats
    owner: Ints

    @cached_property
    def is_first(self) -> Bools:
        return np.asarray(np.diff(self.owner, prepend=-1) != 0)


@dataclass(frozen=True, eq=False)
class RowTable:
    """The columns beside the poses. `kind` indexes `kinds`, of which later ones lie on top and are named first.

    A `layer` can be hidden. The outline has the top-level rows by `group`, and in a group by `rank`. `fields` are the
    rows' other values, by the names that the writer knows; they are searched and compared. A map draws the rows that
    are `shown`, and their `shapes`.
    """

    placements: Placements
    id: Ints
    kind: Ints
    kinds: Sequence[RowKind]
    label: TextColumn
    layer: TextColumn
    group: TextColumn
    rank: Ints
    shown: Bools
    fields: Mapping[str, TextColumn] = field(default_factory=dict)
    #: The fields that are only compared, such as flags.
    unsearched: frozenset[str] = frozenset()
    shapes: Mapping[int, Shape] = field(default_factory=dict)

    @classmethod
    def of(cls, placements: Placements, **columns: Any) -> Self:
        """Without further columns, rows have no id, and are of one kind, layer and group, in the files' order."""
        count = len(placements)
        zeros, blank = np.broadcast_to(np.int64(0), count), TextColumn.repeated("", count)
        plain: dict[str, Any] = {
            "id": np.broadcast_to(NO_ID, count),
            "kinds": (RowKind(""),),
            "label": placements.name,
            "shown": np.broadcast_to(True, count),
            **dict.fromkeys(("kind", "rank"), zeros),
            **dict.fromkeys(("layer", "group"), blank),
        }
        return cls(placements, **(plain | columns))

    def __len__(self) -> int:
        return len(self.placements)

    def id_of(self, row: int) -> int | None:
        return None if self.id[row] == NO_ID else int(self.id[row])

    def kind_of(self, row: int) -> RowKind:
        return self.kinds[int(self.kind[row])]

    @cached_property
    def layer_sizes(self) -> dict[str, int]:
        counts = np.bincount(self.layer.codes, minlength=len(self.layer.values)).tolist()
        return {name: count for name, count in zip(self.layer.values, counts, strict=True) if count}

    @cached_property
    def strokes(self) -> Strokes:
        """Those of the shown rows' shapes."""
        lines = {row: shape.outline for row, shape in self.shapes.items() if self.shown[row]}
        ends = [np.stack([line[:-1], line[1:]], axis=1) for line in lines.values()]
        return Strokes(np.vstack([np.empty((0, 2, 3)), *ends]), np.repeat([*lines], [*map(len, ends)]).astype(np.int64))

    def only(self, shown: Bools) -> Self:
        return replace(self, shown=self.shown & shown)

    def faded(self, far: Bools) -> Self:
        """The same rows, with some faint and unnamed, such as those of another storey."""
        plain: dict[str, Any] = {"name": "", "is_named_on_map": False, "is_landmark": False}
        faint = [replace(kind, fade=0.75, is_far=True, **plain) for kind in self.kinds]
        return replace(self, kinds=(*faint, *self.kinds), kind=self.kind + len(faint) * ~far)

    def search(self, text: str) -> Bools:
        """Rows that have every word: in their name, label or a field, or as their id or its last digits."""
        found = np.ones(len(self), bool)
        fields = [column for name, column in self.fields.items() if name not in self.unsearched]
        for word in text.lower().split():
            has_word = self._has_id(word)
            for column in (self.placements.name, self.label, *fields):
                has_word |= np.array([word in value.lower() for value in column.values], bool)[column.codes]
            found &= has_word
        return found

    def has_rows_of(self, other: "RowTable") -> bool:
        """Whether the two have the same rows in the same order, wherever those stand."""
        ours, theirs = self.placements, other.placements
        pairs = [(self.id, other.id), (ours.parent, theirs.parent), (ours.file, theirs.file)]
        same_names = ours.name.values == theirs.name.values and ours.files == theirs.files
        return same_names and all(np.array_equal(*pair) for pair in [*pairs, (ours.name.codes, theirs.name.codes)])

    def _has_id(self, word: str) -> Bools:
        if not (word.isascii() and word.removeprefix("-").isdecimal() and len(word) <= _LONGEST_ID):
            return np.zeros(len(self), bool)
        ends_so = (self.id > 0) & (self.id % 10 ** len(word) == int(word)) & (len(word) >= _FEWEST_LAST_DIGITS)
        return np.asarray((self.id == int(word)) | ends_so)
