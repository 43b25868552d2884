import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from viewer.games.registry import frame_tree, heading_scales
from viewer.games.routes import tree_between
from viewer.geometry.pose import Pose
from viewer.learn.cases import examine

TRIALS = 100
WINDOW = "corsixth.window:x=-320,y=1200,zoom=2"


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


def first_three(tree, source, target, given, got, kind="point"):
    texts = (" ".join(map(str, np.atleast_1d(numbers))) for numbers in (given, got))
    return [code for code, _ in examine(tree, source, target, *texts, Pose(), kind=kind).diagnosis.findings()[:3]]


def hundredths(numbers):
    return np.round(numbers, 2)


def whole(numbers):
    return np.round(numbers).astype(int)


@pytest.mark.parametrize("code", PLANTED)
def test_a_mistake_planted_on_random_routes_is_among_the_first_three(code):
    random, found = np.random.default_rng(8), 0
    for _ in range(TRIALS):
        tree, target, *ingredients = random_route(random)
        point = random.uniform(-60, 60, 3).round(3)
        got = tree.transform(target, "swg.world").points(PLANTED[code](point, *ingredients)).round(3)
        found += code in first_three(tree, "building", target, point, got)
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
        found += code in first_three(frame_tree(), source.name, target.name, given, round(got, 4))
    assert found >= 95


@pytest.mark.parametrize(("kind", "written"), [("point", hundredths), ("direction", whole)])
def test_unrelated_points_are_given_no_cause(kind, written):
    random, tree, named = np.random.default_rng(9), frame_tree(), 0
    frames = [frame for frame in tree if frame.cell is None or frame.cell.index == (5, 1)]
    for _ in range(3 * TRIALS):
        source, target = (frames[index] for index in random.choice(len(frames), 2, replace=False))
        given, got = (written(random.uniform(-200, 200, len(frame.axes))) for frame in (source, target))
        named += bool(first_three(tree, source.name, target.name, given, got, kind))
    assert named < 3


def test_unrelated_tiles_are_given_no_cause():
    random, tree = np.random.default_rng(9), tree_between(WINDOW, "corsixth.lua")
    cases = ((random.integers(0, 640, 2), random.integers(1, 129, 2)) for _ in range(2 * TRIALS))
    assert sum(bool(first_three(tree, WINDOW, "corsixth.lua", *case)) for case in cases) < 2


# From Blender to Unreal, keeping the view. Angles go through scipy alone.
AXES = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1]])


def in_unreal(rotation, axes=AXES):
    return Rotation.from_matrix(axes @ rotation.as_matrix() @ axes.T)


def in_blender(angles, order="xyz", degrees=True):
    return Rotation.from_euler(order, angles, degrees)


def rotator(rotation, signs=(-1, 1, -1)):
    yaw, pitch, roll = rotation.as_euler("ZYX", degrees=True)
    return np.multiply((pitch, yaw, roll), signs)


PLANTED_IN_ANGLES = {
    "correct": lambda a: rotator(in_unreal(in_blender(a))) % 360,
    "copied-unchanged": lambda a: a,
    "angles-as-point": lambda a: AXES @ a,
    "euler-order": lambda a: rotator(in_unreal(in_blender(a, "XYZ"))),
    "field-order": lambda a: rotator(in_unreal(in_blender(a)))[[2, 0, 1]],
    "wrong-sense": lambda a: rotator(in_unreal(in_blender(a)), 1),
    "wrong-unit": lambda a: rotator(in_unreal(in_blender(a, degrees=False))),
    "reversed-rotation": lambda a: rotator(in_unreal(in_blender(a)).inv()),
    "pipeline": lambda a: rotator(in_unreal(in_blender(a), np.diag([1, -1, 1]))),
}
PLANTED_IN_QUATERNIONS = {
    "quaternion-order": lambda x, y, z, w: (w, x, z, -y),
    "reversed-rotation": lambda x, y, z, w: (x, z, -y, -w),
    "one-sided": lambda *q: (Rotation.from_euler("x", -90, degrees=True) * Rotation.from_quat(q)).as_quat(),
}


@pytest.mark.parametrize("code", PLANTED_IN_ANGLES)
def test_a_mistake_planted_in_euler_angles_is_among_the_first_three(code):
    for angles in np.random.default_rng(8).uniform(-180, 180, (10, 3)).round(1):
        got = hundredths(PLANTED_IN_ANGLES[code](angles))
        assert code in first_three(frame_tree(), "blender", "unreal", angles, got, "euler")


@pytest.mark.parametrize("code", PLANTED_IN_QUATERNIONS)
def test_a_mistake_planted_in_a_quaternion_is_among_the_first_three(code):
    for given in Rotation.random(10, rng=8).as_quat():
        got = np.round(PLANTED_IN_QUATERNIONS[code](*given), 4)
        assert code in first_three(frame_tree(), "blender", "fuel", given.round(4), got, "xyzw")


def test_unrelated_rotations_are_given_no_cause():
    cases = np.random.default_rng(9).integers(-180, 180, (TRIALS, 2, 3))
    assert not any(first_three(frame_tree(), "blender", "unreal", *case, "euler") for case in cases)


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
        ("gltf unity", "1 2 3", "-1 2 3", ["pipeline"]),
        ("unreal blender", "1200 -3400 250", "12 34 2.5", ["pipeline"]),
        ("gltf unity --via gltfast", "1 2 3", "-1 2 3", ["correct"]),
        ("gltf unity --via gltfast", "1 2 3", "1 2 -3", ["half-turn"]),
        ("gltf unreal", "1.5 2 3", "1.5 3 2", ["pipeline", "wrong-scale"]),
        ("blender fuel", "1 2 3", "2 3 1", ["quarter-turn"]),
        ("lfs.raw lfs.world", "9064264 1286368 131089", "138 -19.6 2", ["mirrored-axis"]),
        ("lfs.raw lfs.world", "9064264 1286368 131089", "138.0 19.6 2", []),
        ("lfs.world lfs.raw", "138 -19.6 2", "9064264 1286368 131089", ["mirrored-axis"]),
        ("lfs.world lfs.raw", "138 19.6 2", "9064264 1286368 131089", ["correct"]),
        ("corsixth.screen corsixth.lua", "-232 1546", "44 51", ["off-by-one"]),
        ("corsixth.screen corsixth.lua", "-232 1546", "46 53", ["off-by-one"]),
        ("corsixth.screen corsixth.lua", "-232 1546", "45 52", ["correct"]),
        ("corsixth.screen corsixth.lua", "-9000 -90", "1 128", ["correct"]),
        (f"{WINDOW} corsixth.lua", "176 692", "45 52", ["correct"]),
        (f"{WINDOW} corsixth.lua", "176 692", "57 62", ["wrong-zoom"]),
        (f"{WINDOW} corsixth.lua", "176 692", "13 10", ["wrong-scroll"]),
        (f"{WINDOW} corsixth.lua", "620 40", "6 1", ["wrong-scroll"]),
        ("swg.tile.6_2 swg.world --as direction", "1 2 3", "1 2 3", ["correct"]),
        ("swg.tile.6_2 swg.world --as direction", "1 2 3", "2049 2 -6141", ["direction-as-point"]),
        ("gltf unreal --as direction", "0.6 0 0.8", "-0.8 0.6 0", ["correct"]),
        ("gltf unreal --as direction", "0.6 0 0.8", "0.6 0.8 0", ["pipeline"]),
        ("lfs.world lfs.car:heading=0.6 --as direction", "-7.7 -6.4 0", "-7.7 -6.4 0", ["missing-rotation"]),
        ("lfs.world lfs.car:heading=0.6 --as direction", "-7.7 -6.4 0", "-2.74 -9.63 0", ["reversed-rotation"]),
        ("blender unity --as euler", "10 20 30", "9.3913 333.4512 20.2836", ["pipeline"]),
        ("blender unreal --as euler --via send-to-unreal", "10 20 30", "200 150 190", ["correct"]),
        ("blender unreal --as euler --via send-to-unreal", "10 20 30", "10 -20 30", ["angles-as-point"]),
        ("blender unreal --as euler --via send-to-unreal", "10 20 30", "P=20 Y=-30 R=-10", ["wrong-sense"]),
        ("blender gltf --as euler", "10 20 30", "0.038 0.239 -0.189 0.952", ["correct"]),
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
