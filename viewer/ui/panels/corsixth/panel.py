"""The tab: options and the isometric map, over the view from above and the matrices, or an object's footprints."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.game_window import GameWindow
from viewer.games.corsixth.numbering import NUMBERINGS, Numbering
from viewer.games.corsixth.objects.standing import Standing
from viewer.games.corsixth.settings import CorsixThSettings, CorsixThSnapshot, Overlay
from viewer.geometry.arrays import Floats
from viewer.model.tab import Tab
from viewer.ui.canvas.map_view import MapView
from viewer.ui.panels.base import Panel
from viewer.ui.panels.corsixth.matrices import Matrices
from viewer.ui.panels.corsixth.object_controls import ObjectControls
from viewer.ui.panels.corsixth.sheet_view import SheetView
from viewer.ui.panels.corsixth.views import IsometricView, TopDownView
from viewer.ui.rows.outline import Outline
from viewer.ui.widgets.controls import Choice, button, column, form, holder, label, row, splitter, toggle
from viewer.ui.widgets.number_row import NumberRow

_MATRICES_PX = 350
#: The origin, and room on its left for the key to a tile.
_TOP_CORNER = ((0, 0, 0), (0, -14, 0))


class CorsixThPanel(Panel[Hospital, CorsixThSettings]):
    def __init__(self, tab: Tab[Hospital, CorsixThSettings]) -> None:
        super().__init__(tab)
        self.isometric = IsometricView(tab)
        self.top_down = TopDownView(tab, self.isometric)
        self.sheet = SheetView(tab)
        self.matrices = Matrices()
        self.matrices.setFixedWidth(_MATRICES_PX)
        self.outline = Outline(tab, "name, Lua tile or tile index")
        numberings: dict[str, Numbering | None] = {numbering.label: numbering for numbering in NUMBERINGS}
        self.numbering = Choice(
            "Labels",
            "Whose numbers to write on the grid: positions at corners, tiles at centres",
            numberings | {"none": None},
            lambda numbering: tab.configure(replace(tab.snapshot.settings, numbering=numbering)),
        )
        self.overlay = Choice(
            "Overlay",
            "Colour the tiles by a flag or by parcel, as the file stores them",
            {overlay.value: overlay for overlay in Overlay},
            lambda overlay: tab.configure(replace(tab.snapshot.settings, overlay=overlay)),
        )
        self.from_above = toggle(
            "From above",
            "Also show the map with north up",
            lambda shown: tab.configure(replace(tab.snapshot.settings, from_above=shown)),
        )
        self.teaching = toggle(
            "Matrices and tile key",
            "Show how a tile becomes pixels: the two matrices, a tile's steps and edges, and the origin",
            lambda shown: tab.configure(replace(tab.snapshot.settings, teaching=shown)),
        )
        change = self.isometric.set_game_window
        self.window_size = _number_row(lambda size: change(self._game_window.resized(size)))
        self.window_offset = _number_row(lambda offset: change(self._game_window.scrolled_to(offset)))
        self.window_zoom = _number_row(lambda zoom: change(self._game_window.zoomed(zoom[0])))
        self.limit = toggle(
            "Scroll limit",
            "Keeps the window's centre inside the thin diamond. It is on in play, and off in the map editor",
            lambda limited: change(self._game_window.with_limit(limited)),
        )
        self.restart = button("To camera", "Put the window where the game starts it, at zoom 1", self._restart)
        self.objects = ObjectControls(tab)
        self._map_controls = holder(
            column(
                form({"Labels": self.numbering, "Overlay": self.overlay}),
                self.from_above,
                self.teaching,
                label("Game window", "heading"),
                label("Drag its frame or its corner.", "dim"),
                self.window_size,
                self.window_offset,
                self.window_zoom,
                row(self.limit, self.restart, stretch=0),
            )
        )
        self._below = holder(row(self.top_down, self.matrices, stretch=0))
        # With large text it is cut off, rather than push the window off a small screen.
        self._below.setMinimumWidth(_MATRICES_PX // 2)
        parts = splitter(Qt.Orientation.Vertical, {self.isometric: 6800, self._below: 3200, self.sheet: 5400})
        self.arrange(column(self._map_controls, self.objects, self.outline, stretch=2), parts)
        self.sheet.hide()

    @property
    def maps(self) -> list[MapView]:
        return [view for view in (self.isometric, self.top_down, self.sheet) if view.isVisibleTo(self)]

    def display(self, snapshot: CorsixThSnapshot, previous: CorsixThSnapshot | None) -> None:
        settings, window = snapshot.settings, snapshot.settings.window
        self.numbering.show_value(settings.numbering)
        self.overlay.show_value(settings.overlay)
        self.window_size.display("size", "The window's width and height in pixels", ("w", "h"), window.size, 0)
        self.window_offset.display("offset", "The absolute screen pixel at its top left", ("x", "y"), window.offset, 0)
        self.window_zoom.display("zoom", "Above 1 magnifies. It zooms about its centre", ("",), [window.zoom], 3)
        self.limit.setChecked(window.limited)
        self.from_above.setChecked(settings.from_above)
        self.teaching.setChecked(settings.teaching)
        self.objects.display(snapshot)
        self._show_parts(snapshot)
        if self.matrices.isVisibleTo(self):
            self.matrices.display(snapshot)
        if previous is not None and previous.document.map_path is None and snapshot.document.map_path is not None:
            self.isometric.set_game_window(window.started_on(snapshot.document.camera_lua))
            self.first_view()

    def _show_parts(self, snapshot: CorsixThSnapshot) -> None:
        """The sheet takes the place of what is for teaching, since there is no room for both."""
        settings, has_map = snapshot.settings, snapshot.document.map_path is not None
        has_sheet = not has_map or (settings.footprints and bool(snapshot.document.entries))
        self._map_controls.setVisible(has_map)
        self.isometric.setVisible(has_map)
        self.sheet.setVisible(has_sheet)
        self.top_down.setVisible(settings.from_above)
        self.matrices.setVisible(settings.teaching)
        self._below.setVisible(not has_sheet and (settings.from_above or settings.teaching))
        for switch in (self.from_above, self.teaching):
            switch.setVisible(not has_sheet)

    def reveal(self, points: Floats) -> None:
        """The numbers of a footprint's row are offsets, and the probe is where those lead on the map."""
        snapshot = self.tab.snapshot
        is_offset = snapshot.document.entry_at(snapshot.inspected.current) is not None
        super().reveal(snapshot.probe.position[None] if is_offset else points)

    def first_view(self) -> None:
        """The whole map, unless there is something to look at closely: an object, or the example's few buildings."""
        snapshot = self.tab.snapshot
        self.sheet.fit()
        if snapshot.document.is_example:
            self.isometric.frame(
                np.vstack([*_TOP_CORNER, snapshot.document.buildings, self.isometric.window_corners]), padding=0.09
            )
        elif standing := Standing.of(snapshot):
            self.isometric.frame(standing.compass_from_used.points((0, 0)), self.isometric.close_up)
        else:
            self.isometric.fit()

    @property
    def _game_window(self) -> GameWindow:
        return self.tab.snapshot.settings.window

    def _restart(self) -> None:
        self.isometric.set_game_window(self._game_window.started_on(self.tab.snapshot.document.camera_lua))
        self.isometric.reveal(self.isometric.window_corners)


def _number_row(on_edit: Callable[[list[float]], object]) -> NumberRow:
    return NumberRow(on_edit, caption_px=44, copyable=False)
