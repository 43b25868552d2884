"""Live for Speed as the window and the command line see it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from viewer.files.progress import Progress
from viewer.games.base import Game, Opening, Quantity, Reading, reading_in
from viewer.games.inspection import Inspection
from viewer.games.lfs import demo, inspecting
from viewer.games.lfs.circuit import KINDS, Circuit, open_circuit
from viewer.games.lfs.frames import CAR, INSIM_WORD, LAYOUT_BYTE, RAW, WORLD
from viewer.games.lfs.lap import LIMITS, lap_of_one
from viewer.games.lfs.packet import decode, encode
from viewer.games.lfs.pasted_packet import is_packet_text, read_hex
from viewer.games.lfs.settings import GHOST_S, LfsSnapshot, Settings, car_pose, shown_lap
from viewer.geometry.arrays import Ints
from viewer.geometry.frames import Frame, FrameTree
from viewer.geometry.numbers import counted, joined


class LiveForSpeed(Game[Circuit, Settings]):
    rotation_form = "euler"
    suffixes = tuple(KINDS)
    folder_suffixes = (".raf", ".pth", ".lyt")  # Most .csv files are no recording.
    go_to_hint = "983040, 1966080, 983040"

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        """A file takes the place of the open one of its kind."""
        return (*(other for other in open_paths if KINDS[other.suffix.lower()] != KINDS[path.suffix.lower()]), path)

    def open(self, paths: Sequence[Path], progress: Progress) -> Circuit:
        return open_circuit(paths, progress)

    def example(self) -> Circuit:
        return Circuit(demo.NAME, (), demo.lap(), demo.track(), demo.layout())

    def opening(self, document: Circuit, settings: Settings | None) -> Opening[Settings]:
        settings = replace(settings or Settings(), ghost_s=GHOST_S if document.is_example else None)
        if document.lap:
            time_s = demo.OPENING_TIME_S if document.is_demo else float(document.lap.times_s[0])
            settings = replace(settings, time_s=time_s, feed=None)
        if lap := settings.feed or document.lap:
            return Opening(settings, lap.pose(lap.index_at(settings.time_s)))
        return Opening(settings, selection=0 if len(document.placements) else None)

    def live_frames(self, snapshot: LfsSnapshot) -> Sequence[Frame]:
        pose = car_pose(snapshot)
        return () if pose is None else (WORLD.child(CAR, "car", pose.position, pose.rotation),)

    def inspect(self, snapshot: LfsSnapshot) -> Inspection:
        return inspecting.inspect(snapshot)

    def copies(self, snapshot: LfsSnapshot) -> Mapping[str, str]:
        forms = {"Pos, as a C initialiser": f"{{{joined(snapshot.probe_in(RAW.name), 0)}}}"}
        if (bearing := snapshot.probe.bearing_deg) is not None:
            forms |= {f"Heading, as the {scale.label}": scale.text(bearing) for scale in (INSIM_WORD, LAYOUT_BYTE)}
        if lap := shown_lap(snapshot):
            values = lap.packet_values(lap.index_at(snapshot.settings.time_s))
            forms["The car's OutSim packet, in hex"] = encode(values).hex()
        return forms

    def quantities(self, snapshot: LfsSnapshot) -> Mapping[str, Quantity]:
        return inspecting.quantities(snapshot)

    def read_text(self, snapshot: LfsSnapshot, text: str) -> Sequence[Reading]:
        if not is_packet_text(text):
            return ()
        packet = decode(read_hex(text))
        return (Reading(f"an OutSim packet ({packet.format.name})", lap_of_one(packet).pose(0)),)

    def read_numbers(self, snapshot: LfsSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        """Whole numbers too large to be metres are raw."""
        is_raw = all(n == round(n) for n in numbers) and any(abs(n) > LIMITS["Pos"] for n in numbers)
        return (reading_in(snapshot, RAW.name if is_raw else WORLD.name, numbers),)

    def contents(self, document: Circuit) -> str:
        counts = {
            "sample": len(document.lap or ()),
            "path node": len(document.placements) - document.object_count,
            "object": document.object_count,
        }
        return ", ".join(counted(count, noun) for noun, count in counts.items() if count)

    def listed_rows(self, document: Circuit) -> Ints:
        return np.arange(len(document.placements) + len(document.lap or ()))

    def listing(self, document: Circuit, tree: FrameTree) -> Iterator[dict[str, Any]]:
        placements = document.placements
        for row, heading in enumerate(document.headings_rad.tolist()):
            place = placements.source(row)[0], None, document.row_id(row), placements.name[row]
            yield _record(*place, placements.position[row].tolist(), heading)
        if document.lap:
            path, lines = document.lap_path, document.lap_lines
            for index, sample in enumerate(document.lap.samples):
                line = None if lines is None else int(lines[index])
                yield _record(path, line, index, "sample", sample["position"].tolist(), float(sample["angles"][0]))


def _record(file: Path, line: int | None, id_: int, name: str, position: list[float], heading: float) -> dict[str, Any]:
    known = None if math.isnan(heading) else heading
    return {"file": str(file), "line": line, "id": id_, "name": name, "position": position, "heading": known}
