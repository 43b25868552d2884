"""Pictures of a model: a quick draft at once, and the sharp one from a worker."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.rendering import AT_REST, MOVING, Argb, Quality, Rendering
from viewer.games.fuel.stages import Stage
from viewer.geometry.transform import Transform
from viewer.model.loading import Loader
from viewer.ui.panels.fuel.textures import Textures
from viewer.ui.widgets.throttle import Afterwards

Picture = tuple[Rendering, QImage]


class Shot(NamedTuple):
    """All that a picture depends on."""

    stage: Stage
    textures: Textures
    pixels_from_compass: Transform
    size: tuple[int, int]
    model: FuelModel

    def rendered(self, quality: Quality) -> tuple[Rendering, Argb]:
        """It touches no Qt object."""
        draft = self.model.draft if quality is MOVING else None
        rendering = Rendering(self.stage, self.pixels_from_compass, self.size, quality, draft)
        return rendering, rendering.image(self.textures.atlas)

    def developed(self, quality: Quality) -> Picture:
        return _picture(*self.rendered(quality))


class Darkroom:
    """Keeps one view's last pictures, so that moving the probe draws no triangle."""

    def __init__(self, parent: QObject, arrived: Callable[[], None]) -> None:
        self._arrived = arrived
        self._loader = Loader(parent)
        self._draft = lru_cache(1)(partial(Shot.developed, quality=MOVING))
        self._sharp: dict[Shot, Picture] = {}
        self._wanted: Shot | None = None
        # A worker that began in the middle of a painting would slow the rest of it.
        self._soon = Afterwards(parent, self._develop)

    def best(self, shot: Shot, *, moving: bool) -> Picture:
        """What there is to show now. Unless the view is moving, the sharp picture is asked for."""
        self._wanted = None if moving or shot in self._sharp else shot
        if shot in self._sharp:
            return self._sharp[shot]
        if not moving:
            self._soon.start()
        return self._draft(shot)

    def sharp(self, shot: Shot) -> Rendering:
        """Made now if need be, since a click must not pick from a draft."""
        if shot not in self._sharp:
            self._loader.cancel()
            self._take(shot, shot.rendered(AT_REST))
        return self._sharp[shot][0]

    def sharp_if_ready(self, shot: Shot) -> Rendering | None:
        return self._sharp[shot][0] if shot in self._sharp else None

    def _develop(self) -> None:
        if (shot := self._wanted) is not None and shot not in self._sharp and not self._loader.busy:
            self._loader.run("", lambda _: shot.rendered(AT_REST), partial(self._take, shot), lambda _: None)

    def _take(self, shot: Shot, rendered: tuple[Rendering, Argb]) -> None:
        self._sharp = {shot: _picture(*rendered)}
        self._arrived()


def _picture(rendering: Rendering, pixels: Argb) -> Picture:
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32_Premultiplied)
    return rendering, image.copy()
