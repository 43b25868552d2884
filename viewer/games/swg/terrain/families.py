"""The materials, fractals and bitmaps that a file lists once, and its layers name by number."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from viewer.files.errors import InputError
from viewer.games.swg.formats.forms import Fields, version_of
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.formats.named_files import Read, data_file
from viewer.games.swg.terrain.bitmaps import Bitmap
from viewer.games.swg.terrain.blending import Single
from viewer.games.swg.terrain.fractals import Fractal

MAX_FAMILIES = 1_000
MAX_OCTAVES = 32


class UnknownItemError(Exception):
    """An item is whole, but what it does cannot be told. That is fatal only if it bears on the ground's shape."""


class Families:
    """What the groups inside a form list. A material is known here by its place in `surfaces`, where 0 is none."""

    def __init__(self, form: Block, read: Read) -> None:
        self._folder, self._read = form.path.parent, read
        self.surfaces, self.thresholds = [""], [Single(1)]
        self._materials: dict[int, int] = {}
        for family in _members(form, "SGRP", 0, "0006"):
            self._add_material(Fields(family))
        self._fractals = {
            Fields(family.child("DATA")).integer(): family for family in _members(form, "MGRP", 0, "0000")
        }
        self._bitmap_names = dict(_bitmap_entry(family) for family in _members(form, "MGRP", 1, "0000"))
        self._bitmaps: dict[Path, Bitmap] = {}

    def material(self, number: int) -> int:
        return self._materials.get(number, 0)

    def fractal(self, number: int) -> Fractal:
        if number not in self._fractals:
            raise UnknownItemError(f"names fractal {number}, which the file does not have")
        body = version_of(self._fractals[number].child("MFRC"))
        if body.name != "0001":
            raise UnknownItemError(f"names a fractal of version {body.name!r}, which is not read")
        fields = Fields(body.child("DATA"))
        seed = fields.integer()
        has_bias, bias, has_gain, gain = fields.flag(), fields.number(), fields.flag(), fields.number()
        if not 0 < (octaves := fields.integer()) <= MAX_OCTAVES:
            raise UnknownItemError(f"names a fractal of {octaves:,} octaves, where 1 to {MAX_OCTAVES} are read")
        frequency, amplitude, scale_x, scale_z, offset_x, offset_z = fields.numbers(6)
        return Fractal(
            seed,
            bias if has_bias else None,
            gain if has_gain else None,
            octaves,
            frequency,
            amplitude,
            (scale_x, scale_z),
            (offset_x, offset_z),
            fields.integer(),
        )

    def bitmap(self, number: int) -> Bitmap:
        """Read when first asked for. An `InputError` names the bitmap's file, if it has one."""
        if number not in self._bitmap_names:
            raise InputError(f"a layer names bitmap {number}, which the file does not list")
        name = self._bitmap_names[number].lower().replace("\\", "/")
        path = data_file(self._folder, name.removeprefix("terrain/"))
        if path not in self._bitmaps:
            self._bitmaps[path] = Bitmap.from_tga(self._read(path), path)
        return self._bitmaps[path]

    def _add_material(self, fields: Fields) -> None:
        number, _label, surface = fields.integer(), fields.text(), fields.text()
        fields.take(7)  # The editor's colour, which is nothing like the ground's, and a size.
        self._materials[number] = len(self.surfaces)
        self.surfaces.append(PurePosixPath(surface.replace("\\", "/")).stem.lower())
        self.thresholds.append(fields.number())


def _members(form: Block, tag: str, nth: int, version: str) -> Iterator[Block]:
    """The families in the nth group with a tag. There are none if it is absent, or of another version."""
    for group in [block for block in form.blocks() if block.name == tag][nth : nth + 1]:
        if (body := next(group.blocks(), group)).name == version:
            for count, family in enumerate(body.blocks()):
                if count == MAX_FAMILIES:
                    raise InputError(f"{tag} is over the limit of {MAX_FAMILIES:,} families", form.path)
                yield family


def _bitmap_entry(family: Block) -> tuple[int, str]:
    fields = Fields(family.child("DATA"))
    number, _label, name = fields.integer(), fields.text(), fields.text()
    return number, name
