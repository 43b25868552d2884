"""Rows that were copied, and the edits that bring new rows to the probe."""

from dataclasses import dataclass

import numpy as np

from viewer.files.edits import Edit
from viewer.games.adding import Addable, Adder
from viewer.games.snapshot import AnySnapshot, D, S, Snapshot
from viewer.geometry.arrays import UP, Ints
from viewer.geometry.pose import Pose
from viewer.model.editing import name_of


@dataclass(frozen=True)
class Copied:
    """A snapshot is a value, so the rows stay as they were copied, whatever becomes of their files."""

    snapshot: AnySnapshot

    @property
    def rows(self) -> Ints:
        rows: Ints = self.snapshot.document.placements.outermost(self.snapshot.selection.array)
        return rows

    @property
    def name(self) -> str:
        return name_of(self.snapshot.document, self.rows)

    @property
    def text(self) -> str:
        """Their lines, for other programs."""
        document = self.snapshot.document
        places = sorted({*map(document.placements.source, document.placements.with_contents(self.rows).tolist())})
        lines = (document.texts[file].line(line) for file, line in places if line and file in document.texts)
        return "\n".join(line.rstrip("\r\n") for line in lines)

    def paste(self, adder: Adder[D, S], snapshot: Snapshot[D, S]) -> Edit:
        """The edit that adds the rows as one body, with the one that was current at the probe.

        They face as they did in their own frame, so what stood square in one room does so in another. A probe on the
        ground lifts them by as much as they were off it.
        """
        original, at = self.snapshot, snapshot.probe.position
        if original.footing and snapshot.footing and snapshot.footing.touches:
            at = at + UP * (original.footing.clearance or 0)
        pose = original.probe.at(at).turned(snapshot.unturned_bearing_deg - original.unturned_bearing_deg)
        splices = adder.paste(snapshot, original.document, self.rows, *original.carried(self.rows, pose))
        return Edit(f"Paste {self.name}", tuple(splices))


def add_here(adder: Adder[D, S], snapshot: Snapshot[D, S], entry: Addable) -> Edit:
    """The edit that adds a new row where the probe is, upright and facing as that does."""
    pose = Pose(snapshot.probe.position).facing(snapshot.probe.bearing_deg or 0)
    world = snapshot.compass_from_world.inverse()
    rotation = np.asarray(world.linear @ pose.rotation @ world.inverse().linear)
    splices = adder.add(snapshot, entry, world.points(pose.position), rotation)
    return Edit(f"Add {entry.name.rpartition('/')[2]}", tuple(splices))
