import numpy as np
import pytest

from tests.examples.tessara_terrain import tessara_trn
from tests.games.swg.terrain.ground import opened
from viewer import api


def test_the_examples_outdoor_rows_stand_on_dry_ground(pytestconfig):
    rows = api.placements(pytestconfig.rootpath / "resources/examples/swg")
    kinds = ("object/building/", "object/static/", "object/tangible/spawning/herd")
    points = np.array([row["position"] for row in rows if row["name"].startswith(kinds)])
    terrain = opened(tessara_trn())
    assert len(points) > 300
    assert terrain.under(points)[0] == pytest.approx(points[:, 1], abs=0.01)
    assert (terrain.water(points[:, ::2]) < points[:, 1]).all()
    assert not terrain.doubts
