"""The floor: one coloured pixel a tile, which a view's transform stretches into diamonds or squares."""

import numpy as np
from PySide6.QtGui import QColor, QImage

from viewer.games.corsixth.formats.blocks import BlockKind
from viewer.games.corsixth.formats.map_file import TileFlag, TileMap
from viewer.games.corsixth.frames import CPP, MAP_TILES
from viewer.games.corsixth.settings import Overlay
from viewer.games.corsixth.tiles import MAP_OUTLINE, visible_kinds
from viewer.geometry.shapes import grid_lines, sides
from viewer.geometry.transform import Transform
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme, mixed

_FLAGS = {
    Overlay.PASSABLE: TileFlag.PASSABLE,
    Overlay.HOSPITAL: TileFlag.HOSPITAL,
    Overlay.BUILDABLE: TileFlag.BUILDABLE,
}
_IN_LEGEND = (BlockKind.GRASS, BlockKind.PAVING, BlockKind.ROAD, BlockKind.POND, BlockKind.HEDGE, BlockKind.PLANT)
_MOST_PARCELS_IN_LEGEND = 8
_SMALLEST_RULED_TILE_PX = 12


class TileGround:
    """A map's floor and its legend. It draws on a sketch that takes C++ world."""

    def __init__(self, tiles: TileMap, overlay: Overlay, theme: Theme) -> None:
        kinds, colours = visible_kinds(tiles), _kind_colours(theme)
        parcel_shade = (tiles.parcel - 1) % len(theme.series)
        if overlay in _FLAGS:
            flagged = mixed(theme.land, theme.accent, 0.45)
            colours = [mixed(colour, theme.land, 0.6) for colour in colours] + [flagged]
            shade = np.where(tiles.has(_FLAGS[overlay]), len(BlockKind), kinds)
            self.legend = [(flagged, overlay.value), (colours[BlockKind.GRASS], f"pale: not {overlay.value}")]
        elif overlay is Overlay.PARCEL:
            colours = [mixed(colour, theme.land, 0.6) for colour in colours]
            colours += [mixed(theme.land, colour, 0.55) for colour in theme.series]
            shade = np.where(tiles.parcel > 0, len(BlockKind) + parcel_shade, kinds)
            parcels = np.unique(tiles.parcel[tiles.parcel > 0])[:_MOST_PARCELS_IN_LEGEND].tolist()
            self.legend = [(colours[len(BlockKind) + (n - 1) % len(theme.series)], f"parcel {n}") for n in parcels]
        else:
            colours += [mixed(colours[BlockKind.INDOOR_FLOOR], colour, 0.2) for colour in theme.series]
            shade = np.where(
                (kinds == BlockKind.INDOOR_FLOOR) & (tiles.parcel > 0), len(BlockKind) + parcel_shade, kinds
            )
            self.legend = [(colours[kind], kind.label) for kind in _IN_LEGEND if (kinds == kind).any()]
            self.legend.append((colours[len(BlockKind)], "indoors"))
        pixels = np.array([QColor(colour).rgb() for colour in colours], np.uint32)[shade]
        self._rule_colour = mixed(colours[BlockKind.GRASS], theme.dim, 0.26)
        self._image = QImage(pixels.tobytes(), MAP_TILES, MAP_TILES, QImage.Format.Format_RGB32).copy()

    def draw(self, world: Sketch) -> None:
        theme = world.theme
        world.image(self._image, Transform(CPP.name, "image"))
        if world.pixels_per_unit >= _SMALLEST_RULED_TILE_PX:
            lowest, highest = (bound.clip(0, MAP_TILES) for bound in world.bounds())
            world.rules(*grid_lines(lowest, highest, 1), self._rule_colour)
        world.rules(*sides(MAP_OUTLINE), theme.dim)


def _kind_colours(theme: Theme) -> list[str]:
    green, blue = theme.category(3), theme.category(5)
    tints = {
        BlockKind.OTHER: (theme.category(6), 0.3),
        BlockKind.GRASS: (green, 0.24),
        BlockKind.PAVING: (theme.dim, 0.2),
        BlockKind.BORDER: (mixed(green, theme.dim, 0.5), 0.26),
        BlockKind.INDOOR_FLOOR: (theme.text, 0.03),
        BlockKind.ROAD: (theme.dim, 0.5),
        BlockKind.POND: (blue, 0.45),
        BlockKind.HEDGE: (theme.good, 0.65),
        BlockKind.PLANT: (green, 0.62),
        BlockKind.SLAB: (theme.category(6), 0.4),
        BlockKind.LAMP_POST: (theme.category(7), 0.7),
        BlockKind.WALL: (theme.dim, 0.7),
    }
    return [mixed(theme.land, *tints[kind]) for kind in BlockKind]
