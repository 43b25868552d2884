"""The controls that define the user's own convention."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from viewer.games.fuel.frames import CUSTOM, with_axis
from viewer.geometry.conventions import AXES, Convention
from viewer.ui.widgets.controls import Choice, form
from viewer.ui.widgets.number_row import NumberRow

_AXES = {axis.upper(): axis for axis in AXES}
_FIELDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "right": ("Right", "The axis that points to the right of the screen", _AXES),
    "up": ("Up", "The axis that points up", _AXES),
    "forward": ("Forward", "The axis that goes into the screen", _AXES),
    "winding": ("Fronts", "How a front face's corners run", {"clockwise": "cw", "anticlockwise": "ccw"}),
    "uv": (
        "UV (0, 0)",
        "The texture's corner that UVs count from",
        {"top left": "top-left", "bottom left": "bottom-left"},
    ),
}


class CustomForm(QWidget):
    def __init__(self, on_change: Callable[[Convention], object]) -> None:
        super().__init__()
        self._convention = CUSTOM
        self._on_change = on_change
        self.choices = {
            key: Choice(f"Custom {name}", tip, options, partial(self._choose, key))
            for key, (name, tip, options) in _FIELDS.items()
        }
        self.unit = NumberRow(lambda numbers: self._choose("unit", numbers[0]), caption_px=0, columns=1, copyable=False)
        layout = form({_FIELDS[key][0]: choice for key, choice in self.choices.items()} | {"Unit": self.unit})
        layout.setContentsMargins(12, 0, 0, 0)
        layout.setVerticalSpacing(2)
        self.setLayout(layout)

    def display(self, convention: Convention) -> None:
        self._convention = convention
        for key, choice in self.choices.items():
            choice.show_value(getattr(convention, key))
        self.unit.display("Custom unit", "Metres in one unit", ("m",), [convention.metres], 6)

    def _choose(self, key: str, value: Any) -> None:
        old = self._convention
        self._on_change(with_axis(old, key, value) if value in AXES else replace(old, **{key: value}))
