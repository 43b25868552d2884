"""The bytes of each kind of boundary, filter and affector. A `body` is the form that is named for the version."""

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.formats.forms import Fields, version_of
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.terrain import affectors, boundaries, filters, ways
from viewer.games.swg.terrain.blending import Band, Single, Singles
from viewer.games.swg.terrain.box import NOWHERE, Box
from viewer.games.swg.terrain.families import Families, UnknownItemError
from viewer.games.swg.terrain.polyline import Polyline
from viewer.games.swg.terrain.water import WaterTable

#: Tints, plants, weather, passability and ribbons, which change neither heights nor materials.
DECORATIONS = frozenset({"ACCN", "ACRF", "ACRH", "AFSC", "AFSN", "AFDN", "AFDF", "AENV", "APAS", "ARIB"})
PAINTS = frozenset({"ASCN", "ASRP"})

_LAVA = 1


def read_boundary(tag: str, body: Block) -> tuple[boundaries.Boundary, WaterTable | None]:
    """A boundary, and the water that fills it."""
    shape: boundaries.Boundary
    match tag, body.name:
        case "BCIR", "0002":
            fields = _data(body)
            x, z, radius = fields.numbers(3)
            return boundaries.Circle(x, z, radius, fields.integer(), fields.fraction()), None
        case "BPLN", "0001" | "0003":
            fields = _data(body)
            return boundaries.Strip(fields.vertices(), fields.integer(), fields.number(), fields.number()), None
        case "BREC", "0002" | "0003" | "0004":
            fields = _data(body)
            shape = boundaries.Rectangle(fields.numbers(4).reshape(2, 2), fields.integer(), fields.fraction())
            if body.name == "0002" or not fields.flag():
                return shape, None
            _, y, _, _ = fields.integer(), fields.number(), fields.number(), fields.text()
            return shape, WaterTable(y, shape, body.name == "0004" and fields.integer() == _LAVA)
        case "BPOL", "0005" | "0007":
            fields = _data(body)
            shape = boundaries.Polygon(fields.vertices(), fields.integer(), fields.number())
            if not fields.flag():
                return shape, None
            y, _ = fields.numbers(2)
            return shape, WaterTable(y, shape, body.name == "0007" and fields.integer() == _LAVA)
    raise _not_read(body)


def read_filter(tag: str, body: Block, families: Families, box: Box) -> filters.Filter:
    """A filter of a layer whose boundaries fill a box."""
    match tag, body.name:
        case "FHGT", "0002":
            fields = _data(body)
            (low, high), curve = fields.numbers(2), fields.integer()
            return filters.HeightFilter(curve, Band(low, high, fields.fraction()))
        case "FSLP", "0002":
            fields = _data(body)
            (high, low), curve = np.cos(np.radians(fields.numbers(2).clip(0, 90))), fields.integer()
            return filters.SlopeFilter(curve, Band(low, high, fields.fraction()))
        case "FFRA", "0005":
            fields = _parameters(body)
            fractal, curve, feather = families.fractal(fields.integer()), fields.integer(), fields.fraction()
            low, high, scale = fields.numbers(3)
            return filters.FractalFilter(curve, Band(low, high, feather), fractal, scale)
        case "FBIT", "0000" | "0001":
            return _bitmap_filter(body, families, box)
        case "FSHD", "0000":
            return filters.MaterialFilter(0, families.material(_data(body).integer()))
        case "FDIR", _:
            return filters.AspectFilter(0)
    raise _not_read(body)


def read_affector(tag: str, body: Block, families: Families) -> affectors.Affector:
    match tag, body.name:
        case "AHCN", "0000":
            fields = _data(body)
            return affectors.ConstantHeight(fields.integer(), fields.number())
        case "AHFR", "0003":
            fields = _parameters(body)
            return affectors.FractalHeight(families.fractal(fields.integer()), fields.integer(), fields.number())
        case "AHTR", "0004":
            return affectors.Terraces(*_data(body).numbers(2))
        case "AEXC", "0000":
            return affectors.Hole()
        case "ASCN" | "ASRP", "0001":
            fields = _data(body)
            only_over = families.material(fields.integer()) if tag == "ASRP" else None
            material, has_own, own = families.material(fields.integer()), fields.flag(), fields.number()
            return affectors.Paint(material, own if has_own else families.thresholds[material], only_over)
        case "AROA", "0005" | "0006":
            return _road(body, families)
        case "ARIV", "0005" | "0006":
            return _river(body.child("DATA"), families)
    raise _not_read(body)


def _bitmap_filter(body: Block, families: Families, box: Box) -> filters.Filter:
    fields = _parameters(body)
    number, curve, feather, (low, high) = fields.integer(), fields.integer(), fields.fraction(), fields.numbers(2)
    lift = fields.number() if body.name == "0001" else Single(0)
    if box == NOWHERE:
        return filters.UnknownFilter(curve, "a layer has a bitmap, but no boundary to stretch it over")
    try:
        return filters.BitmapFilter(curve, Band(low, high, feather), families.bitmap(number), box, lift)
    except InputError as error:
        return filters.UnknownFilter(curve, str(error), error.file)


def _road(body: Block, families: Families) -> ways.Road:
    form, is_new = body.child("DATA"), body.name == "0006"
    fields = _data(form)
    vertices = fields.vertices()
    levels = fields.numbers(fields.integer() if is_new else 0)
    line, material = Polyline(vertices, fields.number() * 0.5), families.material(fields.integer())
    curve, feather, _, material_feather = fields.integer(), fields.fraction(), fields.integer(), fields.fraction()
    if not (is_new and fields.flag()):
        return ways.Road(line, _profile(form, line), feather, material, material_feather)
    if len(levels) < len(vertices):
        raise form.corrupt(f"a road has heights for {len(levels):,} of its {len(vertices):,} points")
    return ways.FixedRoad(line, (), feather, material, material_feather, levels, curve)


def _river(form: Block, families: Families) -> ways.River:
    fields = _data(form)
    line = Polyline(fields.vertices(), fields.number() * 0.5)
    bank, bed, _ = families.material(fields.integer()), families.material(fields.integer()), fields.integer()
    return ways.River(line, _profile(form, line), fields.fraction(), fields.number(), bank, bed)


def _profile(form: Block, line: Polyline) -> list[Singles]:
    if not len(line.steps):
        return [np.empty((0, 3), np.float32)]
    segments = [
        Fields(block).numbers((block.end - block.start) // 12 * 3).reshape(-1, 3)
        for block in version_of(form.child("HDTA")).blocks()
    ]
    if len(segments) < len(line.steps):
        raise form.corrupt(f"a road or river has heights for {len(segments):,} of its {len(line.steps):,} segments")
    return segments


def _data(body: Block) -> Fields:
    return Fields(body.child("DATA"))


def _parameters(body: Block) -> Fields:
    return Fields(body.child("DATA").child("PARM"))


def _not_read(body: Block) -> UnknownItemError:
    return UnknownItemError(f"is of version {body.name!r}, which is not read")
