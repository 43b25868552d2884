"""The tab: the outline and options beside the map."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox

from viewer.games.swg.frames import ENGINE_GRID, WIKI_GRID, Grid
from viewer.games.swg.inspecting import enterable_building
from viewer.games.swg.locating import only_adds_rooms
from viewer.games.swg.outlining import groups, order, search
from viewer.games.swg.reading import ids_of_other_scenes
from viewer.games.swg.scene import Scene
from viewer.games.swg.settings import Settings, SwgSnapshot
from viewer.games.swg.templates import Kind
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import counted
from viewer.model.tab import Tab
from viewer.ui.panels.base import Panel
from viewer.ui.panels.swg.row_actions import RowActions
from viewer.ui.panels.swg.scene_map import SceneMap
from viewer.ui.panels.swg.trail import Trail
from viewer.ui.rows.outline import Contents, Outline
from viewer.ui.widgets.controls import Choice, Section, action, column, holder, label, row, toggle, tool_button
from viewer.ui.widgets.number_row import NumberRow

_GRIDS = {"Engine's tiles, 2048 m": ENGINE_GRID, "Community wiki's, 1920 m": WIKI_GRID}


class SwgPanel(Panel[Scene, Settings]):
    keys = (("B", "enter or leave the building"), ("Ctrl+D", "duplicate the row"), ("Del", "delete the row"))

    def __init__(self, tab: Tab[Scene, Settings]) -> None:
        super().__init__(tab)
        self.map = SceneMap(tab)
        self.outline = Outline(tab, "template, id, script or objvar")
        self.row_actions = RowActions(self, tab)
        self.enter = action(
            self,
            "Enter building",
            "See the selection's building in its own frame",
            self._toggle_entered,
            "B",
            "floor-plan",
        )
        self.check_ids = action(
            self,
            "Check ids",
            "Read the other scenes of the checkout, and list the positive ids that this one shares with them",
            self._check_ids,
            icon="earth-plus",
        )
        self.edit_actions = [self.enter, *self.row_actions.all]
        self.trail = Trail(self.map, self.enter)
        self.wiki = toggle(
            "Community wiki's map",
            "Show the border and the 1920 m tiles that the community wiki describes. The game uses neither",
            self._show_wiki,
        )
        self.grid = Choice(
            "Tile grid",
            "The game uses 2048 m tiles; the community wiki describes 1920 m ones",
            _GRIDS,
            self._choose_grid,
        )
        self._grid_note = label("The game does not use this grid: its files count from the 2048 m one.", "dim")
        self.corner = NumberRow(self._give_corner, caption_px=48, copyable=False)
        self._corner_box = holder(
            column(label("The origin is unknown. Type this file's south-west corner:", "notice"), self.corner)
        )
        self._layer_box = column()
        self._layers = Section("Layers", holder(self._layer_box), is_open=False)
        self.layer_toggles: dict[str, QCheckBox] = {}
        self._listed: tuple[object, ...] = ()
        self._before_rooms: SwgSnapshot | None = None
        buttons = row(*map(tool_button, self.row_actions.all))
        buttons.insertWidget(0, tool_button(self.check_ids, with_text=True))
        buttons.insertStretch(1)
        buttons.setSpacing(0)
        options = column(self._corner_box, self._layers, self.wiki, self.grid, self._grid_note)
        picture = column(self.trail, self.map, stretch=1)
        picture.setSpacing(0)
        self.arrange(column(self.outline, buttons, options, stretch=0), holder(picture))
        self.picture = self.map

    def display(self, snapshot: SwgSnapshot, previous: SwgSnapshot | None) -> None:
        scene, settings = snapshot.document, snapshot.settings
        if previous is not None and previous.document is not scene:
            self._before_rooms = previous if only_adds_rooms(previous.document.paths, scene.paths) else None
        can_enter = enterable_building(snapshot) is not None
        if settings.entered and not can_enter:
            self.tab.configure(replace(settings, entered=False))
            return
        self.map.display(snapshot)
        self.row_actions.display(snapshot)
        self.enter.setEnabled(can_enter)
        self.enter.setText("Leave building" if settings.entered else "Enter building")
        self.trail.display(snapshot)
        self.check_ids.setEnabled(scene.folder is not None)
        self.grid.show_value(settings.grid)
        self.wiki.setChecked(settings.shows_wiki)
        self.wiki.setVisible(scene.is_planet)
        self.grid.setVisible(scene.is_planet and settings.shows_wiki)
        self._grid_note.setVisible(scene.is_planet and settings.grid is WIKI_GRID)
        if (listed := (scene.placements, settings.hidden_layers)) != self._listed:
            self._listed = listed
            self._list(snapshot)

    def first_view(self) -> None:
        """Room names only add to the open scene, so the user stays where they were."""
        before, self._before_rooms = self._before_rooms, None
        if before is None:
            super().first_view()
            return
        scene = self.tab.snapshot.document
        settings = self.tab.game.reloaded(before, scene)
        self.tab.select(None if before.selection is None else scene.row_like(before.document, before.selection))
        self.tab.configure(settings, before.probe)

    def reveal(self, points: Floats) -> None:
        snapshot = self.tab.snapshot
        if snapshot.selection is not None:
            layer = snapshot.document.assembly.copy_of(snapshot.selection).layer
            if layer in snapshot.settings.hidden_layers and snapshot.document.comparison is None:
                self._show_layer(layer, True)
        super().reveal(points)

    def _list(self, snapshot: SwgSnapshot) -> None:
        scene, hidden = snapshot.document, snapshot.settings.hidden_layers
        assembly = scene.assembly
        names, group = groups(scene)
        self.outline.display(
            Contents(
                scene.placements,
                ~assembly.in_layers(hidden),
                scene.name_of,
                lambda row: assembly.kind[row] == Kind.PLACEHOLDER or not assembly.placements.is_placed(row),
                partial(search, scene),
                names,
                group,
                f"world {scene.name}",
                order(scene),
                lambda row: assembly.kind[row] == Kind.BUILDING,
            )
        )
        self._corner_box.setVisible(any(copy.lacks_area and copy.layer not in hidden for copy in assembly.copies))
        corner = None if scene.given_corner is None else scene.given_corner[::2]
        self.corner.display("corner", "The x1 and z1 of the file's row in its areas table", ("x", "z"), corner, 0)
        for place, name in enumerate(assembly.layers):
            if name not in self.layer_toggles:
                self.layer_toggles[name] = toggle(name, "Show or hide this layer", partial(self._show_layer, name))
            self._layer_box.insertWidget(place, self.layer_toggles[name])
        self._layers.setVisible(len(assembly.layers) > 1)
        for name, box in self.layer_toggles.items():
            box.setVisible(name in assembly.layers)
            box.setText(f"{name} ({assembly.layers.get(name, 0):,})".replace("&", "&&"))
            box.setChecked(name not in hidden)

    def _show_layer(self, name: str, shown: bool) -> None:
        settings = self.tab.snapshot.settings
        hidden = settings.hidden_layers - {name} if shown else settings.hidden_layers | {name}
        self.tab.configure(replace(settings, hidden_layers=hidden))

    def _show_wiki(self, shown: bool) -> None:
        grid = WIKI_GRID if shown else ENGINE_GRID
        self.tab.configure(replace(self.tab.snapshot.settings, shows_wiki=shown, grid=grid))

    def _choose_grid(self, grid: Grid) -> None:
        self.tab.configure(replace(self.tab.snapshot.settings, grid=grid))

    def _toggle_entered(self) -> None:
        settings = self.tab.snapshot.settings
        self.tab.configure(replace(settings, entered=not settings.entered))

    def _check_ids(self) -> None:
        scene, say = self.tab.snapshot.document, self.tab.said.emit

        def deliver(ids: Mapping[int, str]) -> None:
            if scene is self.tab.snapshot.document:
                scene.check_ids_against(ids)
                self.tab.configure(self.tab.snapshot.settings)
                shared = sum(problem.code == "id-in-two-scenes" for problem in scene.problems)
                say(f"{counted(shared, 'id')} also used in other scenes" + ("; see Problems" if shared else ""))

        if scene.folder is not None:
            work = partial(ids_of_other_scenes, scene.folder)
            self.tab.work_requested.emit("Reading the other scenes", work, deliver, say)

    def _give_corner(self, numbers: list[float]) -> None:
        self.tab.snapshot.document.give_corner(np.array([numbers[0], 0, numbers[1]]))
        self.tab.select(self.tab.snapshot.selection)
        self.fit()
