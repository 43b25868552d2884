"""A surface as shaded relief, in tiles that are made off the GUI thread and sharpen as they come."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage

from viewer.geometry.ground import Ground
from viewer.geometry.shading import Palette, shaded
from viewer.geometry.surface import Surface
from viewer.geometry.tiling import TILE_PX, Tile, overview_scale, tiles_over
from viewer.geometry.transform import Transform
from viewer.model.loading import Loader
from viewer.ui.canvas.printing import Print
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import ground_palette

#: With 256 KiB to a tile, 160 MiB.
MOST_TILES = 640
# A first look at a large surface has this many times fewer pixels each way.
_DRAFT = 4
# Before the sharp tiles come rough ones, this many scales coarser, which are quick to cover the view.
_ROUGH = 3
# Tiles wait until the view has been still for this long, so that making them slows no movement.
_REST_MS = 60
# Beyond this many device pixels to a pixel, more tiles would cost much and show little.
_MOST_PIXEL_RATIO = 1.5


class Look(NamedTuple):
    """All that a tile's picture depends on, besides its place."""

    surface: Surface
    level: float | None
    palette: Palette


class ReliefLayer:
    """Until a tile comes, one of another scale stands in for it, or its own from before the ground last changed."""

    def __init__(self, parent: QObject, arrived: Callable[[], None], finished: Callable[[], None]) -> None:
        """`finished` is called in place of `arrived` for the tile that completes a first look, or a sharp one."""
        self._arrived, self._finished = arrived, finished
        self._loader = Loader(parent)
        self._tiles: OrderedDict[Tile, tuple[Look, QImage]] = OrderedDict()
        self._wanted: list[tuple[Tile, int]] = []
        self._rest = QTimer(parent, interval=_REST_MS, singleShot=True)
        self._rest.timeout.connect(self._make_next)
        self._look: Look | None = None

    @property
    def covers_view(self) -> bool:
        """Whether there is a picture, however coarse, of all that was last drawn."""
        return bool(self._tiles) and all(side == TILE_PX for _, side in self._wanted)

    @property
    def is_sharp(self) -> bool:
        return not self._wanted

    def clear(self) -> None:
        """The next ground is of another place."""
        self._loader.cancel()
        self._tiles.clear()
        self._wanted.clear()

    def wait_for_rest(self) -> None:
        """The view has moved."""
        if self._tiles:
            self._rest.start()

    def draw(self, sketch: Sketch, ground: Ground, level: float | None, *, smooth: bool) -> None:
        surface, world = ground.surface.pictured, sketch.within(ground.world_from_compass.inverse())
        look = Look(
            surface, None if level is None or surface.is_land(0) else round(level), ground_palette(sketch.theme)
        )
        if sketch.for_print is not None:
            _print(world, sketch.for_print, ground, look)
            return
        if self._look and (self._look.palette is not look.palette or not _is_same_place(self._look.surface, surface)):
            self.clear()
        self._look = look
        lowest, highest = (corner[::2] for corner in world.bounds())
        ratio = min(sketch.pixel_ratio, _MOST_PIXEL_RATIO)
        sharp = tiles_over(lowest, highest, world.pixels_per_unit * ratio, surface.bounds)
        coarsest = overview_scale(surface.bounds)
        stand_ins = {
            next(
                (up for up in map(tile.within, range(tile.scale, coarsest)) if up in self._tiles), tile.within(coarsest)
            )
            for tile in sharp
        }
        missing = [tile for tile in sharp if tile not in self._tiles]
        finer = {quarter for tile in missing for quarter in tile.quarters}
        for tile in sorted((stand_ins | finer) & self._tiles.keys(), reverse=True):
            self._tiles.move_to_end(tile)
            image = self._tiles[tile][1]
            world.image(image, _world_from_image(ground, tile, image.width()), smooth=smooth)
        drafts = [(tile, TILE_PX // _DRAFT) for tile in stand_ins - self._tiles.keys()]
        rough = dict.fromkeys(tile.within(tile.scale + _ROUGH) for tile in missing if tile.scale + _ROUGH < coarsest)
        self._wanted = drafts + [(tile, TILE_PX) for tile in (*rough, *sharp) if not self._has(tile, look)]
        self._make_next()

    def _has(self, tile: Tile, look: Look) -> bool:
        return tile in self._tiles and self._tiles[tile][0] == look and self._tiles[tile][1].width() == TILE_PX

    def _make_next(self) -> None:
        if self._loader.busy or self._rest.isActive() or not self._wanted or (look := self._look) is None:
            return
        tile, side = self._wanted[0]
        work = partial(shaded, look.surface, tile.corner, tile.step * TILE_PX / side, side, look.level, look.palette)
        self._loader.run("", lambda _: work(), partial(self._take, tile, look), lambda _: self._wanted.clear())

    def _take(self, tile: Tile, look: Look, pixels: NDArray[np.uint8]) -> None:
        image = QImage(pixels.data, len(pixels), len(pixels), QImage.Format.Format_RGBA8888)
        self._tiles[tile] = look, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self._tiles.move_to_end(tile)
        if look == self._look and (tile, len(pixels)) in self._wanted:
            self._wanted.remove((tile, len(pixels)))
        while len(self._tiles) > MOST_TILES:
            self._tiles.popitem(last=False)
        (self._finished if self.is_sharp or (len(pixels) < TILE_PX and self.covers_view) else self._arrived)()
        self._make_next()


def _print(world: Sketch, for_print: Print, ground: Ground, look: Look) -> None:
    """The sharp tiles as one image, since a reader of SVG or PDF shows seams between several."""
    lowest, highest = (corner[::2] for corner in world.bounds())
    tiles = tuple(tiles_over(lowest, highest, world.pixels_per_unit * world.pixel_ratio, look.surface.bounds))
    if tiles and (pixels := for_print.slow((look, tiles), partial(_stitched, look, tiles))) is not None:
        image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888)
        world.image(image.copy(), _world_from_image(ground, min(tiles), TILE_PX), smooth=True)


def _stitched(look: Look, tiles: tuple[Tile, ...]) -> NDArray[np.uint8]:
    """The picture of tiles that fill a rectangle."""
    rows = (
        [shaded(look.surface, tile.corner, tile.step, TILE_PX, look.level, look.palette) for tile in row]
        for _, row in groupby(sorted(tiles, key=lambda tile: (tile.row, tile.column)), lambda tile: tile.row)
    )
    return np.vstack([np.hstack(row) for row in rows])


def _is_same_place(old: Surface, new: Surface) -> bool:
    return np.array_equal(old.bounds, new.bounds)


def _world_from_image(ground: Ground, tile: Tile, side: int) -> Transform:
    step, (x, z) = tile.step * TILE_PX / side, tile.corner
    return Transform(ground.world_from_compass.target, "image", [[step, 0, 0], [0, 0, step], [0, step, 0]], (x, 0, z))
