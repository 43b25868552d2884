"""The controls that pass live packets on to further ports."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from viewer.files.errors import InputError
from viewer.games.lfs.live_text import sentence
from viewer.games.lfs.outlet import Target, read_targets, refuse_own
from viewer.geometry.numbers import counted
from viewer.ui.panels.lfs.cursor import LfsTab
from viewer.ui.panels.lfs.udp import Listener
from viewer.ui.widgets.controls import column, described, label, row, say, toggle


class ForwardBox(QWidget):
    """`chosen_port` gives the port that the listener has, or will have."""

    def __init__(self, tab: LfsTab, listener: Listener, chosen_port: Callable[[], int]) -> None:
        super().__init__()
        self._tab, self._listener, self._chosen_port = tab, listener, chosen_port
        self._refusal = ""
        self.wanted = toggle(
            "Forward to", "Pass each packet on unchanged, since the game sends to only one port", self._set
        )
        self.addresses = QLineEdit(placeholderText="port, port…")
        tip = "Ports of this computer, or HOST:PORT, with commas between"
        described(self.addresses, "Addresses to forward to", tip).returnPressed.connect(self.wanted.click)
        self.status = label()
        self.setLayout(column(row(self.wanted, self.addresses, stretch=1), self.status))
        self.display()

    def display(self) -> None:
        routes = self._listener.forward_routes
        troubles = [sentence(trouble) for trouble in (self._refusal, *(route.trouble for route in routes)) if trouble]
        sent = [f"{counted(route.sent, 'packet')} to {route.target}" for route in routes if not route.trouble]
        say(self.status, "\n".join(troubles + sent), "error" if troubles else "dim")
        self.addresses.setReadOnly(self.wanted.isChecked())

    def _set(self, is_wanted: bool) -> None:
        self._refusal, text = "", self.addresses.text()
        if is_wanted:
            self._tab.work_requested.emit(
                "Finding the addresses", lambda _: read_targets(text), self._start, self._refuse
            )
        else:
            self._listener.forward(())
        self.display()

    def _start(self, targets: Sequence[Target]) -> None:
        try:
            refuse_own(targets, self._chosen_port())
            self._listener.forward(targets if self.wanted.isChecked() else ())
        except InputError as error:
            self._refuse(str(error))

    def _refuse(self, cause: str) -> None:
        self._refusal = cause
        self.wanted.setChecked(False)
        self.display()
