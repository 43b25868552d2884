"""The probe as the game's own text, for Copy as."""

import numpy as np

from viewer.games.topaz.angles import Entity, radians_text
from viewer.games.topaz.dial.pair import entity_at
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.formats.sql import syntax
from viewer.games.topaz.formats.sql.tables import (
    UNSLOTTED,
    SqlNotation,
)
from viewer.games.topaz.settings import TopazSnapshot, zone_shown
from viewer.games.topaz.zones import FIRST_ID, IDS_A_ZONE
from viewer.geometry.numbers import fixed

_NEW_ID = "-- The id is free among the open files only: mobs and NPCs share their zone's ids."
_NO_GROUP = "-- Set groupid to one of this zone's mob_groups, or the server leaves this mob out."


def copies(snapshot: TopazSnapshot) -> dict[str, str]:
    entity, zone, row = entity_at(snapshot.probe), zone_shown(snapshot), snapshot.inspected.current
    x, y, z = (fixed(value, 3) for value in entity.position)
    in_radians = row is not None and snapshot.document.in_radians[row]
    return {
        "!pos command": f"!pos {x} {y} {z}" + ("" if zone is None or zone < 0 else f" {zone}"),
        "Lua setPos": f"entity:setPos({x}, {y}, {z}, {entity.rotation})",
        **_sql_rows(snapshot, entity),
        "YAML at": f"at: [{x}, {y}, {z}, {radians_text(entity.rotation) if in_radians else entity.rotation}]",
        "Add-on order (Windower, Ashita)": f"addon {x} {z} {y}",
    }


def _sql_rows(snapshot: TopazSnapshot, entity: Entity) -> dict[str, str]:
    """The selected row with the probe's numbers, and a new mob there."""
    spawns, row = snapshot.document, snapshot.row
    if row is not None and isinstance(notation := spawns.notation_of(row), SqlNotation):
        own = _copied_row(spawns, row, notation, entity, {})
    elif row is not None and spawns.kind[row] >= SpawnKind.NPC:
        own = _bare_row(SpawnKind(int(spawns.kind[row])), int(spawns.id[row]), spawns.placements.name[row], entity)
    else:
        return {"SQL row": _new_mob(snapshot, entity)}
    is_mob = spawns.kind[row] == SpawnKind.MOB
    return {"SQL row": own} | ({"SQL row for a new mob like this": _new_mob(snapshot, entity)} if is_mob else {})


def _new_mob(snapshot: TopazSnapshot, entity: Entity) -> str:
    """The INSERT of a new mob. A spawn needs a group, so it copies the selected mob, or else the nearest."""
    spawns, zone = snapshot.document, max(zone_shown(snapshot) or 0, 0)
    identifier = next(iter(spawns.free_ids(zone)), FIRST_ID + IDS_A_ZONE * zone)
    layouts = [run.notation for run in spawns.runs]
    grouped = {
        at: each for at, each in enumerate(layouts) if isinstance(each, SqlNotation) and "groupid" in each.columns
    }
    mobs = np.flatnonzero(np.isin(spawns.run, list(grouped)) & (spawns.zone == zone))
    if not len(mobs):
        return f"{_NEW_ID}\n{_bare_row(SpawnKind.MOB, identifier, 'New_Mob', entity)}"
    away = np.linalg.norm(spawns.written[mobs] - entity.position, axis=1)
    model = int(mobs[np.lexsort((away, ~spawns.has_place[mobs], mobs != snapshot.row))[0]])
    changes = UNSLOTTED | {"mobid": str(identifier)}
    insert = _copied_row(spawns, model, grouped[int(spawns.run[model])], entity, changes)
    return f"{_NEW_ID} Name and group are those of mob {spawns.id[model]}.\n{insert}"


def _copied_row(spawns: Spawns, row: int, notation: SqlNotation, entity: Entity, changes: dict[str, str]) -> str:
    match = syntax.ANY_ROW.match(spawns.file_of(row).text, int(spawns.offset[row]))
    assert match is not None, "the reader matched this row"
    values = dict(zip(notation.columns, syntax.values_of(match[0]), strict=True)) | changes
    values |= zip(notation.roles.position.split(), (fixed(value, 3) for value in entity.position), strict=True)
    values[notation.roles.rotation] = radians_text(entity.rotation) if notation.radians else str(entity.rotation)
    listed = "" if notation.is_usual else f" ({', '.join(f'`{name}`' for name in notation.columns)})"
    return f"INSERT INTO `{notation.table}`{listed} VALUES ({','.join(map(values.__getitem__, notation.columns))});"


def _bare_row(kind: SpawnKind, identifier: int, name: str, entity: Entity) -> str:
    """A row with named columns, where there is none to copy."""
    start, named = "INSERT INTO `npc_list` (npcid, name", [str(identifier), syntax.literal(name)]
    if kind is SpawnKind.MOB:
        start, named = f"{_NO_GROUP}\nINSERT INTO `mob_spawn_points` (mobid, mobname, groupid", [*named, "0"]
    written = ",".join([*named, *(fixed(value, 3) for value in entity.position), str(entity.rotation)])
    return f"{start}, pos_x, pos_y, pos_z, pos_rot) VALUES ({written});"
