"""Single inputs to the window, each given with what it means and then judged."""

import math
from contextlib import contextmanager

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow, QScrollArea, QToolTip
from shiboken6 import isValid

from tests.driving import LEFT, Driver
from tests.safety.walk import internals
from tests.safety.walk.meanings import Carry, Fix, Rearrange, Rewrite

NUDGES = ("Left", "Right", "Up", "Down", "Shift+Left", "Shift+Up", "[", "]", "PgUp", "PgDown")
ROW_COMMANDS = ("Del", "Ctrl+D", "G")
_FILE_COMMANDS = ("Ctrl+W", "F5")
_SURELY_A_DRAG_PX = 12


class Hands:
    def __init__(self, judge, answers, clock):
        self._judge, self._answers, self._clock = judge, answers, clock
        self._story = []

    def take(self, window):
        self.window, self._driver = window, Driver(window, QTest)
        self._field = self._pressed_at = None
        window.show()
        self._come_back()
        self._judge.watch(window)

    def take_story(self):
        """What was done since this was last asked."""
        story, self._story = ", ".join(self._story), []
        return story

    @property
    def is_holding(self):
        return self._driver.held is not None

    def command(self, keys):
        return next(action for action in self.window.findChildren(QAction) if QKeySequence(keys) in action.shortcuts())

    # The pointer

    def point(self, view, pixel):
        with self._input(f"point {pixel}"):
            self._driver.point_at(view.viewport(), pixel)
        if (drag := self._judge.drag) and self._pressed_at and math.dist(pixel, self._pressed_at) > _SURELY_A_DRAG_PX:
            # Of the rows that were in reach, the window now shows which one it took.
            drag.rows &= internals.selected_lines(self._judge.tab)
            self._pressed_at = None

    def hold(self, view, pixel, button=LEFT):
        self.release()
        self.point(view, pixel)
        # The press may finish a typed number, and so move a row to or from the pointer.
        in_reach = internals.lines_under(self._judge.tab, view, pixel)
        with self._input(f"hold {button.name}"):
            self._driver.hold(button)
        if button == LEFT:
            in_reach |= internals.lines_under(self._judge.tab, view, pixel)
            self._judge.drag, self._pressed_at = self._moving("drags", in_reach), pixel

    def release(self):
        if self.is_holding:
            with self._input("release"):
                self._driver.release()
            self._judge.drag = None

    def wheel(self, view, pixel, notches):
        self.point(view, pixel)
        with self._input(f"wheel {notches}"):
            self._driver.wheel(pixel, notches, view)

    def open_context_menu(self, view, pixel):
        """Returns its entries."""
        self.point(view, pixel)
        with self._input("right click"):
            at = view.viewport().mapTo(self.window, QPoint(*map(round, pixel)))
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, self.window.mapToGlobal(at))
            QApplication.sendEvent(self.window.windowHandle(), event)
            menu = QApplication.activePopupWidget()
            return menu.actions() if menu else []

    def click(self, control, pixel=None):
        self.release()
        for area in self.window.findChildren(QScrollArea):
            if area.widget() and area.widget().isAncestorOf(control):
                area.ensureWidgetVisible(control)
        if not control.visibleRegion().contains(QPoint(*pixel) if pixel else control.rect().center()):
            return
        with self._input(f"click {_name(control)} {pixel or ''}", *self._any_command(), may_load=True):
            self._driver.click_on(control, pixel)

    def trigger(self, entry):
        with self._input(f"menu {entry.text()}", *self._any_command(), may_load=True):
            entry.trigger()

    # The keyboard

    def focus(self, control):
        with self._input(f"focus {_name(control)}"):
            control.setFocus()

    def press(self, keys):
        judge = self._judge
        if judge.drag or judge.typing:
            judge.tally["keys with a button held" if judge.drag else "keys with text half typed"] += 1
        if keys == "Esc" and isinstance(QApplication.focusWidget(), internals.View):
            judge.drag = None
        elif keys == "Esc" and QApplication.focusWidget() is self._field:
            judge.typing = None
        saves = keys == "Ctrl+S" and self.command(keys).isEnabled()
        with self._input(keys, self._meaning_of(keys), may_load=keys in _FILE_COMMANDS):
            self._driver.keys(keys)
        assert not (saves and judge.typing), "saving left out a number that was half typed"

    def half_type(self, field, text):
        self.focus(field)
        if not (isValid(field) and field.hasFocus()):
            return
        with self._input(f"type {text!r}"):
            field.selectAll()
            if text:
                field.insert(text[:-1])
                QTest.keyClicks(field, text[-1])
            else:
                self._driver.keys("Backspace")

    # Neither

    def wait(self, span_ms):
        with self._input(f"wait {span_ms}"):
            QToolTip.hideText()
            self._clock.advance(self.window, span_ms)
            self._clock.draw(self.window)

    def resize(self, width, height):
        with self._input(f"resize {width} {height}"):
            self.window.resize(width, height)

    def quit(self):
        """Whether the window closed."""
        self.release()
        self._story.append("Ctrl+Q")
        self._driver.keys("Ctrl+Q")
        self._answers.dismiss_messages()
        if self.window.isVisible():
            self._come_back()
            return False
        self._driver.leave()
        return True

    @contextmanager
    def _input(self, story, *meanings, may_load=False):
        judge = self._judge
        self._story.append(story.strip())
        judge.meant, judge.may_load = meanings, may_load or internals.is_loading(self.window)
        yield
        self._come_back()
        judge.check()
        judge.meant, judge.may_load = [], False
        if judge.typing and not (isValid(self._field) and self._field.isModified()):
            judge.typing = None
        # A key meant as a shortcut can begin a number too.
        focused = QApplication.focusWidget()
        if not judge.typing and isinstance(focused, internals.NumberField) and focused.isModified():
            self._field, judge.typing = focused, self._moving("typed numbers")

    def _come_back(self):
        """Close whatever came up over the window."""
        while popup := QApplication.activePopupWidget():
            popup.close()
        self._answers.dismiss_messages()
        for other in self.window.findChildren(QMainWindow):
            other.close()
        QApplication.processEvents()
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()

    def _meaning_of(self, keys):
        if keys in NUDGES:
            return self._moving("nudges")
        if keys in ROW_COMMANDS:
            return self._rearranging()
        return {"Ctrl+Z": self._judge.undoing(), "Ctrl+Y": self._judge.redoing()}.get(keys)

    def _moving(self, name, other_rows=frozenset()):
        """Only the Move tool moves rows."""
        rows = internals.selected_lines(self._judge.tab) | other_rows
        if not (rows and self.command("M").isChecked()):
            return None
        with_contents = rows | internals.selected_lines(self._judge.tab, with_contents=True)
        return Rewrite(name, rows) if name == "typed numbers" else Carry(name, rows, with_contents)

    def _rearranging(self):
        return Rearrange(internals.selected_lines(self._judge.tab, with_contents=True))

    def _any_command(self):
        """The walk does not know one button or menu entry from another."""
        judge = self._judge
        fix = Fix(internals.texts(judge.tab), internals.offered_fix(judge.tab))
        return fix, judge.undoing(), judge.redoing(), self._rearranging()


def _name(control):
    return control.accessibleName() or type(control).__name__
