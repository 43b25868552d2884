"""Star Wars Galaxies as the window and the command line see it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from viewer.files.bundled import resource
from viewer.files.edits import Edit
from viewer.files.progress import Progress
from viewer.games.base import Game, Opening, Reading, ground_text
from viewer.games.inspection import Inspection
from viewer.games.swg import copying, editing, inspecting, locating, snippets
from viewer.games.swg.assembly import CLIENT, UNLISTED
from viewer.games.swg.checks.identity import positive_ids, shared_ids
from viewer.games.swg.frames import WORLD
from viewer.games.swg.reading import open_scene
from viewer.games.swg.scene import LEFT_OUT_LAYERS, Scene
from viewer.games.swg.settings import Settings, SwgSnapshot
from viewer.games.swg.templates import Kind
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.frames import Frame
from viewer.geometry.pose import Pose
from viewer.rows.problems import Problem


class StarWarsGalaxies(Game[Scene, Settings]):
    euler_order = "YXZ"
    rotation_form = "wxyz"
    suffixes = (".tab", ".iff", ".ws", ".sdb")
    go_to_hint = "/waypoint 3561 -4795"

    def claims(self, path: Path) -> bool:
        return bool(locating.scenes_under(path)) if path.is_dir() else super().claims(path)

    def parts(self, path: Path) -> Sequence[Path]:
        return locating.scenes_under(path) if path.is_dir() else (path,)

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        return locating.combined(open_paths, path)

    def open(self, paths: Sequence[Path], progress: Progress) -> Scene:
        return open_scene(paths, progress)

    def example(self) -> Scene:
        folder = resource("examples", "swg")
        return self.open([folder / "datatables" / "buildout" / "tessara", folder / "building_cells.sdb"], Progress())

    def opening(self, document: Scene, settings: Settings | None) -> Opening[Settings]:
        """It opens on a terminal in a room if there is one, since that shows every frame at once."""
        settings = Settings(hidden_layers=frozenset({UNLISTED, CLIENT}), shows_wiki=document.is_example)
        assembly, placements = document.assembly, document.placements
        shown = placements.placed & ~assembly.in_layers(settings.hidden_layers)
        merit = shown * (1 + (placements.depth == 2) + (assembly.kind == Kind.TERMINAL))
        return Opening(settings, selection=int(merit.argmax()) if shown.any() else None)

    def reloaded(self, before: SwgSnapshot, document: Scene) -> Settings:
        if before.document.given_corner is not None:
            document.give_corner(before.document.given_corner)
        if before.document.ids_elsewhere:
            document.check_ids_against(before.document.ids_elsewhere)
        return before.settings

    def problems_between(self, documents: Sequence[Scene]) -> Iterator[Problem]:
        ids = [positive_ids(scene) for scene in documents[1:]]
        for index, scene in enumerate(documents):
            for other, their_ids in zip(documents[index + 1 :], ids[index:], strict=True):
                if other.name != scene.name:
                    yield from shared_ids(scene, their_ids)

    def live_frames(self, snapshot: SwgSnapshot) -> Sequence[Frame]:
        return inspecting.live_frames(snapshot)

    def inspect(self, snapshot: SwgSnapshot) -> Inspection:
        return inspecting.inspect(snapshot)

    def copies(self, snapshot: SwgSnapshot) -> Mapping[str, str]:
        return copying.copies(snapshot)

    def readout(self, snapshot: SwgSnapshot, point: Floats) -> str:
        names = inspecting.frames_around(snapshot, WORLD.link.points(point), indoors=snapshot.settings.entered)
        return " | ".join(ground_text(snapshot.tree, name, point) for name in reversed(names))

    def read_text(self, snapshot: SwgSnapshot, text: str) -> Sequence[Reading]:
        return snippets.read_text(snapshot, text)

    def read_numbers(self, snapshot: SwgSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        return snippets.read_plain(snapshot, numbers)

    def can_move(self, snapshot: SwgSnapshot, row: int) -> bool:
        scene = snapshot.document
        return (
            editing.is_editable(scene, row) and scene.placements.is_placed(row) and not scene.assembly.in_inventory[row]
        )

    def move(self, snapshot: SwgSnapshot, row: int, pose: Pose) -> Edit:
        rotation = snapshot.tree.rotation_in(WORLD.name, pose)
        return editing.move(snapshot.document, row, WORLD.link.points(pose.position), rotation)

    def listed_rows(self, document: Scene) -> Ints:
        return np.flatnonzero(~document.assembly.in_layers(list(LEFT_OUT_LAYERS)))
