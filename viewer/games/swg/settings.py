"""What the SWG tab's controls say."""

from dataclasses import dataclass

from viewer.games.base import Snapshot
from viewer.games.swg.frames import ENGINE_GRID, Grid
from viewer.games.swg.scene import Scene


@dataclass(frozen=True)
class Settings:
    """With `entered`, the map is a plan of the building that the selection is in."""

    grid: Grid = ENGINE_GRID
    hidden_layers: frozenset[str] = frozenset()
    entered: bool = False


SwgSnapshot = Snapshot[Scene, Settings]
