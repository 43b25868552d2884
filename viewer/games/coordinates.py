"""What a game adds to the shared model. It is cheap to import, so converting a point loads no reader."""

from collections.abc import Callable
from dataclasses import dataclass

from viewer.geometry.frames import Frame
from viewer.geometry.headings import BEARING, HeadingScale


@dataclass(frozen=True)
class Coordinates:
    """Its fixed frames, parents first; the name of the one that its files use; and its heading scale.

    `spelt_frame` makes a frame that the user has spelt out in its name, and gives None for any other name.
    """

    frames: tuple[Frame, ...]
    world: str
    heading: HeadingScale = BEARING
    spelt_frame: Callable[[str], Frame | None] = lambda name: None
