"""The user: chooses what to do next, and knows the small moves that deeds are made of."""

import shutil
from contextlib import contextmanager
from functools import partial

import numpy as np
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QTabBar, QWidget
from shiboken6 import isValid

from tests.repositories import commit
from tests.safety.samples import copy_examples
from tests.safety.walk import internals
from tests.safety.walk.clock import Clock
from tests.safety.walk.dialogs import Answers
from tests.safety.walk.hands import ROW_COMMANDS, Hands
from tests.safety.walk.judge import Judge
from tests.safety.walk.menus import is_usable

TAB_KEYS = ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5")
INTERRUPTIONS = ("Ctrl+Z", "Ctrl+Z", "Ctrl+S", "Ctrl+S", "Esc", *ROW_COMMANDS, "Ctrl+V", "I", *TAB_KEYS[:2])
NUMBERS = ("0", "1", "-1", "7.5", "90", "-90", "255", "256", "-4795", "3,5", "1e-12", "1e9", "-1e15")
NOT_NUMBERS = ("", "nan", "<b>x", "1 2 3", "0 0 0 0", "0 0 0 0 0 0 0 0 0", "1e400", "crab")
EDITED_GAMES = ("swg", "topaz")
_QUIT = "File > Quit"


class User:
    """A step may end with a button down or a number half typed, and the next one takes no notice.

    The user is curious: menu entries that were never used, and deeds that never had their effect, come sooner.
    """

    def __init__(self, random, folder, deeds):
        self.random, self.folder, self._deeds = random, folder, deeds
        self.answers, clock = Answers(random, folder), Clock()
        self.judge, self.network = Judge(self.answers), clock.network
        self.hands = Hands(self.judge, self.answers, clock)
        self._samples = copy_examples(folder / "samples")
        shutil.copytree(folder / "samples", folder / "first")
        commit(folder / "samples")
        np.random.default_rng = partial(_seeded, np.random.default_rng, random)
        self._start()

    @property
    def window(self):
        return self.hands.window

    @property
    def tab(self):
        return self.judge.tab

    def do_something(self):
        """Returns where things then stand."""
        if not (self._try_an_unused_entry() or self._try_an_unmet_aim()):
            self.random.choices(self._deeds, [deed.weight for deed in self._deeds])[0].do(self)
        # A quick user acts more than once between two frames.
        if self.chance(0.6 if internals.is_loading(self.window) else 0.25):
            self.hands.wait(self.pick([20, 20, 300, 300, 10_000]))
        self.judge.check_saved()
        return self.judge.summary()

    def _try_an_unused_entry(self):
        menus = self.hands.look_at_menus()
        usable = [name for name in menus.unused if name in menus.entries and is_usable(menus.entries[name])]
        rare = [name for name in usable if name in menus.rare]
        if usable and self.chance(0.8 if rare else 0.3):
            self.use(self.pick(rare or usable))
        elif (elsewhere := [key for key in menus.unused.values() if key != self.tab.key]) and self.chance(0.1):
            self.show(self.pick(elsewhere))
        else:
            return False
        return True

    def _try_an_unmet_aim(self):
        unmet = [deed for deed in self._deeds if not all(self.judge.tally[aim] for aim in deed.aims)]
        if not (unmet and self.chance(0.5)):
            return False
        self.tidy_up()
        self.pick(unmet).do(self)
        return True

    def missed(self):
        """The aims that were never met, and the menu entries that were never used."""
        aims = [aim for deed in self._deeds for aim in deed.aims if not self.judge.tally[aim]]
        return [*aims, *self.hands.menus.unused]

    def _start(self):
        window = internals.new_window(self.folder)
        recovery = internals.recovery_folder(window)
        assert recovery.is_relative_to(self.folder), "the walk would leave its edits for the user's next start"
        assert not list(recovery.glob("*.json")), "edits that were saved or discarded are kept for recovery"
        window.resize(1280, 720)
        self.hands.take(window)
        self.hands.wait(300)

    def restart(self):
        if self.hands.quit():
            self.judge.tally["restarts"] += 1
            self._start()

    def finish(self):
        for keys in TAB_KEYS:
            self.hands.press(keys)
            self.rewind()
        self.answers.discards = True
        assert self.hands.quit(), "the window would not close"
        return "closed"

    @contextmanager
    def counting(self, name, look):
        """Add to the tally if what `look` sees of this tab changes meanwhile."""
        tab = self.tab
        before = look(tab)
        yield
        self.judge.tally[name] += look(tab) != before

    # Chance

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options):
        return self.random.choice(options)

    def pixel(self, widget, beyond_px=0):
        sides = (widget.width(), widget.height())
        return [self.random.randint(-beyond_px, max(side - 1, 0) + beyond_px) for side in sides]

    def spot(self, beyond_px=0):
        """A view and a pixel, unless no picture is on show."""
        return (view := self.pick(self.views()), self.pixel(view.viewport(), beyond_px)) if self.views() else None

    # Finding things

    def visible(self, kind, root):
        return [widget for widget in root.findChildren(kind) if widget.isVisible() and widget.isEnabled()]

    def views(self):
        return self.visible(internals.View, self.judge.page)

    def named(self, name):
        """The control with this name if it can be used, as a list of one or none."""
        return [widget for widget in self.visible(QWidget, self.window) if widget.accessibleName() == name][:1]

    def sample(self, key=None, name=""):
        paths = self._samples[key or self.pick(list(self._samples))]
        return self.pick([path for path in paths if path.name.endswith(name)])

    def as_first_copied(self, sample):
        return self.folder / "first" / sample.relative_to(self.folder / "samples")

    # Controls

    def use(self, name):
        """Choose an entry of the menu bar, if it can be chosen."""
        entry = self.hands.look_at_menus().entries[name]
        if inner := entry.menu():
            inner.aboutToShow.emit()
        if name == _QUIT:
            self.restart()
        else:
            self.trigger_one(inner.actions() if inner else [entry])

    def trigger_one(self, entries):
        if usable := [entry for entry in entries if isValid(entry) and is_usable(entry)]:
            self.hands.trigger(self.pick(usable))

    def click(self, *buttons):
        for button in buttons:
            self.hands.click(button, [6, button.height() // 2] if isinstance(button, QCheckBox) else None)

    def step_through(self, *lists):
        for choice in lists:
            self.hands.focus(choice)
            for _ in range(self.random.randint(1, 3)):
                self.hands.press(self.pick(["Up", "Down", "Down"]))

    def unfold(self, title):
        for section in self.visible(internals.Section, self.window):
            if section.title == title and not section.is_open:
                self.hands.click(section.findChild(QAbstractButton))

    def type_anything(self, field):
        self.hands.half_type(field, self.pick(NUMBERS * 2 + NOT_NUMBERS))
        if self.chance(0.4):
            self.hands.press("Return")

    def type_number(self):
        if fields := [field for field in self.visible(internals.NumberField, self.window) if not field.isReadOnly()]:
            self.type_anything(self.pick(fields))

    def interrupt(self):
        for _ in range(self.random.randint(0, 2)):
            self.hands.press(self.pick(INTERRUPTIONS))

    def calm(self):
        """Finish whatever input is under way."""
        self.hands.release()
        for view in self.views()[:1]:
            self.hands.focus(view)

    def tidy_up(self):
        """Bring back the everyday window."""
        if internals.is_presenting(self.window):
            self.hands.trigger(self.hands.command("F11"))
        for keys in ("F6", "F7"):
            if not self.hands.command(keys).isChecked():
                self.hands.trigger(self.hands.command(keys))

    # Getting about

    def show(self, key):
        self.hands.release()
        # A half-typed number that is refused stops the first try.
        for _ in range(2):
            if self.tab.key != key:
                self.hands.press(TAB_KEYS[[tab.key for tab in internals.tabs(self.window)].index(key)])

    def open(self, path, *, waits=True):
        if waits:
            self.calm()
        self.answers.to_open = path
        self.hands.press("Ctrl+Shift+O" if path.is_dir() else "Ctrl+O")
        self.answers.to_open = None
        if waits:
            self.hands.wait_for_work()

    def go_to(self, text):
        self.hands.half_type(internals.go_to_box(self.window), text)
        self.hands.press("Return")
        self.hands.wait_for_work()

    def switch_world(self):
        for worlds in self.named("Planet or zone"):
            self.hands.focus(worlds)
            self.hands.press("Up" if worlds.currentIndex() > 0 else "Down")
            self.hands.wait_for_work()

    # Editing

    def go_where_rows_are_edited(self, key=None):
        stays = self.tab.key in EDITED_GAMES and self.chance(0.6)
        self.show(key or (self.tab.key if stays else self.pick(EDITED_GAMES)))
        if not self.visible(internals.RowMap, self.judge.page) and self.chance(0.8):
            # Topaz has its map behind its dial.
            for bar in self.visible(QTabBar, self.judge.page)[:1]:
                self.hands.click(bar, bar.tabRect(bar.count() - 1).center().toTuple())

    def take_move_tool(self):
        if not self.hands.command("M").isChecked():
            self.hands.trigger(self.hands.command("M"))

    def hold_a_row(self, key=None):
        """Returns the view in which one is now held with the Move tool, if any."""
        self.go_where_rows_are_edited(key)
        if not (views := self.views()):
            return None
        self.take_move_tool()
        if not internals.row_pixels(self.tab, views[0]):
            self.hands.trigger(self.hands.command("F"))
        if not (pixels := internals.row_pixels(self.tab, views[0])):
            return None
        self.hands.hold(views[0], self.pick(pixels))
        return views[0]

    def select_a_row(self, key=None):
        view = self.hold_a_row(key)
        self.hands.release()
        return view

    def drag_on(self, view):
        for _ in range(self.random.randint(1, 2)):
            self.hands.point(view, self.pixel(view.viewport(), beyond_px=50))

    def rewind(self):
        self.hands.release()
        if self.judge.typing:
            self.hands.press("Return")
        while self.hands.command("Ctrl+Z").isEnabled():
            self.hands.trigger(self.hands.command("Ctrl+Z"))
        self.judge.check_rewound()


def _seeded(make_generator, random, seed=None):
    """A drill's questions follow from the walk's seed too."""
    return make_generator(random.getrandbits(32) if seed is None else seed)
