"""The listener's controls, and what it has to say."""

from time import perf_counter

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from viewer.files.errors import InputError
from viewer.games.lfs.live_text import WHAT_TO_CHECK, cfg_lines, sentence, status_text, unused_text
from viewer.games.lfs.outlet import LOOPBACK
from viewer.games.lfs.packet import read_opts
from viewer.ui.panels.lfs.cursor import FRAME_MS, LfsTab
from viewer.ui.panels.lfs.forward_box import ForwardBox
from viewer.ui.panels.lfs.saving import RecordingSaver
from viewer.ui.panels.lfs.udp import EVERY_NETWORK, Listener
from viewer.ui.widgets.controls import Choice, Section, button, column, described, holder, icon_button, label, row, say

_ADDRESSES = {f"This computer, {LOOPBACK}": LOOPBACK, f"Any network, {EVERY_NETWORK}": EVERY_NETWORK}
_USUAL_PORT = 29997
_QUIET_S = 2.0


class LiveBox(QWidget):
    """The listener's controls. `arrived` is sent at most once a frame, however fast packets come."""

    started = Signal()
    stopped = Signal()
    arrived = Signal()
    cleared = Signal()
    opts_changed = Signal()
    said = Signal(str)

    def __init__(self, tab: LfsTab) -> None:
        super().__init__()
        self.listener = Listener(self)
        self.saver = RecordingSaver(self, self.listener.recorder)
        self.saver.said.connect(self.said)
        self.address = Choice("Listen on", "Any network lets other computers send here", _ADDRESSES, self._changed)
        self.port = QSpinBox(maximum=65535, value=_USUAL_PORT)
        self.port.setSpecialValueText("any")
        described(self.port, "UDP port", "OutSim Port in cfg.txt. With 0, the system picks a free one.")
        self.port.valueChanged.connect(self._changed)
        self.opts = QLineEdit(placeholderText="auto")
        described(self.opts, "OutSim Opts", "As in cfg.txt, in hex: 0 is the classic packet and 1ff has every block")
        self.opts.editingFinished.connect(self._read_opts)
        self.listen = button("Listen", "Start or stop listening for the game", self._toggle_listening)
        self.demo = button("Send the demo lap", "Try it without the game, over loopback", self._toggle_demo)
        self.clear = button("Clear", "Forget all that has arrived", self._clear)
        self.forwarding = ForwardBox(tab, self.listener, lambda: self.listener.port or self.port.value())
        self.status, self.error, self.help = label(role="dim"), label(role="error"), label(WHAT_TO_CHECK, "notice")
        self.unused, self.cfg = label(role="notice"), label()
        self.cfg.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        copy = icon_button("content-copy", "Copy the cfg.txt lines", "Copy these lines", self._copy_cfg)
        cfg_row = row(self.cfg, copy, stretch=0)
        cfg_row.setAlignment(copy, Qt.AlignmentFlag.AlignTop)
        self._cfg_section = Section("Lines for cfg.txt", holder(cfg_row), is_open=False)
        status_row = row(self.status, self.clear, stretch=0)
        status_row.setAlignment(self.clear, Qt.AlignmentFlag.AlignTop)
        for narrow in (self.listen, self.clear):
            narrow.setFixedWidth(self.fontMetrics().horizontalAdvance("Listen") + 24)
        self.setLayout(
            column(
                self.address,
                row(label("Port", wrap=False), self.port, label("Opts", wrap=False), self.opts),
                row(self.listen, self.demo),
                self.error,
                status_row,
                self.forwarding,
                self.unused,
                self.help,
                self._cfg_section,
            )
        )
        self._seen = 0
        #: When it began to listen, for as long as nothing has arrived.
        self._waiting_since_s: float | None = None
        self._timer = QTimer(self, singleShot=True, interval=FRAME_MS)
        self._timer.timeout.connect(self._poll)
        say(self.error, "")
        self._display()

    def shut_down(self) -> None:
        self._timer.stop()
        self.listener.stop()

    def _toggle_listening(self) -> None:
        if self.listener.port is None:
            self._cfg_section.set_open(True)
            self._start(with_demo=False)
        else:
            self.listener.stop()
            self._poll()
            self.stopped.emit()

    def _toggle_demo(self) -> None:
        if self.listener.sends_demo:
            self.listener.stop_demo()
        elif self.listener.recorder.is_real:
            say(self.error, "Clear the recording first: the demo lap would be mixed into it.")
        else:
            self._start(with_demo=True)

    def _start(self, *, with_demo: bool) -> None:
        if not self._read_opts():
            return
        try:
            if self.listener.port is None:
                self.listener.start(self.address.value, self.port.value())
            if with_demo:
                self.listener.start_demo()
        except InputError as error:
            say(self.error, sentence(str(error)))
        if self.listener.port is not None:
            self._waiting_since_s = perf_counter()
            self.started.emit()
            self._poll()

    def _poll(self) -> None:
        if self._seen != self.listener.recorder.received:
            if self._waiting_since_s is not None:
                self._cfg_section.set_open(False)
            self._seen, self._waiting_since_s = self.listener.recorder.received, None
            self.arrived.emit()
        self._display()
        if self.listener.port is not None:
            self._timer.start()

    def _display(self) -> None:
        port, recorder = self.listener.port, self.listener.recorder
        self.listen.setText("Listen" if port is None else "Stop")
        self.demo.setText("Stop the demo lap" if self.listener.sends_demo else "Send the demo lap")
        self.address.setEnabled(port is None)
        self.port.setEnabled(port is None)
        self.clear.setEnabled(recorder.received > 0)
        self.status.setText(status_text(recorder, port, perf_counter()))
        self.forwarding.display()
        say(self.unused, unused_text(recorder))
        since_s = self._waiting_since_s
        self.help.setVisible(port is not None and since_s is not None and perf_counter() - since_s > _QUIET_S)
        target = LOOPBACK if self.address.value == LOOPBACK else "(this computer's address)"
        self.cfg.setText(cfg_lines(target, port or self.port.value(), recorder.opts))

    def _changed(self, value: object) -> None:
        say(self.error, "")
        self._display()

    def _read_opts(self) -> bool:
        try:
            self.listener.recorder.opts = read_opts(self.opts.text())
        except InputError as error:
            say(self.error, f"{error}.")
            return False
        self._changed(None)
        self.opts_changed.emit()
        return True

    def _clear(self) -> None:
        if not self.saver.may_discard():
            return
        self.listener.recorder.clear()
        self._seen = 0
        say(self.error, "")
        self._display()
        self.cleared.emit()

    def _copy_cfg(self) -> None:
        QGuiApplication.clipboard().setText(self.cfg.text() + "\n")
        self.said.emit("Copied the lines for cfg.txt. Close the game before you edit that file.")
