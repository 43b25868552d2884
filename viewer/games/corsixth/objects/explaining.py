"""What the inspector says of a footprint and its entries."""

from collections.abc import Iterator

from viewer.files.errors import place_text
from viewer.games.corsixth.footprint import ANIMATION, ATTACH, FIELDS, USE, Entry, Footprint
from viewer.games.corsixth.frames import LUA
from viewer.games.corsixth.objects.standing import USED, WRITTEN, Standing
from viewer.games.corsixth.settings import CorsixThSnapshot
from viewer.games.inspection import Facts, Inspection
from viewer.geometry.numbers import joined, trimmed

_MOST_DISTANCES = 4
_MEANINGS = {
    "use_position": "where the user stands",
    "use_position_secondary": "where the second person stands",
    "finish_use_position": "where the user ends up",
    "finish_use_position_secondary": "where the second person ends up",
    "slave_position": "where the companion object stands",
    "smoke_position": "where smoke rises",
    "handyman_position": "where the handyman repairs it",
    "walk_in_tile": "the tile stepped onto during use",
    ATTACH: "the tile whose turn the sprite is drawn in",
    ANIMATION: "the sprite's offset, in pixels",
    "solid tile": "needs a buildable tile, and makes it impassable",
    "standing tile": "needs a passable tile, and makes it unbuildable",
    "one side": "claims only the side that it faces, and blocks travel over it",
    "shareable": "other objects may use it too",
    "optional": "only one of the optional tiles has to be free",
    "invisible": "not coloured while it is being placed",
}


def inspect_footprint(snapshot: CorsixThSnapshot, standing: Standing) -> Inspection:
    hospital, footprint, row = snapshot.document, standing.footprint, snapshot.inspected.current
    entry, has_map = standing.chosen if row is not None else None, hospital.map_path is not None
    facts = [Facts("The engine's shift", tuple(_shift(footprint, entry)), leading=True)]
    if has_map:
        facts.append(on_the_map(snapshot, standing))
    file, line = standing.kind.script.file.path, None
    if row is not None and entry is not None:
        line = hospital.placements.source(row)[1]
        facts.insert(0, Facts("In the file", tuple(_source(standing, entry)), leading=True))
    return Inspection(
        title=footprint.name if row is None else hospital.described(row),
        subtitle=place_text(file.name, line),
        frames=(WRITTEN, USED, LUA.name) if has_map else (WRITTEN, USED),
        route=(WRITTEN, LUA.name if has_map else USED),
        facts=tuple(facts),
        shows_working=False,
    )


def on_the_map(snapshot: CorsixThSnapshot, standing: Standing) -> Facts:
    """The Lua tiles that an object takes, and those that the map refuses."""
    rows = tuple(_taken_tiles(snapshot, standing))
    return Facts(f"{standing.footprint.name} on the map", rows, leading=True, topic="On the map")


def _source(standing: Standing, entry: Entry) -> Iterator[tuple[str, str]]:
    if entry.table:
        yield "", f"{entry.field}: {' '.join(standing.kind.script.source(entry.table).split())}"
    else:
        yield "", f"{entry.field} has no numbers: {entry.default}."
    yield entry.label, _MEANINGS[entry.label if entry.is_tile else entry.field]
    if entry.is_tile:
        if sides := list(standing.footprint.sides_claimed_by(entry)):
            yield "claims", "all four sides" if len(sides) == 4 else f"its {' and '.join(sides)} side"
        yield from ((mark, _MEANINGS[mark]) for mark in ("shareable", "optional", "invisible") if mark in entry.marks)


def _shift(footprint: Footprint, entry: Entry | None) -> Iterator[tuple[str, str]]:
    if not footprint.distances:
        yield "", "Nothing is shifted: that needs a solid tile and a use position."
        return
    nearest = footprint.distances[:_MOST_DISTANCES]
    yield "use", f"({joined(footprint.entries_of(USE)[0].numbers)})"
    yield "distance²", "; ".join(f"{trimmed(distance)} to ({joined(tile.numbers)})" for distance, tile in nearest)
    is_tie = len(nearest) > 1 and nearest[0][0] == nearest[1][0]
    why = "the first listed of the nearest solid tiles" if is_tie else "the nearest solid tile"
    yield "own tile", f"({joined(footprint.origin)}), {why}"
    if entry is None:
        yield "used", f"written − ({joined(footprint.origin)}), but for repair and walk-in"
    elif entry.field == ANIMATION:
        yield "attach", f"32 × (x − y), 16 × (x + y) = ({joined(footprint.sprite_shift_px)})"
        yield "used", f"{_difference(footprint, entry)} px"
    elif entry.is_shifted:
        yield "used", _difference(footprint, entry)
    else:
        yield "used", f"({joined(entry.numbers)}), as written: the engine does not shift {entry.field}"


def _difference(footprint: Footprint, entry: Entry) -> str:
    return f"({joined(entry.numbers)}) − ({joined(footprint.shift_of(entry))}) = ({joined(footprint.used(entry))})"


def _lua_tiles(standing: Standing, entries: list[Entry]) -> str:
    return " ".join(f"({joined(standing.lua_tile(entry))})" for entry in entries)


def _taken_tiles(snapshot: CorsixThSnapshot, standing: Standing) -> Iterator[tuple[str, str]]:
    yield "own tile", f"Lua tile ({joined(standing.tile)})"
    for label, is_solid in (("solid", True), ("standing", False)):
        if tiles := [tile for tile in standing.footprint.tiles if tile.is_solid == is_solid]:
            yield label, _lua_tiles(standing, tiles)
    for name, field in FIELDS.items():
        if field.is_stood_on and (entries := standing.footprint.entries_of(name)):
            yield field.label, _lua_tiles(standing, entries)
    for tile, why in standing.obstacles(snapshot.document.tiles):
        yield "refused", f"({joined(standing.lua_tile(tile))}) is {why}"
