"""The wiki's three tables, and the cone widths that the game uses."""

from dataclasses import dataclass
from fractions import Fraction

from viewer.games.topaz.angles import HALF_TURN, QUARTER_TURN, STEP_DEG, TURN
from viewer.games.topaz.frames import ROTATION
from viewer.geometry.headings import compass_point
from viewer.geometry.lossy import nearest
from viewer.geometry.numbers import trimmed

_EIGHTH = TURN // 8
ROTATIONS = tuple(range(0, TURN, _EIGHTH))
FACING_ANGLES = tuple(range(-HALF_TURN, HALF_TURN + 1, _EIGHTH))
CONES = {
    "64: the default": 64,
    "48: isBehind": 48,
    "128: breaths": 128,
    "23: narrow": 23,
    "25: Camouflage": 25,
}


@dataclass(frozen=True)
class Arc:
    """The facing angles, without sign, that an arc takes in on the wiki: both bounds included."""

    name: str
    lowest: int
    middle: int
    highest: int

    def holds(self, facing_angle: int) -> bool:
        return self.lowest <= abs(facing_angle) <= self.highest


def arcs(cone: int) -> list[Arc]:
    middles = {"in front": 0, "beside": QUARTER_TURN, "behind": HALF_TURN}
    return [
        Arc(name, max(middle - cone // 2, 0), middle, min(middle + cone // 2, HALF_TURN))
        for name, middle in middles.items()
    ]


def degrees_text(steps: float) -> str:
    return f"{trimmed(steps * STEP_DEG, 2)}°"


def pi_text(steps: int) -> str:
    """Clockwise steps as the anticlockwise angle of trigonometry, such as "7π/4"."""
    share = Fraction(-steps % TURN, HALF_TURN)
    numerator = {0: "0", 1: "π"}.get(share.numerator, f"{share.numerator}π")
    return numerator if share.denominator == 1 else f"{numerator}/{share.denominator}"


def point_of(rotation: int) -> str:
    return compass_point(float(ROTATION.to_bearing(rotation)))


def side_of(facing_angle: int) -> str:
    return "left" if facing_angle < 0 else "right" if facing_angle else "none"


def rotation_table() -> list[tuple[str, ...]]:
    return [(str(steps), point_of(steps), pi_text(steps), degrees_text(steps)) for steps in ROTATIONS]


def facing_table() -> list[tuple[str, ...]]:
    return [(str(steps), side_of(steps), pi_text(steps), degrees_text(abs(steps))) for steps in FACING_ANGLES]


def arc_table(cone: int) -> list[tuple[str, ...]]:
    return [
        (arc.name, f"{arc.lowest}–{arc.highest}", f"{degrees_text(arc.lowest)}–{degrees_text(arc.highest)}")
        for arc in arcs(cone)
    ]


def rotation_rows(rotation: int) -> list[int]:
    return [int(nearest(rotation / _EIGHTH)) % len(ROTATIONS)]


def facing_rows(facing_angle: int) -> list[int]:
    """The nearest row; a half turn is both the first and the last."""
    row = int(nearest((facing_angle + HALF_TURN) / _EIGHTH))
    return [0, row] if facing_angle == HALF_TURN else [row]
