"""Timers that keep costly work out of the way of frames."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

#: Numbers that change this often still look live.
LIVE_MS = 60


class Throttle(QTimer):
    """Runs a call at once if it has rested, and else once when it has."""

    def __init__(self, parent: QObject, call: Callable[[], object], rest_ms: int = LIVE_MS) -> None:
        super().__init__(parent, singleShot=True, interval=rest_ms)
        self._call = call
        self._is_wanted = False
        self.timeout.connect(self._run_if_wanted)

    def ask(self) -> None:
        self._is_wanted = True
        if not self.isActive():
            self._run_if_wanted()

    def _run_if_wanted(self) -> None:
        if self._is_wanted:
            self._is_wanted = False
            self.start()
            self._call()


class Afterwards(QTimer):
    """Runs a call once asking has stopped for a while, and never in the same turn of the event loop as a painting."""

    def __init__(self, parent: QObject, call: Callable[[], object], rest_ms: int = 1) -> None:
        super().__init__(parent, singleShot=True, interval=rest_ms)
        # A slow painting uses up the rest, and input would then wait for both.
        next_turn = QTimer(self, singleShot=True, interval=1)
        next_turn.timeout.connect(call)
        self.timeout.connect(next_turn.start)
