"""The numbers of a snapshot by name, for lessons to quote and to check."""

import re
from operator import attrgetter

from viewer.files.pasted import read_numbers
from viewer.games.inspector import Quantity
from viewer.games.registry import game_named, heading_scales
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.numbers import trimmed
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import as_quaternion
from viewer.rows.selection import NOTHING

_PLACEHOLDER = re.compile(r"\{([\w.-]+)(?::(\d))?\}")
_QUATERNION_PARTS = ("qw", "qx", "qy", "qz")


def quantity(snapshot: AnySnapshot, name: str) -> Quantity | None:
    """The value of a name, or None where it has none just now.

    A name is one of the game's own; `selected`; `settings.FIELD`; a heading scale; or a frame with an axis or a
    quaternion part, such as `swg.world.x` or `fuel.qw`. The frame `own` is the innermost of the inspector.
    """
    if name == "selected":
        return "" if snapshot.inspected == NOTHING else snapshot.inspection.title
    if name.startswith("settings."):
        value: Quantity = attrgetter(name)(snapshot)
        return value
    if scale := heading_scales().get(name):
        bearing = snapshot.probe.bearing_deg
        return None if bearing is None else float(scale.from_bearing(bearing))
    frame, _, part = name.rpartition(".")
    if not frame:
        return game_named(snapshot.coordinates.key).inspector.quantities(snapshot)[name]
    frame = snapshot.inspection.frames[0] if frame == "own" else frame
    if part in _QUATERNION_PARTS:
        matrix = snapshot.tree.rotation_in(frame, snapshot.probe)
        return None if matrix is None else float(as_quaternion(matrix, "wxyz")[_QUATERNION_PARTS.index(part)])
    return float(snapshot.probe_in(frame)[snapshot.tree[frame].axes.index(part)])


def filled(text: str, snapshot: AnySnapshot) -> str:
    """Text with each {name} or {name:decimals} replaced by its value."""

    def written(match: re.Match[str]) -> str:
        value = quantity(snapshot, match[1])
        if isinstance(value, bool):
            return str(value).lower()
        return "none" if value is None else value if isinstance(value, str) else trimmed(value, int(match[2] or 1))

    return _PLACEHOLDER.sub(written, text)


def place(snapshot: AnySnapshot, text: str) -> Pose:
    """The probe moved to "FRAME X Y [Z]"."""
    frame, numbers = text.split(maxsplit=1)
    return snapshot.probe_at(snapshot.inspection.frames[0] if frame == "own" else frame, read_numbers(numbers))
