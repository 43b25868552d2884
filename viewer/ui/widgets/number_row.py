"""A labelled row of numbers that can be typed into, pasted into and copied."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QGridLayout, QSizePolicy, QToolTip, QWidget

from viewer.files.errors import InputError
from viewer.files.pasted import NO_UNIT, has_thousands_marks, read_number, read_numbers
from viewer.geometry.numbers import fixed
from viewer.ui.widgets.controls import ElidedLabel, described, holder, icon_button, label, row, tooltip
from viewer.ui.widgets.text_field import TextField
from viewer.ui.widgets.theme import current_theme

_SMALLEST_TEXT_PX, _NARROWEST_PX = 8, 36
_UNITS_OF_CAPTION = {"m": "m", "°": "degrees"}


class NumberField(TextField):
    """A number with its axis letter. Why typed text is refused is said in a tooltip."""

    def __init__(self, commit: Callable[[str], None]) -> None:
        self.letter = ""
        super().__init__(lambda text: self._explaining(commit, text))
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setProperty("role", "number")
        self.setMinimumWidth(_NARROWEST_PX)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self.finish_input)

    def display(self, letter: str, text: str) -> None:
        if letter != self.letter:
            self.letter = letter
            self._fit_text()
        self.show_text(text)

    def revert(self) -> None:
        super().revert()
        self._fit_text()

    def sizeHint(self) -> QSize:
        """By the program's font, since its own shrinks to fit."""
        return QSize(_NARROWEST_PX, QFontMetrics(QApplication.font()).height() + 7)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setFont(QApplication.font())
            painter.setPen(QColor(current_theme().axis(self.letter)))
            painter.drawText(QRect(4, 0, 60, self.height()), Qt.AlignmentFlag.AlignVCenter, self.letter)

    def _fit_text(self) -> None:
        """A long number shrinks, because a clipped one reads as another number."""
        font = QApplication.font()
        letter_px = QFontMetrics(font).horizontalAdvance(self.letter) + 3 if self.letter else 0
        if letter_px != self.textMargins().left():
            self.setTextMargins(letter_px, 0, 0, 0)
        room = self.width() - letter_px - 9
        needed = QFontMetrics(font).horizontalAdvance(self._shown)
        if needed > room:
            font.setPixelSize(max(_SMALLEST_TEXT_PX, font.pixelSize() * room // max(needed, 1)))
        if font.pixelSize() != self.font().pixelSize():
            self.setFont(font)

    def _explaining(self, commit: Callable[[str], None], text: str) -> None:
        try:
            commit(text)
        except ValueError as error:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(str(error)), self)
            raise


class NumberRow(QWidget):
    """A caption and fields for numbers, which are read-only if `on_edit` is None.

    `on_edit` gets all the row's numbers, the untouched ones at full precision.
    It may raise `ValueError` to refuse them, and the user is told why.
    """

    def __init__(
        self,
        on_edit: Callable[[list[float]], object] | None,
        *,
        caption_px: int = 104,
        columns: int = 4,
        copyable: bool = True,
    ) -> None:
        super().__init__()
        self._columns = columns
        self._caption_px = caption_px
        self._on_edit = on_edit
        #: A number marked with another unit is refused. If it is not set, the unit is the one on show, or none.
        self.typed_unit = ""
        #: Whether a field shows its whole name, as it must where y would stand for yaw.
        self.spells_out = False
        #: Reads the whole row from pasted text in a game's own form, and gives None for any other text.
        self.read_pasted: Callable[[str], list[float] | None] = lambda text: None
        self._values: list[float] = []
        self._heading: tuple[str, str, tuple[str, ...]] | None = None
        self.caption = ElidedLabel()
        self._aside = ElidedLabel("dim")
        self._unit = label(role="dim", wrap=False)
        captions = holder(row(self.caption, self._unit, stretch=0))
        captions.setFixedWidth(caption_px)
        self.fields: list[NumberField] = []
        self._cells = QGridLayout()
        self._cells.setSpacing(2)
        self.copy_button = icon_button("content-copy", "Copy", "Copy these numbers", self._copy)
        self.copy_button.setFixedSize(20, 20)
        layout = row(captions, self._cells, self._aside, self.copy_button)
        layout.setStretch(1, 1)
        layout.setStretch(2, 2)
        self.setLayout(layout)
        self._aside.hide()
        self.copy_button.setVisible(copyable)

    def display(
        self,
        caption: str,
        tip: str,
        letters: Sequence[str],
        values: Iterable[float] | None,
        decimals: int,
        unit: str = "",
    ) -> None:
        """Show numbers, or with None empty fields."""
        self._unit.setText(unit)
        # The unit gives way to a long caption; the tooltip has both.
        self._unit.setVisible(
            bool(unit) and self.fontMetrics().horizontalAdvance(f"{caption}  {unit}") <= self._caption_px
        )
        if self._heading != (caption, tip, tuple(letters)):
            self._heading = (caption, tip, tuple(letters))
            self._arrange(caption, tip, letters)
        self._values = [0.0] * len(letters) if values is None else [float(value) for value in values]
        for field, letter, value in zip(self.fields, letters, self._values, strict=False):
            field.display(
                letter if len(letter) <= 2 or self.spells_out else letter[0],
                "" if values is None else fixed(value, decimals),
            )
        del self._values[len(letters) :]

    def explain(self, text: str) -> None:
        """A few words after the numbers."""
        self._aside.setText(text)
        self._aside.show()

    @property
    def texts(self) -> list[str]:
        return [field.text() for field in self.fields[: len(self._values)]]

    def _arrange(self, caption: str, tip: str, letters: Sequence[str]) -> None:
        while len(self.fields) < len(letters):
            field = NumberField(partial(self._commit, len(self.fields)))
            field.setReadOnly(self._on_edit is None)
            self._cells.addWidget(field, *divmod(len(self.fields), self._columns))
            self.fields.append(field)
        self.caption.setText(caption)
        self.caption.setToolTip(tooltip(tip))
        self.copy_button.setAccessibleName(f"Copy {caption}")
        for index, field in enumerate(self.fields):
            field.setVisible(index < len(letters))
            if index < len(letters):
                described(field, f"{caption} {letters[index]}".strip(), tip)

    def _commit(self, index: int, text: str) -> None:
        if self._on_edit is not None:
            self._on_edit(self._with_text(index, text))

    def _with_text(self, index: int, text: str) -> list[float]:
        try:
            return [*self._values[:index], read_number(text, self._unit_of(index)), *self._values[index + 1 :]]
        except InputError:
            # A whole row may be pasted into any one field.
            if pasted := self.read_pasted(text):
                return pasted
            numbers = [] if has_thousands_marks(text) else read_numbers(text, self._unit_of(len(self._values) - 1))
            if len(numbers) == len(self._values) > 1:
                return numbers
            raise

    def _unit_of(self, index: int) -> str:
        shown = self._unit.text() or self.fields[index].letter
        return self.typed_unit or _UNITS_OF_CAPTION.get(shown, self._unit.text() or NO_UNIT)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(" ".join(self.texts))
