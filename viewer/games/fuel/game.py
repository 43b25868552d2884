"""FUEL as the window and the command line see it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.files.bundled import resource
from viewer.files.source import Source
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.formats.model_file import SUFFIXES, read_model
from viewer.games.fuel.frames import CONVENTIONS, COORDINATES, CUSTOM, FUEL
from viewer.games.fuel.go_to import FuelGoTo
from viewer.games.fuel.inspector import FuelInspector
from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.settings import FuelSettings
from viewer.games.game import Game, Opening
from viewer.games.locating import Locator
from viewer.geometry.orbit import Orbit

FIRST_ORBIT = Orbit(-48, 20)


class Fuel(Game[FuelModel, FuelSettings]):
    coordinates = COORDINATES
    locator = Locator(SUFFIXES, SUFFIXES)
    inspector = FuelInspector()
    go_to = FuelGoTo()

    def open(self, paths: Sequence[Path], source: Source) -> FuelModel:
        return FuelModel.of(read_model(paths[-1], source), source.progress)

    def example(self, source: Source) -> FuelModel:
        """A pickup as a scene inside Blender. It is a glTF only because an OBJ has no object transforms."""
        file = read_model(resource("examples", "fuel", "pickup_in_blender.gltf"), source)
        return FuelModel.of(file, source.progress, CONVENTIONS["blender"])

    def opening(self, document: FuelModel, settings: FuelSettings | None) -> Opening[FuelSettings]:
        """Every step done rightly, and a face picked that is large, near and if possible textured."""
        settings = replace(settings or FuelSettings(), mistakes=frozenset(), played=1.0, turned=1.0)
        source = document.usual
        if source.name == CUSTOM.name:
            settings = settings.with_custom(source)
        targets = (settings.target, CONVENTIONS[FUEL.name], CONVENTIONS[document.file.usual_convention])
        settings = replace(settings, source=source, target=next(each for each in targets if each != source))
        towards_viewer = settings.frame_of(settings.source).link.directions(FIRST_ORBIT.plane_from_compass.linear[2])
        mesh = document.mesh
        nearness = np.minimum.reduceat((mesh.positions @ towards_viewer)[mesh.vertex], mesh.starts[:-1])
        looks = mesh.areas @ towards_viewer * settings.source.outward_sign
        merit, has_uvs = looks * (nearness - nearness.min()), np.isfinite(mesh.uvs[mesh.starts[:-1], 0])
        return Opening(settings, selection=MeshPick(int(np.lexsort((-merit, ~has_uvs))[0])))


GAME = Fuel()
