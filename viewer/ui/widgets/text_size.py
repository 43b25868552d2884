"""The size of the text. The application's font is the truth; pictures and fixed widths grow with it."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

USUAL_TEXT_PX = 12
#: The sizes on offer, in pixels.
TEXT_SIZES_PX = (11, USUAL_TEXT_PX, 14, 16, 18, 21, 24)

_PROPERTY = "usualLeastWidth"


def text_scale() -> float:
    """How many times its usual size the text is."""
    size_px = QGuiApplication.font().pixelSize()
    return size_px / USUAL_TEXT_PX if size_px > 0 else 1.0


def scaled(length_px: float) -> int:
    """A length that suits text of the usual size, for the text as it is."""
    return round(length_px * text_scale())


def widen_for_text(root: QWidget) -> None:
    """Scale each least or fixed width under `root`. Those were chosen for text of the usual size."""
    for widget in root.findChildren(QWidget):
        if (least_px := widget.minimumWidth()) > 1 and not widget.isWindow():
            if (usual_px := widget.property(_PROPERTY)) is None:
                widget.setProperty(_PROPERTY, usual_px := least_px)
            (widget.setFixedWidth if least_px == widget.maximumWidth() else widget.setMinimumWidth)(scaled(usual_px))
