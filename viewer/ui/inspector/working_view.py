"""A route with the real numbers at each hop."""

import math
from html import escape

from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit

from viewer.geometry.arrays import triples
from viewer.geometry.frames import Route
from viewer.geometry.working import changes_anything, point_text, work
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.text_size import scaled
from viewer.ui.widgets.theme import current_theme

_TEXT_SIZES_PX = (11, 10, 9)


class WorkingView(QTextEdit):
    """The sums of a route. None is wrapped: the lettering shrinks a little, and past that it scrolls sideways."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, lineWrapMode=QTextEdit.LineWrapMode.NoWrap)
        described(self, "Working", "The arithmetic from one frame to the next")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("role", "flat")
        self.document().setDocumentMargin(1)
        self._html = ""

    def display(self, route: Route, point: ArrayLike) -> None:
        if (html := working_html(route, point)) != self._html:
            self._html = html
            self.setHtml(html)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        page, font = self.document(), self.font()
        for size_px in _TEXT_SIZES_PX:
            font.setPixelSize(scaled(size_px))
            page.setDefaultFont(font)
            if fits := page.idealWidth() <= self.width():
                break
        bar_px = 0 if fits else self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(math.ceil(page.size().height()) + bar_px)


def working_html(route: Route, point: ArrayLike) -> str:
    theme = current_theme()
    lines = [f"In <b>{escape(route.source.label)}</b> it is ({point_text(route.source, triples(point))})."]
    hops = work(route, point) if changes_anything(route.transform) else []
    hops = [worked for worked in hops if changes_anything(worked.hop.transform)]
    for worked in hops:
        summary = f'<span style="color:{theme.dim}">: {worked.summary}</span>'
        lines.append(f"To <b>{escape(worked.hop.target.label)}</b>{summary}")
        lines += [
            f'&nbsp;&nbsp;<span style="color:{theme.axis(axis)}">{axis[0]}</span> = '
            + ("" if sum_text == result else f"{sum_text} = ")
            + f"<b>{result}</b>"
            for axis, sum_text, result in worked.sums
        ]
    if route.hops and not hops:
        lines.append(f"<b>{escape(route.target.label)}</b> has the same numbers.")
    return "<br>".join(lines)
