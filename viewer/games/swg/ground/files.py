"""What was read for a scene's ground."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.formats.rooms import Room, Rooms
from viewer.games.swg.templates import shared_template
from viewer.games.swg.terrain.layers import Layer
from viewer.games.swg.terrain.surface import Terrain
from viewer.rows.problems import Problem

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class GroundFiles:
    """`terrain` is not yet flattened. `plans` and `flattenings` go by the template as a row gives it."""

    terrain: Terrain | None
    plans: Mapping[str, BuildingPlan]
    flattenings: Mapping[str, Layer]
    #: The buildings that may flatten the ground, for all that could be read, each with the file that was wanted.
    unknown_flattenings: Mapping[str, Path | None] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    _latest: dict[str, tuple[object, Any]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def rooms(self) -> Rooms:
        """What a rooms file would say of the buildings that have a plan."""
        return {shared_template(template): _rooms_of(plan) for template, plan in self.plans.items()}

    def kept(self, name: str, key: object, make: Callable[[], T]) -> T:
        """What was last made under a name, if that was from an equal key. Most edits change nothing of the ground."""
        if (latest := self._latest.get(name)) is None or latest[0] != key:
            latest = self._latest[name] = key, make()
        made: T = latest[1]
        return made


def _rooms_of(plan: BuildingPlan) -> dict[int, Room]:
    doors = plan.rooms.doors
    return {index: Room(cell.name, doors.ends[doors.part == index]) for index, cell in enumerate(plan.layout.cells)}
