"""The .trn file of a scene."""

from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.formats.forms import Fields, version_of
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.formats.named_files import Read
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.doubts import Doubt, doubts_in
from viewer.games.swg.terrain.families import Families
from viewer.games.swg.terrain.layer_reader import LayerReader
from viewer.games.swg.terrain.surface import Terrain
from viewer.games.swg.terrain.water import WaterTable

_PLANET, _SPACE = "PTAT", "STAT"
_MAX_WIDTH, _LEAST_SQUARE = 2**20, 2**-4


@np.errstate(all="ignore")
def read_terrain(data: bytes, path: Path, read: Read) -> Terrain | None:
    """The ground of a planet, or None for a scene in space. `read` is asked for bitmaps in the folder of `path`."""
    top = next(Block.of_file(data, path, "a terrain file").blocks())
    if top.name == _SPACE:
        return None
    if top.name != _PLANET:
        raise InputError(f"this is not a terrain file with ground: its form is {top.name!r}, not {_PLANET}", path)
    if (body := version_of(top)).name not in ("0013", "0014", "0015"):
        raise InputError(f"only versions 0013 to 0015 of a terrain file are read, and this is {body.name!r}", path)
    header = Fields(body.child("DATA"))
    _, width, chunk, squares = header.text(), float(header.number()), float(header.number()), header.integer()
    if not (squares > 0 and _LEAST_SQUARE <= chunk / squares <= width <= _MAX_WIDTH):
        raise body.corrupt(f"a map {width:g} m wide cannot have chunks of {chunk:g} m with {squares:,} tiles a side")
    sea = [WaterTable(header.number())] if header.flag() else []

    generator = body.child("TGEN").child("0000")
    families = Families(generator, read)
    reader = LayerReader(families)
    layers = reader.read(layer for group in generator.blocks() if group.name == "LYRS" for layer in group.blocks())
    box = Box(0, 0, 0, 0).grown(width / 2)
    doubts = [*doubts_in(layers, box), *(Doubt(cause, box, of_heights=False) for cause in reader.left_out)]
    return Terrain(box, chunk / squares, tuple(layers), (*sea, *reader.water), tuple(families.surfaces), tuple(doubts))
