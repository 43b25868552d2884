"""The sockets: one that listens for OutSim, and one that sends the demo lap to it."""

import time

from PySide6.QtCore import QObject, QTimer
from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QUdpSocket

from viewer.files.errors import InputError
from viewer.games.lfs import demo
from viewer.games.lfs.packet import CLASSIC, encode
from viewer.games.lfs.recorder import Recorder

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"

# Room for the packets that arrive while the window draws. The system may grant less.
_RECEIVE_BUFFER_BYTES = 8 * 2**20
# A flood must leave the window its turn.
_LONGEST_DRAIN_S = 0.25
_MOST_DEMO_BURST = 100


class Listener(QObject):
    """The receiver of OutSim, with its recorder. No socket is bound until `start`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.recorder = Recorder()
        self._socket, self._demo_socket = QUdpSocket(self), QUdpSocket(self)
        self._socket.readyRead.connect(self._drain)
        self._demo_timer = QTimer(self, interval=round(1000 * demo.STEP_S))
        self._demo_timer.timeout.connect(self._send_due)
        self._demo_started_s, self._demo_sent = 0.0, 0

    @property
    def port(self) -> int | None:
        """The port; None while it is not listening."""
        return self._socket.localPort() if self._socket.state() == QAbstractSocket.SocketState.BoundState else None

    @property
    def sends_demo(self) -> bool:
        return self._demo_timer.isActive()

    def start(self, address: str, port: int) -> None:
        """Listen. Port 0 lets the system pick one."""
        self.stop()
        if not self._socket.bind(QHostAddress(address), port, QAbstractSocket.BindFlag.DontShareAddress):
            in_use = self._socket.error() == QAbstractSocket.SocketError.AddressInUseError
            cause = "is in use, perhaps by a dashboard or motion program" if in_use else "cannot be opened"
            raise InputError(
                f"Port {port} {cause} ({self._socket.errorString()}). Choose another, here and in cfg.txt."
            )
        self._socket.setSocketOption(QAbstractSocket.SocketOption.ReceiveBufferSizeSocketOption, _RECEIVE_BUFFER_BYTES)

    def stop(self) -> None:
        self._demo_timer.stop()
        self._socket.close()
        self._demo_socket.close()

    def start_demo(self) -> None:
        """Send the demo lap. It goes only to this listener's own port, over loopback, in real time."""
        self._demo_socket.close()
        if not self._demo_socket.bind(QHostAddress(LOOPBACK), 0):
            raise InputError(f"The demo lap cannot be sent: {self._demo_socket.errorString()}.")
        self._demo_started_s, self._demo_sent = time.monotonic(), 0
        self._demo_timer.start()

    def stop_demo(self) -> None:
        self._demo_timer.stop()

    def _send_due(self) -> None:
        lap, port = demo.lap(), self.port
        due = min(lap.index_at(time.monotonic() - self._demo_started_s) + 1, self._demo_sent + _MOST_DEMO_BURST)
        while port is not None and self._demo_sent < due:
            data = encode(lap.packet_values(self._demo_sent), self.recorder.opts or CLASSIC)
            self._demo_socket.writeDatagram(data, QHostAddress(LOOPBACK), port)
            self._demo_sent += 1
        if self._demo_sent == len(lap) or self.recorder.is_real:
            self.stop_demo()

    def _drain(self) -> None:
        until_s = time.monotonic() + _LONGEST_DRAIN_S
        while self._socket.hasPendingDatagrams() and (now_s := time.monotonic()) < until_s:
            datagram = self._socket.receiveDatagram()
            is_demo = datagram.senderPort() == self._demo_socket.localPort()
            self.recorder.receive(bytes(datagram.data().data()), now_s, is_demo=is_demo)
