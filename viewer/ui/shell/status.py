"""The bottom line: what is under the cursor, the last thing said, and the progress of a read."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from viewer.files.progress import Progress
from viewer.games.surroundings import ground_readout
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import ElidedLabel, button, described, say

_MESSAGE_MS, _READING_MS = 12_000, 3000


class Status(QStatusBar):
    def __init__(self, cancel: Callable[[], None]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.readout, self.message = ElidedLabel("dim"), ElidedLabel()
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.bar = described(QProgressBar(textVisible=False), "Progress", "How much has been read")
        self.bar.setFixedSize(140, 12)
        self.cancel_button = button("Cancel", "Stop reading, and keep what was open", cancel)
        self.cancel_button.setFixedHeight(20)
        self.setContentsMargins(6, 0, 6, 0)
        self.setMinimumHeight(26)
        self.addWidget(self.readout, 1)
        self.addWidget(self.message, 1)
        self.addPermanentWidget(self.bar)
        self.addPermanentWidget(self.cancel_button)
        self._fade = QTimer(self, interval=_MESSAGE_MS, singleShot=True)
        self._fade.timeout.connect(lambda: self.say(""))
        self.show_progress(None)

    def say(self, text: str) -> None:
        say(self.message, text)
        if text:
            self._fade.start()

    def show_cursor(self, tab: AnyTab, hint: str) -> None:
        snapshot, point = tab.snapshot, tab.cursor
        parts = (
            [hint] if point is None else [ground_readout(snapshot, point), tab.game.inspector.readout(snapshot, point)]
        )
        # The read-out needs the whole line, and gets it once a message has had time to be read.
        if point is not None and 0 <= self._fade.remainingTime() < _MESSAGE_MS - _READING_MS:
            self.say("")
        self.readout.setText(" | ".join(filter(None, parts)))

    def show_progress(self, progress: Progress | None) -> None:
        self.bar.setVisible(progress is not None)
        self.cancel_button.setVisible(progress is not None)
        self.say(progress.doing if progress else "")
        if progress is not None:
            self.bar.setValue(round(100 * progress.fraction))
