"""The one camera that all the 3D views look through."""

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from viewer.games.fuel.game import FIRST_ORBIT
from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import Orbit, fitted
from viewer.ui.canvas.plane_box import PlaneBox

_SETTLE_MS = 180
# In units of the plane. It is midway between a box's limits, so a model of any size can be zoomed as far.
_FITTED_RADIUS = 100.0


class Camera(QObject):
    """An orbit, which turns the plane about the centre of `box`. The views link their boxes to that.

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
        centre, self._scale = fitted(points, _FITTED_RADIUS)
        self.box.show_around(np.zeros(2), np.full(2, _FITTED_RADIUS))
        self.centre_on(centre)

    def centre_on(self, point: Floats) -> None:
        self.plane_from_compass = self.orbit.plane_about(point, self._scale)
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
        """Comes to rest unless a button is held: drawing a large model whole would make a paused drag stutter."""
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.changed.emit()
        else:
            self.stir()
