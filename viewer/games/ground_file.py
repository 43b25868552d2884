"""One file of terrain, floors or navmesh, asked about points of its own frame."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NUMBER
from viewer.files.source import Source
from viewer.games.registry import games
from viewer.geometry.surface import Surface

# Far beyond any game's world.


def open_ground(file: Path) -> Surface:
    finders = {suffix: game.ground for game in games() if game.ground for suffix in game.ground.suffixes}
    if (finder := finders.get(file.suffix.lower())) is None:
        raise InputError(f"this is no kind of ground that Coordscope reads. It takes {' '.join(finders)}", file)
    return finder.surface_in(file, Source())


def ground_point(numbers: Sequence[float]) -> tuple[float, float, float]:
    """(x, y, z) from those numbers, or from x and z, when y is NaN."""
    if len(numbers) not in (2, 3):
        raise InputError(f"ground takes 2 or 3 numbers (x z, or x y z), not {len(numbers)}")
    if not all(abs(number) <= MAX_NUMBER for number in numbers):
        raise InputError(f"a point's numbers must be finite, and at most {MAX_NUMBER:g} in size")
    return numbers[0], numbers[1] if len(numbers) == 3 else np.nan, numbers[-1]


def ground_records(surface: Surface, points: Sequence[tuple[float, float, float]]) -> list[dict[str, Any]]:
    """One for each `ground_point`, as `coordscope ground --json` gives it."""
    if not points:
        return []
    xyz = np.array(points)
    floors, (heights, parts), waters = surface.floors(xyz[:, ::2]), surface.under(xyz), surface.water(xyz[:, ::2])
    columns = np.split(floors.y, floors.spot.searchsorted(np.arange(1, len(xyz))))
    # Rooms are numbered from 1: part 0 is out of doors.
    rooms = [part if part > 0 and not surface.is_land(part) else None for part in parts.tolist()]
    return [
        {
            "floors": list(map(_height, column.tolist())),
            "height": _height(height),
            "room": room,
            "room_name": None if room is None else surface.part_name(room),
            "water": _height(water),
        }
        for column, height, room, water in zip(columns, heights.tolist(), rooms, waters.tolist(), strict=True)
    ]


def _height(y: float) -> float | None:
    """Files hold float32, so further decimals are noise."""
    return None if np.isnan(y) else round(y, 5) + 0.0
