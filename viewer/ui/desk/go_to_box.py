"""The field that takes a pasted position."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.games.go_to import may_name_row, rows_named, tidied, understand, world_called, world_of_place
from viewer.games.locating import World
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.dialogs import choose


class GoToBox(QLineEdit):
    tab_wanted = Signal(object)
    answered = Signal(str)  # How it read the text, or why it could not.

    def __init__(self, model: Model, current_tab: Callable[[], AnyTab]) -> None:
        super().__init__(clearButtonEnabled=True)
        described(self, "Go to", "Paste numbers, a table row, a chat command or a line of script, then press Enter")
        self._model = model
        self._current_tab = current_tab
        self.textEdited.connect(lambda: self.answered.emit(""))
        self.returnPressed.connect(self._submit)

    def take_keys(self) -> None:
        self.setFocus()
        self.selectAll()

    def go(self, text: str, *, ask: bool = True) -> str:
        """Returns how the text was read. Without `ask`, the first of several readings is taken."""
        snapshot, readings = understand(text, self._model.destinations(self._current_tab()))
        index: int | None = 0
        if ask and len(readings) > 1:
            question = "That could mean more than one place. Read it as:"
            index = choose(self, "Go to", question, [reading.explanation for reading in readings])
        if index is None:
            return ""
        tab = self._model.tabs[snapshot.coordinates.key]
        self.tab_wanted.emit(tab)
        tab.go_to(readings[index])
        return f"Read as {readings[index].explanation}"

    def _submit(self) -> None:
        self.setModified(False)
        try:
            text = tidied(self.text()).strip()
        except InputError as error:
            self.answered.emit(f"Not understood: {error}")
            return
        current = self._current_tab()
        if world := world_called(text, current.worlds):
            self._travel(current, world, partial(self.answered.emit, f"Read as {world.name}"))
            return
        for tab in sorted(self._model.tabs.values(), key=lambda tab: tab is not current):
            if tab.worlds and (
                world := tab.game.go_to.world_named(text, tab.worlds) or world_of_place(text, tab.worlds)
            ):
                if _has_enough_of(tab, world, text):
                    self.tab_wanted.emit(tab)
                    self._answer(text)
                else:
                    self._travel(tab, world, partial(self._answer, text))
                return
        self._answer(text, looks_elsewhere=bool(current.worlds) and may_name_row(text))

    def _travel(self, tab: AnyTab, world: World, then: Callable[[], object]) -> None:
        self.tab_wanted.emit(tab)
        if world == tab.world:
            then()
        else:
            tab.world_wanted.emit(world, then)

    def _answer(self, text: str, *, looks_elsewhere: bool = False) -> None:
        try:
            self.answered.emit(self.go(text))
        except InputError as error:
            if looks_elsewhere:
                self._look_elsewhere(text, f"Not understood: {error}. No other planet or zone has such a row either")
            else:
                self.answered.emit(f"Not understood: {error}")

    def _look_elsewhere(self, text: str, refusal: str) -> None:
        tab = self._current_tab()
        tables, checkout = tab.other_tables(), tab.checkout

        def work(progress: Progress) -> World | None:
            read = ((world, table) for world, table in tables(progress) if table is not None)
            return next((world for world, table in read if len(rows_named(table, text))), None)

        def deliver(world: World | None) -> None:
            if world is None:
                self.answered.emit(refusal)
            elif tab.checkout is checkout:
                self._travel(tab, world, partial(self._answer, text))

        tab.work_requested.emit("Looking elsewhere in the checkout", work, deliver, self.answered.emit)


def _has_enough_of(tab: AnyTab, world: World, text: str) -> bool:
    """Whether some of a world's files are open alone, and the text can be read with just those."""
    if not any(path.is_relative_to(world.paths[0]) for path in tab.open_paths):
        return False
    try:
        return bool(understand(text, iter([(tab.game.go_to, tab.snapshot)])))
    except InputError:
        return False
