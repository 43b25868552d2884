"""Reads a scene's terrain, and the layouts and flattenings of its buildings. Only files that are named are read."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.ground import GroundFinder
from viewer.games.swg.copies import CLIENT
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.building_plan import BuildingPlan, read_building_plan
from viewer.games.swg.formats.template_file import LAYOUT_KEY, TERRAIN_MODIFICATION_KEY, TemplateFiles
from viewer.games.swg.ground.files import GroundFiles
from viewer.games.swg.ground.folders import Folders
from viewer.games.swg.ground.site import site_of
from viewer.games.swg.templates import ObjectKind, shared_template
from viewer.games.swg.terrain.lay_file import read_flattening
from viewer.games.swg.terrain.layers import Layer
from viewer.games.swg.terrain.surface import Terrain
from viewer.games.swg.terrain.trn_file import read_terrain
from viewer.geometry.surface import Surface
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem, Severity

T = TypeVar("T")


class SwgGroundFinder(GroundFinder[Scene]):
    gain = "terrain and rooms"
    folder_hint = "serverdata, which holds terrain and appearance"
    suffixes = (".trn", ".pob")

    def find(self, document: Scene, source: Source, folder: Path | None) -> GroundFiles | None:
        folders = Folders.around([*document.assembly.sheets, *document.paths], folder, source.store)
        ground = _GroundReader(folders, source).ground(document) if folders.data else None
        if ground is not None:
            site_of(ground, document.assembly)  # It is kept, so the window need not wait for the flattening.
        return ground

    def surface_in(self, file: Path, source: Source) -> Surface:
        data = source.read(file)
        if file.suffix.lower() == ".pob":
            return read_building_plan(data, file, source.read).rooms
        if (terrain := read_terrain(data, file, source.read)) is None:
            raise InputError("this is the terrain file of a scene in space, which has no ground", file)
        return terrain


class _GroundReader:
    """Gathers the ground of one scene. A file that is absent is passed over, and one that is bad is a problem."""

    def __init__(self, folders: Folders, source: Source) -> None:
        self._folders, self._source = folders, source
        self._templates = TemplateFiles(*folders.templates, source.read) if folders.templates else None
        self._problems: dict[Path, Problem] = {}

    def ground(self, scene: Scene) -> GroundFiles | None:
        terrain = self._unless_bad(lambda: self._terrain(scene.name))
        templates = _building_templates(scene)
        plans = self._plans(scene, templates)
        flattenings, unknown, flattening_named = {}, {}, cache(self._flattening)
        for template in templates if terrain else ():
            try:
                if template.startswith("object/building/") and (
                    name := self._value(template, TERRAIN_MODIFICATION_KEY)
                ):
                    flattenings[template] = flattening_named(name)
            except InputError as error:
                self._note(error)
                unknown[template] = error.file
        if not (terrain or plans or self._problems):
            return None
        return GroundFiles(terrain, plans, flattenings, unknown, tuple(self._problems.values()))

    def _plans(self, scene: Scene, templates: Sequence[str]) -> dict[str, BuildingPlan]:
        sheets = (copy.sheet for copy in scene.assembly.copies if copy.layer != CLIENT)
        crcs = {template: crc for sheet in sheets for template, crc in sheet.layout_crcs.items()}
        plans, plan_named, layouts_by_crc = {}, cache(self._plan), cache(self._folders.layouts_by_crc)
        for done, template in enumerate(templates):
            self._source.progress.report(done / len(templates), "Reading the buildings")
            name = self._unless_bad(partial(self._value, template, LAYOUT_KEY))
            if name is None and template in crcs:
                name = layouts_by_crc().get(crcs[template])
            if name and (plan := self._unless_bad(partial(plan_named, name))):
                plans[template] = plan
        return plans

    def _value(self, template: str, key: str) -> str:
        if self._templates is None or not template.startswith("object/"):
            raise InputError("the template has no source to read")
        is_shared = template == shared_template(template)
        return self._templates.shared_value(template, key) if is_shared else self._templates.value(template, key)

    def _terrain(self, scene_name: str) -> Terrain | None:
        path = self._folders.file(f"terrain/{scene_name}.trn")
        terrain = read_terrain(self._source.read(path), path, self._source.read)
        for doubt in terrain.doubts if terrain else ():
            if doubt.of_heights:
                file = doubt.missing_bitmap or path
                cause = doubt.cause.replace(f"{file}: ", "this bitmap of the terrain is left out: ")
                message = (
                    f"{cause}. Where that bears on the ground, the heights shown may be wrong, and no row is checked "
                    "for being buried or floating."
                )
                self._problems.setdefault(file, Problem(Severity.WARNING, "ground-in-doubt", message, file))
        return terrain

    def _plan(self, name: str) -> BuildingPlan:
        path = self._folders.file(name)
        plan = read_building_plan(self._source.read(path), path, self._source.read)
        for error in (*plan.missing_floors, *plan.broken_floors):
            self._note(error)
        return plan

    def _flattening(self, name: str) -> Layer:
        path = self._folders.file(name)
        return read_flattening(self._source.read(path), path, self._source.read)

    def _unless_bad(self, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except InputError as error:
            self._note(error)
            return None

    def _note(self, error: InputError) -> None:
        if error.file is not None and self._folders.has(error.file):
            message = f"{error.cause}. The ground is shown and checked without it."
            self._problems.setdefault(error.file, Problem(Severity.WARNING, "unreadable-ground", message, error.file))


def _building_templates(scene: Scene) -> list[str]:
    placements = scene.placements
    is_built = np.isin(scene.assembly.kind, (ObjectKind.STRUCTURE, ObjectKind.BUILDING))
    codes = np.unique(placements.name.codes[is_built & (placements.parent == NO_PARENT)])
    return [placements.name.values[code] for code in codes.tolist()]
