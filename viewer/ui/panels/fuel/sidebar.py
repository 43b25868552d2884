"""The two conventions, and the steps between them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QVBoxLayout

from viewer.games.fuel.conversion import Misstep
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.frames import CONVENTIONS
from viewer.games.fuel.settings import FuelSettings
from viewer.geometry.conventions import Convention
from viewer.geometry.pipelines import Pipeline
from viewer.ui.panels.fuel.custom_form import CustomForm
from viewer.ui.widgets.controls import Choice, Section, column, form, holder, label, row, say, toggle

_AXIS_WAYS = {"Convert the axes": None, "Leave the axes alone": Misstep.NO_TURN, "Only swap y and z": Misstep.BARE_SWAP}
_STEPS = {
    Misstep.ORDER_KEPT: ("Reverse index order", "Without it, the model arrives inside out"),
    Misstep.V_KEPT: ("Flip V", "V becomes 1 - V. Without it, the texture arrives upside down"),
    Misstep.NODES_IGNORED: ("Apply object transforms", "Without it, each part arrives where its bare vertices are"),
    Misstep.NORMALS_AS_POINTS: (
        "Inverse transpose for normals",
        "Without it, normals take the matrix that points do, and lean wherever an object is stretched",
    ),
}


class Sidebar:
    def __init__(self, configure: Callable[[FuelSettings], object]) -> None:
        self._configure = configure
        self._settings = FuelSettings()
        tip = "The convention that the file's numbers are in. Only a converted file records it"
        self.source: Choice[Convention] = Choice(
            "File's convention", tip, {}, lambda source: configure(self._settings.with_source(source))
        )
        self.target: Choice[Convention] = Choice(
            "Target", "The convention to convert to", {}, lambda target: configure(self._settings.with_target(target))
        )
        self.custom = CustomForm(lambda custom: configure(self._settings.with_custom(custom)))
        tip = "What looked ahead on the screen still does; or, where both systems define it, a nose stays a nose"
        ways = {"the view": False, "the model's front": True}
        self.forward = Choice("Forward", tip, ways, partial(self._set, "wants_front"))
        tip = "Convert as a real importer or exporter does, by its own rule"
        self.via: Choice[Pipeline | None] = Choice(
            "Via", tip, {}, lambda via: configure(self._settings.with_pipeline(via))
        )
        self.via.view().setMinimumWidth(230)
        self._choices = form(
            {"File is in": self.source, "Convert to": self.target, "Via": self.via, "Keep": self.forward}
        )
        self._advice, self._summary = label(role="dim"), label(role="dim")
        self.axes = Choice("Axes step", "Do it rightly, skip it or do it wrong", _AXIS_WAYS, self._choose_axes)
        self.steps = {mistake: toggle(*words, partial(self._take_step, mistake)) for mistake, words in _STEPS.items()}
        self.steps_section = Section("Steps: try leaving one out", holder(column(self.axes, *self.steps.values())))
        self.normals = toggle("Normals", "Draw the file's normals", partial(self._set, "shows_normals"))
        self.d3d9 = toggle(
            "Direct3D 9 too", "Add a third view, as the game hands the model on", partial(self._set, "shows_d3d9")
        )
        tip = "Play the probe's rotation as each system's Euler angles, to see their order and gimbal lock"
        self.turns = toggle("Euler turns", tip, self._show_turns)

    def layout(self) -> QVBoxLayout:
        self._choices.insertRow(2, self.custom)
        self._choices.insertRow(1, self._advice)
        return column(
            *(self._choices, self._summary),
            self.steps_section,
            *(label("Show", "heading"), row(self.normals, self.d3d9), self.turns),
        )

    def display(self, model: FuelModel, settings: FuelSettings) -> None:
        self._settings = settings
        for choice, convention in ((self.source, settings.source), (self.target, settings.target)):
            choice.offer({each.label: each for each in (*CONVENTIONS.values(), settings.custom)})
            choice.show_value(convention)
        self.custom.setVisible(settings.uses_custom)
        self.custom.display(settings.custom)
        ways = {each.label: each for each in (*settings.pipelines, *filter(None, [settings.pipeline]))}
        self.via.offer({"no importer": None} | ways)
        self.via.show_value(settings.pipeline)
        self._choices.setRowVisible(self.via, bool(ways))
        self._choices.setRowVisible(self.forward, settings.pipeline is None)
        self.forward.show_value(settings.keeps_front)
        self.forward.setEnabled(settings.can_keep_front)
        say(self._advice, model.advice(settings.source))
        self._summary.setText(f"{settings.right.summary}. {settings.pipeline.caveat if settings.pipeline else ''}")
        self.axes.show_value(next((way for way in _AXIS_WAYS.values() if way in settings.mistakes), None))
        for mistake, is_needed in settings.needed_steps(model).items():
            self.steps[mistake].setEnabled(is_needed)
            self.steps[mistake].setChecked(is_needed and mistake not in settings.mistakes)
        self.normals.setChecked(settings.shows_normals)
        self.d3d9.setChecked(settings.shows_d3d9)
        self.turns.setChecked(settings.shows_turns)

    def _set(self, key: str, value: Any) -> None:
        self._configure(replace(self._settings, **{key: value}))

    def _show_turns(self, shown: bool) -> None:
        self._configure(replace(self._settings, shows_turns=shown, turned=1.0))

    def _choose_axes(self, way: Misstep | None) -> None:
        others = self._settings.mistakes - {Misstep.NO_TURN, Misstep.BARE_SWAP}
        self._set("mistakes", others if way is None else others | {way})

    def _take_step(self, mistake: Misstep, taken: bool) -> None:
        settings = self._settings
        mistakes = settings.mistakes - {mistake} if taken else settings.mistakes | {mistake}
        shows_normals = settings.shows_normals or mistake is Misstep.NORMALS_AS_POINTS
        self._configure(replace(settings, mistakes=mistakes, shows_normals=shows_normals))
