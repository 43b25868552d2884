"""What a game says about the probe, the selection and the cursor."""

from collections.abc import Mapping, Sequence
from typing import Generic

import numpy as np

from viewer.files.errors import place_text
from viewer.games.inspection import Facts, Inspection
from viewer.games.snapshot import D, S, Snapshot
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.headings import BEARING, bearing_of, compass_point
from viewer.geometry.numbers import fixed, measured
from viewer.geometry.pose import Pose
from viewer.geometry.surface import Surface
from viewer.geometry.working import ground_text
from viewer.rows.problems import Problem
from viewer.rows.selection import Selection

Quantity = float | str | bool


class Inspector(Generic[D, S]):
    """Turns a snapshot into words and numbers. As it stands it serves a game that has only rows. It holds no state."""

    def inspect(self, snapshot: Snapshot[D, S]) -> Inspection:
        world, document = snapshot.coordinates.world, snapshot.document
        if (row := snapshot.inspected.current) is None:
            return Inspection("Probe", "click a row to inspect it", (world,), (world, COMPASS))
        file, line = document.placements.source(row)
        text = [("", document.texts[file].line(line).strip())] if line and file in document.texts else []
        source = Facts("Source row", (*text, *((k, v[row]) for k, v in document.rows.fields.items())), leading=True)
        return Inspection(
            document.rows.label[row], place_text(file.name, line), (world,), (world, COMPASS), (), (source,)
        )

    def live_frames(self, snapshot: Snapshot[D, S]) -> Sequence[Frame]:
        """Frames that come and go or move, parents first. Use `snapshot.fixed_tree` here, not `tree`."""
        return ()

    def pose_of(self, snapshot: Snapshot[D, S], selection: Selection) -> Pose | None:
        """Where a selection puts the probe; None if it is empty or nowhere."""
        return None if selection.current is None else snapshot.document.pose_of(selection.current, snapshot.fixed_tree)

    def rows_here(self, snapshot: Snapshot[D, S]) -> Bools:
        """Which rows share the probe's space. In a document of several zones, those of one do."""
        return snapshot.document.rows.shown

    def surface(self, snapshot: Snapshot[D, S]) -> Surface | None:
        """The ground under the rows on show, in their frame: the same object for as long as it does not change."""
        return None

    def support(self, snapshot: Snapshot[D, S]) -> Surface | None:
        """The part of that ground which the selection, or else the probe, can stand on."""
        return self.surface(snapshot)

    def problems(self, snapshot: Snapshot[D, S]) -> Sequence[Problem]:
        """The problems to list under the tab's settings: the same object for as long as they do not change."""
        return snapshot.document.problems

    def copies(self, snapshot: Snapshot[D, S]) -> Mapping[str, str]:
        """The probe as the game's own text, by the name of each form."""
        return {}

    def readout(self, snapshot: Snapshot[D, S], point: Floats) -> str:
        """What lies under the cursor, for a point in `compass`."""
        return " | ".join(ground_text(snapshot.tree, name, point) for name in snapshot.inspection.frames)

    def measure(self, snapshot: Snapshot[D, S], start: Floats, end: Floats) -> str:
        """The tape between two points in `compass`."""
        world, heading = snapshot.tree[snapshot.coordinates.world], snapshot.coordinates.heading
        length = np.linalg.norm(snapshot.tree.transform(world.name).directions(end - start))
        parts = [measured(float(length), world.unit, 2)]
        if not np.isnan(bearing := float(bearing_of(end - start))):
            parts.append(f"bearing {fixed(bearing, 1)}° {compass_point(bearing)}")
            if heading is not BEARING:
                parts.append(f"{heading.label} {heading.text(bearing)}")
        return ", ".join(parts)

    def quantities(self, snapshot: Snapshot[D, S]) -> Mapping[str, Quantity]:
        """What its lesson quotes and checks, besides the probe's own numbers."""
        return {}
