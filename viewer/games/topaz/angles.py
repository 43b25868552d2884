"""Angles and arcs between two entities: as the wiki teaches them, and as three servers compute them.

The servers work in binary32 and truncate, so the order and width of every operation here is part of the answer.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from viewer.files.errors import InputError
from viewer.files.records import Within
from viewer.geometry.arrays import Ints
from viewer.geometry.lossy import nearest
from viewer.geometry.numbers import exact, fixed

TURN, HALF_TURN, QUARTER_TURN = 256, 128, 64
STEP_DEG = 360 / TURN
DEFAULT_CONE = 64

f32 = np.float32
_STEPS_PER_RADIAN = HALF_TURN / math.pi
_TOUCHING_SQUARED = f32(0.1) * f32(0.1)
# How far binary32 pi lies above the real one; glibc's atan2f corrects for it.
_PI_EXCESS = f32(8.7422776573e-8)


class Rules(StrEnum):
    WIKI = "wiki"
    TOPAZ = "topaz"
    LSB2022 = "lsb2022"
    LSB2026 = "lsb2026"


SERVERS = (Rules.TOPAZ, Rules.LSB2022, Rules.LSB2026)


@dataclass(frozen=True)
class Entity:
    """A position in `topaz.world` and a rotation byte."""

    x: float
    y: float
    z: float
    rotation: Annotated[int, Within(0, 255)]

    @property
    def position(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z


@dataclass(frozen=True)
class Verdict:
    """The server's functions of (A, B). `facing` uses A's rotation; the arcs are B's, and say where A stands."""

    world_angle: int
    facing_angle: int
    distance: float
    facing: bool
    infront: bool
    behind: bool
    beside: bool
    left: bool
    right: bool


def checked_byte(value: float, what: str) -> int:
    if not 0 <= value < TURN or value % 1:
        raise InputError(f"{what} is a whole number from 0 to 255 (256ths of a turn), not {exact(value)}")
    return int(value)


def typed_entity(numbers: list[float]) -> Entity:
    x, y, z, rotation = numbers
    return Entity(x, y, z, checked_byte(rotation, "a rotation"))


def judge(rules: Rules, a: Entity, b: Entity, cone: int = DEFAULT_CONE) -> Verdict:
    """All that these rules say of A and B. `cone` is the full width of an arc."""
    ahead, seen_by_b = facing_angle(rules, a, b), facing_angle(rules, b, a)

    def within(angle: int, middle: int) -> bool:
        off = abs(abs(angle) - middle)
        return off <= cone // 2 if rules is Rules.WIKI else off < cone // 2

    beside = within(seen_by_b, QUARTER_TURN)
    return Verdict(
        world_angle(rules, a, b),
        ahead,
        math.dist(a.position, b.position) if rules is Rules.WIKI else server_distance(a, b),
        facing=within(ahead, 0),
        infront=within(seen_by_b, 0),
        behind=within(seen_by_b, HALF_TURN),
        beside=beside,
        left=beside and seen_by_b < 0,
        right=beside and seen_by_b > 0,
    )


def exact_world_angle(a: Entity, b: Entity) -> float:
    """The direction from A to B in steps, before any rounding; 0 where the two coincide on the ground."""
    return -_STEPS_PER_RADIAN * math.atan2(b.z - a.z + 0.0, b.x - a.x + 0.0) % TURN


def world_angle(rules: Rules, a: Entity, b: Entity) -> int:
    if rules is Rules.WIKI:
        return int(nearest(exact_world_angle(a, b))) % TURN
    if rules is not Rules.TOPAZ and are_touching(a, b):
        return a.rotation
    dx, dz = f32(b.x) - f32(a.x), f32(b.z) - f32(a.z)
    with np.errstate(all="ignore"):
        slope_angle = f32(math.atan(dz / dx))
    if rules is Rules.LSB2026:
        size = f32(math.pi) - (abs(slope_angle) + _PI_EXCESS) if dx < 0 else abs(slope_angle)
        return int(-_STEPS_PER_RADIAN * math.copysign(size, dz)) % TURN
    if math.isnan(slope_angle):
        return 0
    return (int(-_STEPS_PER_RADIAN * float(slope_angle)) + (HALF_TURN if dx < 0 else 0)) % TURN


def angle_difference(rules: Rules, angle: int, other: int) -> int:
    difference = angle - other
    if rules is Rules.WIKI:
        return HALF_TURN - (HALF_TURN - difference) % TURN
    if difference > HALF_TURN:
        # The older servers subtract the wrong way round, which loses the sign.
        return difference - TURN if rules is Rules.LSB2026 else TURN - difference
    return difference + TURN if difference < -HALF_TURN else difference


def facing_angle(rules: Rules, a: Entity, b: Entity) -> int:
    """The turn that would make A face B; positive is meant as clockwise."""
    return angle_difference(rules, world_angle(rules, a, b), a.rotation)


def are_touching(a: Entity, b: Entity) -> bool:
    """Whether the two are within the 0.1 yalm on the ground where LandSandBoat gives up measuring."""
    return bool(_distance_squared(a, b, flat=True) <= _TOUCHING_SQUARED)


def server_distance(a: Entity, b: Entity, *, flat: bool = False) -> float:
    """The shortest decimal that stands for the server's binary32 result."""
    return float(str(np.sqrt(_distance_squared(a, b, flat=flat))))


def rotation_to_radian(rotation: int) -> float:
    """The server's radians for a rotation, which still run clockwise from east."""
    return float(f32(rotation * math.pi / HALF_TURN))


def radian_to_rotation(radians: ArrayLike) -> Ints:
    turns = np.asarray(radians, f32).astype(np.float64) / math.tau
    return np.asarray(np.trunc(turns * TURN) % TURN, np.int64)


def radians_text(rotation: int) -> str:
    """Six decimals that load as this rotation. Plain rounding would load a step short half the time."""
    text = fixed(rotation * math.tau / TURN, 6)
    while radian_to_rotation(float(text)) != rotation:
        text = fixed(float(text) + 1e-6, 6)
    return text


def near_position(entity: Entity, offset: float, radians: float) -> Entity:
    """The server's point at a distance from an entity: 0 radians is ahead of it, and pi/2 to its right."""
    angle = f32(math.tau - float(f32(rotation_to_radian(entity.rotation)) + f32(radians)))
    x = f32(entity.x) + f32(math.cos(angle)) * f32(offset)
    z = f32(entity.z) + f32(math.sin(angle)) * f32(offset)
    return Entity(float(x), entity.y, float(z), entity.rotation)


def _distance_squared(a: Entity, b: Entity, *, flat: bool) -> np.float32:
    dx, dy, dz = np.array(a.position, f32) - np.array(b.position, f32)
    return f32(dx * dx + (f32(0) if flat else dy * dy) + dz * dz)
