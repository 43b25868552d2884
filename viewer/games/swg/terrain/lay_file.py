"""The .lay file of a building that flattens the ground under it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.formats.named_files import Read
from viewer.games.swg.terrain.boundaries import Circle, Rectangle
from viewer.games.swg.terrain.families import Families
from viewer.games.swg.terrain.layer_reader import LayerReader
from viewer.games.swg.terrain.layers import Layer


@np.errstate(all="ignore")
def read_flattening(data: bytes, path: Path, read: Read) -> Layer:
    """A layer in the frame of a building, for `Terrain.flattened`. It may turn out to do nothing."""
    file = Block.of_file(data, path, "a terrain modification")
    *_, last = file.blocks()
    if last.name != "LAYR":
        raise InputError(f"this is not a terrain modification: its last form is {last.name!r}, not LAYR", path)
    return _ground_only(Layer((), (), (), LayerReader(Families(file, read)).read([last]), False, False), path)


def _ground_only(layer: Layer, path: Path) -> Layer:
    """A layer without its materials, whose numbers mean nothing to a planet."""
    if not all(isinstance(boundary, Circle | Rectangle) for boundary in layer.boundaries):
        raise InputError("only circles and rectangles can be placed under a building", path)
    return replace(
        layer,
        affectors=[affector for affector in layer.affectors if affector.shapes_ground],
        layers=[_ground_only(inner, path) for inner in layer.layers if inner.shapes_ground],
    )
