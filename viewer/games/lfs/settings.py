"""What the tab's controls say, and the car that follows from it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np

from viewer.files.records import Named, Within
from viewer.games.lfs.channels import CHANNELS, TIME_GAINED
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.lap import Lap
from viewer.games.snapshot import Snapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.pose import Pose

# The wiki adds a whole Vel to Pos.
PREDICTION_S = 1.0

_Channel = Annotated[str, Named({name: name for name in CHANNELS})]
_GhostChannel = Annotated[str, Named({name: name for name in (*CHANNELS, TIME_GAINED)})]


@dataclass(frozen=True)
class LfsSettings:
    """What the tab's controls say. None of it listens or sends, so restoring it starts neither."""

    time_s: float = 0.0
    #: Live or pasted data, shown in place of the document's lap. It is in no file, and so in no scene.
    feed: Lap | None = None
    #: How far ahead Pos + Vel × dt is drawn: 0 is the next sample, and None is not at all.
    prediction_s: Annotated[float | None, Within(0, 60)] = PREDICTION_S
    #: The name of the lap that is driven alongside, if there is one of that name.
    ghost: str = ""
    channels: tuple[_Channel, _Channel] = ("Accel, car axes", "Heading, pitch, roll")
    #: Those that are plotted while there is a ghost.
    ghost_channels: tuple[_GhostChannel, _GhostChannel] = ("Speed", TIME_GAINED)


LfsSnapshot = Snapshot[Circuit, LfsSettings]


def shown_lap(snapshot: LfsSnapshot) -> Lap | None:
    return snapshot.settings.feed or snapshot.document.lap


@lru_cache(2)
def car_pose(snapshot: LfsSnapshot) -> Pose | None:
    lap = shown_lap(snapshot)
    return lap.pose(lap.index_at(snapshot.settings.time_s)) if lap else None


@lru_cache(2)
def probe_rides(snapshot: LfsSnapshot) -> bool:
    """Whether the probe is on the car, and so goes along with it."""
    pose = car_pose(snapshot)
    return pose is not None and pose.coincides(snapshot.probe)


def shows_scenery(snapshot: LfsSnapshot) -> bool:
    """Whether the path and the layout are shown. The example's road under a real car would mislead."""
    feed = snapshot.settings.feed
    return feed is None or feed.is_demo or not snapshot.document.is_demo


def all_points(snapshot: LfsSnapshot) -> Floats:
    """Every row and sample that is shown, or else the probe."""
    rows = snapshot.document.placements.position if shows_scenery(snapshot) else np.empty((0, 3))
    points = np.vstack([rows, lap.samples["position"]]) if (lap := shown_lap(snapshot)) else rows
    return points if len(points) else snapshot.probe.position
