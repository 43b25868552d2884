"""What the user does next, by chance."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QTabBar,
)
from shiboken6 import isValid

from tests.safety.samples import broken_copy, copy_examples
from tests.safety.walk import internals
from tests.safety.walk.clock import Clock
from tests.safety.walk.dialogs import Answers
from tests.safety.walk.hands import NUDGES, ROW_COMMANDS, Hands
from tests.safety.walk.judge import Judge

TAB_KEYS = ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5")
PICTURE_KEYS = (*NUDGES, "Ctrl+Left", "Ctrl+Down", "+", "-", "Return", "Esc", "A", "B", "F", "P")
SHORTCUTS = (
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+S", "Ctrl+S", *ROW_COMMANDS, *ROW_COMMANDS),
    *("Esc", "Esc", "Tab", "Shift+Tab", "M", "M", "I", "R", "Ctrl+G", "Ctrl+L", "F8", "V"),
)
INTERRUPTIONS = ("Ctrl+Z", "Ctrl+Z", "Ctrl+S", "Ctrl+S", "Esc", *ROW_COMMANDS, "I", *TAB_KEYS[:2])
NUMBERS = ("0", "1", "-1", "7.5", "90", "-90", "255", "256", "-4795", "3,5", "1e-12", "1e9", "-1e15")
NOT_NUMBERS = ("", "nan", "<b>x", "1 2 3", "0 0 0 0", "0 0 0 0 0 0 0 0 0", "1e400", "crab")
CONTROLS = (QAbstractButton, QAbstractButton, QComboBox, QLineEdit, QAbstractItemView, QAbstractSlider, QTabBar)
EDITED_GAMES = ("swg", "topaz")
# How often each thing is done.
WEIGHTS = {
    "click": 40, "start_drag": 45, "move_pointer": 20, "let_go": 15, "wheel": 12, "key": 45, "right_click": 10,
    "type_number": 35, "drag_a_row": 35, "type_into_a_row": 25, "go_to": 20, "control": 70, "problem": 25,
    "shortcut": 50, "undo_and_redo": 12, "rewind": 5, "switch_tab": 35, "menu": 20, "resize": 1,
    "open": 10, "open_broken": 5, "reload": 2, "close_files": 2, "restart": 2,
    "command_a_row": 25, "save_a_copy": 8, "switch_layer": 15,
}  # fmt: skip
_IN_A_PICTURE = ("click", "start_drag", "move_pointer", "wheel", "key", "right_click")


class User:
    """A step may end with a button down or a number half typed, and the next one takes no notice."""

    def __init__(self, random, folder):
        self.random, self._folder = random, folder
        self.judge, self._answers = Judge(), Answers(random, folder)
        self.hands = Hands(self.judge, self._answers, Clock())
        self._samples = [sorted(paths) for paths in copy_examples(folder / "samples").values()]
        np.random.default_rng = partial(_seeded, np.random.default_rng, random)
        self._start()

    def do_something(self):
        """Returns where things then stand."""
        (name,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        getattr(self, "menu" if name in _IN_A_PICTURE and not self._views() else name)()
        # A quick user acts more than once between two frames.
        if self._chance(0.6 if internals.is_loading(self.hands.window) else 0.25):
            self.hands.wait(self.random.choice([20, 20, 300, 300, 10_000]))
        self.judge.check_saved()
        return self.judge.summary()

    def finish(self):
        for keys in TAB_KEYS:
            self.hands.press(keys)
            self.rewind()
        self._answers.discards = True
        assert self.hands.quit(), "the window would not close"
        return "closed"

    # The picture

    def click(self):
        self.hands.hold(*self._spot())
        self.hands.release()

    def start_drag(self):
        view, pixel = self._spot()
        if self._chance(0.6) and (handles := internals.handle_pixels(view)):
            pixel = self.random.choice(handles)
        self.hands.hold(view, pixel, Qt.MouseButton.MiddleButton if self._chance(0.1) else Qt.MouseButton.LeftButton)
        self._drag_on(view)

    def move_pointer(self):
        self.hands.point(*self._spot(beyond_px=200 if self.hands.is_holding else 0))

    def let_go(self):
        self.hands.release()

    def wheel(self):
        self.hands.wheel(*self._spot(), self.random.randint(-9, 9))

    def key(self):
        if self._chance(0.8):
            self.hands.focus(self.random.choice(self._views()))
        self.hands.press(self.random.choice(PICTURE_KEYS))

    def right_click(self):
        if entries := self.hands.open_context_menu(*self._spot()):
            self._trigger_one(entries)

    # Editing. Chance alone seldom brings a row, the Move tool and a change together.

    def drag_a_row(self):
        if view := self._hold_a_row():
            self._drag_on(view)
            self._interrupt()
            if self._chance(0.6) and self._views():
                self.move_pointer()
                self.hands.release()

    def type_into_a_row(self):
        if self._hold_a_row():
            self.hands.release()
            self.type_number()
            if self._chance(0.4):
                self.hands.press("Ctrl+S")
            self._interrupt()

    def command_a_row(self):
        if self._hold_a_row():
            self.hands.release()
            keys, before = self.random.choice(ROW_COMMANDS), internals.texts(self.judge.tab)
            self.hands.press(keys)
            self.judge.tally[f"{keys} in {self.judge.tab.key}"] += internals.texts(self.judge.tab) != before

    def problem(self):
        listed, fix = internals.problem_list(self.hands.window), internals.fix_button(self.hands.window)
        if not listed.isVisible():
            self.hands.press("F8")
        for _ in range(self.random.randint(1, 3)):
            self.hands.click(listed.viewport(), self._pixel(listed.viewport()))
            for _ in range(self.random.randint(0, 3)):
                self.hands.press("Down")
            if fix.isVisible() and self._chance(0.8):
                self.hands.click(fix)

    def undo_and_redo(self):
        for keys in ("Ctrl+Z", "Ctrl+Y"):
            for _ in range(self.random.randint(1, 3)):
                self.hands.press(keys)

    def rewind(self):
        self.hands.release()
        if self.judge.typing:
            self.hands.press("Return")
        while self.hands.command("Ctrl+Z").isEnabled():
            self.hands.trigger(self.hands.command("Ctrl+Z"))
        self.judge.check_rewound()

    # Typing and controls

    def type_number(self):
        fields = [field for field in self._visible(internals.NumberField, self.hands.window) if not field.isReadOnly()]
        if fields:
            self._type(self.random.choice(fields))

    def go_to(self):
        numbers = " ".join(self.random.choices(NUMBERS, k=self.random.randint(1, 4)))
        pasted = internals.texts_to_paste(self.random.choice(internals.tabs(self.hands.window)))
        text = self.random.choice([numbers, numbers, *pasted, *NOT_NUMBERS[:2]])
        self.hands.half_type(internals.go_to_box(self.hands.window), text.strip())
        if self._chance(0.9):
            self.hands.press("Return")

    def control(self):
        root = self.judge.page if self._chance(0.7) else self.hands.window
        if not (found := self._visible(self.random.choice(CONTROLS), root)):
            return
        control = self.random.choice(found)
        if isinstance(control, QLineEdit):
            self._type(control)
        elif isinstance(control, QComboBox):
            self.hands.focus(control)
            for _ in range(self.random.randint(1, 3)):
                self.hands.press(self.random.choice(["Up", "Down", "Down"]))
        elif not isinstance(control, QAbstractButton):
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            self.hands.click(target, self._pixel(target))
        elif not control.findChild(QMenu) and not getattr(control, "menu", lambda: None)():
            # A button's menu would wait for a choice.
            self.hands.click(control)

    def switch_layer(self):
        self._go_where_rows_are_edited()
        for layers in self._visible(internals.Layers, self.judge.page):
            if not self._visible(QCheckBox, layers):
                self.hands.click(layers.findChild(QAbstractButton))
            before = internals.hidden_layers(self.judge.tab)
            if switches := self._visible(QCheckBox, layers):
                self.hands.click(switch := self.random.choice(switches), [6, switch.height() // 2])
            self.judge.tally["layers switched"] += internals.hidden_layers(self.judge.tab) != before

    # The window

    def shortcut(self):
        self.hands.press(self.random.choice(SHORTCUTS))

    def switch_tab(self):
        if self._chance(0.7) and self._views():
            self.move_pointer()
        self.hands.press(self.random.choice(TAB_KEYS))

    def menu(self):
        menus = [title.menu() for title in self.hands.window.menuBar().actions()]
        entries = [entry for menu in menus for entry in menu.actions() if entry is not self.hands.command("Ctrl+Q")]
        # A change of theme is slow.
        self._trigger_one([entry for entry in entries if "theme" not in entry.text() or self._chance(0.2)])

    def resize(self):
        self.hands.resize(self.random.randint(600, 1400), self.random.randint(400, 800))

    def restart(self):
        if self.hands.quit():
            self._start()

    # Files

    def open(self):
        self._open(self._sample())

    def open_broken(self):
        if (path := self._sample()).is_file():
            self._open(broken_copy(path, self._answers.new_path(), self.random))

    def save_a_copy(self):
        if not internals.unsaved_bytes(self.judge.tab):
            self.command_a_row()
        self._answers.given_folder = None
        self.hands.trigger(internals.copy_command(self.hands.window))
        if self._answers.given_folder:
            self.judge.check_copied(self._answers.given_folder)

    def reload(self):
        self.hands.press("F5")

    def close_files(self):
        self.hands.press("Ctrl+W")

    def _start(self):
        window = internals.new_window(self._folder)
        recovery = internals.recovery_folder(window)
        assert recovery.is_relative_to(self._folder), "the walk would leave its edits for the user's next start"
        assert not list(recovery.glob("*.json")), "edits that were saved or discarded are kept for recovery"
        window.resize(1280, 720)
        self.hands.take(window)
        self.hands.wait(300)

    def _open(self, path):
        self._answers.to_open = path
        self.hands.press("Ctrl+Shift+O" if path.is_dir() else "Ctrl+O")
        self._answers.to_open = None

    def _go_where_rows_are_edited(self):
        self.hands.release()
        if self.judge.tab.key not in EDITED_GAMES:
            keys = [tab.key for tab in internals.tabs(self.hands.window)]
            self.hands.press(TAB_KEYS[keys.index(self.random.choice(EDITED_GAMES))])
        if not self._visible(internals.RowMap, self.judge.page) and self._chance(0.8):
            # Topaz has its map behind its dial.
            for bar in self._visible(QTabBar, self.judge.page)[:1]:
                self.hands.click(bar, bar.tabRect(bar.count() - 1).center().toTuple())

    def _hold_a_row(self):
        """Returns the view in which one is now held with the Move tool, if any."""
        self._go_where_rows_are_edited()
        if not (views := self._views()):
            return None
        if not self.hands.command("M").isChecked():
            self.hands.trigger(self.hands.command("M"))
        if not (pixels := internals.row_pixels(self.judge.tab, views[0])):
            self.hands.trigger(self.hands.command("F"))
            return None
        self.hands.hold(views[0], self.random.choice(pixels))
        return views[0]

    def _drag_on(self, view):
        for _ in range(self.random.randint(1, 2)):
            self.hands.point(view, self._pixel(view.viewport(), beyond_px=50))

    def _interrupt(self):
        for _ in range(self.random.randint(0, 2)):
            self.hands.press(self.random.choice(INTERRUPTIONS))

    def _type(self, field):
        self.hands.half_type(field, self.random.choice(NUMBERS * 2 + NOT_NUMBERS))
        if self._chance(0.4):
            self.hands.press("Return")

    def _trigger_one(self, entries):
        if usable := [entry for entry in entries if isValid(entry) and entry.isEnabled() and entry.text()]:
            self.hands.trigger(self.random.choice(usable))

    def _sample(self):
        return self.random.choice(self.random.choice(self._samples))

    def _views(self):
        return self._visible(internals.View, self.judge.page)

    def _visible(self, kind, root):
        return [widget for widget in root.findChildren(kind) if widget.isVisible() and widget.isEnabled()]

    def _spot(self, beyond_px=0):
        view = self.random.choice(self._views())
        return view, self._pixel(view.viewport(), beyond_px)

    def _pixel(self, widget, beyond_px=0):
        sides = (widget.width(), widget.height())
        return [self.random.randint(-beyond_px, max(side - 1, 0) + beyond_px) for side in sides]

    def _chance(self, share):
        return self.random.random() < share


def _seeded(make_generator, random, seed=None):
    """A drill's questions follow from the walk's seed too."""
    return make_generator(random.getrandbits(32) if seed is None else seed)
