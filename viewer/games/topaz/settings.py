"""What the Topaz tab's controls say."""

from dataclasses import dataclass
from typing import Annotated

from viewer.files.records import Within
from viewer.games.snapshot import Snapshot
from viewer.games.topaz.angles import DEFAULT_CONE, Entity
from viewer.games.topaz.document import Spawns


@dataclass(frozen=True)
class Pin:
    """A copy of a spawn's pose, made A or B."""

    name: str
    zone: int
    entity: Entity


@dataclass(frozen=True)
class TopazSettings:
    """The view, the zone and the pair. A is the probe, and B an offset from it in `topaz.world`, so it goes along."""

    b_offset: tuple[float, float, float] = (-3.0, 0.0, 4.0)
    b_rotation: Annotated[int, Within(0, 255)] = 176
    cone: Annotated[int, Within(0, 255)] = DEFAULT_CONE
    zone: int | None = None
    on_map: bool = False
    shows_tables: bool = False
    shows_all_calls: bool = False
    pin_a: Pin | None = None
    pin_b: Pin | None = None


TopazSnapshot = Snapshot[Spawns, TopazSettings]


def zone_shown(snapshot: TopazSnapshot) -> int | None:
    row = snapshot.row
    return snapshot.settings.zone if row is None else int(snapshot.document.zone[row])
