"""Splices that change single bytes of a map, which is held as text with a character for each byte."""

from collections.abc import Iterator
from pathlib import Path

from viewer.files.edits import Splice
from viewer.games.corsixth.formats.map_file import LAYOUT, OUTDOORS, RECORD, TileMap, record_offset
from viewer.games.corsixth.frames import MAP_TILES
from viewer.geometry.arrays import Ints


def setting_players(path: Path, count: int) -> Splice:
    return Splice(path, 0, 1, chr(count))


def setting_marker(path: Path, thing: str, player: int, cpp_tile: tuple[int, int]) -> Splice:
    """The splice that puts a player's "camera" or "heliport" on a tile. Players count from 1."""
    assert LAYOUT.fields is not None
    at, (x, y) = LAYOUT.fields[f"{thing}s"][1] + 2 * (player - 1), cpp_tile
    return Splice(path, at, at + 2, (MAP_TILES * y + x).to_bytes(2, "little").decode("latin-1"))


def marking_outdoors(path: Path, tiles: TileMap, cpp_tiles: Ints) -> Iterator[Splice]:
    for x, y in cpp_tiles.tolist():
        yield _setting_byte(path, x, y, "setting", int(tiles.records["setting"][y, x]) | OUTDOORS)


def clearing_objects(path: Path, cpp_tiles: Ints) -> Iterator[Splice]:
    return (_setting_byte(path, x, y, "object", 0) for x, y in cpp_tiles.tolist())


def _setting_byte(path: Path, x: int, y: int, name: str, value: int) -> Splice:
    assert RECORD.fields is not None
    at = record_offset(MAP_TILES * y + x) + RECORD.fields[name][1]
    return Splice(path, at, at + 1, chr(value))
