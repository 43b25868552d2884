"""The Tab key: it goes through the controls in reading order, and rings the one that it stops at."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QScrollArea, QWidget

from viewer.ui.widgets.theme import current_theme

_RING_PX = 2


def move_focus(window: QWidget, *, forwards: bool) -> bool:
    """Focus the next control in reading order. Qt goes by the order of making, and most fields are made late."""
    stops, focused = list(_tab_stops(window)), window.focusWidget()
    target = stops[(stops.index(focused) + (1 if forwards else -1)) % len(stops) if focused in stops else 0]
    target.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
    for area in window.findChildren(QScrollArea):
        if area.isAncestorOf(target):
            area.ensureWidgetVisible(target)
    if target.hasFocus():
        FocusRing(target)
    return True


class FocusRing(QWidget):
    """A ring on the edge of a control until the focus leaves it. Pictures have no other sign of focus."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        control.installEventFilter(self)
        self._fit(control)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        elif event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._fit(watched)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(current_theme().accent))

    def _fit(self, control: QWidget) -> None:
        self.setGeometry(edge := control.rect())
        self.setMask(QRegion(edge).subtracted(QRegion(edge.adjusted(_RING_PX, _RING_PX, -_RING_PX, -_RING_PX))))


def _tab_stops(parent: QWidget) -> Iterator[QWidget]:
    for child in _in_reading_order(parent):
        if child.isEnabled() and child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.focusProxy() is None:
            yield child
        else:
            yield from _tab_stops(child)


def _in_reading_order(parent: QWidget) -> list[QWidget]:
    """The children on show, line by line, and from left to right along each."""
    shown = (c for c in parent.children() if isinstance(c, QWidget) and c.isVisible() and not c.isWindow())
    lines: list[list[QWidget]] = []
    for child in sorted(shown, key=QWidget.y):
        if not lines or any(child.y() > other.geometry().center().y() for other in lines[-1]):
            lines.append([])
        lines[-1].append(child)
    return [child for line in lines for child in sorted(line, key=QWidget.x)]
