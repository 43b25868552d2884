"""Writes a building's layout, floors and templates from a drawing of its rooms. A spot is (x, z), in metres."""

import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tests.examples.meshing import box, neighbours, sides, triangulated

SERVER = "dsrc/sku.0/sys.server/compiled/game"
SHARED = "dsrc/sku.0/sys.shared/compiled/game"
DATA = "serverdata"

_APRON_M = 4
_DOOR_HEIGHT_M = 4


@dataclass(frozen=True)
class Room:
    """`outline` runs anticlockwise along the middles of its walls. `y` is a height, or a function of x and z."""

    name: str
    outline: Sequence
    y: float | Callable = 0.0
    holes: Sequence = ()

    def point(self, spot):
        return spot[0], self.y(*spot) if callable(self.y) else self.y, spot[1]


@dataclass(frozen=True)
class Door:
    """A stretch of the wall between two cells. Cell 0 is the outside."""

    cells: tuple[int, int]
    start: tuple[float, float]
    end: tuple[float, float]


@dataclass(frozen=True)
class Building:
    """Its rooms are cells 1 and up. `shell` is drawn like a room; without one, cell 0 has no floor."""

    rooms: Sequence[Room]
    doors: Sequence[Door] = ()
    shell: Sequence = ()
    wall_thickness: float = 0.0


def chunk(tag, *pieces):
    body = b"".join(pieces)
    return tag.encode() + struct.pack(">I", len(body)) + body


def form(name, *blocks):
    return chunk("FORM", name.encode(), *blocks)


def floor_bytes(vertices, triangles, doors=(), is_open=lambda middle: False, version=6):
    """A .flr file. A border edge is a door if it lies along one of `doors`, and else a wall unless `is_open`."""
    vertices, records = np.array(vertices, float), []
    for number, (triangle, across) in enumerate(zip(triangles, neighbours(triangles), strict=True)):
        middles = [vertices[list(side)].mean(axis=0)[::2] for side in sides(triangle)]
        portals = [
            next(
                (k for k, door in enumerate(doors) if other < 0 and _distance(middle, door.start, door.end) < 1e-3), -1
            )
            for middle, other in zip(middles, across, strict=True)
        ]
        crossable = [max(across[k], portals[k]) >= 0 or bool(is_open(middles[k])) for k in range(3)]
        records.append(struct.pack("<7i3f4B4i", *triangle, number, *across, 0, 1, 0, *crossable, 0, -1, *portals))
    counts = [struct.pack("<i", len(items)) if version >= 6 else b"" for items in (vertices, records)]
    blocks = chunk("VERT", counts[0], vertices.astype("<f4").tobytes()), chunk("TRIS", counts[1], *records)
    return form("FLOR", form(f"{version:04}", *blocks))


def building_files(name, building):
    """{path under serverdata: bytes} of `appearance/NAME.pob` and its floors."""
    files, cells = {}, []
    for index, room in enumerate([Room("exterior", building.shell), *building.rooms]):
        doors = {number: door for number, door in enumerate(building.doors) if index in door.cells}
        floor = f"appearance/collision/{name}_r{index}.flr" if room.outline else ""
        if floor:
            write = _room_floor if index else _apron_floor
            files[floor] = write(room, list(doors.values()), building.wall_thickness / 2)
        cells.append(_cell(index, room.name, floor, doors))
    shapes = [_portal_shape(building.rooms[max(door.cells) - 1], door) for door in building.doors]
    counts = chunk("DATA", struct.pack("<2i", len(shapes), len(cells)))
    crc = chunk("CRC ", struct.pack("<I", zlib.crc32(name.encode())))
    layout = form("PRTO", form("0003", counts, form("PRTS", *shapes), form("CELS", *cells), crc))
    return {f"appearance/{name}.pob": layout, **files}


def template_bytes(base="", **values):
    lines = [f"@base {base}"] * bool(base) + [f'{key} = "{value}"' for key, value in values.items()]
    return "".join(f"{line}\n" for line in lines).encode("latin-1")


def template_files(template, server=SERVER, shared=SHARED, **shared_values):
    """{path: bytes} of a server template, and of its shared one with the given keys."""
    folder, _, name = template.removesuffix(".iff").rpartition("/")
    return {
        f"{server}/{folder}/{name}.tpf": template_bytes(sharedTemplate=f"{folder}/shared_{name}.iff"),
        f"{shared}/{folder}/shared_{name}.tpf": template_bytes(**shared_values),
    }


def _room_floor(room, doors, half_wall):
    spots, triangles = triangulated([_with_thresholds(_inset(room.outline, half_wall), doors), *room.holes])
    return floor_bytes([room.point(spot) for spot in spots], triangles, doors)


def _apron_floor(outside, doors, half_wall):
    """The ground round a building, with a hole where it stands and nothing to stop a walker at its rim."""
    low, high = np.min(outside.outline, axis=0) - _APRON_M, np.max(outside.outline, axis=0) + _APRON_M
    spots, triangles = triangulated([box(*low, *high), _with_thresholds(_inset(outside.outline, -half_wall), doors)])
    points = [outside.point(spot) for spot in spots]
    return floor_bytes(points, triangles, doors, lambda middle: np.isclose(middle, [low, high]).any())


def _inset(outline, distance):
    spots = np.array(outline, float)
    along = np.roll(spots, -1, axis=0) - spots
    after = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
    before = np.roll(after, 1, axis=0)
    return list(map(tuple, spots + distance * (before + after) / (1 + np.vecdot(before, after))[:, None]))


def _with_thresholds(ring, doors):
    """The ring, reaching out through its wall to each door."""
    for door in doors:
        middle = np.mean([door.start, door.end], axis=0)
        at, (a, b) = min(enumerate(sides(ring)), key=lambda side: _distance(middle, *side[1]))
        first, last = sorted([door.start, door.end], key=lambda end: np.dot(end, np.subtract(b, a)))
        ring = [*ring[: at + 1], _foot(first, a, b), first, last, _foot(last, a, b), *ring[at + 1 :]]
        ring = [spot for spot, following in sides(ring) if not np.allclose(spot, following)]
    return ring


def _foot(spot, a, b):
    along = np.subtract(b, a)
    return tuple(a + along * np.clip(np.dot(np.subtract(spot, a), along) / np.dot(along, along), 0, 1))


def _distance(spot, a, b):
    return np.hypot(*np.subtract(spot, _foot(spot, a, b)))


def _portal_shape(room, door):
    start, end, rise = np.array(room.point(door.start)), np.array(room.point(door.end)), (0, _DOOR_HEIGHT_M, 0)
    return chunk("PRTL", struct.pack("<i12f", 4, *start, *end, *(end + rise), *(start + rise)))


def _cell(index, name, floor, doors):
    floor_field = b"\1" + floor.encode() + b"\0" if floor else b"\0"
    data = chunk("DATA", struct.pack("<i?", len(doors), False), name.encode("latin-1"), b"\0\0", floor_field)
    portals = [
        # Passable, its shape, its winding and the cell beyond; then no door style and no door frame.
        form(
            "PRTL", chunk("0004", struct.pack("<?i?i50x", True, shape, door.cells[0] == index, sum(door.cells) - index))
        )
        for shape, door in doors.items()
    ]
    return form("CELL", form("0005", data, form("NULL"), *portals, chunk("LGHT", bytes(4))))
