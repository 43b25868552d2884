"""What a game has to say about the probe, as plain data for the inspector to lay out."""

from dataclasses import dataclass

from viewer.geometry.arrays import Floats
from viewer.geometry.lossy import LossyStep


@dataclass(frozen=True)
class LossyRow:
    """Whole numbers that a lossy step makes of the position, such as a tile. They cannot be typed into."""

    label: str
    axes: tuple[str, ...]
    values: Floats
    step: LossyStep
    decimals: int = 0


@dataclass(frozen=True)
class Facts:
    """A titled list of (label, text). With an empty label the text takes the whole width.

    `leading` facts come first and start unfolded. The others start folded. What the user opens is remembered
    by `topic`, which is needed only where the title changes from row to row.
    """

    title: str
    rows: tuple[tuple[str, str], ...]
    leading: bool = False
    topic: str = ""


@dataclass(frozen=True)
class Inspection:
    """`frames` are the rows of the position, innermost first. `route` is the (source, target) to work out.

    "At this spot" starts with the game's own `spot_facts`, and lists its `nearby` rows however far away they are.
    """

    title: str
    subtitle: str
    frames: tuple[str, ...]
    route: tuple[str, str]
    lossy: tuple[LossyRow, ...] = ()
    facts: tuple[Facts, ...] = ()
    notice: str = ""
    spot_facts: tuple[tuple[str, str], ...] = ()
    nearby: tuple[int, ...] = ()
    #: Whether the working starts unfolded.
    shows_working: bool = True
