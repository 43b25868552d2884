"""Random answers to whatever the program asks."""

from itertools import count
from pathlib import Path

from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QListWidget,
    QMessageBox,
)

_WORDS = ("", "Here", "<b>bold & é", 'Say "why" \\', "{swg.world.x}", "long " * 50)
# Angles, and the sides of figures small enough to be quick.
_AMOUNTS = (-90, 0, 0.001, 40, 180, 360)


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
        #: Whether edits were discarded or put in a copy, since this was last reset.
        self.gave_up_edits = False
        QDialog.exec = QMessageBox.exec = QFileDialog.exec = QInputDialog.exec = lambda dialog: self._run(dialog)
        QFileDialog.getOpenFileName = lambda *_: (self._take_choice() if self.to_open else "", "")
        QFileDialog.getOpenFileNames = lambda *_: ([self._take_choice()] if self.to_open else [], "")
        QFileDialog.getExistingDirectory = lambda *_: self._take_choice() if self.to_open else self._new_folder()
        QFileDialog.getSaveFileName = lambda parent, title, name, kinds="", *_: (
            str(self.new_path(Path(name).suffix)),
            self._random.choice(kinds.split(";;")),
        )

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
            button = self._random.choice(discard or dialog.buttons())
            self.gave_up_edits |= button.text() == "Discard"
            button.click()
        else:
            self._fill_in(dialog)
        dialog.hide()
        return dialog.result()

    def _fill_in(self, dialog):
        random = self._random
        if isinstance(dialog, QInputDialog):
            dialog.setTextValue(random.choice(_WORDS))
        for listed in dialog.findChildren(QListWidget):
            listed.setCurrentRow(random.randrange(listed.count() or 1))
        for box in dialog.findChildren(QAbstractSpinBox):
            box.setValue(type(box.value())(random.choice(_AMOUNTS)))
        for choice in dialog.findChildren(QComboBox):
            choice.setCurrentIndex(random.randrange(choice.count() or 1))
        for switch in dialog.findChildren(QCheckBox):
            switch.setChecked(random.random() < 0.5)
        box, accepts = dialog.findChild(QDialogButtonBox), QDialogButtonBox.ButtonRole.AcceptRole
        buttons = [button for button in box.buttons() if box.buttonRole(button) == accepts and button.isEnabled()]
        if buttons and random.random() < 0.85:
            random.choice(buttons).click()
        else:
            dialog.reject()

    def _take_choice(self):
        path, self.to_open = self.to_open, None
        return str(path)

    def _new_folder(self):
        self.given_folder, self.gave_up_edits = self.new_path(), True
        self.given_folder.mkdir()
        return str(self.given_folder)
