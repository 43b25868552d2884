"""The pyqtgraph `ViewBox` that holds a view's range, pan and zoom."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg

from viewer.geometry.arrays import Floats
from viewer.geometry.framing import least_half_size, may_zoom

_FARTHEST = 1e300


class PlaneBox(pg.ViewBox):  # type: ignore[misc]
    """Shows its target rectangle whole and at one scale for both axes, whatever its own size."""

    def __init__(self) -> None:
        super().__init__(lockAspect=True, enableMouse=False, enableMenu=False, defaultPadding=0)
        self.show_around(np.zeros(2), np.ones(2))

    @property
    def centre(self) -> Floats:
        return np.asarray(np.mean(self.targetRange(), axis=1))

    @property
    def half_size(self) -> Floats:
        return np.diff(np.array(self.targetRange(), np.float64))[:, 0] / 2

    def show_around(self, centre: Floats, half_size: Floats) -> None:
        half_size = np.maximum(half_size, least_half_size(centre))
        if (np.abs([centre, half_size]) < _FARTHEST).all():
            x_range, y_range = np.column_stack([centre - half_size, centre + half_size]).tolist()
            self.setRange(xRange=x_range, yRange=y_range, padding=0)

    def zoom(self, factor: float, about: Floats) -> None:
        """`about` stays where it is in the picture. Past the limits nothing changes."""
        if may_zoom(self.centre, self.half_size, factor):
            self.show_around(about + (self.centre - about) / factor, self.half_size / factor)

    def link_to(self, other: PlaneBox) -> None:
        """From now on, moving either box moves both."""
        self.setXLink(other)
        self.setYLink(other)

    def linkedViewChanged(self, view: PlaneBox | None, axis: int) -> None:
        """pyqtgraph lines up one axis at a time by places on the screen, which a locked aspect turns into drift."""
        if view is not None and view.targetRange() != self.targetRange():
            x_range, y_range = view.targetRange()
            self.setRange(xRange=x_range, yRange=y_range, padding=0)
