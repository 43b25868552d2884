import numpy as np
import pytest

from tests.examples.terrain import height, layer, rectangle, trn
from tests.examples.tessara_terrain import tessara_trn
from tests.games.swg.terrain.ground import opened
from viewer.geometry.shading import shaded
from viewer.ui.widgets.theme import LIGHT, ground_palette

PALETTE = ground_palette(LIGHT)


@pytest.mark.parametrize("step", [1 / 32, 1 / 4, 1, 4, 32])
@pytest.mark.parametrize("corner", [(4032, -4864), (1024, 5376)], ids=["a shore", "a mountain"])
def test_tiles_meet_without_a_seam(step, corner):
    terrain, (x, z) = opened(tessara_trn()), corner
    whole = shaded(terrain, corner, step, 64, None, PALETTE)
    tiles = [[shaded(terrain, (x + i * step, z + j * step), step, 32, None, PALETTE) for i in (0, 32)] for j in (0, 32)]
    assert np.abs(np.vstack([np.hstack(line) for line in tiles]).astype(int) - whole).max() <= 1


def test_lava_is_red_and_water_blue():
    pools = layer(rectangle(0, 0, 20, 64, water=5, lava=True)), layer(rectangle(40, 0, 64, 64, water=5))
    picture = shaded(opened(trn(layer(height(0)), *pools)), (0, 0), 1, 64, None, PALETTE).astype(int)
    lava, land, water = picture[32, [10, 30, 50], 0] - picture[32, [10, 30, 50], 2]
    assert (lava > 80, abs(land) < 30, water < -30) == (True, True, True)
