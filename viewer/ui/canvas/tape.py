"""The Measure tool's tape: drag it out, or click its two ends."""

from PySide6.QtCore import QObject, Signal

from viewer.geometry.arrays import Floats
from viewer.model.tab import AnyTab
from viewer.ui.canvas.sketch import Sketch


class Tape(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, tab: AnyTab) -> None:
        super().__init__(parent)
        self._tab = tab
        self.start: Floats | None = None
        self.end: Floats | None = None
        self.awaits_end = False

    @property
    def ends(self) -> tuple[Floats, Floats] | None:
        """Once both are set."""
        return None if self.start is None or self.end is None or self.awaits_end else (self.start, self.end)

    @property
    def text(self) -> str:
        if self.start is None or self.end is None:
            return ""
        return self._tab.game.inspector.measure(self._tab.snapshot, self.start, self.end)

    def clear(self) -> None:
        self.start = self.end = None
        self.awaits_end = False
        self.changed.emit()

    def click(self, point: Floats) -> None:
        if self.awaits_end and self.start is not None:
            self.stretch(self.start, point)
        else:
            self.start, self.end, self.awaits_end = point, point, True

    def stretch(self, start: Floats, end: Floats) -> None:
        self.start, self.end, self.awaits_end = start, end, False
        self._tab.said.emit(self.text)
        self.changed.emit()

    def draw(self, sketch: Sketch) -> None:
        if self.start is None or self.end is None:
            return
        colour = sketch.theme.accent
        sketch.lines(self.start, self.end, sketch.theme.land, 4)
        sketch.arrow(self.start, self.end, colour, 1.6)
        sketch.dots(self.start, colour, 3.5)
        sketch.label(self.end, self.text.replace(", ", "\n"), colour, side="beside", gap_px=12, priority=90, bold=True)
