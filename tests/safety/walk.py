"""A user who does things at random: `python -m tests.safety.walk SEED [STEPS]`. Exits with 1 at any fault."""

import faulthandler
import itertools
import os
import sys
import tempfile
import traceback
import warnings
from collections import Counter, deque
from pathlib import Path
from random import Random

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QTabBar,
)

from tests.driving import NONE, PLAIN, Driver
from tests.safety.samples import broken_copy, copy_examples
from viewer.model.tools import Tool
from viewer.rows.document import TextDocument
from viewer.ui.canvas.view import View
from viewer.ui.panels.lfs.live_box import LiveBox
from viewer.ui.panels.lfs.udp import Listener
from viewer.ui.shell.application import prepare
from viewer.ui.shell.window import Window
from viewer.ui.widgets.number_row import NumberField
from viewer.ui.widgets.preferences import Preferences

Key, Modifier = Qt.Key, Qt.KeyboardModifier
KEYS = (
    *(Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_BracketLeft, Key.Key_BracketRight),
    *(Key.Key_Plus, Key.Key_Minus, Key.Key_Return, Key.Key_Escape, Key.Key_A, Key.Key_B, Key.Key_F, Key.Key_P),
)
MODIFIERS = (PLAIN, PLAIN, PLAIN, Modifier.ShiftModifier, Modifier.ControlModifier, Modifier.AltModifier)
NUMBERS = ("0", "1", "-1", "7.5", "90", "-90", "255", "256", "-4795", "3,5", "1e-12", "1e9", "-1e15")
NOT_NUMBERS = ("", "nan", "<b>x", "1 2 3", "0 0 0 0", "0 0 0 0 0 0 0 0 0", "1e400", "crab")
HARMLESS_WARNINGS = ("This plugin does not support", "XDG_RUNTIME_DIR", "font")
IN_A_PICTURE = ("click", "drag", "drag_handle", "wheel", "hover", "key", "right_click")
# How often each thing is done.
WEIGHTS = {
    "click": 60, "drag": 45, "drag_handle": 45, "wheel": 15, "hover": 15, "key": 50, "right_click": 8,
    "type_number": 45, "edit": 16, "go_to": 25, "tool": 25, "control": 70, "panel_action": 25, "problem": 25,
    "undo": 20, "redo": 12, "rewind": 14, "switch_tab": 20, "menu": 5, "link": 5, "theme": 0.5, "resize": 1,
    "open": 8, "open_broken": 6, "save": 3, "reload": 2, "close_files": 3,
}  # fmt: skip


class Walk:
    def __init__(self, seed, folder):
        self.random, self.folder = Random(seed), folder
        self.samples = {key: sorted(paths) for key, paths in copy_examples(folder / "samples").items()}
        self.window = Window(Preferences(folder / "preferences.ini"))
        self.user = Driver(self.window, QTest)
        self.faults, self.done, self.recent = {}, Counter(), deque(maxlen=5)
        self._originals = {}
        self._names = itertools.count()
        self._answering = QTimer(self.window, interval=5)
        self._answering.timeout.connect(self._answer)
        self._answering.start()
        self._stand_in_for_file_dialogs()
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()

    def run(self, steps):
        for step in range(steps):
            (name,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
            if name in IN_A_PICTURE and not self.user.panel.maps:
                name = "panel_action"
            self.recent.append(f"{step} {self.user.tab.game.key} {name}")
            self.done[name] += 1
            try:
                self._note_originals()
                getattr(self, name)()
                self._settle()
            except Exception:
                self.fault(*sys.exc_info())
        for tab in self.window.model.tabs.values():
            self.window.show_tab(tab)
            self._note_originals()
            self.rewind()
            tab.undo_stack.setClean()
        assert self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def fault(self, kind, error, trace):
        story = "".join(traceback.format_exception(kind, error, trace, limit=-7))
        place = "".join(traceback.format_tb(trace, limit=-2)) or story
        self.faults.setdefault(place, f"after {', '.join(self.recent)}:\n{story}")

    # The picture

    def click(self):
        view = self._any(View)
        self.user.click_pixel(self._pixel(view), view)

    def drag(self):
        view = self._any(View)
        self.user.drag_pixels(self._pixel(view), self._pixel(view, beyond_px=200), view, steps=2)

    def drag_handle(self):
        view = self._any(View)
        if handles := [handle for handle in view.handles() if view.sees(handle.point)]:
            self.user.drag_pixels(view.pixel_of(self.random.choice(handles).point), self._pixel(view), view, steps=2)
        else:
            self.user.tab.reveal()

    def wheel(self):
        view = self._any(View)
        self.user.wheel(self._pixel(view), self.random.randint(-9, 9), view)

    def hover(self):
        view = self._any(View)
        self.user.mouse(QEvent.Type.MouseMove, self._pixel(view), view, NONE, NONE)

    def key(self):
        self.user.press(self.random.choice(KEYS), self.random.choice(MODIFIERS), self._any(View))

    def right_click(self):
        viewport = self.user.map.viewport()
        at = QPoint(*self._pixel(self.user.map))
        QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
        if menu := QApplication.activePopupWidget():
            entry = self.random.choice(menu.actions())
            menu.close()
            entry.trigger()

    # Typing and controls

    def type_number(self):
        self._type(self._any(NumberField, self.window))

    def edit(self):
        """Chance alone seldom brings a row, the Move tool and a change together."""
        self.window.show_tab(tab := self.window.model.tabs[self.random.choice(["swg", "topaz"])])
        self._note_originals()
        if self.user.panel.maps and (count := len(tab.snapshot.document.placements)):
            self.window.commands.tools[Tool.MOVE].trigger()
            tab.select(self.random.randrange(count))
            tab.reveal()
            self.random.choice([self.drag_handle, self.key, self.type_number, self.panel_action])()

    def go_to(self):
        other = self.random.choice(list(self.window.model.tabs.values()))
        numbers = " ".join(self.random.choices(NUMBERS, k=self.random.randint(1, 4)))
        copies = other.game.copies(other.snapshot).values()
        self.user.go_to(self.random.choice([numbers, numbers, other.game.go_to_hint, *copies, *NOT_NUMBERS[:2]]))

    def tool(self):
        self.window.commands.tools[self.random.choice([*Tool, Tool.MOVE])].trigger()

    def control(self):
        kinds = (QAbstractButton, QAbstractButton, QComboBox, QLineEdit, QAbstractItemView, QAbstractSlider, QTabBar)
        control = self._any(self.random.choice(kinds), self.random.choice([self.user.panel] * 5 + [self.window]))
        if control is None or control is self.window.go_to or self._is_an_address(control):
            return
        self.recent[-1] += f" {control.accessibleName()}"
        if isinstance(control, QLineEdit):
            self._type(control)
        elif isinstance(control, QComboBox) and control.count():
            control.setCurrentIndex(self.random.randrange(control.count()))
            self.user.press(self.random.choice([Key.Key_Up, Key.Key_Down]), view=control)
        elif isinstance(control, QAbstractButton):
            if not getattr(control, "menu", lambda: None)():
                control.click()
        else:
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            at = QPoint(self.random.randint(0, target.width()), self.random.randint(0, target.height()))
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, PLAIN, at)

    def panel_action(self):
        if actions := self.user.panel.edit_actions:
            self.random.choice(actions).trigger()

    def problem(self):
        problems = self.window.problems
        problems.unfold(True)
        if lines := list(problems.tree.lines()):
            problems.tree.setCurrentItem(self.random.choice(lines))
            if problems.fix_button.isVisibleTo(self.window):
                problems.fix_button.click()

    # The window

    def undo(self):
        self.window.commands.undo.trigger()

    def redo(self):
        self.window.commands.redo.trigger()

    def rewind(self):
        """Undoing everything gives the bytes that were opened."""
        tab = self.user.tab
        self.done["edits undone"] += tab.undo_stack.index()
        tab.undo_stack.setIndex(0)
        document, originals = self._originals[tab]
        for path, data in originals.items():
            assert document.texts[path].encoded() == data, f"undo did not restore {path}"

    def switch_tab(self):
        self.window.tabs.setCurrentIndex(self.random.randrange(self.window.tabs.count()))

    def menu(self):
        entries = [entry for title in self.window.menuBar().actions() for entry in title.menu().actions()]
        entry = self.random.choice(
            [entry for entry in entries if entry.text() != "&Quit" and "theme" not in entry.text()]
        )
        self.recent[-1] += f" {entry.text()}"
        entry.trigger()

    def link(self):
        self.window.commands.link.trigger()

    def theme(self):
        self.window.appearance.choose("light" if self.window.appearance.choice == "dark" else "dark")

    def resize(self):
        self.window.resize(self.random.randint(600, 1400), self.random.randint(400, 800))

    # Files

    def open(self):
        self.window.opener.open([self._sample()])

    def open_broken(self):
        if (path := self._sample()).is_file():
            self.window.opener.open([broken_copy(path, self._new_path(), self.random)])

    def save(self):
        self.window.commands.save.trigger()

    def reload(self):
        self.window.commands.reload.trigger()

    def close_files(self):
        self.window.opener.open_example(self.user.tab)

    def _sample(self):
        return self.random.choice(self.random.choice(list(self.samples.values())))

    def _new_path(self, suffix=""):
        return self.folder / f"{next(self._names)}{suffix}"

    def _any(self, kind, root=None):
        found = [w for w in (root or self.user.panel).findChildren(kind) if w.isVisible() and w.isEnabled()]
        return self.random.choice(found) if found else None

    def _pixel(self, view, beyond_px=0):
        size = view.viewport().size()
        return [self.random.randint(-beyond_px, side + beyond_px) for side in (size.width(), size.height())]

    def _type(self, field):
        self.recent[-1] += f" {field.accessibleName()}={(text := self.random.choice(NUMBERS * 2 + NOT_NUMBERS))}"
        self.user.type_into(field, text)

    def _is_an_address(self, control):
        """The listener stays on this computer, at a port that the system picks."""
        boxes = self.window.findChildren(LiveBox)
        for box in boxes:
            box.port.setValue(0)
        return any(control is box.address or box.port.isAncestorOf(control) for box in boxes)

    def _note_originals(self):
        tab = self.user.tab
        document = tab.snapshot.document
        if self._originals.get(tab, [None])[0] is not document:
            paths = document.texts if isinstance(document, TextDocument) else ()
            self._originals[tab] = document, {path: path.read_bytes() for path in paths}

    def _settle(self):
        while self.window.opener.loader.busy:
            QTest.qWait(2)
        # A quick user acts more than once between two frames.
        if self.random.random() < 0.17:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        while QApplication.activeModalWidget():
            self._answer()

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            # Left to its own choice of folder, it would write outside the walk's.
            dialog.setDirectory(str(self.folder))
            dialog.done(True)
        elif dialog is not None:
            if listed := dialog.findChild(QListWidget):
                listed.setCurrentRow(self.random.randrange(listed.count()))
            dialog.done(self.random.random() < 0.8)

    def _stand_in_for_file_dialogs(self):
        def new_folder(*_):
            (folder := self._new_path()).mkdir()
            return str(folder)

        QFileDialog.getExistingDirectory = new_folder
        QFileDialog.getOpenFileNames = lambda *_: ([str(self._sample())], "")
        QFileDialog.getSaveFileName = lambda parent, title, name, *_: (str(self._new_path(Path(name).suffix)), "")


def _loopback_only(start):
    def checked(listener, address, port):
        assert (address, port) == ("127.0.0.1", 0), "the walk may listen only on a free port of this computer"
        start(listener, address, port)

    return checked


def main(seed, steps=2000):
    faulthandler.enable()
    warnings.simplefilter("error")
    Listener.start = _loopback_only(Listener.start)
    prepare(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        walk = Walk(seed, Path(folder))

        def qt_said(level, context, text):
            if not any(harmless in text for harmless in HARMLESS_WARNINGS):
                walk.fault(Warning, Warning(text), None)

        qInstallMessageHandler(qt_said)
        sys.excepthook = walk.fault
        try:
            walk.run(steps)
        finally:
            sys.excepthook = sys.__excepthook__
            qInstallMessageHandler(None)
            print(*walk.faults.values(), sep="\n", end="", file=sys.stderr)
    print(f"{walk.done['edits undone']} edits undone")
    return int(bool(walk.faults))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
