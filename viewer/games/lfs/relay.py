"""The process that holds the window's sockets. It stamps and forwards what arrives, and sends each packet on time.

A thread would not do: while the window paints or reads a file, it would wait for the interpreter at every packet.
Orders come on standard input and reports leave on standard output, as a JSON object a line. It ends with its input.
"""

import errno
import json
import os
import socket
import sys
from collections.abc import Sequence
from math import inf
from queue import SimpleQueue
from threading import Lock, Thread
from time import perf_counter, sleep
from typing import Any

from viewer.files.errors import InputError
from viewer.games.lfs.outlet import LARGEST_DATAGRAM, Outlet, Target

_REPORT_S = 0.01
# The window reads a line at a time, so it gets its turn between them.
_ARRIVALS_A_LINE = 200
# What waits for a window that has stalled. Forwarding goes on beyond it.
_MOST_WAITING_BYTES, _BYTES_AN_ARRIVAL = 2**25, 200
# Over a network a refusal comes late, so packets seem to fail and pass by turns.
_TROUBLE_LASTS_S = 0.5


class _Route:
    """An outlet that keeps trying, since the program at the other end may be started at any time."""

    def __init__(self, target: Target) -> None:
        self.target, self.sent, self.trouble = target, 0, ""
        self.outlet: Outlet | None = None
        self._failed_s = -inf

    def send(self, data: bytes) -> None:
        try:
            self.outlet = self.outlet or Outlet(self.target)
            self.outlet.send(data)
        except InputError as error:
            self.trouble, self._failed_s = str(error), perf_counter()
        else:
            self.sent += 1
            if perf_counter() - self._failed_s > _TROUBLE_LASTS_S:
                self.trouble = ""


class _Stream:
    """Packets that were queued together. Those due after `until_s` have been called off."""

    until_s = inf


class Relay:
    """Each public method is an order."""

    def __init__(self) -> None:
        self._forwards: list[_Route] = []
        self._aimed: _Route | None = None
        self._stream = _Stream()
        self._due: SimpleQueue[tuple[_Route, _Stream, float, bytes]] = SimpleQueue()
        self._arrivals: list[tuple[float, bool, bytes]] = []
        self._waiting_bytes = 0
        self._arrivals_lock, self._output_lock = Lock(), Lock()
        for work in (self._send_when_due, self._keep_reporting):
            Thread(target=work, daemon=True).start()

    def listen(self, address: str, port: int) -> None:
        listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            listener.bind((address, port))
        except OSError as error:
            self._report(answer={"error": error.strerror, "is_in_use": error.errno == errno.EADDRINUSE})
        else:
            self._report(answer={"port": listener.getsockname()[1]})
            Thread(target=self._receive, args=(listener,), daemon=True).start()

    def forward(self, targets: Sequence[tuple[str, int]]) -> None:
        self._forwards = [_Route(Target(*target)) for target in targets]

    def aim(self, host: str, port: int) -> None:
        """Choose where queued packets go."""
        self._aimed = _Route(Target(host, port))
        self._report(answer={})

    def queue(self, packets: Sequence[tuple[float, str]]) -> None:
        assert self._aimed is not None
        for due_s, digits in packets:
            self._due.put((self._aimed, self._stream, due_s, bytes.fromhex(digits)))

    def call_off(self, after_s: float) -> None:
        self._stream.until_s, self._stream = after_s, _Stream()

    def _receive(self, listener: socket.socket) -> None:
        while True:
            data, (_, port) = listener.recvfrom(LARGEST_DATAGRAM)
            arrival_s = perf_counter()
            for route in self._forwards:
                route.send(data)
            is_own = bool(self._aimed and self._aimed.outlet and self._aimed.outlet.own_port == port)
            with self._arrivals_lock:
                if self._waiting_bytes < _MOST_WAITING_BYTES:
                    self._waiting_bytes += len(data) + _BYTES_AN_ARRIVAL
                    self._arrivals.append((arrival_s, is_own, data))

    def _send_when_due(self) -> None:
        while True:
            route, stream, due_s, data = self._due.get()
            while due_s <= stream.until_s and (left_s := due_s - perf_counter()) > 0:
                sleep(min(left_s, _REPORT_S))
            if due_s <= stream.until_s:
                route.send(data)

    def _keep_reporting(self) -> None:
        reported = None
        while True:
            sleep(_REPORT_S)
            with self._arrivals_lock:
                arrivals, self._arrivals, self._waiting_bytes = self._arrivals, [], 0
            for start in range(0, len(arrivals), _ARRIVALS_A_LINE):
                some = arrivals[start : start + _ARRIVALS_A_LINE]
                self._report(arrivals=[(arrival_s, is_own, data.hex()) for arrival_s, is_own, data in some])
            routes = [route for route in (self._aimed, *self._forwards) if route]
            if (state := [(route.target, route.sent, route.trouble) for route in routes]) != reported:
                self._report(routes=(reported := state))

    def _report(self, **report: Any) -> None:
        with self._output_lock:
            print(json.dumps(report), flush=True)


def main() -> None:
    relay = Relay()
    try:
        for line in sys.stdin:
            ((order, arguments),) = json.loads(line).items()
            getattr(relay, order)(*arguments)
    finally:
        os._exit(0)  # An orderly exit would wait for a thread that is writing to a window that has gone.


if __name__ == "__main__":
    main()
