"""The tables that place things, and which of a row's values mean what."""

from dataclasses import dataclass

import numpy as np

from viewer.files.errors import InputError
from viewer.games.topaz.formats.spawn_file import CellNotation, SpawnKind
from viewer.games.topaz.formats.splicing import Span, unquoted
from viewer.games.topaz.formats.sql.syntax import row_pattern
from viewer.geometry.arrays import Floats
from viewer.geometry.lossy import nearest

ZONE_SETTINGS = "zone_settings"

_XYZ = "pos_x pos_y pos_z"
_NPC = f"npcid name polutils_name pos_rot {_XYZ} flag speed speedsub animation animationsub namevis status"
# The orders seen in the servers' history, for rows that come without their CREATE TABLE.
_ORDERS = {
    "mob_spawn_points": (
        f"mobid mobname groupid {_XYZ} pos_rot",
        f"mobid mobname polutils_name groupid {_XYZ} pos_rot",
        f"mobid spawnset mobname polutils_name groupid {_XYZ} pos_rot",
        f"mobid spawnslotid mobname polutils_name groupid minlevel maxlevel {_XYZ} pos_rot",
    ),
    "npc_list": (f"{_NPC} unknown look name_prefix", f"{_NPC} entityflags look name_prefix content_tag widescan"),
    "nm_spawn_points": (f"mobid pos {_XYZ}",),
    "zonelines": (
        "zoneline fromzone tozone tox toy toz rotation",
        "zonelineid from_zone from_pos_x from_pos_y from_pos_z to_zone to_pos_x to_pos_y to_pos_z "
        "to_scale_x to_scale_z to_rotation",
    ),
    ZONE_SETTINGS: (
        "zoneid zonetype zoneip zoneport name music_day music_night battlesolo battlemulti restriction tax misc",
    ),
}
TABLES = tuple(_ORDERS)
#: What a new mob changes besides its id: in its model's slot or set, it would take turns with that.
UNSLOTTED = {"spawnslotid": "0", "spawnset": "0"}
TEXT_COLUMNS = {"mobname", "name", "polutils_name", "look", "content_tag", "zoneip"}


@dataclass(frozen=True)
class Roles:
    """Column names by meaning; "" where the table has none."""

    kind: SpawnKind
    id: str
    position: str
    rotation: str = ""
    name: str = ""
    zone: str = ""
    detail: str = ""
    radians: bool = False


_ROLES = {
    "mob_spawn_points": (Roles(SpawnKind.MOB, "mobid", _XYZ, "pos_rot", "mobname"),),
    "npc_list": (Roles(SpawnKind.NPC, "npcid", _XYZ, "pos_rot", "name"),),
    "nm_spawn_points": (Roles(SpawnKind.NM_POINT, "mobid", _XYZ, detail="pos"),),
    "zonelines": (
        Roles(SpawnKind.ARRIVAL, "zoneline", "tox toy toz", "rotation", zone="tozone", detail="fromzone"),
        Roles(
            SpawnKind.ARRIVAL,
            "zonelineid",
            "to_pos_x to_pos_y to_pos_z",
            "to_rotation",
            "",
            "to_zone",
            "from_zone",
            True,
        ),
        Roles(SpawnKind.EXIT, "zonelineid", "from_pos_x from_pos_y from_pos_z", zone="from_zone", detail="to_zone"),
    ),
}


class SqlNotation(CellNotation):
    reach = 9999.999  # float(7,3)

    def __init__(self, table: str, columns: tuple[str, ...], roles: Roles) -> None:
        self.table = table
        self.columns = columns
        self.roles = roles
        self.radians = roles.radians
        self.has_rotation = bool(roles.rotation)

    @property
    def is_usual(self) -> bool:
        """Whether a row in this order can be understood without its column names."""
        return " ".join(self.columns) in _ORDERS[self.table]

    def cells(self, text: str, offset: int) -> list[Span]:
        spans = self.spans(text, offset)
        return [spans[name] for name in (*self.roles.position.split(), self.roles.rotation) if name in spans]

    def spans(self, text: str, offset: int) -> dict[str, Span]:
        """Where each value of a row stands, inside any quotes."""
        match = row_pattern(len(self.columns)).match(text, offset)
        assert match is not None, "the reader matched this row, and edits change only its numbers"
        return {name: unquoted(text, match.span(group)) for group, name in enumerate(self.columns, 1)}

    def appended(self, text: str, cells: list[Span], number: str) -> tuple[int, str]:
        raise InputError(f"this INSERT lists no {self.roles.rotation} column to hold a rotation")

    def byte(self, rotations: Floats) -> Floats:
        return np.clip(nearest(rotations), 0, 255)


def notations(table: str, columns: tuple[str, ...]) -> list[SqlNotation]:
    """A notation for each point that a row gives. There are none if the id or a coordinate is missing."""
    return [
        SqlNotation(table, columns, roles)
        for roles in _ROLES[table]
        if {roles.id, roles.zone, *roles.position.split()} <= {"", *columns}
    ]


def usual_columns(table: str, values: list[str]) -> tuple[str, ...]:
    """The known order that fits a row. Words must fall on text columns, or decimal commas could fake a longer one."""
    orders = [tuple(order.split()) for order in _ORDERS[table]]
    for columns in orders:
        if len(columns) == len(values) and not any(
            value.strip("'\"")[:1].isalpha() and column not in TEXT_COLUMNS
            for column, value in zip(columns, values, strict=True)
        ):
            return columns
    counts = " or ".join(str(len(columns)) for columns in orders)
    raise InputError(f"these {len(values)} values fit no known layout of {table} ({counts}); add its CREATE TABLE")
