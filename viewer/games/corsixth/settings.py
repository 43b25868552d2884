"""What the CorsixTH tab's controls say."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated

from viewer.files.records import Named, Within
from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.frames import MAP_TILES
from viewer.games.corsixth.game_window import GameWindow
from viewer.games.corsixth.numbering import LUA_TILES, NUMBERINGS, Numbering
from viewer.games.snapshot import Snapshot

_TileNumber = Annotated[int, Within(1, MAP_TILES)]


class Overlay(Enum):
    NONE = "none"
    PASSABLE = "passable"
    HOSPITAL = "hospital"
    BUILDABLE = "buildable"
    PARCEL = "parcel"


@dataclass(frozen=True)
class CorsixThSettings:
    """What the tab's controls say."""

    numbering: Annotated[Numbering | None, Named({each.label: each for each in NUMBERINGS})] = LUA_TILES
    overlay: Overlay = Overlay.NONE
    window: GameWindow = field(default_factory=GameWindow)
    from_above: bool = True
    #: The matrices, the key to a tile and the caption of the origin.
    teaching: bool = True
    #: Whether the sheet of an object's footprints is under the map. With no map it is all that there is.
    footprints: bool = False
    #: The footprint on show while none of an object's rows is selected.
    object_id: str = ""
    facing: str = ""
    #: The Lua tile that it stands on; with none, it is on free floor near the camera.
    object_tile: tuple[_TileNumber, _TileNumber] | None = None


CorsixThSnapshot = Snapshot[Hospital, CorsixThSettings]
