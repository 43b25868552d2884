import math

import numpy as np
import pytest

from viewer.games.registry import heading_scale
from viewer.geometry import lossy

# North, east, south and west in each scale.
CARDINALS = {
    "compass": (0, 90, 180, 270),
    "math": (math.pi / 2, 0, 3 * math.pi / 2, math.pi),
    "swg.yaw": (0, 90, 180, -90),
    "topaz.rotation": (192, 0, 64, 128),
    "lfs.heading": (0, -math.pi / 2, math.pi, math.pi / 2),
}


@pytest.mark.parametrize("source", CARDINALS)
@pytest.mark.parametrize("target", CARDINALS)
def test_the_cardinal_points_convert_between_every_pair(source, target):
    bearings = heading_scale(source).to_bearing(CARDINALS[source])
    assert heading_scale(target).from_bearing(bearings) == pytest.approx(CARDINALS[target])


def test_all_256_steps_and_what_lies_between_them():
    steps, byte = np.arange(256), heading_scale("topaz.rotation")
    bearings = (90 + 1.40625 * steps) % 360
    assert byte.to_bearing(steps).tolist() == bearings.tolist()
    for nudge in (-0.7, 0, 0.7):
        assert byte.from_bearing(bearings + nudge).tolist() == steps.tolist()


def test_lossy_steps_differ_below_zero_and_chain_in_order():
    assert (lossy.FLOOR(-0.5), lossy.TRUNCATE(-0.5), lossy.nearest(-0.5), lossy.nearest(2.5)) == (-1, 0, 0, 3)
    step = lossy.clamp(1, 128).then(lossy.FLOOR)
    assert (step.name, step([-6.8, 8.8, 128.9]).tolist()) == ("clamp to 1..128, then floor", [1, 8, 128])
