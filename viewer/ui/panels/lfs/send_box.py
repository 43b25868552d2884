"""The controls that send the car's samples to another program."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtWidgets import QLineEdit, QWidget

from viewer.files.errors import InputError
from viewer.games.lfs.live_text import sentence
from viewer.games.lfs.outlet import LOOPBACK, Target, read_target, refuse_own
from viewer.games.lfs.packet import encode
from viewer.games.lfs.playback import Playback
from viewer.games.lfs.settings import shown_lap
from viewer.geometry.numbers import counted
from viewer.ui.panels.lfs.cursor import LfsTab, TimeCursor
from viewer.ui.panels.lfs.udp import Link
from viewer.ui.widgets.controls import ElidedLabel, button, column, described, label, row, say

_USUAL_TARGET = f"{LOOPBACK}:30000"


class SendBox(QWidget):
    """While it is on, playing sends every sample at its time, and a step or a scrub sends the one at the cursor."""

    def __init__(self, tab: LfsTab, cursor: TimeCursor, listening_port: Callable[[], int | None]) -> None:
        super().__init__()
        self._tab, self._cursor, self._listening_port = tab, cursor, listening_port
        self._target: Target | None = None
        self._playback: Playback | None = None
        self._link = Link(self)
        self.address = QLineEdit(_USUAL_TARGET)
        described(self.address, "Send to", "Your program's HOST:PORT, or a port alone for this computer")
        self.send = button("Send", "Send classic OutSim packets as the car plays, or as you scrub", self._toggle)
        self.status, self.error = ElidedLabel("dim"), label(role="error")
        self.setLayout(column(row(self.address, self.send, stretch=0), self.status, self.error))
        self.address.returnPressed.connect(self.send.click)
        self._link.reported.connect(self._display)
        cursor.toggled.connect(self._follow_playback)
        cursor.sought.connect(self._send_sample)
        say(self.error, "")
        self._display()

    @property
    def target(self) -> Target | None:
        """Where it sends; None while it is off."""
        return self._target if self._link.is_open else None

    def stop(self) -> None:
        self._link.close()

    def yield_to_listener(self) -> None:
        """Stop, if the listener has just taken the port that is sent to."""
        try:
            refuse_own(filter(None, [self.target]), self._listening_port())
        except InputError as error:
            self.stop()
            self._refuse(str(error))

    def _toggle(self) -> None:
        say(self.error, "")
        if self.target:
            self.stop()
        else:
            text = self.address.text()
            self._tab.work_requested.emit("Finding the address", lambda _: read_target(text), self._start, self._refuse)

    def _start(self, target: Target) -> None:
        try:
            refuse_own([target], self._listening_port())
            self._link.ask("aim", *target)
        except InputError as error:
            self._refuse(str(error))
            return
        self._target = target
        self._display()
        self._cursor.play()
        if self._cursor.playback is None:
            self._send_sample()

    def _refuse(self, cause: str) -> None:
        say(self.error, sentence(cause))

    def _follow_playback(self) -> None:
        if self.target and (playback := self._cursor.playback) is not self._playback:
            self._playback = playback
            self._link.end_stream(self._cursor.toggled_s)
            if playback:
                self._link.stream(playback.packets())
            self._display()

    def _send_sample(self) -> None:
        if self.target and (lap := shown_lap(snapshot := self._tab.snapshot)):
            packet = encode(lap.packet_values(lap.index_at(snapshot.settings.time_s)))
            self._link.order("queue", [(perf_counter(), packet.hex())])

    def _display(self) -> None:
        is_on, routes = self.target is not None, self._link.routes
        self.send.setText("Stop" if is_on else "Send")
        self.address.setReadOnly(is_on)
        if not is_on:
            self.status.setText("Not sending.")
            return
        sent = counted(sum(route.sent for route in routes), "packet")
        self.status.setText(f"{sent} sent" + ("" if self._playback else "; play or scrub"))
        self._refuse("".join(route.trouble for route in routes))
