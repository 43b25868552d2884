"""Edits that players will not see, because the client has its own copy of the rows and the server never sends them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from viewer.games.swg.assembly import MAIN, Assembly
from viewer.games.swg.rows import Sheet
from viewer.games.swg.templates import Kind
from viewer.geometry.arrays import Bools, Ints
from viewer.rows.placements import NO_PARENT

_VISIBLE_KINDS = (Kind.SCENERY, Kind.STRUCTURE, Kind.OBJECT, Kind.TERMINAL)


def is_drawn_by_client(assembly: Assembly, rows: Ints | int) -> Bools:
    """Outdoor terminals, props and buildings without cells that belong to no event."""
    always_loaded = np.array([copy.layer == MAIN for copy in assembly.copies])[assembly.copy_index[rows]]
    outdoors = (assembly.rows.parent[rows] == NO_PARENT) & ~assembly.rows.dropped[rows]
    return np.asarray(always_loaded & outdoors & np.isin(assembly.kind[rows], _VISIBLE_KINDS))


class Version:
    """One buildout at one moment, as far as the client's copy has to agree with it."""

    def __init__(self, assembly: Assembly, sheet: Sheet, lines: Sequence[str]) -> None:
        index = next(index for index, copy in enumerate(assembly.copies) if copy.sheet is sheet)
        rows = assembly.starts[index] + np.arange(len(sheet.rows))
        self._sheet = sheet
        self._lines = tuple(lines)
        self._drawn_lines = sheet.rows.line[is_drawn_by_client(assembly, rows)]
        self._ids_follow_order = not sheet.has_ids and assembly.copies[index].layer == MAIN

    @cached_property
    def drawn(self) -> Counter[str]:
        """The text of each row that the client draws by itself."""
        return Counter(self._lines[line - 1].rstrip("\r\n") for line in self._drawn_lines.tolist())

    def is_renumbered_in(self, later: Sheet) -> bool:
        """Whether rows were put in or taken out of a table whose ids come from their order."""
        if not self._ids_follow_order or later is self._sheet:
            return False
        old, new = (np.array(s.rows.template.values, object)[s.rows.template.codes] for s in (self._sheet, later))
        return not np.array_equal(old, new)
