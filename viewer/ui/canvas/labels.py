"""Text on a picture. Labels are collected, then placed by priority so that none overlaps another."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QImage, QPainter

# "beside" tries each side of the point in turn; the others are where the text lies from the point.
Side = Literal["centre", "right", "left", "above", "below", "above-right", "beside"]

_CELL_PX = 3
_LONGEST = 80
_DIRECTIONS = {
    "centre": (0, 0),
    "right": (1, 0),
    "left": (-1, 0),
    "above": (0, -1),
    "below": (0, 1),
    "above-right": (1, -1),
}


@dataclass(frozen=True)
class TextStyle:
    colour: str
    backing: str
    size_px: int
    bold: bool


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    style: TextStyle
    side: Side
    gap_px: float
    priority: float


class Labels:
    def __init__(self, size: QSize, pixel_ratio: float) -> None:
        self._size = size
        self._pixel_ratio = pixel_ratio
        self._taken = np.zeros((size.height() // _CELL_PX + 1, size.width() // _CELL_PX + 1), dtype=bool)
        self._waiting: list[Label] = []

    def add(self, label: Label) -> None:
        if 0 <= label.x <= self._size.width() and 0 <= label.y <= self._size.height():
            self._waiting.append(label)

    def reserve(self, area: QRectF) -> None:
        """Keep labels off an area."""
        self._cells(area)[:] = True

    def paint(self, painter: QPainter) -> None:
        view = QRectF(QPointF(), self._size)
        for label in sorted(self._waiting, key=lambda label: -label.priority):
            image = text_image(label.text, label.style, self._pixel_ratio)
            size = image.deviceIndependentSize()
            for side in ("right", "left", "above", "below") if label.side == "beside" else (label.side,):
                dx, dy = _DIRECTIONS[side]
                left = label.x + dx * label.gap_px + (dx - 1) * size.width() / 2
                top = label.y + dy * label.gap_px + (dy - 1) * size.height() / 2
                area = QRectF(QPointF(round(left), round(top)), size)
                if view.contains(area) and not (cells := self._cells(area)).any():
                    cells[:] = True
                    painter.drawImage(area.topLeft(), image)
                    break

    def _cells(self, area: QRectF) -> np.ndarray:
        top, left, bottom, right = (
            max(0, int(edge // _CELL_PX)) for edge in (area.top(), area.left(), area.bottom(), area.right())
        )
        return self._taken[top : bottom + 1, left : right + 1]


@lru_cache(maxsize=4096)
def text_image(text: str, style: TextStyle, pixel_ratio: float) -> QImage:
    """Laying out text is the slow part of a frame, and the same labels recur in every one."""
    text = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    font = QFont(QGuiApplication.font())
    font.setPixelSize(style.size_px)
    font.setBold(style.bold)
    extent = QFontMetrics(font).size(0, text)
    area = QRectF(0, 0, extent.width() + 6, extent.height() + 1)
    size = QSize(math.ceil(area.width() * pixel_ratio), math.ceil(area.height() * pixel_ratio))
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if style.backing:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(style.backing))
            painter.drawRoundedRect(area, 3, 3)
        painter.setFont(font)
        painter.setPen(QColor(style.colour))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
    return image
