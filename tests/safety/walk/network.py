"""UDP that stays in this process, whatever address is typed."""

import json
import socket
import sys
import time
from collections import Counter, deque
from unittest.mock import patch

from PySide6.QtCore import QByteArray, QProcess

LOOPBACK = "127.0.0.1"
#: Those of the walk's pretend programs. Every other port turns packets away.
PROGRAM_PORTS = (40001, 40002)
_FREE_PORT = 50_000


class Network:
    """Takes the place of the relay processes for the rest of this one, and lets no real packet or look-up out."""

    def __init__(self):
        #: How many packets each of `PROGRAM_PORTS` has had.
        self.received = Counter()
        self._from_the_game = []
        sys.addaudithook(_stay_offline)
        QProcess.start = None
        patch("viewer.ui.panels.lfs.udp.QProcess", PretendRelay).start()

    def play_the_game(self, packets):
        """They go to whatever listens when time next passes."""
        self._from_the_game += packets

    def carry(self, window):
        for relay in window.findChildren(PretendRelay):
            relay.work(self._from_the_game, self.received)
        self._from_the_game = []


def _stay_offline(event, arguments):
    if event.startswith(("socket.getaddrinfo", "socket.gethostby")):
        raise socket.gaierror("the walk looks up no name")
    if event == "socket.bind" and arguments[1] != (LOOPBACK, 0):
        raise OSError("the walk has no other address")
    assert event not in ("socket.connect", "socket.sendto", "socket.sendmsg"), "a real socket was about to be used"


class PretendRelay(QProcess):
    """Takes the orders of `viewer.games.lfs.relay`, and gives its reports."""

    _is_running = False

    def start(self, *_):
        self._is_running, self._port, self._aimed, self._forwards = True, None, None, []
        self._lines, self._due, self._sent = deque(), deque(), Counter()

    def state(self):
        return QProcess.ProcessState.Running if self._is_running else QProcess.ProcessState.NotRunning

    def kill(self):
        if self._is_running:
            self._is_running = False
            self.finished.emit(0, QProcess.ExitStatus.NormalExit)

    closeWriteChannel = kill

    def write(self, line):
        match next(iter(json.loads(line).items())):
            case "listen", [_, port]:
                self._port = port or _FREE_PORT
                self._report(answer={"port": self._port})
            case "forward", [targets]:
                self._forwards = [tuple(target) for target in targets]
            case "aim", target:
                self._aimed = tuple(target)
                self._report(answer={})
            case "queue", [packets]:
                self._due += packets
            case "call_off", _:
                self._due.clear()
            case order:
                raise AssertionError(f"the pretend relay does not know the order {order}")

    def waitForReadyRead(self, _):
        has_lines = self.canReadLine()
        self.readyReadStandardOutput.emit()
        return has_lines

    def canReadLine(self):
        return bool(self._lines)

    def readLine(self):
        return QByteArray(self._lines.popleft())

    def work(self, from_the_game, received):
        if not self._is_running:
            return
        now_s = time.perf_counter()
        arrivals = [(now_s, False, packet.hex()) for packet in from_the_game if self._port]
        while self._due and self._due[0][0] <= now_s:
            due_s, digits = self._due.popleft()
            self._send(self._aimed, 1, received)
            arrivals += [(due_s, True, digits)] * (self._aimed == (LOOPBACK, self._port))
        for target in self._forwards:
            self._send(target, len(arrivals), received)
        targets = filter(None, [self._aimed, *self._forwards])
        self._report(arrivals=arrivals)
        self._report(routes=[(each, self._sent[each], "" if self._is_open(each) else "closed") for each in targets])
        self.readyReadStandardOutput.emit()

    def _is_open(self, target):
        return target in [(LOOPBACK, port) for port in (*PROGRAM_PORTS, self._port)]

    def _send(self, target, count, received):
        if self._is_open(target):
            self._sent[target] += count
            received[target[1]] += count

    def _report(self, **report):
        self._lines.append(json.dumps(report).encode())
