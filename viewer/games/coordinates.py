"""What a game adds to the shared model. It is cheap to import, so converting a point loads no reader."""

from collections.abc import Callable
from dataclasses import dataclass

from viewer.geometry.conventions import Convention
from viewer.geometry.frames import Frame
from viewer.geometry.headings import BEARING, HeadingScale
from viewer.geometry.pipelines import Pipeline
from viewer.geometry.rotation import EulerOrder, QuaternionOrder, RotationForm


@dataclass(frozen=True)
class Coordinates:
    """A game's key and title; its fixed frames, parents first; the one that its files use; and its heading scale.

    `spelt_frame` makes a frame that the user has spelt out in its name, and gives None for any other name.
    `quaternion` is the order in its files, and `conventions` say more about the frames of their names.
    `pipelines` are the real importers and exporters between those.
    `rotation_form` is the one that its files hold, if they hold more than a heading.
    """

    key: str
    title: str
    frames: tuple[Frame, ...]
    world: str
    heading: HeadingScale = BEARING
    spelt_frame: Callable[[str], Frame | None] = lambda name: None
    quaternion: QuaternionOrder | None = None
    conventions: tuple[Convention, ...] = ()
    pipelines: tuple[Pipeline, ...] = ()
    rotation_form: RotationForm | None = None
    euler_order: EulerOrder = "ZXY"
