"""A packet's bytes, with each field marked and decoded."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLineEdit, QWidget

from viewer.files.errors import InputError
from viewer.games.lfs.formats.packet_text import field_rows, summary
from viewer.games.lfs.formats.pasted_packet import read_hex
from viewer.games.lfs.lap import lap_of_one
from viewer.games.lfs.packet import Packet, decode
from viewer.ui.widgets.controls import button, column, described, label, row
from viewer.ui.widgets.facts_view import RichPage
from viewer.ui.widgets.theme import current_theme, mixed

_DIGITS = 6
_MOST_BYTES_SHOWN = 512


class PacketView(QWidget):
    """The page of a packet: the pasted one, or else the bytes that it is given."""

    edited = Signal()
    car_wanted = Signal(object)  # A lap of one sample.

    def __init__(self) -> None:
        super().__init__()
        self.hex = QLineEdit(placeholderText="paste a packet as hex, or a hex dump", clearButtonEnabled=True)
        described(self.hex, "Packet in hex", "Bare digits, or a dump with offsets. Clear it to follow the car.")
        self.hex.textChanged.connect(lambda: self.edited.emit())
        self.use = button("Show as the car", "Put this packet on the map, with its vectors", self._use)
        self.summary = label()
        self.table = described(RichPage(), "Fields of the packet", "Each field's offset, bytes and value")
        self.setLayout(
            column(row(self.hex, self.use, stretch=0), self.summary, self.table, stretch=2, margins_px=(8, 8, 8, 2))
        )
        self._packet: Packet | None = None

    def display(self, origin: str, data: bytes | None, opts: int | None, pasted_opts: int | None) -> None:
        self._packet, html = None, ""
        is_pasted = bool(self.hex.text().strip())
        try:
            if is_pasted:
                origin, data, opts = "Pasted", None, pasted_opts
                data = read_hex(self.hex.text())
            if data is not None:
                self._packet = decode(data, opts)
                html = _fields_html(self._packet)
            self.summary.setText(f"{origin}: {summary(self._packet)}" if self._packet else origin)
        except InputError as error:
            self.summary.setText(f"{origin}, not decoded: {error}.")
            html = _bytes_html((data or b"")[:_MOST_BYTES_SHOWN].hex(" "))
        self.use.setEnabled(is_pasted and self._packet is not None)
        self.table.show_html(html)

    def _use(self) -> None:
        try:
            if self._packet is not None:
                self.car_wanted.emit(lap_of_one(self._packet))
        except InputError as error:
            self.summary.setText(f"It cannot be shown as a car: {error}.")


def _bytes_html(text: str) -> str:
    family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return f"<span style=\"font-family:'{family}', monospace; font-size:11px\">{text}</span>"


def _fields_html(packet: Packet) -> str:
    theme, rows = current_theme(), []
    for index, field in enumerate(field_rows(packet, _DIGITS)):
        mark = mixed(theme.surface, theme.category(index), 0.22)
        rows.append(
            f'<tr><td align="right" style="color:{theme.dim}">{field.offset}</td>'
            f'<td bgcolor="{mark}" style="white-space:nowrap">{_bytes_html(field.data.hex(" ", -4))}</td>'
            f"<td><b>{escape(field.name)}</b></td>"
            f'<td>{escape(field.value)}<br><span style="color:{theme.dim}">{escape(field.meaning)}</span></td></tr>'
        )
    head = "".join(
        f'<td style="color:{theme.dim}">{name}</td>' for name in ("at", "bytes, lowest first", "field", "value")
    )
    return f'<table cellspacing="2" cellpadding="3"><tr>{head}</tr>{"".join(rows)}</table>'
