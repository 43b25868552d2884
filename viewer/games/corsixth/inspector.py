"""What the inspector, the status line, the tape and Copy as say."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.formats.blocks import DIVIDER_CODES, KIND_OF_BLOCK, BlockKind
from viewer.games.corsixth.formats.map_file import (
    BUILDABLE_SIDES,
    TRAVEL,
    TileFlag,
    TileMap,
    parcel_offset,
    record_offset,
)
from viewer.games.corsixth.frames import CLAMP, CPP, LUA, LUA_TILE, MAP_TILES, SCREEN, WINDOW
from viewer.games.corsixth.objects.explaining import inspect_footprint, on_the_map
from viewer.games.corsixth.objects.standing import USED, WRITTEN, Standing, own_tile
from viewer.games.corsixth.picking import (
    CPP_TILE,
    TILE_INDEX,
    TilePick,
    cpp_from_screen_in_integers,
    cpp_tile_of,
    settled,
)
from viewer.games.corsixth.settings import CorsixThSettings, CorsixThSnapshot
from viewer.games.corsixth.tiles import COMPASS_FROM_CPP, area_between
from viewer.games.inspection import Facts, Inspection, LossyRow
from viewer.games.inspector import Inspector, Quantity
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import Frame
from viewer.geometry.lossy import FLOOR, TRUNCATE
from viewer.geometry.numbers import counted, joined
from viewer.geometry.pose import Pose
from viewer.rows.selection import Selection

_OFFSETS = {"Offset as written": WRITTEN, "Offset as used": USED}


class CorsixThInspector(Inspector[Hospital, CorsixThSettings]):
    def inspect(self, snapshot: CorsixThSnapshot) -> Inspection:
        hospital, pick = snapshot.document, snapshot.settings.window.pick(snapshot.probe.position)
        standing = Standing.of(snapshot)
        if standing and _is_about_footprint(snapshot):
            return inspect_footprint(snapshot, standing)
        if hospital.map_path is None:
            return super().inspect(snapshot)
        tile = f"Lua tile ({joined(LUA_TILE(pick.lua))})"
        taken = tuple(_taken_by(standing, snapshot.probe.position))
        record = (*_record(hospital, pick.index), *taken)
        return Inspection(
            title=tile if (row := snapshot.inspected.current) is None else hospital.rows.label[row],
            subtitle=hospital.map_path.name,
            frames=(CPP.name, LUA.name, SCREEN.name, WINDOW),
            route=(WINDOW, LUA.name),
            lossy=tuple(_lossy_rows(pick)),
            facts=(
                *([on_the_map(snapshot, standing)] if standing and (taken or snapshot.settings.footprints) else []),
                Facts(f"Record of {tile}", record, leading=True, topic="Record"),
                Facts("From pixel to tile", tuple(_picking(snapshot, pick))),
            ),
            notice=_notice(pick),
        )

    def readout(self, snapshot: CorsixThSnapshot, point: Floats) -> str:
        if snapshot.document.map_path is None:
            return super().readout(snapshot, point)
        pick = snapshot.settings.window.pick(point)
        screen, window = (joined(snapshot.tree.transform(name).points(point)[:2], 1) for name in (SCREEN.name, WINDOW))
        unclamped = "" if pick.is_on_map else f" (clamped from {joined(FLOOR(pick.lua))})"
        return (
            f"Lua tile {joined(LUA_TILE(pick.lua))}{unclamped} | C++ tile {joined(CPP_TILE(pick.lua))} | "
            f"index {pick.index} | Lua world {joined(pick.lua, 2)} | screen {screen} | window {window}"
        )

    def live_frames(self, snapshot: CorsixThSnapshot) -> Sequence[Frame]:
        standing = Standing.of(snapshot)
        return (snapshot.settings.window.frame, *(standing.frames if standing else ()))

    def pose_of(self, snapshot: CorsixThSnapshot, selection: Selection) -> Pose | None:
        """An entry of a footprint goes with its object, to wherever that stands."""
        pose = super().pose_of(snapshot, selection)
        if pose is None or snapshot.document.entry_at(selection.current) is None:
            return pose
        return pose.shifted(COMPASS_FROM_CPP.directions(own_tile(snapshot)))

    def copies(self, snapshot: CorsixThSnapshot) -> dict[str, str]:
        if _is_about_footprint(snapshot):
            offsets = {name: FLOOR(snapshot.probe_in(frame)[:2] + 0.5) for name, frame in _OFFSETS.items()}
            return {name: f"{{{joined(offset)}}}" for name, offset in offsets.items()}
        pick = snapshot.settings.window.pick(snapshot.probe.position)
        lua, screen, window = (joined(settled(snapshot.probe_in(name)), 6) for name in (LUA.name, SCREEN.name, WINDOW))
        return {
            "Lua tile look-up": f"TheApp.map.th:getCellFlags({joined(LUA_TILE(pick.lua))})",
            "Lua world to screen": f"TheApp.map:WorldToScreen({lua})",
            "Lua absolute screen to world": f"TheApp.map:ScreenToWorld({screen})",
            "Lua window to world": f"TheApp.ui:ScreenToWorld({window})",
            "C++ tile look-up": f"get_tile({joined(CPP_TILE(pick.lua))})",
        }

    def measure(self, snapshot: CorsixThSnapshot, start: Floats, end: Floats) -> str:
        across, down, _ = snapshot.tree.transform(SCREEN.name).directions(end - start)
        pixels = f"screen step {joined((across, down), 1, ' by ')} px"
        return ", ".join((_area_text(start, end), super().measure(snapshot, start, end), pixels))

    def quantities(self, snapshot: CorsixThSnapshot) -> Mapping[str, Quantity]:
        lua, window = settled(snapshot.probe_in(LUA.name)), snapshot.settings.window
        values = (*CLAMP(lua), *LUA_TILE(lua), *TILE_INDEX(lua), *window.offset)
        names = ("clamped_x", "clamped_y", "tile_x", "tile_y", "index", "offset_x", "offset_y")
        return dict(zip(names, map(float, values), strict=True))


def _is_about_footprint(snapshot: CorsixThSnapshot) -> bool:
    hospital = snapshot.document
    return bool(hospital.entry_at(snapshot.inspected.current) if hospital.map_path else hospital.entries)


def _area_text(start: Floats, end: Floats) -> str:
    lowest, highest = area_between(start, end)
    along_x, along_y = (int(side) for side in highest - lowest)
    return f"area {along_x} × {along_y} = {counted(along_x * along_y, 'tile')}"


def _lossy_rows(pick: TilePick) -> Iterator[LossyRow]:
    yield LossyRow("C++ tile", CPP.axes, CPP_TILE(pick.lua), CPP_TILE)
    yield LossyRow("Lua tile", LUA.axes, LUA_TILE(pick.lua), LUA_TILE)
    yield LossyRow("tile index", ("",), TILE_INDEX(pick.lua), TILE_INDEX)
    if pick.is_clamped:
        yield LossyRow("clamped", LUA.axes, CLAMP(pick.lua), CLAMP, LUA.decimals)
    if not pick.is_on_map:
        yield LossyRow("no clamp", LUA.axes, FLOOR(pick.lua), FLOOR)


def _notice(pick: TilePick) -> str:
    clamped = f"The game clamps Lua world ({joined(pick.lua)}) to ({joined(CLAMP(pick.lua))})"
    if not pick.is_on_map:
        return f"Off the map. {clamped}, so it picks a border tile, not Lua tile ({joined(FLOOR(pick.lua))})."
    if pick.is_clamped:
        return f"{clamped}: in the last row and column the tile is right, but the place in it is lost."
    if pick.tipped:
        return "This pixel is exactly on an edge. At this zoom the game's rounding gives it to the neighbouring tile."
    return ""


def _picking(snapshot: CorsixThSnapshot, pick: TilePick) -> Iterator[tuple[str, str]]:
    screen = settled(snapshot.probe_in(SCREEN.name))
    cpp_tile = CPP_TILE(pick.lua)
    yield "Lua world", f"y/32 + 1 ± x/64 of screen ({joined(screen)}) = ({joined(pick.lua, 5)})"
    yield "clamp", f"({joined(CLAMP(pick.lua), 5)})" if pick.is_clamped else f"no change: it is within 1..{MAP_TILES}"
    yield "floor", f"Lua tile ({joined(LUA_TILE(pick.lua))}), and 1 less is C++ tile ({joined(cpp_tile)})"
    yield "index", f"{MAP_TILES} × {cpp_tile[1]:.0f} + {cpp_tile[0]:.0f} = {pick.index}"
    cpp = pick.lua - 1
    if (TRUNCATE(cpp) != FLOOR(cpp)).any():
        yield (
            "",
            f"The wiki drops the fraction and calls that the floor. Below zero they differ: C++ world gives "
            f"({joined(TRUNCATE(cpp))}) and ({joined(FLOOR(cpp))}). The engine floors, after its clamp.",
        )
    if ((in_integers := cpp_from_screen_in_integers(screen)) != FLOOR(cpp)).any():
        yield "", f"The unused C++ screen_to_world, given integers, would wrongly say C++ tile ({joined(in_integers)})."
    yield "", "A tile owns its top corner, and its north and west edges. The others pick as its neighbours."


def _record(hospital: Hospital, index: int) -> Iterator[tuple[str, str]]:
    tiles, at = hospital.tiles, cpp_tile_of(index)[::-1]
    record, flags = tiles.records[at], TileFlag(int(tiles.flags[at]))
    yield "bytes", f"{record.tobytes().hex(' ')} at {record_offset(index)} ({record_offset(index):#x})"
    yield "floor", _block_text(int(record["floor"]), int(tiles.floor[at]))
    for side, layer in (("north", tiles.north), ("west", tiles.west)):
        if record[side] or layer[at]:
            yield f"{side} edge", _edge_text(int(record[side]), int(layer[at]))
    main_flags = (TileFlag.PASSABLE, TileFlag.HOSPITAL, TileFlag.BUILDABLE)
    yield "flags", ", ".join(f"{'' if flag in flags else 'not '}{flag.name}".lower() for flag in main_flags)
    building = f"; build on {_sides_text(flags, BUILDABLE_SIDES)}" if TileFlag.HOSPITAL in flags else ""
    yield "sides", f"travel {_sides_text(flags, TRAVEL)}{building}"
    yield "parcel", f"{_parcel_text(tiles, int(tiles.parcel[at]))}, at offset {parcel_offset(index)}"
    for row in np.flatnonzero(hospital.rows.id == index).tolist():
        facing = f", facing {'west' if tiles.faces_west[at] else 'north'}" if row >= hospital.marker_count else ""
        yield "here", hospital.placements.name[row] + facing


def _taken_by(standing: Standing | None, point: Floats) -> Iterator[tuple[str, str]]:
    if standing and (entries := standing.entries_under(point)):
        yield "here", f"{standing.kind.id}: {', '.join(entry.label for entry in entries)}"


def _block_text(code: int, block: int) -> str:
    return f"{BlockKind(KIND_OF_BLOCK[block]).label}: code {code}, block {block}"


def _edge_text(code: int, block: int) -> str:
    if code in DIVIDER_CODES:
        return f"divider: code {code}, which loads as empty"
    if code == 0:
        return f"pond plant: block {block}, moved from the floor"
    return _block_text(code, block)


def _sides_text(flags: TileFlag, of_sides: tuple[TileFlag, ...]) -> str:
    sides = [side for side, flag in zip("NESW", of_sides, strict=True) if flag in flags]
    return "all" if len(sides) == len(of_sides) else ", ".join(sides) or "none"


def _parcel_text(tiles: TileMap, parcel: int) -> str:
    if parcel == 0:
        return "0, never for sale"
    owner = f"player {parcel}'s" if parcel <= tiles.players else "for sale"
    return f"{parcel}, {owner}, {counted(int(np.count_nonzero(tiles.parcel == parcel)), 'tile')}"
