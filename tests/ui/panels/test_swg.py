import pytest


def test_the_example_opens_on_a_terminal_in_its_cell_building_tile_and_world(user):
    assert user.window.inspector.title.text() == "terminal_space"
    assert user.numbers("cell 4") == [9, 0.6, 48]
    # The starport stands at (3540, -4820) with yaw 35: x' = 9 cos 35 + 48 sin 35, z' = -9 sin 35 + 48 cos 35.
    assert user.numbers("world") == pytest.approx([3574.904, 12.6, -4785.843], abs=1e-3)
    user.click((-3000, 1000, 0))
    assert user.numbers("tile 3_5")[::2] == pytest.approx([1096, 1000])
