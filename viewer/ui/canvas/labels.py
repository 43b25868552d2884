"""Text on a picture. Labels are collected, then placed by priority so that none overlaps another."""

import math
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QGuiApplication, QImage, QPainter

# "beside" tries each side of the point in turn, and "about" the point itself first. "tethered" tries all round it,
# further and further off, and is tied to it by a line. The others are the one place.
Side = Literal["centre", "right", "left", "above", "below", "above-right", "beside", "about", "tethered"]

_CELL_PX = 3
_LONGEST = 80
# A label of this priority, such as a measurement, keeps its backing over any picture.
_FOREMOST = 50
_DIRECTIONS = {
    "centre": (0, 0),
    "right": (1, 0),
    "left": (-1, 0),
    "above": (0, -1),
    "below": (0, 1),
    "above-right": (1, -1),
}
_ALL_ROUND = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))
# The places to try, each as a direction and a number of gaps.
_TRIED = {side: [(*direction, 1)] for side, direction in _DIRECTIONS.items()} | {
    "beside": [(*_DIRECTIONS[side], 1) for side in ("right", "left", "above", "below")],
    "about": [(*_DIRECTIONS[side], 1) for side in ("centre", "above", "below", "right", "left")],
    "tethered": [(*direction, gaps) for gaps in range(1, 9) for direction in _ALL_ROUND],
}


class TextStyle(NamedTuple):
    colour: str
    backing: str
    size_px: int
    bold: bool
    halo: str = ""


class Label(NamedTuple):
    x: float
    y: float
    text: str
    style: TextStyle
    side: Side
    gap_px: float
    priority: float


class Labels:
    """The lettering of one picture. It is stamped from images with `pixel_ratio` samples, unless `as_vectors`."""

    def __init__(self, size: QSize, pixel_ratio: float, *, as_vectors: bool = False) -> None:
        self._width, self._height = size.width(), size.height()
        self.pixel_ratio, self._as_vectors = pixel_ratio, as_vectors
        # A bit for each cell that is taken, in one integer a row of cells.
        self._taken = [0] * (self._height // _CELL_PX + 1)
        self._waiting: list[Label] = []
        self.furniture: list[QRectF] = []
        #: Over a picture, text has a halo of this colour instead of a backing, which would hide more.
        self.halo = ""

    def add(self, label: Label) -> None:
        if 0 <= label.x <= self._width and 0 <= label.y <= self._height:
            self._waiting.append(label)

    def reserve(self, area: QRectF) -> None:
        """Keep labels off an area."""
        if area.intersects(view := QRectF(0, 0, self._width, self._height)):
            area = area.intersected(view)
            self._take(*_cells(area.left(), area.top(), area.right(), area.bottom()))

    def furnish(self, area: QRectF) -> None:
        """Keep labels and clicks off an area that hides the picture, such as a legend."""
        self.reserve(area)
        self.furniture.append(area)

    def paint(self, painter: QPainter) -> None:
        for label in sorted(self._waiting, key=lambda label: -label.priority):
            style = (
                label.style._replace(backing="", halo=self.halo)
                if self.halo and label.priority < _FOREMOST
                else label.style
            )
            size = self.size_of(label.text, style)
            width, height = size.width(), size.height()
            for dx, dy, gaps in _TRIED[label.side]:
                x, y = label.x + dx * gaps * label.gap_px, label.y + dy * gaps * label.gap_px
                left, top = round(x + (dx - 1) * width / 2), round(y + (dy - 1) * height / 2)
                if 0 <= left <= self._width - width and 0 <= top <= self._height - height:
                    rows, columns = _cells(left, top, left + width, top + height)
                    if not any(taken & columns for taken in self._taken[rows]):
                        self._take(rows, columns)
                        if label.side == "tethered":
                            painter.setPen(QColor(style.colour))
                            painter.drawLine(QPointF(label.x, label.y), QPointF(x + dx, y + dy))
                        self.write(painter, QPointF(left, top), label.text, style)
                        break

    def size_of(self, text: str, style: TextStyle) -> QSizeF:
        return text_size(text, style, self._as_vectors)

    def write(self, painter: QPainter, top_left: QPointF, text: str, style: TextStyle) -> None:
        if self._as_vectors:
            # A halo would be nine copies of the text in the file, so a backing stands in for it.
            plain = style._replace(backing=style.backing or style.halo, halo="")
            _letter(painter, QRectF(top_left, self.size_of(text, style)), text, plain, print_font(_font(style)))
        else:
            painter.drawImage(top_left, _text_image(text, style, self.pixel_ratio))

    def _take(self, rows: slice, columns: int) -> None:
        self._taken[rows] = [taken | columns for taken in self._taken[rows]]


def _cells(left: float, top: float, right: float, bottom: float) -> tuple[slice, int]:
    rows = slice(int(top) // _CELL_PX, int(bottom) // _CELL_PX + 1)
    return rows, (2 << int(right) // _CELL_PX) - (1 << int(left) // _CELL_PX)


def print_font(font: QFont) -> QFont:
    """The font as a figure has it: under its real name, and as wide at any scale."""
    result = QFont(font)
    result.setFamily(QFontInfo(font).family())
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


def printable(text: str) -> str:
    """Text without the control characters that no SVG file may hold."""
    return "".join(char if char == "\n" or char.isprintable() else " " for char in text)


def _shown(text: str) -> str:
    return printable(text if len(text) <= _LONGEST or "\n" in text else text[: _LONGEST - 1] + "…")[: 8 * _LONGEST]


def _font(style: TextStyle) -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(style.size_px)
    font.setBold(style.bold)
    return font


@lru_cache(maxsize=4096)
def text_size(text: str, style: TextStyle, for_print: bool) -> QSizeF:
    extent = QFontMetrics(print_font(_font(style)) if for_print else _font(style)).size(0, _shown(text))
    return QSizeF(extent.width() + 6, extent.height() + 1)


@lru_cache(maxsize=4096)
def _text_image(text: str, style: TextStyle, pixel_ratio: float) -> QImage:
    """Laying out text is the slow part of a frame, and the same labels recur in every one."""
    area = QRectF(QPointF(), text_size(text, style, False))
    size = QSize(math.ceil(area.width() * pixel_ratio), math.ceil(area.height() * pixel_ratio))
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if style.halo:
            shadow = _text_image(text, style._replace(colour=style.halo, halo=""), pixel_ratio)
            for right, down in product((-1, 0, 1), repeat=2):
                painter.drawImage(right, down, shadow)
        _letter(painter, area, text, style, _font(style))
    return image


def _letter(painter: QPainter, area: QRectF, text: str, style: TextStyle, font: QFont) -> None:
    text, flags = _shown(text), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
    if style.backing:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.backing))
        painter.drawRoundedRect(area, 3, 3)
    painter.setFont(font)
    painter.setPen(QColor(style.colour))
    painter.drawText(area, flags, text)
