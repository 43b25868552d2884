"""FUEL as the window and the command line see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.files.bundled import resource
from viewer.files.progress import Progress
from viewer.games.base import Game, Opening, Quantity, Reading
from viewer.games.fuel import inspecting, snippets
from viewer.games.fuel.conversion import Mistake
from viewer.games.fuel.frames import CONVENTIONS, FUEL
from viewer.games.fuel.model import SUFFIXES, Model, read_model
from viewer.games.fuel.picks import Pick
from viewer.games.fuel.settings import FuelSnapshot, Settings
from viewer.games.inspection import Inspection
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import counted
from viewer.geometry.orbit import Orbit
from viewer.geometry.pose import Pose
from viewer.geometry.working import point_text
from viewer.rows.problems import Problem

FIRST_ORBIT = Orbit(-48, 20)


class Fuel(Game[Model, Settings]):
    euler_order = "ZYX"  # Blender's "XYZ".
    rotation_form = "xyzw"
    suffixes = folder_suffixes = SUFFIXES
    go_to_hint = "EMD_SetStartPos 1 0.5 -2"

    def open(self, paths: Sequence[Path], progress: Progress) -> Model:
        return Model(read_model(paths[-1], progress), progress=progress)

    def example(self) -> Model:
        """It stands for a scene inside Blender, and is a glTF only because an OBJ has no object transforms."""
        file = read_model(resource("examples", "fuel", "pickup_in_blender.gltf"), Progress())
        return Model(file, CONVENTIONS["blender"])

    def opening(self, document: Model, settings: Settings | None) -> Opening[Settings]:
        """It opens on a face that is large, near and if possible textured, with every step done rightly."""
        settings = replace(settings or Settings(), source=document.usual, mistakes=frozenset(), played=1.0)
        if settings.target == settings.source:
            settings = replace(settings, target=CONVENTIONS[FUEL.name])
        towards_viewer = settings.frame_of(settings.source).link.directions(FIRST_ORBIT.plane_from_compass.linear[2])
        mesh = document.mesh
        nearness = np.minimum.reduceat((mesh.positions @ towards_viewer)[mesh.vertex], mesh.starts[:-1])
        looks = mesh.areas @ towards_viewer * settings.source.outward_sign
        merit, has_uvs = looks * (nearness - nearness.min()), np.isfinite(mesh.uvs[mesh.starts[:-1], 0])
        return Opening(settings, selection=int(np.lexsort((-merit, ~has_uvs))[0]))

    def contents(self, document: Model) -> str:
        mesh = document.mesh
        return counted(mesh.face_count, "face") + (f" in {len(mesh.parts):,} nodes" if len(mesh.parts) > 1 else "")

    def problems(self, snapshot: FuelSnapshot) -> Sequence[Problem]:
        return snapshot.document.problems_in(snapshot.settings.source)

    def live_frames(self, snapshot: FuelSnapshot) -> Sequence[Frame]:
        settings = snapshot.settings
        return (settings.frame_of(settings.custom),) if settings.uses_custom else ()

    def pose_of(self, snapshot: FuelSnapshot, row: int) -> Pose:
        mesh, settings = snapshot.document.mesh, snapshot.settings
        compass_from_file = settings.frame_of(settings.source).link.inverse()
        return snapshot.probe.at(compass_from_file.points(Pick.of(mesh, row).position(mesh)))

    def inspect(self, snapshot: FuelSnapshot) -> Inspection:
        return inspecting.inspect(snapshot)

    def copies(self, snapshot: FuelSnapshot) -> Mapping[str, str]:
        return snippets.copies(snapshot)

    def readout(self, snapshot: FuelSnapshot, point: Floats) -> str:
        frames = (snapshot.tree[name] for name in snapshot.inspection.frames)
        return " | ".join(f"{frame.label} {point_text(frame, frame.link.points(point), 2)}" for frame in frames)

    def quantities(self, snapshot: FuelSnapshot) -> Mapping[str, Quantity]:
        settings = snapshot.settings
        return {mistake.name.lower(): mistake in settings.mistakes for mistake in Mistake}

    def read_text(self, snapshot: FuelSnapshot, text: str) -> Sequence[Reading]:
        return snippets.read_text(snapshot, text)
