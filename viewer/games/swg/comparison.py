"""The client's copy of a scene against the server's rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from viewer.games.swg.assembly import Assembly
from viewer.games.swg.copies import CLIENT, UNLISTED
from viewer.games.swg.formats.areas import inside
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.templates import ObjectKind, shared_template
from viewer.geometry.arrays import Bools, Ints
from viewer.rows.matching import Matching, Pairing
from viewer.rows.table import RowTable
from viewer.rows.text_column import TextColumn

# The tables keep six digits, which is 0.01 m in most of a tile.
SAME_PLACE = 0.05
SAME_TURN = 0.01
# Without ids, rows of one template that are further apart than this are two things.
_SAME_THING = 0.1


@dataclass(frozen=True)
class ClientComparison:
    """How the two differ. The matching's old rows are the client's, and its new rows the server's.

    What follows from its container's difference is not counted again.
    """

    matching: Matching

    @property
    def matched(self) -> int:
        return len(self.matching.old_rows)

    @cached_property
    def moved(self) -> Ints:
        """A (server row, client row) for each pair that stands or faces otherwise."""
        return np.column_stack([self.matching.new_rows, self.matching.old_rows])[self.matching.moved()]

    @property
    def missing(self) -> Ints:
        """The server's rows that the client lacks."""
        return self.matching.added

    @property
    def extra(self) -> Ints:
        """The client's rows that the server lacks."""
        return self.matching.removed


def compare(assembly: Assembly, table: RowTable) -> ClientComparison | None:
    """Pairs rows by id where both have one, and otherwise by template and place. None if no client's copy is open."""
    if not any(copy.layer == CLIENT for copy in assembly.copies):
        return None
    placements = assembly.placements
    areas = TextColumn.of([f"{copy.sheet.path.stem.lower()} {copy.corner + 0.0}" for copy in assembly.copies])

    def by_id(table: RowTable, rows: Ints) -> list[Ints]:
        is_private = (table.id[rows] < 0) | ~assembly.first_copy[rows]
        return [table.id[rows], np.where(is_private, areas.codes[assembly.copy_index[rows]], -1)]

    templates = placements.name.mapped(shared_template)

    def by_template(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
        return [templates.at(rows), assembly.rows.cell_index[rows] * assembly.is_cell[rows]]

    def outermost(rows: Ints) -> Ints:
        return rows[~np.isin(placements.parent[rows], rows)]

    client = assembly.in_layers([CLIENT]) & placements.placed
    server = assembly.of_form(Form.BUILDOUT) & placements.placed & ~assembly.in_layers([UNLISTED])
    pairing = Pairing(table, table, (client, server)).by(by_id).by_nearness(by_template, _SAME_THING)
    matching = pairing.matching(SAME_PLACE, SAME_TURN)
    missing, extra = outermost(matching.added), outermost(matching.removed)
    missing, extra = missing[_client_should_have(assembly)[missing]], extra[_server_is_open_at(assembly)[extra]]
    return ClientComparison(replace(matching, removed=extra, added=missing))


def _client_should_have(assembly: Assembly) -> Bools:
    """The rows that a client mirrors: in a compiled table the file of its name, and in a snapshot positive ids."""
    copies = [copy for copy in assembly.copies if copy.layer == CLIENT]
    stems = {copy.sheet.path.stem.lower() for copy in copies if copy.sheet.form is Form.CLIENT_TABLE}
    expected = assembly.of_copies([copy.sheet.path.stem.lower() in stems for copy in assembly.copies])
    if any(copy.sheet.form is Form.SNAPSHOT for copy in copies):
        expected |= assembly.rows.objid > 0
    # Spawners exist on the server alone.
    return np.asarray(
        expected & ~np.isin(assembly.kind, (ObjectKind.SPAWNER, ObjectKind.ROUTE_POINT, ObjectKind.PLACEHOLDER))
    )


def _server_is_open_at(assembly: Assembly) -> Bools:
    """The rows to seek on the server: a snapshot covers the planet, and the open tables may not."""
    covered = assembly.of_form(Form.CLIENT_TABLE)
    for bounds in {copy.area.bounds for copy in assembly.copies if copy.area and copy.sheet.form is Form.BUILDOUT}:
        covered |= inside(np.array(bounds), assembly.placements.position)
    return covered
