"""What the desk shows as a `Sight`, and a `Sight` put back on it."""

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from viewer.model.tools import Tool
from viewer.scenes.capturing import Sight, Viewpoint
from viewer.ui.canvas.view import View
from viewer.ui.desk.desk import Desk

# A change of size climbs one layout at a time, and no view lies deeper than this.
_LAYOUT_DEPTH = 8


def sight_of(desk: Desk) -> Sight:
    tab, maps = desk.tab, desk.panel.maps
    has_own_ground = bool(tab.open_paths) and tab.snapshot.document.ground is not None
    return Sight(
        tab.snapshot,
        tab.open_paths,
        desk.opener.ground.folder(tab) if has_own_ground else None,
        _viewpoint(maps[0]) if maps else None,
        next((view.tape.ends for view in maps if view.tape.ends), None),
        tab.notes,
        tab.problem,
        desk.side_view.isVisibleTo(desk),
    )


def show_sight(desk: Desk, sight: Sight) -> None:
    """It replaces what its tab holds, without asking."""
    snapshot = sight.snapshot
    tab = desk.model.tabs[snapshot.coordinates.key]
    desk.model.hand.take(Tool.INSPECT)
    desk.wants_side_view = sight.has_side_view
    desk.opener.adopt(tab, snapshot.document, is_example=not sight.paths, ground_folder=sight.ground_folder)
    desk.show_tab(tab)
    for layer in tab.snapshot.hidden_layers ^ snapshot.hidden_layers:
        tab.show_layer(layer, layer not in snapshot.hidden_layers)
    # Some settings hold only with their selection, such as being inside its building.
    tab.select(snapshot.selection, snapshot.probe)
    tab.configure(snapshot.settings, snapshot.probe)
    tab.problem = sight.problem
    tab.annotate(sight.notes, are_saved=True)
    lay_out_now()
    for view in desk.panel.maps[:1]:
        if sight.viewpoint is not None:
            _look_from(view, sight.viewpoint)
        if sight.tape is not None:
            view.tape.stretch(*sight.tape)


def lay_out_now() -> None:
    """Give the views the sizes that they would have after the next few turns of the event loop."""
    for _ in range(_LAYOUT_DEPTH):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _viewpoint(view: View) -> Viewpoint:
    (lowest, highest), plane = view.plane_bounds, view.plane_from_compass
    centre = plane.inverse().points((lowest + highest) / 2)
    return Viewpoint(
        centre, (highest - lowest) / plane.scale, view.orbit, view.rulers.frame_label if view.rulers else ""
    )


def _look_from(view: View, viewpoint: Viewpoint) -> None:
    if viewpoint.orbit is not None and view.orbit is not None:
        view.turn_to(viewpoint.orbit)
    (lowest, highest), size = view.plane_bounds, viewpoint.size * view.plane_from_compass.scale
    # Views that keep a scale or a camera of their own learn of it through these two.
    view.zoom(float(np.min((highest - lowest) / size)))
    view.centre_on(viewpoint.centre)
    view.box.show_around(view.box.centre, size / 2)
    if view.rulers:
        view.rulers.choose_labelled(viewpoint.rulers)
