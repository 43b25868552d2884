"""Saving edits, and asking before any could be lost."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.disk import make_folder, write_safely
from viewer.files.errors import InputError
from viewer.files.text import save_together
from viewer.model.tab import AnyTab
from viewer.rows.document import TextDocument
from viewer.ui.widgets.dialogs import ask, tell
from viewer.ui.widgets.unfinished import finish_input


class Saver(QObject):
    saved = Signal(object)  # The tab.
    copied = Signal(object, object)  # The tab of an example, and the paths of its copy.

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def may_discard(self, tab: AnyTab) -> bool:
        finish_input()
        if tab.undo_stack.isClean():
            return True
        question = f"{tab.snapshot.document.title} has unsaved edits."
        answer = ask(self._window, "Unsaved edits", question, ("Save", "Discard"))
        return answer == "Discard" or (answer == "Save" and self.save(tab, reopen=False))

    def save(self, tab: AnyTab, *, reopen: bool = True) -> bool:
        document = tab.snapshot.document
        if not isinstance(document, TextDocument) or tab.undo_stack.isClean():
            tab.said.emit("There is nothing to save")
            return True
        try:
            done = self._copy_example(tab, document, reopen) if tab.is_example else self._overwrite(tab, document)
        except InputError as error:
            tell(self._window, "Not saved", f"{error}. Your edits are still here.")
            done = False
        if done:
            tab.undo_stack.setClean()
        self.saved.emit(tab)
        return done

    def _overwrite(self, tab: AnyTab, document: TextDocument) -> bool:
        texts = document.edited_texts
        if changed := [text.path for text in texts if text.changed_on_disk()]:
            deeds = ", ".join(f"{'changed' if os.path.lexists(path) else 'deleted'} {path.name}" for path in changed)
            question = f"Another program has {deeds}. Saving would replace its changes with yours."
            if ask(self._window, "Changed on disk", question, ("Overwrite",)) is None:
                return False
        caveat = document.saving_caveat
        save_together(texts)
        tab.said.emit(f"Saved {', '.join(text.path.name for text in texts) or 'nothing: no file differs'}")
        if caveat:
            tell(self._window, "Saved, with a catch", caveat)
        return True

    def _copy_example(self, tab: AnyTab, document: TextDocument, reopen: bool) -> bool:
        """The example belongs to the program, so its edits go to a copy."""
        name = QFileDialog.getExistingDirectory(self._window, "Choose a folder for your copy of the example")
        if not name:
            return False
        root = Path(os.path.commonpath([path.parent for path in (*document.sources, *document.paths)]))
        copy = Path(name) / f"coordscope-{tab.game.key}-example"
        if copy.exists():
            raise InputError("this already exists; choose another folder", copy)
        for source in document.sources:
            target = copy / source.relative_to(root)
            make_folder(target.parent)
            write_safely(target, document.texts[source].encoded() if source in document.texts else source.read_bytes())
        if reopen:
            self.copied.emit(tab, [copy / path.relative_to(root) for path in document.paths])
        return True
