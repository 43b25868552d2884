"""The selection's other values, such as its template or its group, to be typed into."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from viewer.ui.widgets.controls import column, described, form, holder, label, say
from viewer.ui.widgets.text_field import TextField


class Fields(QWidget):
    def __init__(self, on_edit: Callable[[str, str], object]) -> None:
        """`on_edit` gets a field's name and its new text, and may raise `ValueError` to refuse it."""
        super().__init__()
        self._on_edit = on_edit
        self.fields: dict[str, TextField] = {}
        self.refusal = label(role="error")
        self._form = QWidget()
        self._column = column(self._form, self.refusal)
        self.setLayout(self._column)

    def display(self, values: Mapping[str, str | None]) -> None:
        """A value of None differs from row to row."""
        if list(values) != list(self.fields):
            self._rebuild(values)
        for name, value in values.items():
            self.fields[name].setPlaceholderText("differs between the rows" if value is None else "")
            self.fields[name].show_text(value or "")
        say(self.refusal, "")

    def _rebuild(self, names: Iterable[str]) -> None:
        tip = "Type, and press Enter to write it into the file"
        self.fields = {name: described(TextField(partial(self._commit, name)), name, tip) for name in names}
        old, self._form = self._form, holder(form(self.fields))
        self._column.replaceWidget(old, self._form)
        old.hide()
        old.deleteLater()

    def _commit(self, name: str, text: str) -> None:
        try:
            self._on_edit(name, text)
        except ValueError as error:
            say(self.refusal, f"Not changed: {error}.")
            raise
