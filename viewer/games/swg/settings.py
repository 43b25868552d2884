"""What the SWG tab's controls say."""

from dataclasses import dataclass
from typing import Annotated

from viewer.files.records import Named
from viewer.games.snapshot import Snapshot
from viewer.games.swg.document import Scene
from viewer.games.swg.frames import ENGINE_GRID, WIKI_GRID, Grid


@dataclass(frozen=True)
class SwgSettings:
    """How the map is shown. With `entered`, it is a plan of the building that the selection is in.

    With `shows_wiki` it has the community wiki's border, and `grid` may be the wiki's.
    """

    grid: Annotated[Grid, Named({"engine": ENGINE_GRID, "wiki": WIKI_GRID})] = ENGINE_GRID
    entered: bool = False
    shows_wiki: bool = False


SwgSnapshot = Snapshot[Scene, SwgSettings]
