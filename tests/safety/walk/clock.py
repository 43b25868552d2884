"""Time that passes only when the walk says so."""

import threading
import time
from collections import deque
from itertools import count
from typing import ClassVar

from PySide6 import QtNetwork
from PySide6.QtCore import QAbstractAnimation, QEvent, QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket, QNetworkDatagram
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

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
        QFileSystemWatcher.addPaths = QFileSystemWatcher.addPath = lambda *_: []
        QtNetwork.QUdpSocket = PretendSocket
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
        for socket in window.findChildren(PretendSocket):
            if socket.hasPendingDatagrams():
                socket.readyRead.emit()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def draw(self, window):
        self._drawing = True
        QApplication.sendEvent(window, QEvent(_FRAME))
        self._drawing = False


class PretendSocket(QObject):
    """UDP that stays in this process, whatever address is typed."""

    readyRead = Signal()
    _inboxes: ClassVar = {}
    _free_ports = count(50_000)
    _port = 0

    def bind(self, address, port, *flags):
        self._port = port or next(self._free_ports)
        self._inboxes[self._port] = deque()
        return True

    def close(self):
        self._inboxes.pop(self._port, None)
        self._port = 0

    def state(self):
        return QAbstractSocket.SocketState.BoundState if self._port else QAbstractSocket.SocketState.UnconnectedState

    def localPort(self):
        return self._port

    def setSocketOption(self, option, value):
        """Its buffer has no limit to raise."""

    def writeDatagram(self, data, address, port):
        datagram = QNetworkDatagram(data)
        datagram.setSender(address, self._port)
        self._inboxes.get(port, []).append(datagram)

    def hasPendingDatagrams(self):
        return bool(self._inboxes.get(self._port))

    def receiveDatagram(self):
        return self._inboxes[self._port].popleft()
