"""The tab: the outline and options beside the map."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.swg.document import Scene
from viewer.games.swg.drawing.map_contents import enterable_building
from viewer.games.swg.drawing.plan_storeys import visited
from viewer.games.swg.editing import commands
from viewer.games.swg.frames import ENGINE_GRID, FARTHEST_INDOORS, WIKI_GRID, Grid
from viewer.games.swg.reading import ids_of_other_scenes
from viewer.games.swg.settings import SwgSettings, SwgSnapshot
from viewer.geometry.numbers import counted
from viewer.model.loading import Loader
from viewer.model.tab import Tab
from viewer.ui.panels.base import Panel
from viewer.ui.panels.swg import buildings
from viewer.ui.panels.swg.scene_map import SceneMap
from viewer.ui.panels.swg.trail import ZoomTrail
from viewer.ui.rows.layers import Layers
from viewer.ui.rows.outline import Outline
from viewer.ui.widgets.controls import Choice, action, column, holder, label, toggle, tool_button
from viewer.ui.widgets.dialogs import choose
from viewer.ui.widgets.number_row import NumberRow
from viewer.ui.widgets.throttle import Afterwards

_GRIDS = {"Engine's tiles, 2048 m": ENGINE_GRID, "Community wiki's, 1920 m": WIKI_GRID}
# The first look at new ground has the interpreter to itself for this long.
_FIRST_RELIEF_MS = 400


class SwgPanel(Panel[Scene, SwgSettings]):
    keys = (("B", "enter or leave the building"),)

    def __init__(self, tab: Tab[Scene, SwgSettings]) -> None:
        super().__init__(tab)
        self.map = SceneMap(tab)
        self._preparer = Loader(self)
        self._prepare_soon = Afterwards(self, self._prepare_plans, _FIRST_RELIEF_MS)
        self.outline = Outline(tab, "template, id, script or objvar")
        self.layers = Layers(self, tab)
        self.enter = action(
            self,
            "Enter building",
            "See the building of the selection or the probe in its own frame",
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
        self.into_cell = action(
            self,
            "Move into a cell…",
            "Put it in a room, keeping its world pose",
            lambda: self.edit(self._into_chosen_cell),
            icon="location-enter",
        )
        self.outdoors = action(
            self,
            "Move outdoors",
            "Take it out of its room, keeping its world pose",
            lambda: self.edit(lambda snapshot: commands.move_outdoors(snapshot.document, snapshot.selection.rows)),
            icon="location-exit",
        )
        self.edit_actions = [self.enter, self.into_cell, self.outdoors]
        self.trail = ZoomTrail(self.map, self.enter)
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
        self.corner.typed_unit = "m"
        self._corner_box = holder(
            column(label("The origin is unknown. Type this file's south-west corner:", "notice"), self.corner)
        )
        self.planet = Choice[str]("Planet", "The planet whose screenplays are shown", {}, self._choose_planet)
        self._check_button = tool_button(self.check_ids, with_text=True)
        options = column(self._check_button, self._corner_box, self.layers, self.wiki, self.grid, self._grid_note)
        picture = column(self.trail, self.map, stretch=1)
        picture.setSpacing(0)
        self.arrange(column(self.planet, self.outline, options, stretch=1), holder(picture))

    def display(self, snapshot: SwgSnapshot, previous: SwgSnapshot | None) -> None:
        scene, settings = snapshot.document, snapshot.settings
        can_enter = enterable_building(snapshot) is not None
        if settings.entered and not can_enter:
            self.tab.configure(replace(settings, entered=False))
            return
        self.map.display(snapshot, previous)
        if scene.ground and not scene.is_example and (previous is None or previous.document.ground is not scene.ground):
            self._prepare_soon.start()
        assembly, rows = scene.assembly, snapshot.inspected.rows
        self.into_cell.setEnabled(commands.can_change_rooms(scene, rows))
        self.outdoors.setEnabled(self.into_cell.isEnabled() and bool(scene.placements.depth[list(rows)].all()))
        self.enter.setEnabled(can_enter or visited(snapshot, None) is not None)
        self.enter.setText("Leave building" if settings.entered else "Enter building")
        self.trail.display(snapshot)
        self.check_ids.setEnabled(scene.folder is not None)
        self._check_button.setVisible(scene.folder is not None)
        self.planet.offer({planet: planet for planet in sorted(scene.planets)})
        self.planet.show_value(scene.name)
        self.planet.setVisible(scene.has_only_screenplays and len(scene.planets) > 1)
        self.grid.show_value(settings.grid)
        self.wiki.setChecked(settings.shows_wiki)
        self.wiki.setVisible(assembly.is_planet)
        self.grid.setVisible(assembly.is_planet and settings.shows_wiki)
        self._grid_note.setVisible(assembly.is_planet and settings.grid is WIKI_GRID)
        unplaced = {copy.layer for copy in assembly.copies if copy.lacks_area}
        self._corner_box.setVisible(bool(unplaced - snapshot.hidden_layers))
        corner = None if assembly.given_corner is None else assembly.given_corner[::2]
        self.corner.display("corner", "The x1 and z1 of the file's row in its areas table", ("x", "z"), corner, 0)

    def shut_down(self) -> None:
        self._prepare_soon.stop()
        self._preparer.shut_down()

    def _prepare_plans(self) -> None:
        if ground := self.tab.snapshot.document.ground:
            plans = dict.fromkeys(ground.plans.values())
            self._preparer.run("Drawing", lambda _: buildings.prepare(plans), lambda _: None, self.tab.said.emit)

    def _into_chosen_cell(self, snapshot: SwgSnapshot) -> Edit | None:
        scene, rows = snapshot.document, snapshot.selection.rows
        if not (cells := commands.cells_near(scene, rows[-1])):
            raise InputError(f"no building with cells is open within {FARTHEST_INDOORS} m of it")
        names = [f"{scene.name_of(scene.outermost(c))}: {scene.name_of(c)} ({scene.place_of(c)})" for c in cells]
        question = "Choose the room. If its floor is known, the one that it stands in comes first; then the nearest."
        index = choose(self, "Move into a cell", question, names)
        return None if index is None else commands.move_into(scene, rows, cells[index])

    def _show_wiki(self, shown: bool) -> None:
        grid = WIKI_GRID if shown else ENGINE_GRID
        self.tab.configure(replace(self.tab.snapshot.settings, shows_wiki=shown, grid=grid))

    def _choose_planet(self, planet: str) -> None:
        self.tab.select(None)
        self.tab.revise(self.tab.snapshot.document.on_planet(planet))
        self.tab.ground_wanted.emit()
        self.fit()

    def _choose_grid(self, grid: Grid) -> None:
        self.tab.configure(replace(self.tab.snapshot.settings, grid=grid))

    def _toggle_entered(self) -> None:
        snapshot = self.tab.snapshot
        settings = snapshot.settings
        if enterable_building(snapshot) is None and (visit := visited(snapshot, None)):
            self.tab.select(visit[0].row, snapshot.probe)
        self.tab.configure(replace(settings, entered=not settings.entered))

    def _check_ids(self) -> None:
        scene, say = self.tab.snapshot.document, self.tab.said.emit

        def deliver(ids: Mapping[int, str]) -> None:
            if (now := self.tab.snapshot.document).folder == scene.folder:
                self.tab.revise(replace(now, ids_elsewhere=ids))
                shared = sum(problem.code == "id-in-two-scenes" for problem in self.tab.snapshot.problems)
                say(f"{counted(shared, 'id')} also used in other scenes" + ("; see Problems" if shared else ""))

        if scene.folder is not None:
            work = partial(ids_of_other_scenes, scene.folder)
            self.tab.work_requested.emit("Reading the other scenes", work, deliver, say)

    def _give_corner(self, numbers: list[float]) -> None:
        self.tab.revise(self.tab.snapshot.document.with_corner(*numbers))
        self.fit()
