"""Does what a user would, for a lesson's set-up and its "Show me". Controls go by their accessible names."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QWidget

from viewer.learn.lessons import Gesture
from viewer.learn.quantities import place
from viewer.ui.desk.desk import Desk
from viewer.ui.sharing.sights import lay_out_now
from viewer.ui.widgets.number_row import NumberField

W = TypeVar("W", bound=QWidget)


def controls_named(desk: Desk, name: str, kind: type[W]) -> list[W]:
    """Those that are on show, or would be if no side panel were hidden."""
    parts = [*(part for at in range(desk.panel.count()) if (part := desk.panel.widget(at))), desk.inspector]
    found = ((each, part) for part in parts for each in (part, *part.findChildren(kind)) if isinstance(each, kind))
    return [control for control, part in found if control.accessibleName() == name and control.isVisibleTo(part)]


def controls_worked(desk: Desk, gestures: Iterable[Gesture]) -> list[QWidget]:
    names = [name for verb, name, *_ in gestures if verb in ("type", "choose", "press", "slide")]
    return [control for name in names for control in controls_named(desk, name, QWidget)]


class LessonHands:
    """A lesson's hands on the desk. Each public method is a verb of the lesson files."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def perform(self, gestures: Iterable[Gesture]) -> None:
        for verb, *arguments in gestures:
            getattr(self, verb)(*arguments)
            # Views take their new sizes here, and the next gesture may aim at one.
            lay_out_now()

    def probe(self, where: str, bearing_deg: float = 0) -> None:
        self._desk.tab.select(None, place(self._desk.tab.snapshot, where).facing(bearing_deg))

    def face(self, bearing_deg: float) -> None:
        self._desk.tab.place(self._desk.tab.snapshot.probe.facing(bearing_deg))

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
