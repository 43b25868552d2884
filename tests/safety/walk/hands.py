"""Single inputs to the window, each given with what it means and then judged."""

import math
from contextlib import contextmanager

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QScrollArea, QToolTip
from shiboken6 import isValid

from tests.driving import LEFT, PLAIN, Driver
from tests.safety.walk import internals
from tests.safety.walk.meanings import Carry, Demonstration, Fix, Rearrange, Rewrite, adding
from tests.safety.walk.menus import Menus, plain

NUDGES = ("Left", "Right", "Up", "Down", "Shift+Left", "Shift+Up", "[", "]", "PgUp", "PgDown")
ROW_COMMANDS = ("Del", "Ctrl+D", "G", "Ctrl+X", "Ctrl+T")
_FILE_COMMANDS = ("Ctrl+W", "F5")
_SURELY_A_DRAG_PX = 12
_MOST_JOBS = 6


class Hands:
    def __init__(self, judge, answers, clock):
        self._judge, self._answers, self._clock = judge, answers, clock
        self._story, self.menus = [], Menus()

    def take(self, window):
        self.window, self._driver = window, Driver(window, QTest)
        self._field = self._pressed_at = None
        window.show()
        self._come_back()
        self._judge.watch(window)
        self.look_at_menus()

    def look_at_menus(self):
        self.menus.look(self.window, self._judge.tab.key)
        return self.menus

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

    def hold(self, view, pixel, button=LEFT, modifiers=PLAIN):
        self.release()
        self.point(view, pixel)
        # The press may finish a typed number, and so move a row to or from the pointer.
        in_reach = internals.lines_under(self._judge.tab, view, pixel)
        with self._input(f"hold {button.name} {modifiers.name if modifiers != PLAIN else ''}"):
            self._driver.hold(button, modifiers)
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

    def click(self, control, pixel=None, modifiers=PLAIN):
        self.release()
        for area in self.window.findChildren(QScrollArea):
            if area.widget() and area.widget().isAncestorOf(control):
                area.ensureWidgetVisible(control)
        if not control.visibleRegion().contains(QPoint(*pixel) if pixel else control.rect().center()):
            return
        with self._input(f"click {_name(control)} {pixel or ''}", *self._command(_name(control)), may_load=True):
            self._driver.click_on(control, pixel, modifiers=modifiers)

    def trigger(self, entry):
        self.release()
        with self._input(f"menu {entry.text()}", *self._command(plain(entry.text())), may_load=True):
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
        with self._input(keys, *self._meanings_of(keys), may_load=keys in _FILE_COMMANDS):
            judge.means_now = (lambda: self._meanings_of(keys)) if self.is_holding else None
            self._driver.keys(keys)
            judge.means_now = None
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

    def wait_for_work(self):
        """Until no worker has any left, unless input that is under way holds it back."""
        for _ in range(_MOST_JOBS):
            if internals.is_working(self.window):
                with self._input("wait for work"):
                    self._clock.advance(self.window, 300)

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
        judge.meant, judge.may_load = [*meanings], may_load or internals.is_loading(self.window)
        if internals.practice_card(self.window):
            judge.meant, judge.may_load = [*meanings, Demonstration()], True
        yield
        self._come_back()
        judge.check()
        judge.meant, judge.may_load = [], False
        if not internals.is_loading(self.window):
            judge.awaited, self._answers.gave_up_edits = None, False
        if judge.typing and not (isValid(self._field) and self._field.isModified()):
            judge.typing = None
        # A key meant as a shortcut can begin a number too.
        focused = QApplication.focusWidget()
        if not judge.typing and isinstance(focused, QLineEdit) and focused.isModified():
            if any(form.isAncestorOf(focused) for form in self.window.findChildren(internals.Fields)):
                self._field, judge.typing = focused, self._rearranging("fields")
                if focused.accessibleName() == "name":
                    judge.typing.rows |= internals.lines_naming_the_region(judge.tab)
            elif isinstance(focused, internals.NumberField):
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

    def _meanings_of(self, keys):
        if keys in NUDGES:
            return [self._moving("nudges")]
        named = {"Ctrl+N": "Add here", "Ctrl+V": "Paste here", "Ctrl+T": "Turn"}
        if keys in named:
            return self._command(named[keys])
        if keys in ROW_COMMANDS:
            return [self._rearranging()]
        return [{"Ctrl+Z": self._judge.undoing(), "Ctrl+Y": self._judge.redoing()}.get(keys)]

    def _moving(self, name, other_rows=frozenset(), *, needs_tool=True):
        """Only the Move tool moves rows."""
        rows = internals.selected_lines(self._judge.tab) | other_rows
        if not rows or (needs_tool and not self.command("M").isChecked()):
            return None
        with_contents = rows | internals.selected_lines(self._judge.tab, with_contents=True)
        return Rewrite(name, rows) if name == "typed numbers" else Carry(name, rows, with_contents)

    def _rearranging(self, name="row commands"):
        return Rearrange(internals.selected_lines(self._judge.tab, with_contents=True), name)

    def _command(self, name):
        """What a button or a menu entry may do. Of most, the walk does not know which of these is theirs."""
        judge = self._judge
        if name == "Add here":
            judge.awaited = adding()
            return []
        if name == "Paste here":
            return [adding()]
        if name == "Turn":
            return [self._moving("turns", needs_tool=False)]
        if name == "Take back":
            now, count_before = internals.changed_lines(judge.tab)
            return [Rearrange(now, "changes taken back", count_before)]
        if name.startswith(("Lesson", "Take a short lesson")):
            return [Demonstration()]
        fix = Fix(internals.texts(judge.tab), internals.offered_fix(judge.tab))
        return [fix, judge.undoing(), judge.redoing(), self._rearranging()]


def _name(control):
    return plain(control.accessibleName()) or type(control).__name__
