"""Slow drawing that lies still, kept as one image from frame to frame."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QImage, QPainter

from viewer.geometry.framing import PIXELS
from viewer.geometry.shapes import rectangle
from viewer.geometry.transform import Transform
from viewer.ui.canvas.labels import Labels
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View
from viewer.ui.widgets.theme import translucent

# Drawn beyond each side of the view, as a share of its size.
_MARGIN = 0.2
# While the wheel turns, the image is stretched this far before it is drawn again.
_MOST_STRETCH = 3.5
_SHARPEN_MS = 120


@dataclass(frozen=True)
class _Kept:
    image: QImage
    compass_from_image: Transform
    #: All that it depends on, besides the part of the plane that is in view.
    state: tuple[object, ...]


class Backdrop:
    """It shows what `paint` draws. `paint` must cover the picture, and its labels are not shown."""

    def __init__(self, view: View, paint: Callable[[Sketch], None]) -> None:
        self._view = view
        self._paint = paint
        self._kept: _Kept | None = None
        # Fresh memory of this size costs more than painting it does, so it is used again. The second is for an overlay.
        self._canvases = [QImage(), QImage()]
        #: While the view zooms out, `paint` may leave out what is slow. The last image is laid over what it draws.
        self.is_hasty = False
        self._soon = QTimer(view, interval=_SHARPEN_MS, singleShot=True)
        self._soon.timeout.connect(self.forget)

    def forget(self) -> None:
        """What `paint` would draw has changed."""
        self._kept = None
        self._view.redraw()

    def forget_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def draw(self, sketch: Sketch, subject: object) -> None:
        """`subject` is whatever `paint` draws from. The image is made anew when that differs."""
        sketch.labels.halo = translucent(sketch.theme.land, 0.6)
        if sketch.is_for_print:
            self.is_hasty = False
            self._paint(replace(sketch, labels=Labels(sketch.size, sketch.pixel_ratio, as_vectors=True), scales=()))
            return
        # The image follows a shift of the plane by itself.
        state = subject, sketch.theme, self._view.plane_from_compass.linear.tobytes(), sketch.pixel_ratio
        last = self._kept if self._kept and self._kept.state == state else None
        if self._kept is None or last is None or not self._serves(last, sketch):
            self.is_hasty = last is not None and _stretch(last, sketch) < 1 - 1e-6
            self._kept = _Kept(*self._painted(sketch, last if self.is_hasty else None), state)
            if self.is_hasty:
                self._soon.start()
        sketch.image(self._kept.image, self._kept.compass_from_image)
        if abs(_stretch(self._kept, sketch) - 1) > 1e-6:
            self._soon.start()

    def _serves(self, kept: _Kept, sketch: Sketch) -> bool:
        image_from_pixels = (sketch.pixels_from_frame @ kept.compass_from_image).inverse()
        corners = image_from_pixels.points(rectangle(0, 0, *self._view.size_px))[:, :2]
        covers = (corners >= 0).all() and (corners <= kept.image.deviceIndependentSize().toTuple()).all()
        return bool(covers and _stretch(kept, sketch) < _MOST_STRETCH)

    def _painted(self, sketch: Sketch, overlay: _Kept | None) -> tuple[QImage, Transform]:
        margin_px, ratio = np.round(_MARGIN * self._view.size_px), sketch.pixel_ratio
        size = QSize(*(self._view.size_px + 2 * margin_px).astype(int).tolist())
        if overlay is not None:
            self._canvases.reverse()
        if self._canvases[0].size() != size * ratio:
            self._canvases[0] = QImage(size * ratio, QImage.Format.Format_RGB32)
        image = self._canvases[0]
        image.setDevicePixelRatio(ratio)
        image_from_compass = Transform(PIXELS, PIXELS, offset=margin_px) @ sketch.pixels_from_frame
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            own = Sketch(painter, sketch.theme, size, Labels(size, ratio), image_from_compass)
            self._paint(own)
            if overlay is not None:
                own.image(overlay.image, overlay.compass_from_image)
        return image, image_from_compass.inverse()


def _stretch(kept: _Kept, sketch: Sketch) -> float:
    return (sketch.pixels_from_frame @ kept.compass_from_image).scale
