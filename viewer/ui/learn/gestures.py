"""Does what a user would, for a lesson's set-up and its "Show me". Controls go by their accessible names."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QComboBox, QWidget

from viewer.learn.lessons import Gesture
from viewer.learn.quantities import place
from viewer.ui.desk.desk import Desk
from viewer.ui.widgets.number_row import NumberField

W = TypeVar("W", bound=QWidget)


def controls_named(desk: Desk, name: str, kind: type[W]) -> list[W]:
    found = (control for part in (desk.panel, desk.inspector) for control in part.findChildren(kind))
    return [control for control in found if control.accessibleName() == name and control.isVisibleTo(desk)]


class LessonHands:
    """A lesson's hands on the desk. Each public method is a verb of the lesson files."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def perform(self, gestures: Iterable[Gesture]) -> None:
        for verb, *arguments in gestures:
            getattr(self, verb)(*arguments)
            # Views take their new sizes here, and the next gesture may aim at one.
            QApplication.sendPostedEvents()

    def probe(self, where: str, bearing_deg: float = 0) -> None:
        self._desk.tab.select(None, place(self._desk.tab.snapshot, where).facing(bearing_deg))

    def go_to(self, text: str) -> None:
        self._desk.go_to.go(text, ask=False)

    def look(self, where: str, across: float) -> None:
        self._desk.panel.maps[0].frame(place(self._desk.tab.snapshot, where).position, across)

    def click(self, where: str) -> None:
        view = self._desk.panel.maps[0]
        view.click(view.pixel_of(place(self._desk.tab.snapshot, where).position))

    def drag(self, start: str, end: str) -> None:
        view, snapshot = self._desk.panel.maps[0], self._desk.tab.snapshot
        if handle := view.handle_at(view.pixel_of(place(snapshot, start).position)):
            handle.drag(place(snapshot, end).position)

    def type(self, name: str, text: str) -> None:
        for field in controls_named(self._desk, name, NumberField)[:1]:
            field.setText(text)
            field.setModified(True)
            field.editingFinished.emit()

    def choose(self, name: str, option: str) -> None:
        for choice in controls_named(self._desk, name, QComboBox)[:1]:
            choice.setCurrentText(option)
            choice.textActivated.emit(option)

    def press(self, name: str) -> None:
        for button in controls_named(self._desk, name, QAbstractButton)[:1]:
            button.click()

    def slide(self, name: str, share: float) -> None:
        for slider in controls_named(self._desk, name, QAbstractSlider)[:1]:
            slider.setSliderDown(True)
            slider.setSliderPosition(round(slider.minimum() + share * (slider.maximum() - slider.minimum())))
            slider.setSliderDown(False)
