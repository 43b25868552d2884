"""What the SWG tab's controls say."""

from dataclasses import dataclass

from viewer.games.snapshot import Snapshot
from viewer.games.swg.document import Scene
from viewer.games.swg.frames import ENGINE_GRID, Grid


@dataclass(frozen=True)
class SwgSettings:
    """How the map is shown. With `entered`, it is a plan of the building that the selection is in.

    With `shows_wiki` it has the community wiki's border, and `grid` may be the wiki's.
    """

    grid: Grid = ENGINE_GRID
    entered: bool = False
    shows_wiki: bool = False


SwgSnapshot = Snapshot[Scene, SwgSettings]
