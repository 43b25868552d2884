"""What was read for a scene's ground."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.terrain.layers import Layer
from viewer.games.swg.terrain.surface import Terrain
from viewer.rows.problems import Problem


@dataclass(frozen=True, eq=False)
class GroundFiles:
    """`terrain` is not yet flattened. `plans` and `flattenings` go by the template as a row gives it."""

    terrain: Terrain | None
    plans: Mapping[str, BuildingPlan]
    flattenings: Mapping[str, Layer]
    #: The buildings that may flatten the ground, for all that could be read, each with the file that was wanted.
    unknown_flattenings: Mapping[str, Path | None] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    #: What was last made of these files, and from what. Most edits move no building, and get the same again.
    latest: dict[str, tuple[object, Any]] = field(default_factory=dict, repr=False)
