"""The engine's Perlin noise, to the last rounding."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from viewer.games.swg.terrain.blending import Single, Singles, mix, smooth
from viewer.geometry.arrays import Ints

_PERIOD = 256
# A table's first row and column are repeated at its end, so that the next cell needs no wrapping.
_ROW = _PERIOD + 1


def draws(seed: int) -> Iterator[int]:
    """Park and Miller's random numbers, shuffled through a table."""
    state = seed if 0 < seed < 2**31 else 1

    def step() -> int:
        nonlocal state
        state = state * 16807 % (2**31 - 1)
        return state

    table = [step() for _ in range(8 + 322)][:7:-1]
    draw, slot_width = table[0], Single(6669205)
    while True:
        slot = int(Single(draw) / slot_width)
        draw, table[slot] = table[slot], step()
        yield draw


class Noise:
    """Smooth random values from -1 to 1, along a line or over a plane."""

    def __init__(self, seed: int) -> None:
        random = draws(seed)
        slopes = np.array([next(random) % 512 - 256 for _ in range(3 * _PERIOD)], np.float32).reshape(-1, 3) / 256
        order = list(range(_PERIOD))
        for last in range(_PERIOD - 1, 0, -1):
            other = next(random) % _PERIOD
            order[last], order[other] = order[other], order[last]
        along, x, z = slopes[order].T
        length = np.maximum(np.sqrt(x * x + z * z), 1e-9)
        cells = np.arange(_ROW) % _PERIOD
        crossings = (np.array(order)[cells, None] + cells).ravel() % _PERIOD
        self._along: Singles = along[cells]
        self._x: Singles = (x / length)[crossings]
        self._z: Singles = (z / length)[crossings]

    def line(self, x: Singles) -> Singles:
        cell, rest = _split(x)
        return mix(rest * self._along[cell], (rest - 1) * self._along[cell + 1], smooth(rest))

    def plane(self, x: Singles, z: Singles) -> Singles:
        (column, from_west), (row, from_south) = _split(x), _split(z)
        cell = column * _ROW + row
        from_east, from_north, weight = from_west - 1, from_south - 1, smooth(from_west)

        def corner(step: int, dx: Singles, dz: Singles) -> Singles:
            return dx * self._x[step:].take(cell) + dz * self._z[step:].take(cell)

        south = mix(corner(0, from_west, from_south), corner(_ROW, from_east, from_south), weight)
        north = mix(corner(1, from_west, from_north), corner(_ROW + 1, from_east, from_north), weight)
        return mix(south, north, smooth(from_south))


noise_of = lru_cache(maxsize=64)(Noise)


def _split(coordinate: Singles) -> tuple[Ints, Singles]:
    # The shift rounds away the low bits, and the landscape depends on it.
    shifted = coordinate + 4096
    cell = np.floor(shifted)
    return cell.astype(np.int64) & (_PERIOD - 1), shifted - cell


@dataclass(frozen=True)
class Fractal:
    """Octaves of noise, summed to a value from 0 to 1."""

    seed: int
    bias: Single | None
    gain: Single | None
    octaves: int
    frequency: Single
    amplitude: Single
    scale: tuple[Single, Single]
    offset: tuple[Single, Single]
    rule: int

    def at(self, x: Singles, z: Singles) -> Singles:
        noise = noise_of(self.seed)
        x, z = x * self.scale[0], z * self.scale[1]
        frequency, amplitude, total = Single(1), Single(1), Single(0)
        value = np.zeros_like(x)
        for _ in range(self.octaves):
            octave = noise.plane(x * frequency + self.offset[0] * frequency, z * frequency + self.offset[1] * frequency)
            value += amplitude * self._shaped(octave)
            total += amplitude
            frequency *= self.frequency
            amplitude *= self.amplitude
        value *= 1 / total
        if self.rule < 2:
            value = (value + 1) * 0.5
        if self.bias is not None:
            value **= _exponent(self.bias)
        return value if self.gain is None else _with_gain(value, self.gain)

    def _shaped(self, octave: Singles) -> Singles:
        match self.rule:
            case 2:
                return 1 - abs(octave)
            case 3:
                return abs(octave)
            case 4:
                return np.asarray(1 - octave.clip(0, 1))
            case 5:
                return octave.clip(0, 1)
        return octave


def wander(distance: Singles) -> Singles:
    """The share of its full width that a river has, at a distance from its start."""
    noise, x = noise_of(0), distance * 0.01
    value = noise.line(x) + 0.5 * noise.line(x * 4) + 0.25 * noise.line(x * 16)
    # The engine divides by the amplitudes of only two of the three octaves.
    return _with_gain((value * (1 / 1.5) + 1) * 0.5, Single(0.9))


def _exponent(half_becomes: Single) -> Single:
    return Single(np.log(half_becomes) / np.log(Single(0.5)))


def _with_gain(value: Singles, gain: Single) -> Singles:
    nearer_end = np.minimum(value, 1 - value)
    bent = np.where(nearer_end < 0.001, 0, 0.5 * (2 * nearer_end) ** _exponent(1 - gain))
    return np.where(value < 0.5, bent, 1 - bent)
