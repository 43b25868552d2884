"""The faults that a map can have. A fault is one problem, however many tiles have it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from viewer.files.edits import Edit
from viewer.games.corsixth.checks.routes import BORDER, Routes
from viewer.games.corsixth.formats.blocks import HELIPAD_GROUND, HELIPAD_LETTER, KIND_OF_BLOCK, BlockKind
from viewer.games.corsixth.formats.map_file import LEFT_DOOR, MOST_PLAYERS, RIGHT_DOOR, TileFlag, TileMap
from viewer.games.corsixth.formats.map_writer import clearing_objects, marking_outdoors, setting_marker, setting_players
from viewer.games.corsixth.frames import MAP_TILES
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.games.corsixth.tiles import centres_in_compass, tiles_where
from viewer.geometry.arrays import Bools, Ints
from viewer.geometry.numbers import counted
from viewer.rows.problems import Problem, Severity

_MOST_NAMED = 4
_LETTER_H = np.pad([[1, 0, 1], [1, 1, 1], [1, 0, 1]], 1).astype(bool)


@dataclass(frozen=True)
class _Fault:
    severity: Severity
    code: str
    message: str
    cpp_tiles: ArrayLike = ()
    fix: Edit | None = None


def problems_of(tiles: TileMap, path: Path) -> list[Problem]:
    routes = Routes(tiles)
    faults = (
        *_file_faults(tiles, path),
        *_camera_faults(tiles),
        *_heliport_faults(tiles, routes, path),
        *_floor_faults(tiles, path),
        *_parcel_faults(tiles, routes),
        *_object_faults(tiles, path),
        *_route_faults(tiles, routes),
    )
    return [
        Problem(
            f.severity,
            f.code,
            f.message,
            path,
            points=centres_in_compass(f.cpp_tiles) if np.size(f.cpp_tiles) else None,
            fix=f.fix,
        )
        for f in faults
    ]


def _file_faults(tiles: TileMap, path: Path) -> Iterator[_Fault]:
    if tiles.stored_players != tiles.players:
        message = (
            f"byte 0 says {tiles.stored_players} players, and the game takes that as {tiles.players}. "
            f"Set it to between 1 and {MOST_PLAYERS}."
        )
        fix = Edit(f"Set the players to {tiles.players}", (setting_players(path, tiles.players),))
        yield _Fault(Severity.WARNING, "player-count", message, fix=fix)
    if tiles.extra_bytes:
        message = (
            f"the file goes on for {counted(tiles.extra_bytes, 'byte')} after the map, which the game ignores. "
            "Unless a tool of yours keeps something there, save it from the map editor."
        )
        yield _Fault(Severity.NOTE, "extra-bytes", message)


def _camera_faults(tiles: TileMap) -> Iterator[_Fault]:
    for player, index in enumerate(tiles.cameras, 1):
        if index >= MAP_TILES**2:
            yield _off_map("camera", player, index, "The game starts with its window over nothing")


def _heliport_faults(tiles: TileMap, routes: Routes, path: Path) -> Iterator[_Fault]:
    for player, index in enumerate(tiles.heliports, 1):
        x, y = cpp_tile_of(index)
        onto_pad = partial(_heliport_fix, tiles, routes, path, player)
        if y >= MAP_TILES:
            yield _off_map("heliport", player, index, "Looking up a tile there is an error in the game", onto_pad())
        elif index == 0:
            verdict = "accepts, since it is passable" if routes.passable[0, 0] else "rejects, since it is impassable"
            pads = _helipads(tiles)
            advice = f"A helipad is drawn at {_named(pads)}: put it there" if len(pads) else "Move it to open paving"
            message = (
                f"player {player}'s heliport is not set. The game takes Lua tile (1, 1), which it {verdict}. {advice}."
            )
            yield _Fault(Severity.WARNING, "heliport-unset", message, pads if len(pads) else [(x, y)], onto_pad())
        elif not routes.passable[y, x]:
            why = _obstacle(tiles, routes, x, y)
            message = (
                f"player {player}'s heliport at {_named([(x, y)])} is impassable when the game starts ({why}), "
                "so the game rejects it. Move it to passable ground."
            )
            yield _Fault(Severity.ERROR, "heliport-impassable", message, [(x, y)], onto_pad())
        elif y == 0 or not routes.passable[y - 1, x]:
            why = "off the map" if y == 0 else f"impassable when the game starts ({_obstacle(tiles, routes, x, y - 1)})"
            message = (
                f"player {player}'s emergency patients land north of the heliport, at {_named([(x, y - 1)])}, "
                f"which is {why}. Move the heliport, or lay paving north of it in the map editor."
            )
            yield _Fault(Severity.WARNING, "landing-impassable", message, [(x, y - 1)])


def _heliport_fix(tiles: TileMap, routes: Routes, path: Path, player: int) -> Edit | None:
    """The move onto a helipad, if there is just one that the game would accept and no other player has."""
    pads = [(x, y) for x, y in _helipads(tiles).tolist() if routes.passable[y, x] and routes.passable[y - 1, x]]
    if len(free := set(pads) - set(map(cpp_tile_of, tiles.heliports))) != 1:
        return None
    return Edit("Put the heliport on its pad", (setting_marker(path, "heliport", player, free.pop()),), only_poses=True)


def _obstacle(tiles: TileMap, routes: Routes, x: int, y: int) -> str:
    if routes.for_sale[y, x]:
        return f"parcel {tiles.parcel[y, x]} is not bought yet"
    return f"floor: {BlockKind(KIND_OF_BLOCK[tiles.floor[y, x]]).label}"


def _off_map(thing: str, player: int, index: int, effect: str, fix: Edit | None = None) -> _Fault:
    message = (
        f"player {player}'s {thing} has tile index {index}, which is {_named([cpp_tile_of(index)])}, off the map. "
        f"{effect}. Move it onto the map."
    )
    return _Fault(Severity.ERROR, f"{thing}-off-map", message, [cpp_tile_of(index)], fix)


def _helipads(tiles: TileMap) -> Ints:
    """The centres of the editor's H, either way round."""
    patches = sliding_window_view(tiles.floor, _LETTER_H.shape)
    pad = np.where(_LETTER_H, HELIPAD_LETTER, HELIPAD_GROUND)
    return tiles_where((patches == pad).all(axis=(2, 3)) | (patches == pad.T).all(axis=(2, 3))) + 2


def _floor_faults(tiles: TileMap, path: Path) -> Iterator[_Fault]:
    hospital = tiles.has(TileFlag.HOSPITAL)
    if len(found := tiles_where(hospital & (KIND_OF_BLOCK[tiles.floor] != BlockKind.INDOOR_FLOOR))):
        message = (
            f"the hospital flag is on {counted(len(found), 'tile')} of outdoor floor, at {_named(found)}. "
            "The game counts that ground as indoors. Clear the flag, or lay an indoor floor in the map editor."
        )
        fix = Edit("Clear the hospital flag", tuple(marking_outdoors(path, tiles, found)))
        yield _Fault(Severity.WARNING, "hospital-outdoors", message, found, fix)
    if len(found := tiles_where(hospital & (tiles.parcel == 0))):
        message = (
            f"the hospital flag is on {counted(len(found), 'tile')} of parcel 0, which nobody can buy, "
            f"at {_named(found)}. That is fine for scenery; otherwise give them a parcel."
        )
        yield _Fault(Severity.NOTE, "hospital-on-parcel-0", message, found)


def _parcel_faults(tiles: TileMap, routes: Routes) -> Iterator[_Fault]:
    hospital, first = tiles.has(TileFlag.HOSPITAL), tiles.parcel == 1
    if len(found := tiles_where(hospital & first)) and not tiles.has(TileFlag.BUILDABLE)[first].any():
        message = (
            f"none of the hospital tiles of parcel 1 is buildable, at {_named(found)}, so player 1 can place no room "
            "or object. Paint its floor again in the map editor, or clear 2 in byte 5."
        )
        yield _Fault(Severity.ERROR, "nothing-buildable", message, found)
    floored = routes.for_sale & (KIND_OF_BLOCK[tiles.floor] == BlockKind.INDOOR_FLOOR)
    unflagged = floored & ~np.isin(tiles.parcel, tiles.parcel[hospital & floored])
    if len(found := tiles_where(unflagged)):
        parcels = np.unique(tiles.parcel[unflagged])
        others = f" and {counted(len(parcels) - 1, 'other')}" if len(parcels) > 1 else ""
        message = (
            f"the building for sale on parcel {parcels[0]}{others} has no hospital flag, at {_named(found)}, so its "
            "buyer can build nothing there. Paint its floor again in the map editor, or clear 16 in byte 7."
        )
        yield _Fault(Severity.WARNING, "building-not-hospital", message, found)


def _object_faults(tiles: TileMap, path: Path) -> Iterator[_Fault]:
    left, right = tiles.object == LEFT_DOOR, tiles.object == RIGHT_DOOR
    for half, other, doors, partners, step in (("left", "right", left, right, 1), ("right", "left", right, left, -1)):
        paired = np.where(
            tiles.faces_west,
            _shifted(partners & tiles.faces_west, 0, step),
            _shifted(partners & ~tiles.faces_west, step, 0),
        )
        if len(found := tiles_where(doors & ~paired)):
            message = (
                f"no {other} half stands beside {counted(len(found), f'{half} entrance door')}, at {_named(found)}. "
                f"Unless half a door is meant, add one at x {step:+} for a door facing north, or y {step:+} for west."
            )
            yield _Fault(Severity.WARNING, "unpaired-door", message, found)
    if len(found := tiles_where((tiles.object != 0) & ~left & ~right)):
        message = (
            f"the map has {counted(len(found), 'object')} other than entrance doors, at {_named(found)}. "
            "The game prints a warning and does not create them. Clear byte 1 of those tiles."
        )
        fix = Edit("Clear these objects", tuple(clearing_objects(path, found)))
        yield _Fault(Severity.WARNING, "object-not-created", message, found, fix)


def _shifted(mask: Bools, dx: int, dy: int) -> Bools:
    """What each tile's neighbour at (dx, dy) holds."""
    return np.pad(mask, 1)[1 + dy : 1 + dy + MAP_TILES, 1 + dx : 1 + dx + MAP_TILES]


def _route_faults(tiles: TileMap, routes: Routes) -> Iterator[_Fault]:
    own = routes.hospital & (tiles.parcel == 1)
    if not own.any():
        message = "parcel 1 has no hospital tile, so player 1 starts with nowhere to build. Give it an indoor floor."
        yield _Fault(Severity.ERROR, "no-hospital", message)
        return
    if np.isfinite(routes.steps_to(own)[BORDER]).any():
        return
    if entries := int(np.isfinite(routes.steps_to(routes.hospital)[BORDER]).sum()):
        met = routes.hospital & ~own & np.isfinite(routes.steps_to(BORDER & routes.passable))
        message = (
            f"from all {counted(entries, 'entry tile')} on the border the way leads to hospital tiles that are not "
            f"player 1's, at {_named(tiles_where(met))}, and no farther: the game puts dividers between the hospital "
            "tiles of different owners. Clear their hospital flag, or open another way to parcel 1."
        )
        yield _Fault(Severity.WARNING, "route-to-wrong-hospital", message, tiles_where(met))
    else:
        message = (
            f"no tile of the border has a way to the hospital at {_named(tiles_where(own)[:1])}, so no patient can "
            "arrive. Lay passable ground from the border to a door, off the parcels that are not bought yet."
        )
        yield _Fault(Severity.ERROR, "no-route", message, tiles_where(own))


def _named(cpp_tiles: ArrayLike) -> str:
    lua = np.asarray(cpp_tiles) + 1
    named = ", ".join(f"({x}, {y})" for x, y in lua[:_MOST_NAMED])
    more = f" and {len(lua) - _MOST_NAMED:,} more" if len(lua) > _MOST_NAMED else ""
    return f"Lua {'tile' if len(lua) == 1 else 'tiles'} {named}{more}"
