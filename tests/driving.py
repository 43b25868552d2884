"""Works the window with real mouse and key events."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QImage, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QMessageBox, QToolButton

from viewer.ui.shell.application import settle
from viewer.ui.widgets.controls import Section
from viewer.ui.widgets.number_row import NumberRow

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PLAIN, CTRL, SHIFT = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.ShiftModifier,
)


class Driver:
    def __init__(self, window, qtbot):
        self.window = window
        self.qtbot = qtbot
        self.held = None
        self._pointer = QPoint(1, 1)

    @property
    def tab(self):
        return self.window.desk.tab

    @property
    def snapshot(self):
        return self.window.desk.tab.snapshot

    @property
    def panel(self):
        return self.window.desk.panel

    @property
    def map(self):
        return self.panel.maps[0]

    def show(self, key):
        self.window.desk.show_tab(self.window.model.tabs[key])
        QApplication.processEvents()
        return self.panel

    def open(self, *paths):
        self.window.desk.opener.open(paths)
        self.qtbot.waitUntil(lambda: not self.window.desk.opener.loader.busy, timeout=60_000)
        QApplication.processEvents()

    def go_to(self, text):
        """Returns what the window answered."""
        self.window.desk.go_to.setText(text)
        self.qtbot.keyClick(self.window.desk.go_to, Qt.Key.Key_Return)
        return self.window.desk.banner.text()

    def mouse(self, kind, pixel, view=None, button=LEFT, held=LEFT, modifiers=PLAIN):
        """Unlike QTest's, these events keep fractions of a pixel, as a high-density screen's do."""
        viewport, at = (view or self.map).viewport(), QPointF(*map(float, pixel))
        QApplication.sendEvent(viewport, QMouseEvent(kind, at, viewport.mapToGlobal(at), button, held, modifiers))

    def click_pixel(self, pixel, view=None):
        self.mouse(QEvent.Type.MouseButtonPress, pixel, view)
        self.mouse(QEvent.Type.MouseButtonRelease, pixel, view, held=NONE)

    def click(self, point_compass, view=None):
        assert (view or self.map).sees(point_compass), "that point is out of view"
        self.click_pixel((view or self.map).pixel_of(point_compass), view)

    def hover(self, point_compass, view=None):
        self.mouse(QEvent.Type.MouseMove, (view or self.map).pixel_of(point_compass), view, NONE, NONE)

    def drag_pixels(self, start, end, view=None, steps=4):
        self.mouse(QEvent.Type.MouseButtonPress, start, view)
        for pixel in np.linspace(start, end, steps + 1)[1:]:
            self.mouse(QEvent.Type.MouseMove, pixel, view, NONE)
        self.mouse(QEvent.Type.MouseButtonRelease, end, view, held=NONE)

    def drag(self, start_compass, end_compass, view=None):
        self.drag_pixels(*(view or self.map).pixel_of([start_compass, end_compass]), view)

    def wheel(self, pixel, notches, view=None):
        viewport, at = (view or self.map).viewport(), QPointF(*map(float, pixel))
        turn = QPoint(0, 120 * notches)
        event = QWheelEvent(
            at, viewport.mapToGlobal(at), QPoint(), turn, NONE, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(viewport, event)

    def press(self, key, modifiers=PLAIN, view=None):
        self.qtbot.keyClick(view or self.map, key, modifiers)

    def type_into(self, field, text):
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def rows(self):
        """The inspector's visible rows of numbers, by caption. The first of a caption wins."""
        rows = [row for row in self.window.desk.inspector.findChildren(NumberRow) if row.isVisibleTo(self.window)]
        return {row.caption.text(): row for row in reversed(rows)}

    def numbers(self, caption):
        return [float(text) for text in self.rows()[caption].texts]

    def message(self):
        """The text of the message box that is showing, which is then closed."""
        (box,) = (box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        text = box.text()
        box.close()
        return text

    def will_answer(self, answer):
        """Answer the next question with the button, or the list entry, that starts with this text."""

        def reply():
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                QTimer.singleShot(10, self.window, reply)
            elif isinstance(dialog, QMessageBox):
                next(button for button in dialog.buttons() if button.text().replace("&", "") == answer).click()
            else:
                listed = dialog.findChild(QListWidget)
                listed.setCurrentItem(listed.findItems(answer, Qt.MatchFlag.MatchStartsWith)[0])
                dialog.accept()

        QTimer.singleShot(0, self.window, reply)

    def leave(self):
        """Close the window, whatever a test left in it. Closing may ask about that, and nobody else would answer."""

        def discard():
            if isinstance(dialog := QApplication.activeModalWidget(), QMessageBox):
                next((b for b in dialog.buttons() if b.text() == "Discard"), dialog.buttons()[-1]).click()
            elif dialog is not None:
                dialog.close()

        answering = QTimer(self.window, interval=5)
        answering.timeout.connect(discard)
        answering.start()
        self.release()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    # The pointer and keyboard as the window system delivers them: with enter and leave, focus and shortcuts.

    def point_at(self, widget, pixel=None):
        at = widget.rect().center() if pixel is None else QPoint(*(round(float(value)) for value in pixel))
        self._pointer = widget.mapTo(self.window, at)
        QCursor.setPos(self.window.mapToGlobal(self._pointer))
        QTest.mouseMove(self.window.windowHandle(), self._pointer)

    def point_over(self, point_compass):
        self.point_at(self.map.viewport(), self.map.pixel_of(point_compass))

    def hold(self, button=LEFT, modifiers=PLAIN):
        self.release()
        self.held = button
        QTest.mousePress(self.window.windowHandle(), button, modifiers, self._pointer)

    def release(self):
        if (button := self.held) is not None:
            self.held = None
            QTest.mouseRelease(self.window.windowHandle(), button, PLAIN, self._pointer)

    def click_on(self, widget, pixel=None, button=LEFT, modifiers=PLAIN):
        self.point_at(widget, pixel)
        self.hold(button, modifiers)
        self.release()

    def ctrl_click(self, point_compass):
        self.click_on(self.map.viewport(), self.map.pixel_of(point_compass), modifiers=CTRL)

    def box(self, corner_compass, opposite_compass, modifiers=CTRL, *, lets_go=True):
        """Drag a rubber band."""
        self.point_over(corner_compass)
        self.hold(modifiers=modifiers)
        self.point_over(opposite_compass)
        if lets_go:
            self.release()

    def will_type(self, text):
        """Type into the next dialog, and press Enter."""

        def reply():
            if (dialog := QApplication.activeModalWidget()) is None or not dialog.isActiveWindow():
                QTimer.singleShot(10, self.window, reply)
            else:
                QTest.keyClicks(dialog.focusWidget(), text)
                QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
                if dialog.isVisible():
                    dialog.reject()
                    raise AssertionError(f"the dialog did not take {text!r}")

        QTimer.singleShot(0, self.window, reply)

    def add_here(self, words):
        self.will_type(words)
        self.keys("Ctrl+N")
        settle(self.window)

    def keys(self, *sequences):
        """Such as "Ctrl+Z"."""
        if QApplication.activeWindow() is None:
            # A window manager would have given the keys back after a dialog.
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())

    def half_type(self, field, text):
        """Without Enter."""
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def choose_problem(self, code=""):
        """Click the first line of the list that has this code."""
        self.window.desk.problems.unfold(True)
        settle(self.window)
        tree = self.window.desk.problems.tree
        centre = tree.visualItemRect(next(line for line in tree.lines() if code in line.text(0))).center()
        self.click_on(tree.viewport(), centre.toTuple())

    def unfold(self, title):
        section = next(s for s in self.window.findChildren(Section) if s.title == title and s.isVisible())
        if not section.is_open:
            section.findChild(QToolButton).click()

    def pixels(self, widget=None):
        """What is drawn, as (height, width, 3) RGB."""
        image = (widget or self.map.viewport()).grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)

    def shows_colour(self, colour, point_compass, within_px=3, view=None):
        view = view or self.map
        x, y = np.round(view.pixel_of(point_compass)).astype(int)
        patch = self.pixels(view.viewport())[
            max(y - within_px, 0) : y + within_px + 1, max(x - within_px, 0) : x + within_px + 1
        ]
        return bool((np.abs(patch - QColor(colour).getRgb()[:3]).max(axis=-1) < 24).any())
