"""What the mouse does, in every tab."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from PySide6.QtCore import QObject, Signal

from viewer.geometry.arrays import Ints
from viewer.geometry.lossy import nearest
from viewer.geometry.pose import Pose
from viewer.geometry.transform import Transform


class Tool(Enum):
    INSPECT = "Inspect"
    MOVE = "Move"
    MEASURE = "Measure"


@dataclass(frozen=True)
class Snap:
    """A step of 0 is no snapping."""

    step: float = 0.0
    angle_deg: float = 0.0

    def position(self, pose: Pose, frame_from_compass: Transform, axes: Ints) -> Pose:
        """On the grid of a frame, along those of its axes that are listed."""
        if not self.step:
            return pose
        numbers = frame_from_compass.points(pose.position)
        numbers = np.where(np.isin(np.arange(3), axes), nearest(numbers, self.step), numbers)
        return pose.at(frame_from_compass.inverse().points(numbers))

    def heading(self, pose: Pose, zero_bearing_deg: float) -> Pose:
        if not self.angle_deg or pose.bearing_deg is None:
            return pose
        return pose.facing(zero_bearing_deg + float(nearest(pose.bearing_deg - zero_bearing_deg, self.angle_deg)))


class Hand(QObject):
    """The tool that the user holds, and its snap."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tool = Tool.INSPECT
        self.snap = Snap()

    def take(self, tool: Tool) -> None:
        self.tool = tool
        self.changed.emit()
