"""Many points as one image, kept from frame to frame while the view moves a little."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from viewer.geometry.arrays import BLOCK_ROWS, Bools, Floats, blocks
from viewer.geometry.orbit import PLANE
from viewer.geometry.transform import Transform
from viewer.ui.canvas.sketch import Sketch

# Drawn beyond each side of the view, as a share of its size.
_MARGIN = 0.2
# While the wheel turns, the image is stretched this far before it is drawn again.
_MOST_STRETCH = 1.8


class Raster:
    """`xy` is (2, n) in the plane, NaN for hidden points. `zoom` is pixels to a unit of the plane."""

    def __init__(
        self,
        xy: NDArray[np.float32],
        styles: NDArray[np.uint8],
        lowest: Floats,
        highest: Floats,
        zoom: float,
        colours: Sequence[str],
        dot_px: int,
        halo: str,
    ) -> None:
        margin = np.round(_MARGIN * (highest - lowest) * zoom) / zoom
        lowest, highest = lowest - margin, highest + margin
        self._zoom, self._colours, self._halo = zoom, colours, halo
        self._xy, self._styles, self._dot_px = xy, styles, dot_px
        width, height = np.ceil((highest - lowest) * zoom).astype(int).tolist()
        stride = (width + dot_px + 3) // 4 * 4
        cells = np.zeros((height + dot_px) * stride, np.uint8)
        left, top = float(lowest[0]), float(highest[1])
        for start in range(0, len(styles), 8 * BLOCK_ROWS):
            block = slice(start, start + 8 * BLOCK_ROWS)
            seen = np.flatnonzero(between(xy[:, block], lowest, highest))
            xs, ys = xy[:, block].take(seen, axis=1)
            places = ((top - ys) * zoom).astype(np.intp) * stride + ((xs - left) * zoom).astype(np.intp)
            cells.put(places, styles[block].take(seen), mode="clip")
        for step in (1, stride) * (dot_px - 1):
            cells[step:] = np.maximum(cells[step:], cells[:-step])
        if halo:
            is_dot, is_beside = cells > 0, np.zeros(len(cells), bool)
            for step in (1, stride):
                is_beside[step:] |= is_dot[:-step]
                is_beside[:-step] |= is_dot[step:]
            cells += (is_beside > is_dot).view(np.uint8) * np.uint8(len(colours) + 1)
        indexed = QImage(cells.data, width, height, stride, QImage.Format.Format_Indexed8)
        indexed.setColorTable([0, *(QColor(colour).rgba() for colour in (*colours, halo))])
        self._image = indexed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self.covers = lowest, highest
        self._plane_from_image = Transform(
            PLANE, "image", np.diag([1, -1, 1]) / zoom, (left - 1 / zoom, top + 1 / zoom)
        )

    def serves(self, lowest: Floats, highest: Floats, zoom: float, colours: Sequence[str], halo: str) -> bool:
        covered = (self.covers[0] <= lowest).all() and (highest <= self.covers[1]).all()
        return bool(covered and zoom < self._zoom * _MOST_STRETCH and (colours, halo) == (self._colours, self._halo))

    def is_sharp_at(self, zoom: float) -> bool:
        return abs(zoom / self._zoom - 1) < 1e-6

    def draw(self, sketch: Sketch, plane_from_compass: Transform) -> None:
        plane = sketch.within(plane_from_compass.inverse())
        if not sketch.is_for_print:
            plane.image(self._image, self._plane_from_image)
            return
        seen = np.flatnonzero(between(self._xy, *self.covers))
        pixels, styles = plane.pixels(self._xy[:, seen].T), self._styles[seen]
        # One dot of a kind to a pixel keeps a figure of a million rows small.
        cells = np.floor(pixels) @ (1, 2**16)
        for style, colour in enumerate(self._colours, 1):
            own = np.flatnonzero((styles == style) & sketch.screen.sees(pixels))
            own = own[np.unique(cells[own], return_index=True)[1]]
            if len(own):
                sketch.screen.dots(pixels[own], colour, 0.55 * self._dot_px)


def flattened(points: Floats, plane_from_world: Transform, shown: Bools) -> NDArray[np.float32]:
    """The `xy` of points. It is worked out in blocks, which is several times faster for a million."""
    xy = np.empty((2, len(points)), np.float32)
    for block in blocks(0, len(points)):
        flat = plane_from_world.linear[:2] @ points[block].T + plane_from_world.offset[:2, None]
        xy[:, block] = np.where(shown[block], flat.clip(-1e30, 1e30), np.nan)
    return xy


def between(xy: NDArray[np.float32], lowest: Floats, highest: Floats) -> Bools:
    (xs, ys), (left, bottom), (right, top) = xy, lowest.tolist(), highest.tolist()
    return np.asarray((xs >= left) & (xs <= right) & (ys >= bottom) & (ys <= top))
