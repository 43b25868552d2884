"""The model in 3D, as one convention would draw it."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.inspector import picked
from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.rendering import FOR_PRINT
from viewer.games.fuel.settings import FuelSettings
from viewer.games.fuel.stages import Stage
from viewer.geometry.arrays import Floats, triples
from viewer.geometry.gizmo import onto_plane
from viewer.geometry.orbit import KEY_DRAG_PX, Orbit
from viewer.geometry.pose import Pose
from viewer.model.tab import Tab
from viewer.model.tools import Tool
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import ARROWS_PX
from viewer.ui.panels.fuel import overlays
from viewer.ui.panels.fuel.camera import Camera
from viewer.ui.panels.fuel.darkroom import Darkroom, Shot
from viewer.ui.panels.fuel.gimbal_layer import draw_gimbal
from viewer.ui.panels.fuel.probe_gizmo import ProbeGizmo
from viewer.ui.panels.fuel.textures import Textures
from viewer.ui.widgets.theme import translucent

_TIP = "Click a vertex or a face to inspect it. Drag, or press Alt and an arrow, to orbit; Shift-drag to pan."
_MOST_NORMALS, _NORMAL_PX = 600, 18
_UNDER_HEADING_PX = 44


class ModelView(MapView):
    def __init__(
        self, tab: Tab[FuelModel, FuelSettings], camera: Camera, name: str, stage: Stage, textures: Textures
    ) -> None:
        super().__init__(tab, name, is_flat=False, headroom_px=_UNDER_HEADING_PX)
        self.setAccessibleDescription(_TIP)
        self._camera = camera
        self.title, self.stage, self.textures = name, stage, textures
        #: What the grid lies under, which stays still while the model turns.
        self.ground_extent = stage.extent
        self.axes_frame = None
        self.probe.marked = False
        self.on_drag = camera.drag
        self.pick = self._picks
        self.layers.append(self._draw_scene)
        self._darkroom = Darkroom(self, self.redraw)
        self.box.link_to(camera.box)
        camera.changed.connect(self._follow_camera)
        self._follow_camera()

    def reveal(self, points: Floats) -> None:
        if not self.sees(points, 30):
            self.centre_on(points[0])

    def fit(self) -> None:
        self._camera.fit(self.stage.extent)

    def centre_on(self, point: ArrayLike) -> None:
        self._camera.centre_on(triples(point))

    def pan(self, right_px: float, down_px: float) -> None:
        self._camera.stir()
        super().pan(right_px, down_px)

    def zoom(self, factor: float, about_px: ArrayLike | None = None) -> None:
        self._camera.stir()
        super().zoom(factor, about_px)

    def point_under(self, pixel: ArrayLike) -> Floats:
        """A vertex or the model's surface if one is there, and otherwise the ground."""
        pixel = np.asarray(pixel, np.float64)
        if rendering := self._darkroom.sharp_if_ready(self._shot):
            if (pick := rendering.pick(pixel)) is not None and pick.corner is not None:
                return self.stage.place_of(pick)
            if (surface := rendering.surface_at(pixel)) is not None:
                return surface
        level = super().point_under(pixel)
        ground = onto_plane(level, self.plane_from_compass.linear[2])
        return level if ground is None else ground

    def handle_at(self, pixel: Floats) -> Handle | None:
        if self.tab.hand.tool is Tool.MEASURE:
            return super().handle_at(pixel)
        probe, settings = self.tab.snapshot.probe, self.tab.snapshot.settings
        if settings.shows_turns and settings.turned < 1:
            return None
        return self._gizmo(probe).handle_at(pixel, self.point_at(pixel, probe.position), self.tab.place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in ARROWS_PX:
            self._camera.drag(*np.multiply(ARROWS_PX[Qt.Key(event.key())], KEY_DRAG_PX))
        else:
            super().keyPressEvent(event)

    def turn_to(self, orbit: Orbit) -> None:
        self._camera.turn_to(orbit)

    def _follow_camera(self) -> None:
        self.orbit = self._camera.orbit
        self.set_plane(self._camera.plane_from_compass)

    def _picks(self, pixel: Floats) -> list[MeshPick]:
        """What a click would pick. The tape gets nothing, or its ends would jump to the middle of a face."""
        pick = None if self.tab.hand.tool is Tool.MEASURE else self._darkroom.sharp(self._shot).pick(pixel)
        return [] if pick is None else [pick]

    def _gizmo(self, probe: Pose) -> ProbeGizmo:
        return ProbeGizmo(probe, self.stage.compass_from_frame, self.pixels_from_compass)

    @property
    def _shot(self) -> Shot:
        size, model = (self.picture_size.width(), self.picture_size.height()), self.tab.snapshot.document
        return Shot(self.stage, self.textures, self.pixels_from_compass, size, model)

    def _draw_scene(self, sketch: Sketch) -> None:
        snapshot, moving = self.tab.snapshot, self._camera.is_moving and not sketch.is_for_print
        overlays.draw_ground(sketch, self.stage, self.ground_extent)
        if sketch.is_for_print:
            rendering, image = self._shot.developed(FOR_PRINT)
        else:
            rendering, image = self._darkroom.best(self._shot, moving=moving)
        sketch.screen.image(image, rendering.pixels_from_image, smooth=not moving)
        if snapshot.settings.shows_normals:
            sketch.lines(*rendering.normal_lines(_MOST_NORMALS, _NORMAL_PX), sketch.theme.text)
        if not snapshot.settings.shows_turns and (pick := picked(snapshot)) is not None:
            overlays.draw_face(sketch, self.stage, pick, plainly=moving)
        if moving and not snapshot.settings.shows_turns:
            # Its handles cannot be taken while the view moves.
            sketch.dots(snapshot.probe.position, sketch.theme.probe, 3.5, sketch.theme.surface)
        elif sketch.sees(snapshot.probe.position, 100):
            self._draw_probe(sketch)
        overlays.draw_axes(sketch, self.stage)
        overlays.draw_heading(sketch, self.title, self.stage)

    def _draw_probe(self, sketch: Sketch) -> None:
        probe, settings = self.tab.snapshot.probe, self.tab.snapshot.settings
        if settings.shows_turns:
            gimbal, probe = self.stage.gimbal(probe, settings.turned)
            sketch.fill(translucent(sketch.theme.canvas, 0.8))
            draw_gimbal(sketch, self.stage, gimbal, probe)
        self._gizmo(probe).draw(sketch)
