"""The client's copy of a scene against the server's rows."""

from dataclasses import dataclass

import numpy as np

from viewer.games.swg.areas import inside
from viewer.games.swg.assembly import CLIENT, UNLISTED, Assembly
from viewer.games.swg.rows import Form
from viewer.games.swg.templates import Kind, shared_template
from viewer.geometry.arrays import Bools, Ints
from viewer.rows.placements import NO_PARENT

# The tables keep six digits, which is 0.01 m in most of a tile.
SAME_PLACE = 0.05
SAME_TURN = 0.01


@dataclass(frozen=True)
class Comparison:
    """`moved` has a (server row, client row) for each pair that differs.

    `missing` are server rows that the client lacks, and `extra` the client's that the server lacks.
    What follows from its container's difference is not counted again.
    """

    matched: int
    moved: Ints
    missing: Ints
    extra: Ints


def compare(assembly: Assembly) -> Comparison | None:
    if CLIENT not in assembly.layers:
        return None
    placements = assembly.placements
    client = assembly.in_layers([CLIENT]) & placements.placed
    server = assembly.of_form(Form.BUILDOUT) & placements.placed & ~assembly.in_layers([UNLISTED])
    partner = _pair_up(assembly, np.flatnonzero(server), np.flatnonzero(client))

    ours = np.flatnonzero(server & (partner != NO_PARENT))
    theirs = partner[ours]
    differs = np.zeros(len(partner), bool)
    differs[ours] = _apart(placements.position, ours, theirs, SAME_PLACE) | _apart(
        placements.rotation, ours, theirs, SAME_TURN
    )
    carried = np.append(differs, False)[placements.parent[ours]]
    carried &= ~_apart(placements.local_position, ours, theirs, SAME_PLACE)
    moved = differs[ours] & ~carried

    alone = partner == NO_PARENT
    first_alone = alone & ~np.append(alone, False)[placements.parent]
    missing = first_alone & server & _client_should_have(assembly)
    extra = first_alone & client & _server_is_open_at(assembly)
    return Comparison(
        len(ours),
        np.column_stack([ours[moved], theirs[moved]]),
        np.flatnonzero(missing),
        np.flatnonzero(extra),
    )


def _pair_up(assembly: Assembly, server: Ints, client: Ints) -> Ints:
    """By id where both have one, and otherwise by template and place."""
    rows, position = assembly.rows, assembly.placements.position
    partner = np.full(len(rows), NO_PARENT, np.int64)
    areas = [(copy.sheet.path.stem.lower(), *copy.corner.tolist()) for copy in assembly.copies]

    def by_id(row: int) -> object:
        objid = int(rows.objid[row])
        instanced = not assembly.first_copy[row]
        return (objid, areas[assembly.copy_index[row]] if objid < 0 or instanced else None) if objid else row

    def by_place(row: int) -> object:
        return (
            shared_template(rows.template[row]),
            int(rows.cell_index[row]) * bool(assembly.is_cell[row]),
            *position[row].round(1).tolist(),
        )

    for key_of in (by_id, by_place):
        waiting: dict[object, list[int]] = {}
        for row in client[partner[client] == NO_PARENT].tolist():
            waiting.setdefault(key_of(row), []).append(row)
        for row in server[partner[server] == NO_PARENT].tolist():
            if candidates := waiting.get(key_of(row)):
                partner[row] = other = candidates.pop(0)
                partner[other] = row
    return partner


def _apart(values: np.ndarray, ours: Ints, theirs: Ints, tolerance: float) -> Bools:
    return np.asarray(
        np.abs(values[ours] - values[theirs]).max(axis=tuple(range(1, values.ndim)), initial=0) > tolerance
    )


def _client_should_have(assembly: Assembly) -> Bools:
    """A compiled table mirrors the file of its name, and a snapshot the rows with positive ids."""
    copies = [copy for copy in assembly.copies if copy.layer == CLIENT]
    stems = {copy.sheet.path.stem.lower() for copy in copies if copy.sheet.form is Form.CLIENT_TABLE}
    expected = assembly.of_copies([copy.sheet.path.stem.lower() in stems for copy in assembly.copies])
    if any(copy.sheet.form is Form.SNAPSHOT for copy in copies):
        expected |= assembly.rows.objid > 0
    # Spawners exist on the server alone.
    return np.asarray(expected & ~np.isin(assembly.kind, (Kind.SPAWNER, Kind.PLACEHOLDER)))


def _server_is_open_at(assembly: Assembly) -> Bools:
    """A snapshot covers the planet, and the open tables may not."""
    covered = assembly.of_form(Form.CLIENT_TABLE)
    for bounds in {copy.area.bounds for copy in assembly.copies if copy.area and copy.sheet.form is Form.BUILDOUT}:
        covered |= inside(np.array(bounds), assembly.placements.position)
    return covered
