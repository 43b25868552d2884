"""The corners of the selected row's shape, which the Move tool drags."""

from dataclasses import dataclass

import numpy as np

from viewer.files.errors import InputError
from viewer.geometry.arrays import Floats
from viewer.geometry.picking import near
from viewer.model import editing, moving
from viewer.model.tab import AnyTab
from viewer.model.tools import Tool
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View

_GRIP_PX = 8


@dataclass(frozen=True)
class _Held:
    ring: int
    corner: int
    point: Floats


class Corners:
    """A drag is a preview, with one edit at its end."""

    def __init__(self, view: View, tab: AnyTab) -> None:
        self._view, self._tab = view, tab
        self._held: _Held | None = None
        view.let_go.connect(self._drop)

    def handle_at(self, pixel: Floats) -> Handle | None:
        for ring, points in enumerate(self._rings()):
            xs, ys = self._view.pixel_of(points).T
            if len(found := near(xs, ys, pixel[0], pixel[1], _GRIP_PX)):
                return self._handle(ring, int(found[0]), points[found[0]])
        return None

    def draw(self, sketch: Sketch) -> None:
        theme, snapshot, held = sketch.theme, self._tab.snapshot, self._held
        for ring, points in enumerate(self._rings()):
            if held is not None and held.ring == ring:
                points[held.corner] = held.point
                is_closed = snapshot.document.rows.shapes[snapshot.row].closed
                sketch.path(np.vstack([points, points[: int(is_closed)]]), theme.accent, 1.5, dashed=True)
            sketch.dots(points[sketch.sees(points)], theme.surface, 3, theme.accent)

    def _rings(self) -> list[Floats]:
        """In `compass`; none unless they can be dragged."""
        snapshot = self._tab.snapshot
        if self._tab.hand.tool is not Tool.MOVE or snapshot.carrying or not editing.can_reshape(snapshot):
            return []
        return [snapshot.compass_from_world.points(ring) for ring in snapshot.document.rows.shapes[snapshot.row].rings]

    def _handle(self, ring: int, corner: int, start: Floats) -> Handle:
        def drag(point: Floats) -> None:
            support, point = self._tab.snapshot.support, moving.snapped(self._tab, point)
            self._held = _Held(ring, corner, support.walked(start, point) if support else point)
            self._view.redraw()

        return Handle(start, drag)

    def _drop(self, keep: bool) -> None:
        held, self._held = self._held, None
        if keep and held is not None:
            try:
                self._tab.edit(editing.move_corner(self._tab.snapshot, held.ring, held.corner, held.point))
            except InputError as error:
                self._tab.said.emit(f"Not reshaped: {error}")
