"""The commands that select, add and change rows, in every game that has a writer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from viewer.files.edits import Edit
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.games.adding import Addable
from viewer.games.snapshot import AnySnapshot
from viewer.model import editing
from viewer.model.clipboard import Copied, add_here
from viewer.model.tab import AnyTab
from viewer.ui.desk.desk import Desk
from viewer.ui.rows.turn_dialog import ask_turn
from viewer.ui.widgets.controls import entry
from viewer.ui.widgets.dialogs import choose, tell

Key = QKeySequence.StandardKey


class RowCommands(QObject):
    def __init__(self, desk: Desk, menu: QMenu) -> None:
        super().__init__(desk)
        self._desk = desk
        self._copied: dict[AnyTab, Copied] = {}
        add = partial(entry, menu)
        tip = "Put a new row where the probe is"
        self.add = add("&Add here…", tip, self._list_what_can_be_added, "Ctrl+N", "plus-circle-outline")
        self.cut = add("Cu&t", "Copy the selection, and remove it", self._cut, Key.Cut, "content-cut")
        self.copy = add("&Copy", "Copy the selection and its contents", self._copy, Key.Copy, "content-copy")
        tip = "Add what was copied where the probe is, under new ids"
        self.paste = add("&Paste here", tip, self._paste, Key.Paste, "content-paste")
        tip = "Add a copy of the selection and its contents, in the same place"
        self.duplicate = add(
            "&Duplicate", tip, lambda: desk.panel.edit(editing.duplicate), "Ctrl+D", "content-duplicate"
        )
        tip = "Remove the selection and its contents"
        self.delete = add("De&lete", tip, lambda: desk.panel.edit(editing.delete), "Del", "trash-can-outline")
        tip = "Turn the selection about its middle or the probe"
        self.turn = add("Tur&n…", tip, lambda: desk.panel.edit(self._turn), "Ctrl+T", "rotate-right")
        tip = "Lower or lift the selection onto its floor"
        self.ground = add(
            "Put on the gr&ound", tip, lambda: desk.panel.edit(editing.put_on_ground), "G", "arrow-collapse-down"
        )
        self.all = [self.add, self.cut, self.copy, self.paste, self.duplicate, self.delete, self.turn, self.ground]
        for command in self.all:
            command.setAutoRepeat(False)
        desk.refreshed.connect(self._enable)

    def _enable(self) -> None:
        tab = self._desk.tab
        snapshot = tab.snapshot
        if snapshot.carrying:
            return
        can_add = tab.game.adder is not None and snapshot.document.writer is not None
        is_editable = not editing.why_not_editable(snapshot)
        self.add.setEnabled(can_add)
        self.copy.setEnabled(can_add and bool(snapshot.inspected.rows) and snapshot.selected_pose is not None)
        self.cut.setEnabled(is_editable and self.copy.isEnabled())
        self.paste.setEnabled(can_add and tab in self._copied)
        self.duplicate.setEnabled(is_editable)
        self.delete.setEnabled(is_editable)
        self.turn.setEnabled(not editing.why_not_movable(snapshot, needs_probe=False))
        self.ground.setEnabled(snapshot.ground is not None and not editing.why_not_movable(snapshot))

    def _copy(self) -> None:
        tab = self._desk.tab
        self._copied[tab] = copied = Copied(tab.snapshot)
        QGuiApplication.clipboard().setText(copied.text)
        tab.said.emit(f"Copied {copied.name}. Click where it should go, and paste")
        self._enable()

    def _cut(self) -> None:
        self._copy()
        self._desk.panel.edit(editing.delete)

    def _paste(self) -> None:
        if adder := (tab := self._desk.tab).game.adder:
            self._desk.panel.edit(partial(self._copied[tab].paste, adder), at_probe=True)

    def _turn(self, snapshot: AnySnapshot) -> Edit | None:
        answer = ask_turn(self._desk, snapshot)
        return editing.turn(snapshot, *answer) if answer else None

    def _list_what_can_be_added(self) -> None:
        tab = self._desk.tab
        snapshot, adder, unsaved = tab.snapshot, tab.game.adder, tab.unsaved
        assert adder is not None

        def ask(entries: Sequence[Addable], now: AnySnapshot) -> Edit | None:
            options = [each.caption for each in entries]
            question = f"Choose {adder.wanted}. It will stand where the probe is, and face as that does."
            index = choose(self._desk, "Add here", question, options)
            return None if index is None else add_here(adder, now, entries[index])

        def deliver(entries: Sequence[Addable]) -> None:
            if not entries:
                tell(self._desk, "Add here", f"The open files do not offer {adder.wanted}.")
            elif tab is self._desk.tab and tab.snapshot.document.texts is snapshot.document.texts:
                self._desk.panel.edit(partial(ask, entries), at_probe=True)

        def work(progress: Progress) -> Sequence[Addable]:
            return adder.catalogue(snapshot, Source(progress, unsaved))

        tab.work_requested.emit("Listing what can be added", work, deliver, tab.said.emit)
