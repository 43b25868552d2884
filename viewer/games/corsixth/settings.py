"""What the CorsixTH tab's controls say."""

from dataclasses import dataclass, field
from enum import Enum

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.game_window import GameWindow
from viewer.games.corsixth.numbering import LUA_TILES, Numbering
from viewer.games.snapshot import Snapshot


class Overlay(Enum):
    NONE = "none"
    PASSABLE = "passable"
    HOSPITAL = "hospital"
    BUILDABLE = "buildable"
    PARCEL = "parcel"


@dataclass(frozen=True)
class CorsixThSettings:
    """What the tab's controls say."""

    numbering: Numbering | None = LUA_TILES
    overlay: Overlay = Overlay.NONE
    window: GameWindow = field(default_factory=GameWindow)
    from_above: bool = True
    #: The matrices, the key to a tile and the caption of the origin.
    teaching: bool = True


CorsixThSnapshot = Snapshot[Hospital, CorsixThSettings]
