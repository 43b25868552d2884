"""Which colour each row has, and the legend that says so."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from viewer.games.swg.assembly import CLIENT
from viewer.games.swg.settings import SwgSnapshot
from viewer.games.swg.templates import Kind
from viewer.ui.canvas.point_layer import HIDDEN
from viewer.ui.widgets.theme import Theme, mixed

_CLIENT_COPY = len(Kind) + 1
_MISSING, _EXTRA = _CLIENT_COPY + 1, _CLIENT_COPY + 2
_FIRST_ROOM = _EXTRA + 1
_ROOM_COLOURS = 8
_MOST_ROOMS_NAMED = 8

_NAMES = {
    Kind.BUILDING: "building",
    Kind.TERMINAL: "terminal",
    Kind.SPAWNER: "spawner",
    Kind.OBJECT: "object",
    Kind.STRUCTURE: "structure",
    Kind.SCENERY: "scenery",
    _CLIENT_COPY: "client's copy",
    _MISSING: "missing in client",
    _EXTRA: "only in client",
}


def colours(theme: Theme) -> list[str]:
    """For styles 1 and up."""
    kinds = {
        Kind.PLACEHOLDER: mixed(theme.dim, theme.land, 0.65),
        Kind.SCENERY: mixed(theme.dim, theme.land, 0.15),
        Kind.STRUCTURE: mixed(theme.category(0), theme.land, 0.45),
        Kind.OBJECT: theme.category(3),
        Kind.CELL: theme.category(6),
        Kind.SPAWNER: theme.category(2),
        Kind.TERMINAL: theme.category(1),
        Kind.BUILDING: theme.category(0),
    }
    rooms = map(theme.category, range(_ROOM_COLOURS))
    return [
        *(kinds[kind] for kind in Kind),
        mixed(theme.accent, theme.land, 0.4),
        theme.error,
        theme.accent,
        *rooms,
    ]


def row_styles(snapshot: SwgSnapshot, building: int | None) -> NDArray[np.uint8]:
    """By kind on the map, and by room in a building's plan."""
    scene, assembly = snapshot.document, snapshot.document.assembly
    styles = assembly.kind.astype(np.uint8)
    hidden = assembly.in_layers(snapshot.settings.hidden_layers)
    if building is not None:
        contents = scene.placements.with_contents(building)
        styles[contents[1:]] = [_FIRST_ROOM + scene.room_index(row) % _ROOM_COLOURS for row in contents[1:].tolist()]
        hidden |= ~np.isin(np.arange(len(styles)), contents)
    elif scene.comparison is not None:
        styles[assembly.in_layers([CLIENT])] = _CLIENT_COPY
        styles[scene.comparison.missing], styles[scene.comparison.extra] = _MISSING, _EXTRA
        hidden[scene.comparison.extra] = False
    # A cell lies on its building's origin unless it has an offset, and would only bury it.
    styles[hidden | (assembly.is_cell & ~assembly.rows.position.any(axis=1))] = HIDDEN
    return styles


def kinds_legend(theme: Theme, present: Sequence[int]) -> list[tuple[str, str]]:
    palette = colours(theme)
    return [(palette[style - 1], name) for style, name in _NAMES.items() if style in present]


def rooms_legend(theme: Theme, snapshot: SwgSnapshot, building: int) -> list[tuple[str, str]]:
    scene = snapshot.document
    if scene.rooms_of(building):
        return [(theme.text, "doorway")]
    held = [row for row in scene.placements.with_contents(building)[1:].tolist() if not scene.assembly.is_cell[row]]
    rooms = sorted({scene.room_index(row) for row in held})[:_MOST_ROOMS_NAMED]
    return [(theme.category(room), f"cell {room}" if room else "room not known") for room in rooms]
