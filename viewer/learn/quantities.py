"""The numbers of a snapshot by name, for lessons to quote and to check. docs/learning.md describes the names."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import read_numbers
from viewer.games.inspector import Quantity
from viewer.games.registry import game_named, heading_scales
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.numbers import trimmed
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import as_quaternion
from viewer.rows.selection import NOTHING
from viewer.scenes.settings import written_settings

_PLACEHOLDER = re.compile(r"\{([\w.-]+)(?::(\d))?\}")
_QUATERNION_PARTS = ("qw", "qx", "qy", "qz")


class Measure(NamedTuple):
    """A quantity with the caption and the decimals that the inspector gives it. It is None where it has no value."""

    value: Quantity | None
    caption: str
    decimals: int = 2

    def text(self, decimals: int | None = None) -> str:
        if isinstance(self.value, bool):
            return str(self.value).lower()
        if isinstance(self.value, str) or self.value is None:
            return self.value or "none"
        return trimmed(self.value, self.decimals if decimals is None else decimals)


def measure(snapshot: AnySnapshot, name: str) -> Measure:
    """What a name stands for just now. A name that means nothing on this tab raises `InputError`."""
    frame, _, part = name.rpartition(".")
    frame = _frame_named(snapshot, frame)
    if scale := heading_scales().get(name):
        bearing = snapshot.probe.bearing_deg
        value = None if bearing is None else float(scale.from_bearing(bearing))
        return Measure(value, scale.label, 0 if scale.whole else scale.decimals)
    if frame in snapshot.tree:
        return _in_frame(snapshot, frame, part)
    if name not in (others := _others(snapshot)):
        known = ", ".join(other for other in others if other.startswith("settings.") == name.startswith("settings."))
        raise InputError(f"{quoted(name)} is no heading scale, no frame with an axis, and none of {known}")
    return Measure(others[name], name.removeprefix("settings.").replace("_", " ").replace(".", " "))


def measure_if_any(snapshot: AnySnapshot, name: str) -> Measure:
    """`measure` for a name that has been checked, but whose frame may have gone since, as a building's does."""
    try:
        return measure(snapshot, name)
    except InputError:
        return Measure(None, name)


def names_in(text: str) -> list[str]:
    return [match[1] for match in _PLACEHOLDER.finditer(text)]


def filled(text: str, snapshot: AnySnapshot) -> str:
    """Text with each {name} or {name:decimals} replaced by its value."""
    return _PLACEHOLDER.sub(lambda at: measure_if_any(snapshot, at[1]).text(int(at[2]) if at[2] else None), text)


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The values in nested tables, by their dotted names."""
    for name, value in table.items():
        yield from flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def place(snapshot: AnySnapshot, text: str) -> Pose:
    """The probe moved to "FRAME X Y [Z]"."""
    frame, numbers = text.split(maxsplit=1)
    return snapshot.probe_at(_frame_named(snapshot, frame), read_numbers(numbers))


def _frame_named(snapshot: AnySnapshot, name: str) -> str:
    return snapshot.inspection.frames[0] if name == "own" else name


def _in_frame(snapshot: AnySnapshot, name: str, part: str) -> Measure:
    frame = snapshot.tree[name]
    if part in frame.axes:
        return Measure(float(snapshot.probe_in(name)[frame.axes.index(part)]), f"{frame.label} {part}", frame.decimals)
    if part not in _QUATERNION_PARTS:
        raise InputError(f"{name} has {', '.join((*frame.axes, *_QUATERNION_PARTS))}, and no {quoted(part)}")
    matrix = snapshot.tree.rotation_in(name, snapshot.probe)
    value = None if matrix is None else float(as_quaternion(matrix, "wxyz")[_QUATERNION_PARTS.index(part)])
    return Measure(value, part, 4)


def _others(snapshot: AnySnapshot) -> dict[str, Quantity | None]:
    row, footing, tab = snapshot.inspected.current, snapshot.footing, snapshot.coordinates.key
    picked = "" if snapshot.inspected == NOTHING else snapshot.inspection.title
    own, kept = game_named(tab).inspector.quantities(snapshot), written_settings(tab, snapshot.settings)
    return {
        "selected": picked if row is None else snapshot.document.rows.label[row],
        "frame": snapshot.tree[snapshot.inspection.frames[0]].label,
        "floor": footing.floor_name(footing.storey) if footing and footing.storey is not None else "",
        "floor_y": footing.floor_y if footing else None,
        "above_floor": footing.clearance if footing else None,
        **{name: value.item() if isinstance(value, np.generic) else value for name, value in own.items()},
        **{name: value for name, value in flattened(kept, "settings.") if not isinstance(value, list)},
    }
