"""Something pointed out on a tab's pictures."""

from dataclasses import dataclass
from typing import Literal

from viewer.geometry.arrays import Floats
from viewer.geometry.pose import Pose


@dataclass(frozen=True)
class Mark:
    """A ring at a place, or with `is_heading` an arrow from it."""

    pose: Pose
    text: str
    tone: Literal["hint", "good", "ghost"] = "hint"
    is_heading: bool = False


@dataclass(frozen=True, eq=False)
class Note:
    """The user's words, pinned to a point of `compass`."""

    text: str
    point: Floats
