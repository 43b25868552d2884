"""Writes .trn, .lay and .tga files from a description: a function for each kind of item, nested as the layers are."""

import struct
from dataclasses import dataclass
from itertools import pairwise

REPLACE, ADD, SUBTRACT, MULTIPLY = range(4)
LINEAR, SQUARED, ROOT, SMOOTH = range(4)
PLAIN, RIDGES, BILLOWS, CLAMPED_RIDGES, CLAMPED_BILLOWS = range(1, 6)


@dataclass(frozen=True)
class Node:
    """An IFF form, or a block of ints, floats, strings, bytes and families, which are written as their numbers."""

    tag: str
    parts: tuple
    is_form: bool


def form(name, *parts):
    return Node(name, parts, True)


def block(tag, *parts):
    return Node(tag, parts, False)


def floats(*numbers):
    return struct.pack(f"<{len(numbers)}f", *numbers)


def encoded(part, families=None):
    """The bytes of a part. Each family that it names is numbered in `families`, if it is not there yet."""
    match part:
        case Node(tag, parts, is_form):
            body = tag.encode() * is_form + b"".join(encoded(inner, families) for inner in parts)
            return (b"FORM" if is_form else tag.encode()) + struct.pack(">I", len(body)) + body
        case bytes():
            return part
        case str():
            return part.encode("latin-1") + b"\0"
        case int():
            return struct.pack("<i", part)
    return struct.pack("<i", families.setdefault(part, len(families) + 1))


# Families


@dataclass(frozen=True)
class Material:
    """`surface` is one of sand, rock, stone, grass, mud, harddirt, softdirt, surf and snow."""

    surface: str
    threshold: float = 0.5

    def entry(self):
        surface = f"abstract/terrain_surface/{self.surface}.iff"
        return block("SFAM", self, self.surface, surface, bytes(3), floats(2, self.threshold), 0)


@dataclass(frozen=True)
class Fractal:
    """`size` is that of the largest features in metres, or a pair for x and z."""

    seed: int
    size: float | tuple[float, float]
    octaves: int = 1
    rule: int = PLAIN
    frequency: float = 2.03
    amplitude: float = 0.5
    bias: float | None = None
    gain: float | None = None
    offset: tuple[float, float] = (0, 0)

    def entry(self):
        size_x, size_z = self.size if isinstance(self.size, tuple) else (self.size, self.size)
        curves = [part for value in (self.bias, self.gain) for part in (value is not None, floats(value or 0.5))]
        octaves = self.octaves, floats(self.frequency, self.amplitude, 1 / size_x, 1 / size_z, *self.offset)
        settings = block("DATA", struct.pack("<I", self.seed), *curves, *octaves, self.rule)
        return form("MFAM", block("DATA", self, "fractal"), form("MFRC", form("0001", settings)))


@dataclass(frozen=True)
class Bitmap:
    name: str

    def entry(self):
        return form("MFAM", block("DATA", self, "bitmap", self.name))


# Files


def trn(*layers, width=16384, sea=None, chunk=8, tiles=2, version="0015"):
    families = {}
    tree = encoded(form("LYRS", *layers), families)
    header = block("DATA", "", floats(width, chunk), tiles, sea is not None, floats(sea or 0))
    generator = form("TGEN", form("0000", *_groups(families), tree))
    return encoded(form("PTAT", form(version, header, generator)), families)


def lay(layer):
    families = {}
    tree = encoded(layer, families)
    return b"".join(encoded(group, families) for group in _groups(families)) + tree


def tga(rows, top_row_first=False):
    header = struct.pack("<BxB9xHHBB", 2, 3, len(rows[0]), len(rows), 8, 0x20 * top_row_first)
    return header + b"id" + b"".join(map(bytes, rows))


def _groups(families):
    def entries(kind):
        return [family.entry() for family in families if isinstance(family, kind)]

    return [
        form("SGRP", form("0006", *entries(Material))),
        *map(form, ("FGRP", "RGRP", "EGRP")),
        form("MGRP", form("0000", *entries(Fractal))),
        form("MGRP", form("0000", *entries(Bitmap))),
    ]


# Items


def item(tag, version, *parts, name="", active=True):
    return form(tag, form(version, form("IHDR", form("0001", block("DATA", active, name))), *parts))


def layer(*items, name="", active=True, invert_boundaries=False, invert_filters=False):
    flags = block("ADTA", invert_boundaries, invert_filters, 1, "")
    return item("LAYR", "0003", flags, *items, name=name, active=active)


def circle(x, z, radius, feather=0, curve=SMOOTH):
    return item("BCIR", "0002", block("DATA", floats(x, z, radius), curve, floats(feather)))


def rectangle(x0, z0, x1, z1, feather=0, curve=SMOOTH, water=None, lava=False):
    pool = water is not None, 0, floats(water or 0, 2), "", lava
    return item("BREC", "0004", block("DATA", floats(x0, z0, x1, z1), curve, floats(feather), *pool))


def polygon(points, feather_m=0, curve=SMOOTH, water=None, lava=False):
    pool = water is not None, floats(water or 0, 2), lava, ""
    return item("BPOL", "0007", block("DATA", *_points(points), curve, floats(feather_m), *pool))


def strip(points, reach, feather=0, curve=SMOOTH):
    return item("BPLN", "0003", block("DATA", *_points(points), curve, floats(feather, reach)))


def where_height(low, high, feather=0, curve=LINEAR):
    return item("FHGT", "0002", block("DATA", floats(low, high), curve, floats(feather)))


def where_slope(least_deg, most_deg=90):
    return item("FSLP", "0002", block("DATA", floats(least_deg, most_deg), LINEAR, floats(0)))


def where_material(material):
    return item("FSHD", "0000", block("DATA", material))


def where_fractal(fractal, low, high, feather=0, curve=SMOOTH):
    return item("FFRA", "0005", _parameters(fractal, curve, floats(feather, low, high, 1)))


def where_bitmap(name, low=0, high=1, lift=0):
    return item("FBIT", "0001", _parameters(Bitmap(name), LINEAR, floats(0, low, high, lift)))


def height(metres, operation=REPLACE):
    return item("AHCN", "0000", block("DATA", operation, floats(metres)))


def noise(fractal, scale, operation=ADD):
    return item("AHFR", "0003", _parameters(fractal, operation, floats(scale)))


def terraces(step, flat):
    return item("AHTR", "0004", block("DATA", floats(flat, step)))


def hole():
    return item("AEXC", "0000", block("DATA"))


def paint(material, threshold=None, over=None):
    tag, old = ("ASRP", [over]) if over else ("ASCN", [])
    return item(tag, "0001", block("DATA", *old, material, threshold is not None, floats(threshold or 0)))


def road(points, width, material, feather=0, material_feather=0, curve=SMOOTH, fixed=False):
    """Through (x, y, z) points."""
    line = *_points([(x, z) for x, _, z in points]), len(points), floats(*(y for _, y, _ in points)), floats(width)
    looks = material, curve, floats(feather), curve, floats(material_feather), fixed
    return item("AROA", "0006", form("DATA", _profile(points), block("DATA", *line, *looks)))


def river(points, width, depth, bank, bed, feather=0):
    """Through (x, y, z) points."""
    line = *_points([(x, z) for x, _, z in points]), floats(width)
    return item(
        "ARIV", "0006", form("DATA", _profile(points), block("DATA", *line, bank, bed, 0, floats(feather, depth)))
    )


def _points(points):
    return len(points), floats(*(number for point in points for number in point))


def _parameters(*parts):
    return form("DATA", block("PARM", *parts))


def _profile(points):
    return form("HDTA", form("0001", *(block("SGMT", floats(*start, *end)) for start, end in pairwise(points))))
