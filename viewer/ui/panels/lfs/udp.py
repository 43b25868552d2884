"""The window's side of the sockets: a listener that can forward, and a sender. Each has a relay process."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from PySide6.QtCore import QDeadlineTimer, QObject, QProcess, QTimer, Signal

import viewer
from viewer.files.errors import InputError
from viewer.games.lfs import demo
from viewer.games.lfs.outlet import LOOPBACK, Target, refuse_own
from viewer.games.lfs.packet import CLASSIC
from viewer.games.lfs.playback import Playback
from viewer.games.lfs.recorder import Recorder

EVERY_NETWORK = "0.0.0.0"

_ANSWER_MS, _CLOSING_MS = 10_000, 1000
# Packets are handed over this long before they are due, so that a pause of the window delays none.
_AHEAD_S = 2.0
_TOP_UP_MS, _BATCH, _MOST_BATCHES = 30, 20, 20


class Route(NamedTuple):
    """How sending to one target goes."""

    target: Target
    sent: int
    trouble: str


class Link(QObject):
    """A relay process, and the packets that it is being given to send. Nothing runs until it is asked something."""

    arrived = Signal(object)  # For each datagram: its time, whether the relay itself sent it, and its bytes in hex.
    reported = Signal()  # `routes` has changed, or the process has ended.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.routes: list[Route] = []
        self._answer: dict[str, Any] | None = None
        self._packets: Iterator[tuple[float, bytes]] = iter(())
        self._queued_until_s = 0.0
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._forget)
        self._top_up = QTimer(self, interval=_TOP_UP_MS)
        self._top_up.timeout.connect(self._queue_more)

    @property
    def is_open(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    @property
    def is_streaming(self) -> bool:
        return self._top_up.isActive()

    def ask(self, order: str, *arguments: object) -> dict[str, Any]:
        """Give an order that has an answer, and wait for it."""
        if not self.is_open:
            self._launch()
        self._answer, deadline = None, QDeadlineTimer(_ANSWER_MS)
        self.order(order, *arguments)
        while self._answer is None:
            if not self._process.waitForReadyRead(deadline.remainingTime()):
                cause = self._process.errorString()
                self.close()
                raise InputError(f"the process that holds the sockets does not answer: {cause}")
        return self._answer

    def order(self, order: str, *arguments: object) -> None:
        if self.is_open:
            self._process.write(f"{json.dumps({order: arguments})}\n".encode())
            self._process.waitForBytesWritten(0)  # Or it would wait for the next frame to be painted.

    def stream(self, packets: Iterator[tuple[float, bytes]]) -> None:
        """Send each packet at its time. An earlier stream must have been ended."""
        self._packets, self._queued_until_s = packets, 0.0
        self._top_up.start()
        self._queue_more()

    def end_stream(self, at_s: float) -> None:
        """Call off the packets that are due later than this."""
        if self.is_streaming:
            self._top_up.stop()
            self.order("call_off", at_s)

    def close(self) -> None:
        """It is asked first: on Windows the process may be only a launcher, whose child holds the port."""
        if self.is_open:
            self._process.closeWriteChannel()
            if not self._process.waitForFinished(_CLOSING_MS):
                self._process.kill()
                self._process.waitForFinished()

    def _launch(self) -> None:
        """Under a launcher without a console, `sys.executable` is pythonw, whose pipes work all the same."""
        # It needs only the standard library and our own package, which -m finds in this folder. -S halves its start.
        self._process.setWorkingDirectory(str(Path(viewer.__file__).parents[1]))
        self._process.start(sys.executable, ["-S", "-m", "viewer.games.lfs.relay"])

    def _queue_more(self) -> None:
        for _ in range(_MOST_BATCHES):
            if self._queued_until_s > perf_counter() + _AHEAD_S:
                return
            if not (batch := [(due_s, data.hex()) for due_s, data in islice(self._packets, _BATCH)]):
                if self._queued_until_s < perf_counter():
                    self._top_up.stop()
                return
            self.order("queue", batch)
            self._queued_until_s = batch[-1][0]

    def _read(self) -> None:
        while self._process.canReadLine():
            match json.loads(bytes(self._process.readLine().data())):
                case {"answer": answer}:
                    self._answer = answer
                case {"arrivals": arrivals}:
                    self.arrived.emit(arrivals)
                case {"routes": routes}:
                    self.routes = [Route(Target(*target), sent, trouble) for target, sent, trouble in routes]
                    self.reported.emit()

    def _forget(self) -> None:
        self._top_up.stop()
        self.routes = []
        self.reported.emit()


class Listener(QObject):
    """The receiver of OutSim, with its recorder. No socket is bound until `start`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.recorder = Recorder()
        self._port = 0
        self._forwards: Sequence[Target] = ()
        self._link = Link(self)
        self._link.arrived.connect(self._record)

    @property
    def port(self) -> int | None:
        """The port; None while it is not listening."""
        return self._port if self._link.is_open else None

    @property
    def sends_demo(self) -> bool:
        return self._link.is_streaming

    @property
    def forward_routes(self) -> list[Route]:
        return [route for route in self._link.routes if route.target in self._forwards]

    def start(self, address: str, port: int) -> None:
        """Listen. Port 0 lets the system pick one."""
        self.stop()
        answer = self._link.ask("listen", address, port)
        try:
            if "error" in answer:
                cause = (
                    "is in use, perhaps by a dashboard or motion program" if answer["is_in_use"] else "cannot be opened"
                )
                raise InputError(f"port {port} {cause} ({answer['error']}). Choose another, here and in cfg.txt")
            self._port = answer["port"]
            self.forward(self._forwards)
        except InputError:
            self.stop()
            raise

    def stop(self) -> None:
        self._link.close()

    def forward(self, targets: Sequence[Target]) -> None:
        """Pass every datagram on to these, unchanged, now and whenever it listens again."""
        refuse_own(targets, self.port)
        self._forwards = targets
        self._link.order("forward", targets)

    def start_demo(self) -> None:
        """Send the demo lap. It goes only to this listener's own port, over loopback, in real time."""
        self._link.ask("aim", LOOPBACK, self.port)
        self._link.stream(Playback(demo.lap(), 0.0).packets(self.recorder.opts or CLASSIC))

    def stop_demo(self) -> None:
        self._link.end_stream(perf_counter())

    def _record(self, arrivals: Sequence[tuple[float, bool, str]]) -> None:
        for arrival_s, is_demo, digits in arrivals:
            self.recorder.receive(bytes.fromhex(digits), arrival_s, is_demo=is_demo)
        if self.recorder.is_real:
            self.stop_demo()
