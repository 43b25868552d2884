import numpy as np
import pytest

from viewer.files.source import Source
from viewer.games.swg.game import GAME


@pytest.fixture(scope="module")
def scene():
    return GAME.load([], Source())


def outdoors(scene, *templates):
    return scene.placements.position[scene.placements.name.where(lambda name: name.startswith(templates))]


def test_the_examples_outdoor_rows_stand_on_dry_ground(scene):
    points = outdoors(scene, "object/building/", "object/static/", "object/tangible/spawning/herd")
    terrain = scene.site.surface.terrain
    assert len(points) > 300
    assert terrain.under(points)[0] == pytest.approx(points[:, 1], abs=0.01)
    assert (terrain.water(points[:, ::2]) < points[:, 1]).all()
    assert not terrain.doubts


def test_the_examples_houses_level_their_slopes(scene):
    beside = outdoors(scene, "object/building/tessara/house") + np.array([0, 0, 8])
    assert np.abs(scene.ground.terrain.under(beside)[0] - beside[:, 1]).max() > 1
    assert scene.site.surface.terrain.under(beside)[0] == pytest.approx(beside[:, 1], abs=0.01)
