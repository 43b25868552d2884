import pytest

from tests.screen.sight import ORANGE, moving_ring, near, spot

DUMP = """\
-- Two crabs
INSERT INTO `mob_spawn_points` VALUES (17965057,'Reed_Crab','Reed Crab',1,{x},-1.500,{z},{rotation}); -- by the pond
INSERT INTO `mob_spawn_points` VALUES (17965058,'Reed_Crab','Reed Crab',1,60.0,-1.5,-10.0,77);
"""


def test_a_spawn_is_dragged_turned_and_saved(desktop, tmp_path):
    path = tmp_path / "mob_spawn_points.sql"
    path.write_text(DUMP.format(x="20.000", z="10.000", rotation=64))
    desktop.start(path, title="mob_spawn_points")
    desktop.go_to("17965057")
    desktop.keys("m")
    crab = desktop.see("the ring on the first crab", moving_ring)
    # The other is 40 yalms east, and 20 south.
    other = desktop.see("the other's dot", lambda screen: spot(screen, ORANGE, crab))
    pixels_per_yalm = (other - crab)[0] / 40
    assert (other - crab)[1] == pytest.approx(20 * pixels_per_yalm, abs=2)

    desktop.drag(crab, halfway := (crab + other) / 2)
    desktop.see("the ring to follow the mouse", moving_ring, near(halfway))
    desktop.keys("bracketright")

    desktop.save()
    after = path.read_text()
    x, _, z, _ = after.splitlines()[1].split(",")[4:]
    assert after == DUMP.format(x=x, z=z, rotation=65)
    assert (float(x), float(z)) == pytest.approx((40, 0), abs=2 / pixels_per_yalm)
    desktop.quit()
