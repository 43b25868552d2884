"""The one camera that all the 3D views look through."""

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from viewer.games.fuel.game import FIRST_ORBIT
from viewer.geometry.arrays import IDENTITY, ORIGIN, Floats
from viewer.geometry.frames import COMPASS
from viewer.geometry.orbit import Orbit
from viewer.geometry.transform import Transform

_SETTLE_MS = 180
_MOST_ZOOM = 1e5


class Camera(QObject):
    """While `is_moving` the views draw a draft; soon after the last move they draw everything."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.orbit = FIRST_ORBIT
        self.centre: Floats = ORIGIN
        self._radius = self._fitted_radius = 1.0
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._settle)

    @property
    def is_moving(self) -> bool:
        return self._settling.isActive()

    @property
    def plane_from_compass(self) -> Transform:
        """What is to be shown lies within 1 of the plane's origin."""
        centred = Transform(COMPASS, COMPASS, IDENTITY / self._radius, -self.centre / self._radius)
        return self.orbit.plane_from_compass @ centred

    def fit(self, points: Floats) -> None:
        lowest, highest = points.min(axis=0), points.max(axis=0)
        self._radius = self._fitted_radius = max(float(np.linalg.norm(highest - lowest)) / 2, 1e-9)
        self.centre_on((lowest + highest) / 2)

    def centre_on(self, point: Floats) -> None:
        self.centre = point
        self.changed.emit()

    def zoom(self, factor: float, about: Floats) -> None:
        if 1 / _MOST_ZOOM < self._radius / factor / self._fitted_radius < _MOST_ZOOM:
            self.stir()
            self._radius /= factor
            self.centre_on(about + (self.centre - about) / factor)

    def turn_to(self, orbit: Orbit) -> None:
        self.orbit = orbit
        self.changed.emit()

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
