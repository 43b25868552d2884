"""What the SWG tab's controls say."""

from dataclasses import dataclass

from viewer.games.base import Snapshot
from viewer.games.swg.frames import ENGINE_GRID, Grid
from viewer.games.swg.scene import Scene


@dataclass(frozen=True)
class Settings:
    """With `entered`, the map is a plan of the building that the selection is in.

    With `shows_wiki` it has the community wiki's border, and `grid` may be the wiki's.
    """

    grid: Grid = ENGINE_GRID
    hidden_layers: frozenset[str] = frozenset()
    entered: bool = False
    shows_wiki: bool = False


SwgSnapshot = Snapshot[Scene, Settings]
