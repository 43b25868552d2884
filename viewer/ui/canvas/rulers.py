"""The rulers along a map's bottom and right edges, and the corner between them that chooses their frame."""

from collections.abc import Callable, Sequence
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QGraphicsWidget, QMenu

from viewer.geometry.arrays import Floats
from viewer.geometry.scales import Alignment, Scale, preferred
from viewer.ui.canvas.labels import print_font
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme

RULER_PX = 18

_TEXT_PX = 10
_LONGEST_NAME_PX = 130
_CHEVRON = ((-13, -10), (-10, -7), (-7, -10))


class Ruler(pg.AxisItem):  # type: ignore[misc]
    """An upright one is a level one turned on its side, so that it is as slim however long its numbers are."""

    # Its own area, which pyqtgraph would work out in Python for each number that it draws.
    boundingRect = QGraphicsWidget.boundingRect

    def __init__(self, parent: QGraphicsItem, font: QFont, *, upright: bool) -> None:
        # AxisItem measures itself in its parent's coordinates, so it is the parent that turns.
        self._mount = QGraphicsWidget(parent)
        self._mount.setRotation(-90 if upright else 0)
        super().__init__("bottom", parent=self._mount, maxTickLength=3)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=font, tickTextOffset=1, tickAlpha=255)
        self.setHeight(RULER_PX)
        self.setPen(None)
        self._upright = upright
        self._digit_px = QFontMetricsF(font).horizontalAdvance("0")
        self._shown: tuple[object, ...] = ()

    def display(self, scale: Scale, size: QSize, end_px: float, theme: Theme) -> None:
        """Numbers keep clear of the axis letter at pixel 0, and stop at `end_px`."""
        if (shown := (scale, size, end_px, theme)) == self._shown:
            return
        if theme not in self._shown:
            self.setTickPen(theme.dim)
            self.setTextPen(theme.dim)
        self._shown = shown
        self._mount.setPos(size.width() if self._upright else 0, size.height())
        self.resize(scale.length_px, RULER_PX)
        self.setRange(*((scale.last, scale.first) if self._upright else (scale.first, scale.last)))
        ticks = []
        for tick, pixel, text in zip(scale.ticks, scale.ticks_px, scale.texts(self._digit_px), strict=True):
            half_px = len(text) * self._digit_px / 2
            ticks.append((tick, text if RULER_PX + half_px <= pixel <= end_px - half_px else ""))
        self.setTicks([ticks])


class Rulers:
    """They number the picture in a frame that `offer` gives: the one named `usual`, until the user chooses."""

    def __init__(
        self, view: QGraphicsView, box: QGraphicsItem, offer: Callable[[], Sequence[Alignment]], usual: str
    ) -> None:
        self._view, self._box, self._offer, self._usual = view, box, offer, usual
        self._chosen: Alignment | None = None
        font = print_font(QGuiApplication.font())
        font.setPixelSize(_TEXT_PX)
        self._metrics = QFontMetricsF(font)
        self.bottom, self.right = Ruler(box, font, upright=False), Ruler(box, font, upright=True)
        self.menu = QMenu(view)
        self.corner = QRectF()
        self.scales: tuple[Scale, ...] = ()
        self._name = ""

    def measure(self, lowest: Floats, highest: Floats, size: QSize, theme: Theme) -> None:
        """Take the numbers of a picture of this size that shows this rectangle of the plane."""
        shown = preferred(self._offer(), self._chosen, self._usual)
        self.bottom.setVisible(shown is not None)
        self.right.setVisible(shown is not None)
        if shown is None:
            self.scales, self.corner = (), QRectF()
            return
        self._name = self._metrics.elidedText(shown.frame.label, Qt.TextElideMode.ElideMiddle, _LONGEST_NAME_PX)
        name_px = round(self._metrics.horizontalAdvance(self._name)) + 6
        self.corner = QRectF(size.width() - name_px, size.height(), name_px + RULER_PX, RULER_PX)
        across, down = self.scales = shown.scales(lowest, highest, (size.width(), size.height()))
        self.bottom.display(across, size, self.corner.left() - 2, theme)
        self.right.display(down, size, size.height() - 2, theme)

    def draw(self, screen: Sketch) -> None:
        """What lies under the ticks and numbers: the two bands, the axis letters and the frame's name."""
        theme, width, height = screen.theme, screen.size.width(), screen.size.height()
        for band in (QRectF(0, height, width + RULER_PX, RULER_PX), QRectF(width, 0, RULER_PX, height)):
            screen.painter.fillRect(band, QColor(theme.window))
            screen.labels.furnish(band)
        screen.rules([(0, height), (width, 0)], (width, height), theme.border)
        middle = RULER_PX / 2
        for scale, place in zip(self.scales, ((middle, height + middle), (width + middle, middle)), strict=False):
            screen.write(place, scale.axis, theme.axis(scale.axis), bold=True)
        if self.scales:
            screen.write(
                ((self.corner.left() + width) / 2 + 2, height + middle), self._name, theme.text, size_px=_TEXT_PX
            )
        if self.scales and not screen.is_for_print:
            screen.path([(self.corner.right() + x, self.corner.bottom() + y) for x, y in _CHEVRON], theme.dim, 1.2)

    @property
    def frame_label(self) -> str:
        """That of the frame which the user chose, if any. Unlike a placed frame's name, it outlasts its row number."""
        return self._chosen.frame.label if self._chosen else ""

    def choose_labelled(self, label: str) -> None:
        self._choose(next((each for each in self._offer() if each.frame.label == label), None))

    def corner_covers(self, pixel: Floats) -> bool:
        return self.corner.contains(QPointF(*pixel))

    def ask_frame(self) -> None:
        """Open the menu of frames at the corner."""
        offered = self._offer()
        shown = preferred(offered, self._chosen, self._usual)
        self.menu.clear()
        for each in offered:
            entry = self.menu.addAction(f"{each.frame.label} ({each.frame.unit})".replace("&", "&&"))
            entry.setCheckable(True)
            entry.setChecked(each is shown)
            entry.triggered.connect(partial(self._choose, each))
        self.menu.popup(self._view.viewport().mapToGlobal(self._box.mapToScene(self.corner.bottomLeft()).toPoint()))

    def _choose(self, alignment: Alignment | None) -> None:
        self._chosen = alignment
        self._view.viewport().update()
