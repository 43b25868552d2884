"""Time that passes only when the walk says so."""

import threading
import time

from PySide6.QtCore import QAbstractAnimation, QEvent, QFileSystemWatcher, QObject, QTimer
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from tests.safety.walk.network import Network

_TIMER, _FRAME, _QUEUED_CALL = QEvent.Type.Timer, QEvent.Type.UpdateRequest, QEvent.Type.MetaCall


class Clock(QObject):
    """Takes over, for the rest of the process, all that could come sooner in one run than in another.

    Timers, animations, frames and datagrams wait for `advance`. A thread does its work as it is started, so its
    result is found at the next poll. No file is watched.
    """

    def __init__(self):
        super().__init__(QApplication.instance())
        self._now_ms, self._calls, self._drawing = 0, [], False
        time.monotonic = time.perf_counter = lambda: self._now_ms / 1000
        threading.Thread.start = lambda thread: thread.run()
        QTimer.singleShot = lambda delay_ms, *target: self._calls.append((self._now_ms + delay_ms, target))
        QFileSystemWatcher.addPaths = lambda _, refused: refused
        self.network = Network()
        # Lists time the keys that search them by a clock of Qt's own.
        QApplication.setKeyboardInputInterval(10**9)
        QApplication.instance().installEventFilter(self)

    def eventFilter(self, watched, event):
        kind = event.type()
        if kind is _QUEUED_CALL:
            # Told that one animation has begun, Qt would bring all the others up to the real time.
            return watched.inherits("QAnimationTimer")
        return kind is _TIMER or (kind is _FRAME and not self._drawing)

    def advance(self, window, span_ms):
        """Each timer that is no longer than the span fires once."""
        self._now_ms += span_ms
        due = [target for at_ms, target in self._calls if at_ms <= self._now_ms]
        self._calls = [call for call in self._calls if call[0] > self._now_ms]
        for *owners, call in due:
            if all(map(isValid, owners)):
                call()
        for timer in window.findChildren(QTimer):
            if isValid(timer) and timer.isActive() and timer.interval() <= span_ms:
                if timer.isSingleShot():
                    timer.stop()
                timer.timeout.emit()
        for animation in window.findChildren(QAbstractAnimation):
            if animation.state() == QAbstractAnimation.State.Running:
                animation.setCurrentTime(animation.currentTime() + span_ms)
        self.network.carry(window)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def draw(self, window):
        self._drawing = True
        QApplication.sendEvent(window, QEvent(_FRAME))
        self._drawing = False
