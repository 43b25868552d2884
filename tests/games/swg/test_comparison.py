import math

import pytest

from tests.games.swg.tables import EAST, HOUSE, codes, node, opened, row, world_snapshot, write

AT = (100, 5, 200)


def turned(degrees, axis):
    half = math.radians(degrees) / 2
    return (math.cos(half), *(math.sin(half) * (name == axis) for name in "xyz"))


def compared(folder, server_quat, client_quat):
    client = folder / "moon.ws"
    client.write_bytes(world_snapshot(["object/building/shared_house.iff"], node(1, 0, AT, quat=client_quat)))
    return opened(write(folder, [row(1, 0, HOUSE, 0, AT, server_quat)]), client)


@pytest.mark.parametrize("axis", "xyz")
@pytest.mark.parametrize("degrees", [2, 90, 180])
def test_a_row_that_the_client_only_turns_another_way_is_a_difference(tmp_path, degrees, axis):
    scene = compared(tmp_path, (1, 0, 0, 0), turned(degrees, axis))
    (problem,) = (problem for problem in scene.problems if problem.code == "client-moved")
    assert (problem.line, "turned another way" in problem.message) == (3, True)


@pytest.mark.parametrize("client_quat", [EAST, tuple(-part for part in EAST), (0.707, 0, 0.707, 0)])
def test_the_same_turn_written_another_way_is_no_difference(tmp_path, client_quat):
    scene = compared(tmp_path, EAST, client_quat)
    assert scene.comparison.matched == 1
    assert ("client-moved", 3) not in codes(scene)


@pytest.mark.parametrize("nudge", [(1, 0, 0), (0, 1, 0), (0, -1, 1), (1, 1, -1)])
def test_rows_on_either_side_of_a_rounding_step_are_paired(tmp_path, nudge):
    server_at, client_at = (
        [at + 0.05 + side * way for at, way in zip(AT, nudge, strict=True)] for side in (1e-3, -1e-3)
    )
    client = tmp_path / "moon.ws"
    client.write_bytes(world_snapshot(["object/building/shared_house.iff"], node(7, 0, client_at)))
    scene = opened(write(tmp_path, [row(-1, 0, HOUSE, 0, server_at)]), client)
    assert (scene.comparison.matched, codes(scene)) == (1, [])
