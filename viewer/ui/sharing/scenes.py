"""Saving and opening scenes, and pinning the notes that they keep."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit

from viewer.files.errors import InputError, place_text
from viewer.games.marks import Note
from viewer.model.tab import AnyTab
from viewer.rows.problems import Problem
from viewer.scenes.capturing import captured, left_out
from viewer.scenes.reopening import Reopened, reopened
from viewer.scenes.saved_scene import SCENE_SUFFIX
from viewer.ui.desk.desk import Desk
from viewer.ui.files.exporting import confirmed_with_suffix
from viewer.ui.sharing.sights import show_sight, sight_of
from viewer.ui.widgets.controls import action
from viewer.ui.widgets.dialogs import ask, tell
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.text_size import scaled

_NOTE_REACH_PX = 14
_LONGEST_NOTE = 300


class Scenes(QObject):
    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__(desk)
        self._desk, self._preferences = desk, preferences
        #: The scene that each tab last saved or opened, until it opens anything else.
        self._files: dict[AnyTab, Path] = {}
        tip = "Keep what is on screen as a small file, which opens to the same picture and numbers"
        self.save = action(self, "Save sce&ne…", tip, self.ask_and_save, "Ctrl+Alt+S")
        tip = "Pin words to the probe's place, or change those that are there. Scenes and figures have them"
        self.pin = action(self, "Pin a &note…", tip, self._ask_for_note, "T", "note-text-outline")
        self.unpin_all = action(self, "Remove all notes", "Unpin this tab's notes", self._ask_and_unpin_all)
        desk.opener.delegates[SCENE_SUFFIX] = self.open
        desk.opener.opened.connect(lambda tab: self._files.pop(tab, None))
        desk.refreshed.connect(lambda: self.unpin_all.setVisible(bool(desk.tab.notes)))

    def open(self, path: Path) -> None:
        desk, games = self._desk, self._desk.model.games

        def deliver(scene: Reopened) -> None:
            if self.show(scene, lambda: self.open(path)):
                desk.opener.opened.emit(desk.tab)
                self._remember(desk.tab, path, "Opened")

        desk.opener.loader.run(
            f"Opening {path.name}", lambda progress: reopened(path, games, progress), deliver, desk.opener.failed.emit
        )

    def show(self, scene: Reopened, read_again: Callable[[], object]) -> bool:
        """Returns whether it did, since the user may rather keep the notes or the edits that it would replace."""
        desk = self._desk
        snapshot = scene.sight.snapshot
        tab = desk.model.tabs[snapshot.coordinates.key]
        if not (self.may_discard_notes(tab) and desk.opener.may_replace(tab, snapshot.document, read_again)):
            return False
        show_sight(desk, scene.sight)
        if scene.faults:
            tell(desk, "Not all of the scene", fault_lines(scene.faults))
        return True

    def ask_and_save(self) -> bool:
        """Returns whether the current tab was saved as a scene."""
        tab = self._desk.tab
        beside = next(iter((*tab.open_paths, *self._preferences.recent)), Path()).parent
        offered = self._files.get(tab) or beside / f"{tab.key}{SCENE_SUFFIX}"
        name, _ = QFileDialog.getSaveFileName(self._desk, "Save scene", str(offered), f"Scene (*{SCENE_SUFFIX})")
        path = confirmed_with_suffix(self._desk, name, SCENE_SUFFIX)
        return path is not None and self.save_as(path)

    def save_as(self, path: Path) -> bool:
        desk, tab = self._desk, self._desk.tab
        try:
            captured(sight_of(desk), path).write(path)
        except InputError as error:
            tell(desk, "Not saved", str(error))
            return False
        tab.annotate(tab.notes, are_saved=True)
        self._remember(tab, path, "Saved")
        if missing := left_out(
            tab.snapshot, has_unsaved_edits=bool(tab.unsaved), is_compared=tab.comparison is not None
        ):
            desk.banner.say(f"Saved. A scene only points to files, so it does not hold {' or '.join(missing)}.")
        return True

    def may_discard_notes(self, tab: AnyTab) -> bool:
        if not tab.has_unsaved_notes:
            return True
        self._desk.show_tab(tab)
        question = f"The notes on {tab.snapshot.document.title} are in no saved scene."
        answer = ask(self._desk, "Unsaved notes", question, ("Save scene…", "Discard"))
        return answer == "Discard" or (answer is not None and self.ask_and_save())

    def _remember(self, tab: AnyTab, path: Path, deed: str) -> None:
        self._files[tab] = path = path.resolve()
        self._preferences.add_recent(path)
        tab.said.emit(f"{deed} {path.name}")

    def _ask_for_note(self) -> None:
        tab, old = self._desk.tab, self._note_at_probe()
        question = "Change the note, or empty it to unpin it:" if old else "Words to pin where the probe is:"
        point = old.point if old else tab.snapshot.probe.position
        dialog = QInputDialog(self._desk)
        dialog.setWindowTitle("Note")
        dialog.setLabelText(question)
        dialog.setTextValue(old.text if old else "")
        dialog.findChildren(QLineEdit)[0].setMaxLength(_LONGEST_NOTE)
        dialog.resize(scaled(420), 0)
        if dialog.exec() and ((text := dialog.textValue().strip()) or old):
            tab.annotate([*(note for note in tab.notes if note is not old), *([Note(text, point)] if text else [])])
        dialog.deleteLater()

    def _note_at_probe(self) -> Note | None:
        tab = self._desk.tab
        for view in self._desk.panel.maps[:1] if tab.notes else ():
            pins = view.pixel_of([note.point for note in tab.notes])
            distances = np.linalg.norm(pins - view.pixel_of(tab.snapshot.probe.position), axis=1)
            if distances.min() <= _NOTE_REACH_PX:
                return tab.notes[int(distances.argmin())]
        return None

    def _ask_and_unpin_all(self) -> None:
        if self.may_discard_notes(self._desk.tab):
            self._desk.tab.annotate(())


def fault_lines(faults: Sequence[Problem]) -> str:
    return "\n".join(f"{place_text(fault.file.name, fault.line)}: {fault.message}" for fault in faults)
