"""Topaz and LandSandBoat as the window and the command line see them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from viewer.files.bundled import resource
from viewer.files.edits import Edit
from viewer.files.progress import Progress
from viewer.games.base import Game, Opening, Quantity, Reading
from viewer.games.inspection import Inspection
from viewer.games.topaz import editing, inspecting, locating, pair, snippets
from viewer.games.topaz.angles import Rules, facing_angle, judge, world_angle
from viewer.games.topaz.frames import WORLD
from viewer.games.topaz.reading import open_spawns
from viewer.games.topaz.settings import Settings, TopazSnapshot
from viewer.games.topaz.sheets import Kind
from viewer.games.topaz.spawns import Spawns
from viewer.geometry.arrays import Ints
from viewer.geometry.frames import Frame, FrameTree
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose

_EXAMPLE = resource("examples", "topaz")
_EXAMPLE_PAIR = ("Marsh_Drake", "Scout_Ilvane")


class Topaz(Game[Spawns, Settings]):
    euler_order = "YXZ"
    suffixes = locating.SUFFIXES
    go_to_hint = "!pos -317.4 -52.5 308.7"

    def claims(self, path: Path) -> bool:
        return bool(locating.files_under(path)) if path.is_dir() else super().claims(path)

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        return locating.combined(open_paths, path)

    def open(self, paths: Sequence[Path], progress: Progress) -> Spawns:
        return open_spawns(paths, progress)

    def example(self) -> Spawns:
        return self.open([_EXAMPLE], Progress())

    def opening(self, document: Spawns, settings: Settings | None) -> Opening[Settings]:
        """The example opens on the dial, and a user's files on the map of their fullest zone."""
        settings = Settings(cone=settings.cone) if settings else Settings()
        if document.paths == (_EXAMPLE,):
            rows = [int(document.search(name).argmax()) for name in _EXAMPLE_PAIR]
            a, b = (pair.pin_of(document, row) for row in rows)
            settings = replace(settings, zone=a.zone, pin_a=a, pin_b=b)
            return Opening(pair.with_pair(settings, a.entity, b.entity), selection=rows[0])
        settings = replace(settings, zone=next(iter(document.zone_numbers), None), on_map=True)
        if not (placed := document.has_place).any():
            return Opening(settings)
        zones, counts = np.unique(document.zone[placed], return_counts=True)
        zone = int(zones[counts.argmax()])
        return Opening(replace(settings, zone=zone), selection=int((placed & (document.zone == zone)).argmax()))

    def live_frames(self, snapshot: TopazSnapshot) -> Sequence[Frame]:
        return inspecting.live_frames(snapshot)

    def pose_of(self, snapshot: TopazSnapshot, row: int) -> Pose | None:
        if shapes := snapshot.document.shapes_of(row):
            return snapshot.fixed_tree.pose_from(WORLD.name, shapes[0].rings[0][0])
        return super().pose_of(snapshot, row)

    def inspect(self, snapshot: TopazSnapshot) -> Inspection:
        return inspecting.inspect(snapshot)

    def copies(self, snapshot: TopazSnapshot) -> Mapping[str, str]:
        return snippets.copies(snapshot)

    def quantities(self, snapshot: TopazSnapshot) -> Mapping[str, Quantity]:
        (a, b), cone = pair.entities(snapshot), snapshot.settings.cone
        found: dict[str, Quantity] = {
            "world_angle_back": world_angle(Rules.WIKI, b, a),
            "size": abs(facing_angle(Rules.WIKI, a, b)),
        }
        for rules in Rules:
            found |= {f"{rules}_{name}": value for name, value in asdict(judge(rules, a, b, cone)).items()}
        return found

    def read_text(self, snapshot: TopazSnapshot, text: str) -> Sequence[Reading]:
        return snippets.read_text(snapshot, text)

    def read_numbers(self, snapshot: TopazSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        return snippets.read_plain(snapshot, numbers)

    def can_move(self, snapshot: TopazSnapshot, row: int) -> bool:
        return snapshot.document.placements.is_placed(row)

    def move(self, snapshot: TopazSnapshot, row: int, pose: Pose) -> Edit:
        return editing.move(snapshot.document, row, pair.entity_at(pose))

    def contents(self, document: Spawns) -> str:
        rows = self.listed_rows(document)
        return f"{counted(len(rows), 'row')} in {counted(len(document.zone_numbers), 'zone')}" if len(rows) else ""

    def listed_rows(self, document: Spawns) -> Ints:
        """A zone line is listed once, by its arrival."""
        return np.flatnonzero(document.kind != Kind.EXIT)

    def listing(self, document: Spawns, tree: FrameTree) -> Iterator[dict[str, Any]]:
        for row, record in zip(self.listed_rows(document).tolist(), super().listing(document, tree), strict=True):
            zone = int(document.zone[row])
            heading = record["heading"] if document.has_rotation[row] else None
            yield record | {"heading": heading, "zone": zone if zone >= 0 else None}
