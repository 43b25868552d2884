"""A texture and its UV layout, numbered from one convention's corner."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeyEvent

from viewer.games.fuel.stages import Stage
from viewer.geometry.arrays import Floats
from viewer.geometry.framing import square_from_image
from viewer.geometry.numbers import joined
from viewer.geometry.shapes import rectangle
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import ARROWS_PX, View
from viewer.ui.widgets.theme import DARK, LIGHT, Theme, translucent

_TIP = "Click, drag the point or press the arrows, to follow one UV in both squares and on the model."
_SQUARE = rectangle(0, 0, 1, 1)
_SHOWN = rectangle(-0.3, -0.08, 1.3, 1.24)
_KEY_STEP = np.array([0.02, -0.02])
_MOST_EDGES = 6000


class UvView(View):
    """A view whose plane is the texture, the right way up, from (0, 0) at the bottom left to (1, 1)."""

    def __init__(self, name: str, stage: Stage, move_point: Callable[[Floats], object]) -> None:
        super().__init__(name, _TIP)
        self._stage = stage
        self._move_point = move_point
        self._image: QImage | None = None
        self._material = -1
        self._edges = (np.empty((0, 2)), np.empty((0, 2)))
        self._file_uv = np.full(2, 0.5)
        self.layers.append(self._draw)
        self.handles = lambda: [Handle(self.point, self._put)]
        self.clicked.connect(lambda pixel: self._put(self.point_at(pixel)))
        self.fit()

    @property
    def point(self) -> Floats:
        return self._stage.on_picture(self._file_uv)

    @property
    def uv(self) -> Floats:
        return self._stage.conversion.uvs(self._file_uv)

    def display(self, stage: Stage, material: int, image: QImage | None, file_uv: Floats) -> None:
        if (stage, material) != (self._stage, self._material):
            self._edges = stage.uv_edges(material, _MOST_EDGES)
        elif image is self._image and file_uv is self._file_uv:
            return
        self._stage, self._material, self._image, self._file_uv = stage, material, image, file_uv
        self.redraw()

    def fit(self) -> None:
        self.frame(_SHOWN, padding=0.02)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS_PX:
            self._put(self.point + _KEY_STEP * ARROWS_PX[Qt.Key(event.key())])
        else:
            event.ignore()

    def _put(self, point: Floats) -> None:
        self._move_point(self._stage.on_picture(point[:2]))

    def _draw(self, sketch: Sketch) -> None:
        theme, convention = sketch.theme, self._stage.convention
        if self._image is None:
            sketch.box(_SQUARE, theme.land)
        else:
            sketch.image(self._image, square_from_image(self._image.width(), self._image.height()), smooth=True)
        sketch.polygon(_SQUARE, outline=theme.border)
        sketch.lines(*self._edges, translucent(self._ink(theme), 0.4), 1)
        low, high = (1, 0) if convention.uv == "top-left" else (0, 1)
        sketch.arrow((0, low), (1, low), theme.x, 2)
        sketch.arrow((0, low), (0, high), theme.y, 2)
        sketch.label((0, low), "(0, 0)", side="left", gap_px=3, bold=True, backed=False)
        sketch.label((1, low), "U (1, 0)", theme.x, side="right", gap_px=3, backed=False)
        sketch.label((0, high), "V (0, 1)", theme.y, side="left", gap_px=3, backed=False)
        sketch.label((1, high), "(1, 1)", theme.dim, side="right", gap_px=3, backed=False)
        sketch.ring(self.point, 5, theme.surface, 2, theme.probe)
        if not len(self._edges[0]):
            sketch.label((0.5, 0.25), "no UVs here", theme.dim)
        text = f"{convention.label} UV, from the {convention.uv.replace('-', ' ')}: {joined(self.uv)}"
        sketch.screen.label((6, 12), text, side="right", gap_px=0, priority=100, backed=False)

    def _ink(self, theme: Theme) -> str:
        """A colour for lines that stands out from the texture, whatever the theme."""
        if self._image is None:
            return theme.text
        mean = self._image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
        return DARK.text if mean.lightness() < 100 else LIGHT.text
