"""CorsixTH as the window and the command line see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os.path import isdir
from pathlib import Path
from typing import Any

from viewer.files.bundled import resource
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.games.base import Game, Opening, Quantity, Reading
from viewer.games.corsixth import inspecting, locating, picking, snippets
from viewer.games.corsixth.frames import LUA, SCREEN
from viewer.games.corsixth.hospital import Hospital
from viewer.games.corsixth.settings import CorsixThSnapshot, Settings
from viewer.games.inspection import Inspection
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import Frame, FrameTree
from viewer.geometry.numbers import joined
from viewer.geometry.pose import Pose


class CorsixTh(Game[Hospital, Settings]):
    folder_suffixes = (".map",)
    suffixes = (".map", ".level")
    go_to_hint = "lua tile 45 52, or screen -232 1546"

    def claims(self, path: Path) -> bool:
        return super().claims(path) or bool(locating.ORIGINAL_MAP.fullmatch(path.name))

    def claims_deeper(self, folder: Path) -> bool:
        return not all(map(isdir, locating.files_under(folder)))

    def parts(self, path: Path) -> Sequence[Path]:
        return (locating.files_under(path) if path.is_dir() else ()) or super().parts(path)

    def open(self, paths: Sequence[Path], progress: Progress) -> Hospital:
        if paths[0].is_dir():
            raise InputError("this folder cannot be searched for maps; check its permissions", paths[0])
        return Hospital(paths[0])

    def example(self) -> Hospital:
        return Hospital(resource("examples", "corsixth", "larkfield.map"))

    def opening(self, document: Hospital, settings: Settings | None) -> Opening[Settings]:
        """It opens as the game does, on player 1's camera. Only the example starts with what is for teaching."""
        settings = replace(settings or Settings(), from_above=document.is_example, teaching=document.is_example)
        return Opening(replace(settings, window=settings.window.started_on(document.camera_lua)), selection=0)

    def live_frames(self, snapshot: CorsixThSnapshot) -> Sequence[Frame]:
        return (snapshot.settings.window.frame,)

    def pose_of(self, snapshot: CorsixThSnapshot, row: int) -> Pose | None:
        """On the middle of its tile: the top corner, which has the tile's numbers, touches three other tiles."""
        pose = super().pose_of(snapshot, row)
        return pose and pose.at(snapshot.document.centre_of(row))

    def inspect(self, snapshot: CorsixThSnapshot) -> Inspection:
        return inspecting.inspect(snapshot)

    def copies(self, snapshot: CorsixThSnapshot) -> Mapping[str, str]:
        return snippets.copies(snapshot)

    def readout(self, snapshot: CorsixThSnapshot, point: Floats) -> str:
        return inspecting.readout(snapshot, point)

    def measure(self, snapshot: CorsixThSnapshot, start: Floats, end: Floats) -> str:
        across, down, _ = snapshot.tree.transform(SCREEN.name).directions(end - start)
        pixels = f"screen step {joined((across, down), 1, ' by ')} px"
        return ", ".join((inspecting.area_text(start, end), super().measure(snapshot, start, end), pixels))

    def quantities(self, snapshot: CorsixThSnapshot) -> Mapping[str, Quantity]:
        lua, window = picking.settled(snapshot.probe_in(LUA.name)), snapshot.settings.window
        values = (*picking.CLAMP(lua), *picking.LUA_TILE(lua), *picking.TILE_INDEX(lua), *window.offset)
        return dict(
            zip(
                ("clamped_x", "clamped_y", "tile_x", "tile_y", "index", "offset_x", "offset_y"),
                map(float, values),
                strict=True,
            )
        )

    def read_text(self, snapshot: CorsixThSnapshot, text: str) -> Sequence[Reading]:
        return snippets.read_text(snapshot, text)

    def read_numbers(self, snapshot: CorsixThSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        return snippets.read_plain(snapshot, numbers)

    def listing(self, document: Hospital, tree: FrameTree) -> Iterator[dict[str, Any]]:
        for row, record in enumerate(super().listing(document, tree)):
            yield record if row >= document.marker_count else {**record, "heading": None}
