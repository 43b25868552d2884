"""Random answers to whatever the program asks."""

from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QListWidget, QMessageBox


class Answers:
    """Takes over every dialog for the rest of the process, so that none waits. Files go only into `folder`."""

    def __init__(self, random, folder):
        self._random, self._folder, self._names = random, folder, count()
        #: What to choose when asked for something to open.
        self.to_open = None
        #: Whether to give up unsaved work whenever that is offered.
        self.discards = False
        #: The last that was given when a folder to write in was asked for.
        self.given_folder = None
        QDialog.exec = QMessageBox.exec = QFileDialog.exec = lambda dialog: self._run(dialog)
        QFileDialog.getOpenFileNames = lambda *_: ([self._take_choice()] if self.to_open else [], "")
        QFileDialog.getExistingDirectory = lambda *_: self._take_choice() if self.to_open else self._new_folder()
        QFileDialog.getSaveFileName = lambda parent, title, name, *_: (str(self.new_path(Path(name).suffix)), "")

    def new_path(self, suffix=""):
        return self._folder / f"{next(self._names)}{suffix}"

    def dismiss_messages(self):
        while dialog := QApplication.activeModalWidget():
            dialog.close()

    def _run(self, dialog):
        if isinstance(dialog, QFileDialog):
            path = self.new_path(Path(next(iter(dialog.selectedFiles()), "")).suffix)
            dialog.selectedFiles = lambda: [str(path)]
            return not self.discards
        # Shown for real, since that takes the focus from whatever holds input.
        dialog.setModal(True)
        dialog.show()
        QApplication.processEvents()
        if isinstance(dialog, QMessageBox):
            discard = [button for button in dialog.buttons() if self.discards and button.text() == "Discard"]
            self._random.choice(discard or dialog.buttons()).click()
        else:
            if listed := dialog.findChild(QListWidget):
                listed.setCurrentRow(self._random.randrange(listed.count()))
            dialog.done(self._random.random() < 0.8)
        dialog.hide()
        return dialog.result()

    def _take_choice(self):
        path, self.to_open = self.to_open, None
        return str(path)

    def _new_folder(self):
        self.given_folder = self.new_path()
        self.given_folder.mkdir()
        return str(self.given_folder)
