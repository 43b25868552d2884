"""Saving a lap as a recording, and asking before a live one could be lost."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.games.lfs.formats.recording_csv import recording_blocks
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.recorder import Recorder
from viewer.geometry.numbers import counted
from viewer.ui.widgets.dialogs import ask, tell

_TITLE = "Save as CSV"
_PROGRESS_AFTER_MS = 100


class RecordingSaver(QObject):
    said = Signal(str)

    def __init__(self, parent: QWidget, recorder: Recorder) -> None:
        super().__init__(parent)
        self._parent = parent
        self._recorder = recorder

    def may_discard(self) -> bool:
        if not self._recorder.unsaved:
            return True
        question = f"The live recording has {counted(self._recorder.unsaved, 'unsaved sample')}."
        answer = ask(self._parent, "Unsaved recording", question, ("Save", "Discard"))
        return answer == "Discard" or (answer == "Save" and self.save_live())

    def save_live(self) -> bool:
        """Writes all that has arrived by the time that a name is chosen."""
        path = self._choose_path("outsim.csv")
        lap, arrived = self._recorder.lap, self._recorder.total
        if path is None or lap is None or not self._write(lap, path):
            return False
        if not lap.is_demo:
            self._recorder.saved = arrived
        return True

    def save(self, lap: Lap, name: str) -> None:
        if path := self._choose_path(f"{name}.csv"):
            self._write(lap, path)

    def _write(self, lap: Lap, path: Path) -> bool:
        if (data := self._encoded(lap)) is None:
            return False
        try:
            write_safely(path, data)
        except InputError as error:
            tell(self._parent, "Not saved", f"{error}. The samples are still here.")
            return False
        self.said.emit(f"Saved {counted(len(lap), 'sample')} of {lap.title} to {path}")
        return True

    def _choose_path(self, suggested: str) -> Path | None:
        dialog = QFileDialog(self._parent, _TITLE, suggested, "Recording (*.csv)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("csv")  # Files are told apart by it when they are opened.
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return path

    def _encoded(self, lap: Lap) -> bytes | None:
        """The file's bytes, or None if cancelled. The progress dialog handles events, so packets keep arriving."""
        progress = QProgressDialog(f"Saving {counted(len(lap), 'sample')}", "Cancel", 0, len(lap), self._parent)
        progress.setWindowTitle(_TITLE)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(_PROGRESS_AFTER_MS)
        blocks = []
        try:
            for samples_before, block in recording_blocks(lap):
                blocks.append(block)
                progress.setValue(samples_before)
                if progress.wasCanceled():
                    return None
        finally:
            progress.reset()
            progress.deleteLater()
        return b"".join(blocks)
