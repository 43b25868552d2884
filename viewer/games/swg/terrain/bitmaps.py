"""Grey pictures that a layer stretches over the map."""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.games.swg.terrain.blending import Single, Singles, mix
from viewer.games.swg.terrain.box import Box
from viewer.geometry.arrays import Ints

_HEADER = struct.Struct("<BxB9xHHBB")
_GREY, _TOP_ROW_FIRST = 3, 0x20
_GREYS = (np.arange(256) / 255).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Bitmap:
    """Rows of pixels, from south to north."""

    pixels: NDArray[np.uint8]

    @classmethod
    def from_tga(cls, data: bytes, path: Path) -> "Bitmap":
        id_length, kind, width, height, bits, flags = _HEADER.unpack_from(data.ljust(_HEADER.size, b"\0"))
        if (kind, bits) != (_GREY, 8) or not width * height:
            raise InputError("this is not an uncompressed 8-bit grey TGA picture", path)
        if len(data) < (start := _HEADER.size + id_length) + width * height:
            raise InputError(f"the file is cut short: it has no room for {width} by {height} pixels", path)
        pixels = np.frombuffer(data, np.uint8, width * height, start).reshape(height, width)
        return cls(pixels[::-1] if flags & _TOP_ROW_FIRST else pixels)

    def grey(self, x: Singles, z: Singles, box: Box) -> Singles:
        """From 0 to 1, with the picture stretched over a box."""
        west, east, eastward = _between(x, box.west, box.east, self.pixels.shape[1])
        south, north, northward = _between(z, box.south, box.north, self.pixels.shape[0])

        def along(row: Ints) -> Singles:
            return mix(_GREYS[self.pixels[row, west]], _GREYS[self.pixels[row, east]], eastward)

        return mix(along(south), along(north), northward)


def _between(coordinate: Singles, low: float, high: float, count: int) -> tuple[Ints, Ints, Singles]:
    """The pixels before and after each coordinate, and the share of the way between them."""
    exact = np.fmin(np.fmax((coordinate - low) * count / (Single(high) - Single(low)), 0), count - 1)
    before = exact.astype(np.int64)
    return before, np.minimum(before + 1, count - 1), exact - np.floor(exact)
