"""Saving edits, and asking before any could be lost."""

import itertools
import os
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.disk import make_folder, read_bytes, write_together
from viewer.files.errors import InputError
from viewer.model.tab import AnyTab
from viewer.ui.widgets.dialogs import ask, tell
from viewer.ui.widgets.unfinished import finish_input

_COPY = "Save a copy…"


class Saver(QObject):
    saved = Signal(object)  # The tab.
    warned = Signal(str)  # What saving did not achieve.
    copied = Signal(object, object)  # The tab of an example, and the paths of its copy.

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def may_discard(self, tab: AnyTab) -> bool:
        finish_input()
        if not tab.unsaved:
            return True
        edited = [tab.snapshot.document.title] * bool(tab.snapshot.document.unsaved)
        edited += [world.name for world in tab.checkout.unsaved_visits() if world != tab.world]
        question = f"{', '.join(edited) or 'The checkout'} {'have' if len(edited) > 1 else 'has'} unsaved edits."
        answer = ask(self._window, "Unsaved edits", question, ("Save", "Discard"))
        return answer == "Discard" or (answer == "Save" and self.save(tab, reopen=False))

    def save(self, tab: AnyTab, *, reopen: bool = True) -> bool:
        """Returns whether the edits are now on the disk, in their own files or in a copy."""
        texts = tab.unsaved
        if tab.is_example or not texts:
            return self.save_copy(tab, reopen=reopen)
        if changed := [text.path for text in texts if text.changed_on_disk()]:
            deeds = ", ".join(f"{'changed' if os.path.lexists(path) else 'deleted'} {path.name}" for path in changed)
            question = f"Another program has {deeds}. Saving would replace its changes with yours."
            if (answer := ask(self._window, "Changed on disk", question, (_COPY, "Overwrite"))) != "Overwrite":
                return answer == _COPY and self.save_copy(tab)
        caveat = tab.saving_caveat
        try:
            _write({text.path: text.encoded() for text in tab.unsaved})
        except InputError as error:
            tell(
                self._window,
                "Not saved",
                f"{error}. Your edits are still here; File > Save a copy puts them elsewhere.",
            )
            return False
        tab.mark_saved()
        self.saved.emit(tab)
        tab.said.emit(f"Saved {', '.join(text.path.name for text in texts)}")
        if caveat:
            self.warned.emit(f"Saved. {caveat}")
        return True

    def save_copy(self, tab: AnyTab, *, reopen: bool = True) -> bool:
        """Write the edited files into a new folder. An example belongs to the program, so it is copied whole."""
        if not tab.unsaved:
            tab.said.emit("There is nothing to save")
            return True
        if not (chosen := QFileDialog.getExistingDirectory(self._window, "Choose a folder for the copy")):
            return False
        document, edited = tab.snapshot.document, {text.path: text for text in tab.unsaved}
        files = [*(document.seen if tab.is_example else edited)]
        root = Path(os.path.commonpath([path.parent for path in (*files, *document.paths * tab.is_example)]))
        copy = _new_folder(Path(chosen), f"coordscope-{tab.key}-{'example' if tab.is_example else 'edits'}")
        try:
            contents = (edited[file].encoded() if file in edited else read_bytes(file) for file in files)
            _write({copy / file.relative_to(root): data for file, data in zip(files, contents, strict=True)})
        except InputError as error:
            tell(self._window, "Not saved", f"{error}. Your edits are still here.")
            return False
        tab.said.emit(f"Saved a copy in {copy}")
        if tab.is_example and reopen:
            self.copied.emit(tab, [copy / path.relative_to(root) for path in document.paths])
        return True


def _new_folder(parent: Path, name: str) -> Path:
    return next(path for n in itertools.count(1) if not os.path.lexists(path := parent / (name + f"-{n}" * (n > 1))))


def _write(contents: Mapping[Path, bytes]) -> None:
    for path in contents:
        make_folder(path.parent)
    write_together(contents)
