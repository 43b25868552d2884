"""How spawns look and are named, on the map and in the outline."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from viewer.games.topaz.formats.lua.runs import ScriptRun
from viewer.games.topaz.formats.spawn_file import SpawnKind, SpawnRun
from viewer.games.topaz.zones import Zones
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.rows.table import RowKind, Shape
from viewer.rows.text_column import TextColumn

REGION_SERIES, AREA_SERIES, PATH_SERIES = 3, 4, 7
#: Placeholders, each `SpawnKind` at its own number, and then the sorts of those that look otherwise.
KINDS = (
    RowKind("placeholder", "dim", faces=False, is_placeholder=True, is_listed_with_id=True),
    RowKind(SpawnKind.REGION.label, REGION_SERIES, is_landmark=True),
    RowKind(SpawnKind.AREA.label, AREA_SERIES, faces=False),
    RowKind(SpawnKind.POINT.label, "dim", faces=False, is_named_on_map=False),
    RowKind("", PATH_SERIES, faces=False, is_named_on_map=False),
    RowKind(SpawnKind.LISTED_SPAWN.label, 2, fade=0.25, faces=False),
    RowKind(SpawnKind.TARGET.label, 5, fade=0.3, faces=False),
    RowKind(SpawnKind.EXIT.label, 6, faces=False),
    RowKind(SpawnKind.ARRIVAL.label, 5),
    RowKind(SpawnKind.NM_POINT.label, 2, faces=False),
    RowKind(SpawnKind.NPC.label, 1, is_listed_with_id=True),
    RowKind(SpawnKind.MOB.label, 0, is_listed_with_id=True),
    RowKind("mob, anywhere in its region", 0, fade=0.45, faces=False, is_listed_with_id=True),
    RowKind("mob on a path", PATH_SERIES, is_listed_with_id=True),
    RowKind(SpawnKind.NODE.label, PATH_SERIES, faces=False),
    RowKind("", PATH_SERIES, faces=False, is_minor=True),
    RowKind("", PATH_SERIES, is_named_on_map=False),
    RowKind("", "dim", is_named_on_map=False),
    RowKind(SpawnKind.TARGET.label, 5, fade=0.3),
)
_PLACEHOLDER = 0
_ROAMER, _WALKER, _PATH_START, _SMALL_NODE, _TURNED_NODE, _TURNED_POINT, _TURNED_TARGET = range(
    len(SpawnKind) + 1, len(KINDS)
)
_MOST_FULL_NODES = 50
_LAYERS = {
    "mobs": (SpawnKind.MOB,),
    "NPCs": (SpawnKind.NPC,),
    "NM spawn points": (SpawnKind.NM_POINT, SpawnKind.LISTED_SPAWN),
    "zone lines": (SpawnKind.EXIT, SpawnKind.ARRIVAL),
    "regions": (SpawnKind.REGION,),
    "paths": (SpawnKind.NODE,),
    "trigger areas": (SpawnKind.AREA,),
    "setPos targets": (SpawnKind.TARGET,),
    "scripts' other points": (SpawnKind.POINT,),
}
#: The other fields are numbers and flags, which a search for an id would stumble on.
SEARCHED_FIELDS = frozenset(("polutils_name", "display_name", "template", "script", "region", "content", "content_tag"))


def are_placeholders(positions: Floats) -> Bools:
    """Which positions are (1, 1, 1), where scripts' mobs wait to be placed."""
    return np.asarray((positions == 1).all(axis=-1))


def drawn_kinds(
    kind: Ints, positions: Floats, shapes: Mapping[int, Shape], roamers: Collection[int], faces: Bools
) -> Ints:
    """Each row's place in `KINDS`."""
    drawn = np.where(are_placeholders(positions), _PLACEHOLDER, kind)
    turned = {SpawnKind.NODE: _TURNED_NODE, SpawnKind.POINT: _TURNED_POINT, SpawnKind.TARGET: _TURNED_TARGET}
    for plain, with_tick in turned.items():
        drawn[faces & (drawn == plain)] = with_tick
    for row in (row for row in shapes if kind[row] == SpawnKind.NODE):
        # Recorded paths have a node at every step, which would bury the line.
        if (count := len(shapes[row].rings[0])) > _MOST_FULL_NODES:
            drawn[row : row + count] = _SMALL_NODE
        drawn[row] = _PATH_START
    drawn[[row for row in shapes if kind[row] >= SpawnKind.NPC]] = _WALKER
    drawn[list(roamers)] = _ROAMER
    return drawn


def layers_of(kind: Ints) -> TextColumn:
    layer_of = {each: index for index, kinds in enumerate(_LAYERS.values()) for each in kinds}
    return TextColumn(np.array([0, *map(layer_of.__getitem__, SpawnKind)])[kind], list(_LAYERS))


def faces_of(runs: Sequence[SpawnRun]) -> Bools:
    """Which rows have a rotation."""
    faces = (
        [point.faces for point in run.points]
        if isinstance(run, ScriptRun)
        else np.full(len(run.id), run.notation.has_rotation)
        for run in runs
    )
    return np.concatenate([np.empty(0, bool), *faces])


def fields_of(runs: Sequence[SpawnRun]) -> dict[str, TextColumn]:
    """Each field of any run, for all the rows. It is empty in those that lack it."""
    parts, start = defaultdict[str, list[tuple[Ints, TextColumn]]](list), 0
    for run in runs:
        rows = np.arange(start, start := start + len(run.id))
        for name, column in run.fields.items():
            parts[name].append((rows, column))
    fields = {}
    for name, found in parts.items():
        chained = TextColumn.chain([TextColumn.repeated("", 0), *(column for _, column in found)])
        codes = np.zeros(start, np.int64)
        codes[np.concatenate([rows for rows, _ in found])] = chained.codes
        fields[name] = TextColumn(codes, chained.values)
    return fields


def names_of(runs: Sequence[SpawnRun], kind: Ints, ids: Ints) -> TextColumn:
    """The rows' names. nm_spawn_points has none, so its rows borrow their mobs'."""
    names = TextColumn.chain(run.name for run in runs)
    points, mobs = np.flatnonzero(kind == SpawnKind.NM_POINT), kind == SpawnKind.MOB
    if len(points):
        code_of = dict(zip(ids[mobs].tolist(), names.codes[mobs].tolist(), strict=True))
        names.codes[points] = [code_of.get(ids[row], names.codes[row]) for row in points]
    return names


def labels_of(runs: Sequence[SpawnRun], names: TextColumn, zones: Zones) -> Iterator[TextColumn]:
    """The labels of each run's rows."""
    start = 0
    for run in runs:
        if isinstance(run, ScriptRun):
            yield run.label
        elif run.kind >= SpawnKind.NPC or run.kind is SpawnKind.REGION:
            yield TextColumn(run.name.codes, [_printable(name) or run.kind.label for name in run.name.values])
        elif run.kind is SpawnKind.NM_POINT:
            points = enumerate(zip(run.id.tolist(), run.detail.tolist(), strict=True), start)
            yield TextColumn.of([f"{_printable(names[row]) or f'NM {mob}'}, point {n}" for row, (mob, n) in points])
        else:
            others, codes = np.unique(zones.resolved(run.detail), return_inverse=True)
            way = "from" if run.kind is SpawnKind.ARRIVAL else "to"
            yield TextColumn(codes, [f"{way} {zones.title(other)}" for other in others.tolist()])
        start += len(run.id)


def _printable(name: str) -> str:
    return (name if name.isprintable() else "".join(filter(str.isprintable, name))).strip()
