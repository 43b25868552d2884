"""Small widgets, made one way: each has a tooltip and an accessible name, and shows text as text.

Their callbacks hear only the user, so setting a control from a snapshot never feeds back into the model.
"""

from collections.abc import Callable, Mapping
from html import escape
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from viewer.ui.widgets.icons import set_icon
from viewer.ui.widgets.unfinished import as_command

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
#: Left, top, right and bottom.
Margins = tuple[int, int, int, int]
Keys = str | QKeySequence.StandardKey
Role = Literal["", "title", "heading", "dim", "error", "good", "notice", "link"]


def tooltip(text: str) -> str:
    """Plain text as a tooltip. Qt guesses whether one is HTML, so this says that it is, and escapes it."""
    return f"<qt>{escape(text)}</qt>"


class _Manners(QObject):
    """A filter that leaves to the window what was meant for it: the wheel, and Undo while nothing is typed."""

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel or (isinstance(event, QKeyEvent) and _is_idle_undo(control, event)):
            event.ignore()
            return True
        return False


def _is_idle_undo(control: QObject, event: QKeyEvent) -> bool:
    line = control if isinstance(control, QLineEdit) else control.findChild(QLineEdit)
    is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    return is_history and not (line and line.isModified())


def described(widget: W, name: str, tip: str) -> W:
    """A control with its name and tooltip. Every control passes through here."""
    if isinstance(widget, QComboBox | QAbstractSpinBox | QTabBar | QLineEdit) and not widget.accessibleName():
        widget.installEventFilter(_Manners(widget))
        if widget.focusPolicy() == Qt.FocusPolicy.WheelFocus:
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(tooltip(tip))
    return widget


def label(text: str = "", role: Role = "", *, wrap: bool = True) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    if wrap:
        # One long word must not widen the pane.
        widget.setMinimumWidth(1)
    return widget


def say(label: QLabel, text: str, role: Role | None = None) -> None:
    """Give a label its text, and perhaps another role. With no text it is hidden."""
    label.setText(text)
    label.setVisible(bool(text))
    if role not in (None, label.property("role")):
        label.setProperty("role", role)
        label.style().polish(label)


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours, with the whole text in its tooltip."""

    def __init__(self, role: Role = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text) if text else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        with QPainter(self) as painter:
            shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, int(self.alignment()), shown)


def button(text: str, tip: str, on_click: Callable[[], object]) -> QPushButton:
    widget = described(QPushButton(text), text, tip)
    widget.clicked.connect(as_command(on_click))
    return widget


def icon_button(icon: str, name: str, tip: str, on_click: Callable[[], object]) -> QToolButton:
    widget = described(QToolButton(), name, tip)
    set_icon(widget, icon)
    widget.clicked.connect(as_command(on_click))
    return widget


def tool_button(command: QAction, *, with_text: bool = False) -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(command)
    widget.setAccessibleName(command.iconText())
    if with_text:
        widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return widget


def menu_button(icon: str, text: str, tip: str, menu: QMenu) -> QToolButton:
    widget = described(QToolButton(), text, tip)
    widget.setText(text)
    set_icon(widget, icon)
    widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setMenu(menu)
    return widget


def toggle(text: str, tip: str, on_toggle: Callable[[bool], object]) -> QCheckBox:
    widget = described(QCheckBox(text.replace("&", "&&")), text, tip)
    widget.clicked.connect(lambda: on_toggle(widget.isChecked()))
    return widget


class Choice(QComboBox, Generic[T]):
    """A drop-down list of values, by their labels."""

    def __init__(self, name: str, tip: str, options: Mapping[str, T], on_choose: Callable[[T], object]) -> None:
        super().__init__()
        described(self, name, tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self._options: dict[str, T] = {}
        self.offer(options)
        self.textActivated.connect(lambda text: on_choose(self._options[text]))

    @property
    def value(self) -> T:
        return self._options[self.currentText()]

    def offer(self, options: Mapping[str, T]) -> None:
        if list(options) != list(self._options):
            self.clear()
            self.addItems(list(options))
        self._options = dict(options)

    def show_value(self, value: T | None) -> None:
        values = list(self._options.values())
        self.setCurrentIndex(values.index(value) if value in values else -1)


def action(
    parent: QObject, text: str, tip: str, on_trigger: Callable[[], object], keys: Keys = "", icon: str = ""
) -> QAction:
    result = QAction(text, parent)
    result.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
    shown = result.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    result.setToolTip(tooltip(f"{tip} ({shown})" if shown else tip))
    if icon:
        set_icon(result, icon)
    result.triggered.connect(as_command(on_trigger))
    return result


def entry(
    menu: QMenu, text: str, tip: str, on_trigger: Callable[[], object], keys: Keys = "", icon: str = ""
) -> QAction:
    """An `action` at the end of a menu, which owns it."""
    menu.addAction(result := action(menu, text, tip, on_trigger, keys, icon))
    return result


def row(
    *items: QWidget | QLayout, stretch: int | None = None, gap_px: int = 4, margins_px: Margins = (0, 0, 0, 0)
) -> QHBoxLayout:
    """A layout of items side by side, where the one at index `stretch` takes the spare room."""
    return _filled(QHBoxLayout(), items, stretch, gap_px, margins_px)


def column(
    *items: QWidget | QLayout, stretch: int | None = None, gap_px: int = 4, margins_px: Margins = (0, 0, 0, 0)
) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, stretch, gap_px, margins_px)


def form(rows: Mapping[str, QWidget]) -> QFormLayout:
    """Each widget beside its caption, with the captions of one width."""
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for caption, widget in rows.items():
        layout.addRow(label(caption, wrap=False), widget)
    return layout


def splitter(direction: Qt.Orientation, sizes_px: Mapping[QWidget, int], *, stretch: int | None = None) -> QSplitter:
    """Parts with handles between them. That at index `stretch` takes the spare room, or else all share it."""
    widget = QSplitter(direction, handleWidth=1, childrenCollapsible=False)
    for index, part in enumerate(sizes_px):
        widget.addWidget(part)
        widget.setStretchFactor(index, stretch in (index, None))
    widget.setSizes(list(sizes_px.values()))
    return widget


def scroller(layout: QLayout) -> QScrollArea:
    """An area that scrolls up and down only, so its content takes its width."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


B = TypeVar("B", QHBoxLayout, QVBoxLayout)


def _filled(
    layout: B, items: tuple[QWidget | QLayout, ...], stretch: int | None, gap_px: int, margins_px: Margins
) -> B:
    layout.setSpacing(gap_px)
    layout.setContentsMargins(*margins_px)
    for index, item in enumerate(items):
        if isinstance(item, QLayout):
            layout.addLayout(item, index == stretch)
        else:
            layout.addWidget(item, index == stretch)
    return layout


class Section(QWidget):
    """A heading that folds its body away."""

    toggled = Signal(bool)  # Only by the user.

    def __init__(self, title: str, body: QWidget, *, is_open: bool = True) -> None:
        super().__init__()
        self.body = body
        self._heading = icon_button("chevron-down", title, "Fold or unfold this section", self._toggle)
        self._heading.setProperty("role", "heading")
        self._heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.set_title(title)
        self.setLayout(column(self._heading, body, gap_px=1))
        self.is_open = True
        self.set_open(is_open)

    @property
    def title(self) -> str:
        return self._heading.accessibleName()

    def set_title(self, title: str) -> None:
        self._heading.setText(title.replace("&", "&&"))
        self._heading.setAccessibleName(title)

    def set_open(self, is_open: bool) -> None:
        if is_open != self.is_open:
            self.is_open = is_open
            self.body.setVisible(is_open)
            set_icon(self._heading, "chevron-down" if is_open else "chevron-right")

    def _toggle(self) -> None:
        self.set_open(not self.is_open)
        self.toggled.emit(self.is_open)
