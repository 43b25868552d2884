import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from viewer.games.registry import frame_tree, heading_scales
from viewer.learn.diagnosis import diagnose_heading, diagnose_point

TRIALS = 100


def random_route(random):
    """A cell in a turned building in a tile, out to the world or to another game. Returns its ingredients too."""
    tree = frame_tree()
    i, j = random.choice([1, 2, 3, 4, 6, 7, 8], 2)
    turn, position = Rotation.random(rng=random), random.uniform(100, 1900, 3)
    building = tree[f"swg.tile.{i}_{j}"].child("building", "building", position, turn.as_matrix())
    tree = tree.extended([building])
    target = str(random.choice(["swg.world", "fuel", "blender", "topaz.world", "lfs.world"]))
    return tree, target, turn, position, np.array([i - 1, 0, j - 1])


def corner(index, size=2048, start=-8192):
    return (start + size * index) * np.array([1, 0, 1])


def as_radians(turn):
    return Rotation.from_rotvec(turn.as_rotvec(degrees=True))


# Each works out a world position wrongly, with none of the code under test: (point, turn, position, tile index).
PLANTED = {
    "swapped-axes": lambda p, r, t, n: r.apply(p[[0, 2, 1]]) + t + corner(n),
    "mirrored-axis": lambda p, r, t, n: (r.apply(p) + t + corner(n)) * (1, 1, -1),
    "missing-offset": lambda p, r, t, n: r.apply(p) + (t if p[0] > 0 else corner(n)),
    "doubled-offset": lambda p, r, t, n: r.apply(p) + t + 2 * corner(n),
    "wrong-tile-size": lambda p, r, t, n: r.apply(p) + t + corner(n, 1920, -7680),
    "off-by-one": lambda p, r, t, n: r.apply(p) + t + corner(n + 1),
    "wrong-scale": lambda p, r, t, n: r.apply(p * 100) + t + corner(n),
    "missing-rotation": lambda p, r, t, n: p + t + corner(n),
    "reversed-rotation": lambda p, r, t, n: r.inv().apply(p) + t + corner(n),
    "wrong-direction": lambda p, r, t, n: r.inv().apply(p - t) + corner(n),
    "quaternion-order": lambda p, r, t, n: Rotation.from_quat(r.as_quat(scalar_first=True)).apply(p) + t + corner(n),
    "wrong-unit": lambda p, r, t, n: as_radians(r).apply(p) + t + corner(n),
}


def first_three(diagnosis):
    return [code for code, _ in diagnosis.findings()[:3]]


@pytest.mark.parametrize("code", PLANTED)
def test_a_mistake_planted_on_random_routes_is_among_the_first_three(code):
    random, found = np.random.default_rng(8), 0
    for _ in range(TRIALS):
        tree, target, *ingredients = random_route(random)
        point = random.uniform(-60, 60, 3).round(3)
        got = tree.transform(target, "swg.world").points(PLANTED[code](point, *ingredients)).round(3)
        found += code in first_three(diagnose_point(tree.route("building", target), tree, point.tolist(), got.tolist()))
    assert found >= 95


@pytest.mark.parametrize("code", ["wrong-unit", "wrong-zero", "wrong-sense"])
def test_a_mistake_planted_between_random_heading_scales_is_among_the_first_three(code):
    random, scales, found = np.random.default_rng(8), list(heading_scales().values()), 0
    for _ in range(TRIALS):
        source, target = (scales[index] for index in random.choice(len(scales), 2, replace=False))
        given = float(source.from_bearing(random.uniform(5, 85) + 90 * random.integers(4)))
        turns = float(target.from_bearing(source.to_bearing(given))) / target.per_turn
        other_unit = 360 if target.per_turn != 360 else 256
        got = {
            "wrong-unit": turns * other_unit,
            "wrong-zero": (turns + 0.25) % 1 * target.per_turn,
            "wrong-sense": -turns % 1 * target.per_turn,
        }[code]
        if code == "wrong-unit" and target.whole:
            got = float(source.to_bearing(given) - 90) % 360
        found += code in first_three(diagnose_heading(source, target, given, round(got, 4)))
    assert found >= 95


def test_unrelated_points_are_given_no_cause():
    random, tree, named = np.random.default_rng(9), frame_tree(), 0
    frames = [frame for frame in tree if frame.cell is None or frame.cell.index == (5, 1)]
    for _ in range(3 * TRIALS):
        source, target = (frames[index] for index in random.choice(len(frames), 2, replace=False))
        given, got = (random.uniform(-200, 200, len(frame.axes)).round(2).tolist() for frame in (source, target))
        named += bool(diagnose_point(tree.route(source.name, target.name), tree, given, got).findings())
    assert named < 3


@pytest.mark.parametrize(
    ("frames", "given", "got", "codes"),
    [
        ("swg.tile.6_2 swg.world", "1513.607 5.639 1348.224", "3562 6 -4796", ["correct"]),
        ("swg.tile.6_2 swg.world", "1513.6 5.6 1348.2", "1513.6 5.6 1348.2", ["missing-offset"]),
        ("swg.tile.7_2 swg.world", "100 0 200", "3940 0 -5560", ["wrong-tile-size"]),
        ("swg.world swg.tile.7_2", "5000 1 -5000", "1144 1 904", ["swapped-axes"]),
        ("corsixth.lua corsixth.screen", "10 4", "192 224", ["off-by-one", "missing-offset"]),
        ("corsixth.cpp corsixth.screen", "10 4", "384 448", ["wrong-tile-size", "wrong-scale"]),
        ("blender fuel", "1 2 3", "1 3 2", ["swapped-axes", "mirrored-axis"]),
        ("blender fuel", "1.5 20 300", "1.5 -300 20", ["reversed-rotation", "wrong-direction"]),
        ("lfs.raw lfs.world", "983040 1966080 983040", "983040 1966080 983040", ["wrong-scale"]),
        ("swg.yaw topaz.rotation", "45", "224", ["correct"]),
        ("swg.yaw topaz.rotation", "30", "21", ["wrong-zero"]),
        ("compass lfs.heading", "30", "0.5236", ["wrong-sense"]),
        ("compass lfs.heading", "30", "-30", ["wrong-unit"]),
        ("compass lfs.heading", "31.7", "31.7", ["wrong-unit", "wrong-sense"]),
        ("blender fuel", "1 2 3", "17.3 -40.1 9.9", []),
    ],
)
def test_the_command(cli, frames, given, got, codes):
    status, out, _ = cli("diagnose", *frames.split(), "--input", given, "--got", got, "--json")
    found = [finding["code"] for finding in json.loads(out)]
    assert (status, found[: len(codes) or None]) == (0, codes)


def test_it_says_when_nothing_explains_the_result(cli):
    out = cli("diagnose", "blender", "fuel", "--input", "1 2 3", "--got", "-17.3 -40.1 9.9")[1]
    assert out == "No known mistake, alone or in a pair, gives that result. The right result is (1, 3, -2).\n"
    assert cli("diagnose", "fuel", "swg.yaw", "--input", "1", "--got", "2")[0] == 2
