"""The buttons over the map that lead from the whole scene down to the probe."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from viewer.games.swg.formats.areas import Area, tile_area
from viewer.games.swg.frames import WORLD, tile_name
from viewer.games.swg.places import town_near
from viewer.games.swg.settings import SwgSnapshot
from viewer.ui.panels.swg.scene_map import SceneMap
from viewer.ui.widgets.controls import action, label, row, tool_button

_TOWN_METRES = 400
_LONGEST_NAME = 18


class ZoomTrail(QWidget):
    def __init__(self, view: SceneMap, enter: QAction) -> None:
        super().__init__()
        self._view = view
        self._area: Area | None = None
        self.to_scene = self._step("Whole scene", "See the whole scene", view.fit, "earth")
        self.to_area = self._step("Tile", "Zoom to the tile or area of the probe", self._show_area, "grid")
        self.to_probe = self._step("Close up", "Zoom in on the probe", self._show_probe, "magnify-plus-outline")
        layout = row(label("Zoom to", "dim", wrap=False))
        for command in (self.to_scene, self.to_area, self.to_probe):
            layout.addWidget(tool_button(command, with_text=True))
            layout.addWidget(label("\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", "dim", wrap=False))
        layout.addWidget(tool_button(enter, with_text=True))
        layout.addStretch()
        layout.setSpacing(1)
        layout.setContentsMargins(8, 0, 0, 0)
        self.setLayout(layout)
        # Long names must not push the inspector aside.
        self.setMinimumWidth(1)

    def display(self, snapshot: SwgSnapshot) -> None:
        scene, point = snapshot.document, snapshot.probe_in(WORLD.name)
        tile = tile_area(point) if scene.assembly.is_planet else None
        self._area = area = next((area for area in scene.assembly.areas if area.holds(point)), tile)
        self.to_area.setEnabled(area is not None)
        _name(self.to_scene, scene.name)
        _name(self.to_area, "area" if area is None else f"tile {tile_name(area.tile)}" if area.tile else area.name)
        _name(self.to_probe, town_near(scene, point) or "the probe")

    def _step(self, name: str, tip: str, show: Callable[[], None], icon: str) -> QAction:
        def leave_and_show() -> None:
            tab = self._view.tab
            tab.configure(replace(tab.snapshot.settings, entered=False))
            show()

        return action(self, name, tip, leave_and_show, icon=icon)

    def _show_area(self) -> None:
        if self._area is not None:
            self._view.frame(WORLD.link.inverse().points(self._area.outline))

    def _show_probe(self) -> None:
        self._view.frame(self._view.tab.snapshot.probe.position, _TOWN_METRES)


def _name(command: QAction, text: str) -> None:
    short = text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
    command.setIconText(short.replace("&", "&&"))
