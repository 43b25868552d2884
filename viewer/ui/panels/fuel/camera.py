"""The one camera that all the 3D views look through."""

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from viewer.games.fuel.game import FIRST_ORBIT
from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import Orbit
from viewer.geometry.transform import Transform
from viewer.ui.canvas.plane_box import PlaneBox

_SETTLE_MS = 180
# In units of the plane. It is midway between a box's limits, so a model of any size can be zoomed as far.
_FITTED_RADIUS = 100.0


class Camera(QObject):
    """It turns the plane about the centre of `box`, to which the views link theirs.

    While `is_moving` the views draw a draft; soon after the last move they draw everything.
    """

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.orbit = FIRST_ORBIT
        self.box = PlaneBox()
        self.plane_from_compass = FIRST_ORBIT.plane_from_compass
        self._scale = 1.0
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._settle)

    @property
    def is_moving(self) -> bool:
        return self._settling.isActive()

    def fit(self, points: Floats) -> None:
        lowest, highest = points.min(axis=0), points.max(axis=0)
        self._scale = _FITTED_RADIUS / max(float(np.linalg.norm(highest - lowest)) / 2, 1e-9)
        self.box.show_around(np.zeros(2), np.full(2, _FITTED_RADIUS))
        self.centre_on((lowest + highest) / 2)

    def centre_on(self, point: Floats) -> None:
        turned = self.orbit.plane_from_compass
        linear = self._scale * turned.linear
        self.plane_from_compass = Transform(turned.target, turned.source, linear, -linear @ point)
        self.box.show_around(np.zeros(2), self.box.half_size)
        self.changed.emit()

    def turn_to(self, orbit: Orbit) -> None:
        self.orbit = orbit
        self.centre_on(self.plane_from_compass.inverse().points(self.box.centre))

    def drag(self, right_px: float, down_px: float) -> None:
        self.stir()
        self.turn_to(self.orbit.dragged(right_px, down_px))

    def stir(self) -> None:
        self._settling.start()

    def _settle(self) -> None:
        """Drawing a large model whole takes long enough to make a drag that has only paused stutter."""
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.changed.emit()
        else:
            self.stir()
