"""The tab: source and target in 3D, the slider, and the two UV squares."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.game import FIRST_ORBIT
from viewer.games.fuel.inspector import picked
from viewer.games.fuel.settings import FuelSettings, FuelSnapshot
from viewer.games.fuel.stages import d3d9_stage, source_stage, target_stage
from viewer.geometry.arrays import IDENTITY, Floats
from viewer.geometry.euler import EulerFields
from viewer.geometry.orbit import Orbit
from viewer.geometry.pose import Pose
from viewer.model.tab import Tab
from viewer.ui.panels.base import Panel
from viewer.ui.panels.fuel.camera import Camera
from viewer.ui.panels.fuel.exporting import Exporter
from viewer.ui.panels.fuel.model_view import ModelView
from viewer.ui.panels.fuel.player import Player
from viewer.ui.panels.fuel.sidebar import Sidebar
from viewer.ui.panels.fuel.textures import Textures, back_colour
from viewer.ui.panels.fuel.uv_view import UvView
from viewer.ui.widgets.controls import action, button, column, holder, label, row
from viewer.ui.widgets.theme import current_theme

_VIEWPOINTS = {
    "3D": ("Look from a corner", FIRST_ORBIT),
    "Front": ("Look into the screen, as each system's own picture of its axes does", Orbit(0, 0)),
    "Side": ("Look from the right", Orbit(-90, 0)),
    "Top": ("Look down", Orbit(0, 90)),
}
_HINT = "A picked face's corners are numbered in index order."
_TURNS_HINT = "one rotation, by each system's own turns, innermost ring first"
# An unturned probe has no turns to show, so it is given these.
_FIRST_TURNS, _FIRST_ANGLES_DEG = EulerFields("ZYX"), (40, 30, 60)
_STAGES = {"Source": source_stage, "Target": target_stage, "Direct3D 9": d3d9_stage}


class FuelPanel(Panel[FuelModel, FuelSettings]):
    keys = (("Alt+Arrows", "orbit the model"), ("Arrows", "on a texture, move the UV point"))
    mouse_hint = "Click to inspect · drag to orbit · Shift-drag to pan · wheel to zoom · right click to copy"

    def __init__(self, tab: Tab[FuelModel, FuelSettings]) -> None:
        super().__init__(tab)
        snapshot = tab.snapshot
        self.camera = Camera(self)
        self._textures = Textures((), current_theme())
        self.views = [ModelView(tab, self.camera, name, of(snapshot), self._textures) for name, of in _STAGES.items()]
        self.uv_views = [UvView(f"{view.title} UVs", view.stage, self._move_uv) for view in self.views[:2]]
        self.uv_views[1].box.link_to(self.uv_views[0].box)
        self._file_uv, self._material = np.full(2, 0.5), 0
        tip = "From the file's numbers as they are, to the finished conversion"
        self.player = Player("Conversion", tip, self._play_to)
        tip = "From no rotation to the probe's, one Euler angle at a time"
        self.turns_player = Player("Turns", tip, lambda to: tab.configure(replace(tab.snapshot.settings, turned=to)))
        self.sidebar = Sidebar(self._configure)
        self.viewpoints = {
            name: button(name, tip, partial(self.camera.turn_to, orbit)) for name, (tip, orbit) in _VIEWPOINTS.items()
        }
        self._swatch = label(wrap=False)
        tip = "Write the model in the target's convention, with every step done rightly"
        self.export = button("Export converted model…", tip, Exporter(self, tab).export)
        self.edit_actions = [action(self, "Export converted model…", tip, self.export.click)]
        self.sidebar.steps_section.toggled.connect(self._show_steps)
        self.arrange(self._sidebar(), self._picture())

    def display(self, snapshot: FuelSnapshot, previous: FuelSnapshot | None) -> None:
        if previous is None or previous.document is not snapshot.document:
            self._file_uv, self._material = np.full(2, 0.5), snapshot.document.mesh.first_mapped_material
            self.recolour()
        elif previous.settings != snapshot.settings:
            self._restage(snapshot)
        if previous is None or previous.document.is_example != snapshot.document.is_example:
            self.sidebar.steps_section.set_open(snapshot.document.is_example)
            self.player.setVisible(snapshot.document.is_example)
        mesh, pick = snapshot.document.mesh, picked(snapshot)
        if pick is not None:
            self._material = int(mesh.material[pick.face])
            if (uv := pick.mean(mesh, mesh.uvs)) is not None:
                self._file_uv = uv
        self._show_uvs()

    def recolour(self) -> None:
        self._textures = Textures(self.tab.snapshot.document.mesh.materials, current_theme())
        self._swatch.setStyleSheet(f"background: {back_colour(current_theme())}; border-radius: 3px")
        self._restage(self.tab.snapshot)

    def fit(self) -> None:
        self.camera.fit(np.vstack([view.stage.extent for view in self.views[:2]]))
        self.uv_views[0].fit()

    def reveal(self, points: Floats) -> None:
        self.views[0].reveal(points)

    def shut_down(self) -> None:
        self.player.stop()
        self.turns_player.stop()

    def _sidebar(self) -> QVBoxLayout:
        for each in self.viewpoints.values():
            each.setMinimumWidth(40)
        self._swatch.setFixedSize(12, 12)
        layout = self.sidebar.layout()
        layout.addLayout(row(*self.viewpoints.values()))
        layout.addLayout(row(self._swatch, label("Back of a face, which is culled", "dim"), stretch=1))
        layout.addWidget(label(_HINT, "dim"))
        layout.addStretch()
        layout.addWidget(self.export)
        return layout

    def _picture(self) -> QWidget:
        models, squares = row(gap_px=2), row(gap_px=2)
        for layout, views in ((models, self.views), (squares, self.uv_views)):
            for view in views:
                view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
                layout.addWidget(view, 1)
        self._squares = holder(squares)
        picture = column(models, self.turns_player, self.player, self._squares, gap_px=0)
        picture.setStretch(0, 2)
        picture.setStretch(3, 1)
        return holder(picture)

    def _restage(self, snapshot: FuelSnapshot) -> None:
        settings = snapshot.settings
        self.sidebar.display(snapshot.document, settings)
        self.player.display(settings.played, settings.chosen.playing_words(settings.played))
        self.turns_player.display(settings.turned, _TURNS_HINT)
        self.turns_player.setVisible(settings.shows_turns)
        self._squares.setVisible(snapshot.document.mesh.has_uvs and not settings.shows_turns)
        if not settings.shows_turns:
            self.turns_player.stop()
        for view, stage_of in zip(self.views, _STAGES.values(), strict=True):
            view.stage = stage_of(snapshot)
            view.textures, view.ground_extent = self._textures, self.views[0].stage.extent
        source, target, third = self.views
        source.title = f"{settings.source.label}: the file"
        target.title = f"{settings.target.label}: " + (
            "your steps" if settings.mistakes else "converting" if settings.played < 1 else "converted"
        )
        third.setVisible(settings.shows_d3d9)

    def _configure(self, settings: FuelSettings) -> None:
        """Takes new settings. The probe stays on what is picked, wherever another convention puts that."""
        before = self.tab.snapshot
        probe = before.probe
        if settings.shows_turns > before.settings.shows_turns and np.allclose(probe.rotation, IDENTITY):
            probe = Pose(probe.position, _FIRST_TURNS.matrix(_FIRST_ANGLES_DEG))
        self.tab.configure(settings, probe)
        after = self.tab.snapshot
        if (pick := picked(before)) is not None and picked(after) is None:
            self.tab.select(pick)
        if not source_stage(before).compass_from_file.is_like(source_stage(after).compass_from_file):
            self.fit()

    def _show_steps(self, is_open: bool) -> None:
        """Shows or hides the slider with the steps. Folding them away leaves none undone out of sight."""
        self.player.setVisible(is_open)
        if not is_open:
            self.player.stop()
            self._configure(replace(self.tab.snapshot.settings, mistakes=frozenset(), played=1.0))

    def _play_to(self, played: float) -> None:
        self.camera.stir()
        self.tab.configure(replace(self.tab.snapshot.settings, played=played))

    def _move_uv(self, file_uv: Floats) -> None:
        self._file_uv = file_uv
        point, probe = self.views[0].stage.surface_at(file_uv, self._material), self.tab.snapshot.probe
        self.tab.select(None, None if point is None else probe.at(point))

    def _show_uvs(self) -> None:
        for square, view in zip(self.uv_views, self.views, strict=False):
            square.display(view.stage, self._material, self._textures.images[self._material], self._file_uv)
