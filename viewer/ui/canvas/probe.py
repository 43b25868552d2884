"""The probe on a map: its mark, its two handles, and the arrow on the edge when it is out of view."""

from functools import partial

import numpy as np

from viewer.geometry.arrays import Floats, unit
from viewer.model import moving
from viewer.model.tab import AnyTab
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View
from viewer.ui.widgets.theme import translucent

_RING_PX = 9
_KNOB_PX = 36
# Further in at the top and bottom, to clear the caption and the legend.
_EDGE_PX = (22, 42)


class ProbeMark:
    """With `marked` off, the panel draws the probe its own way, and only the edge arrow is drawn here."""

    def __init__(self, tab: AnyTab, view: View) -> None:
        self._tab = tab
        self._view = view
        self.marked = True

    def handles(self) -> list[Handle]:
        if not self.marked:
            return []
        handles = [Handle(self._tab.snapshot.probe.position, partial(moving.drag, self._tab), _RING_PX + 2)]
        if (knob_px := self._knob_px()) is not None:
            handles.append(Handle(self._view.point_at(knob_px, handles[0].point), partial(moving.aim, self._tab)))
        return handles

    def covers(self, pixel: Floats) -> bool:
        return bool(np.linalg.norm(self._centre_px() - pixel) <= _RING_PX + 2)

    def edge_arrow_covers(self, pixel: Floats) -> bool:
        edge_px = self._edge_px()
        return edge_px is not None and bool(np.linalg.norm(edge_px - pixel) <= 16)

    def draw(self, sketch: Sketch) -> None:
        theme, screen, centre = sketch.theme, sketch.screen, self._centre_px()
        if (edge_px := self._edge_px()) is not None:
            along = unit(centre - edge_px)
            screen.ring(edge_px, 13, theme.probe, 1.5, theme.surface)
            screen.arrow(edge_px - 7 * along, edge_px + 8 * along, theme.probe, 2)
            screen.label(edge_px, "probe", theme.probe, side="beside", gap_px=17, priority=50)
            screen.keep_clear(edge_px, 13)
        elif self.marked:
            editing = self._tab.moves_selection
            colour = theme.accent if editing else theme.probe
            screen.ring(centre, _RING_PX, theme.land, 4.5)
            screen.ring(centre, _RING_PX, colour, 2, translucent(colour, 0.25 if editing else 0))
            screen.keep_clear(centre, _RING_PX)
            if (knob_px := self._knob_px()) is not None:
                along = unit(knob_px - centre)
                screen.arrow(centre + _RING_PX * along, knob_px + 5 * along, colour, 2)
                screen.keep_clear(knob_px, 4)
                if editing:
                    screen.ring(centre, _KNOB_PX, translucent(colour, 0.5), 1)

    def _centre_px(self) -> Floats:
        return self._view.pixel_of(self._tab.snapshot.probe.position)

    def _knob_px(self) -> Floats | None:
        probe = self._tab.snapshot.probe
        if probe.bearing_deg is None:
            return None
        return self._centre_px() + _KNOB_PX * unit(self._view.pixels_from_compass.directions(probe.forward)[:2])

    def _edge_px(self) -> Floats | None:
        if self._view.sees(self._tab.snapshot.probe.position):
            return None
        half = self._view.size_px / 2
        outward = self._centre_px() - half
        return np.asarray(half + outward / (np.abs(outward) / np.maximum(half - _EDGE_PX, 1)).max())
