"""What the tab's controls say, and the car that follows from it."""

from dataclasses import dataclass

import numpy as np

from viewer.games.lfs.document import Circuit
from viewer.games.lfs.lap import Lap
from viewer.games.snapshot import Snapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.pose import Pose

# The wiki adds a whole Vel to Pos.
PREDICTION_S = 1.0


@dataclass(frozen=True)
class LfsSettings:
    """What the tab's controls say. `feed` is live or pasted data, shown in place of the document's lap.

    `prediction_s` is how far ahead the prediction is: 0 is the next sample, and with None there is none.
    """

    time_s: float = 0.0
    feed: Lap | None = None
    prediction_s: float | None = PREDICTION_S
    channels: tuple[str, ...] = ("Accel, car axes", "Heading, pitch, roll")


LfsSnapshot = Snapshot[Circuit, LfsSettings]


def shown_lap(snapshot: LfsSnapshot) -> Lap | None:
    return snapshot.settings.feed or snapshot.document.lap


def car_pose(snapshot: LfsSnapshot) -> Pose | None:
    lap = shown_lap(snapshot)
    return lap.pose(lap.index_at(snapshot.settings.time_s)) if lap else None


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
