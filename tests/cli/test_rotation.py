"""`rotation` and `--via`, against what the engines and importers themselves gave."""

import csv

import numpy as np
import pytest
from numpy.testing import assert_allclose

from viewer.games.fuel.conversion import Conversion
from viewer.games.routes import pipelines, tree_between
from viewer.geometry.rotation_forms import RotationRoute

ANGLES, QUATERNION = ("a_deg", "b_deg", "c_deg"), ("qx", "qy", "qz", "qw")
MATRIX = [f"m{row}{column}" for row in range(3) for column in range(3)]


def table(reference, name):
    with (reference / "fuel/vectors" / name).open() as file:
        return list(csv.DictReader(file))


def cells(row, keys, prefix=""):
    return np.array([row[prefix + key] for key in keys], float)


def converted(source, target, numbers, given, wanted, via=None):
    return RotationRoute(tree_between(source, target, via), source, target, given, wanted).converted(numbers)


def assert_same_quaternion(one, other):
    assert_allclose(one * np.sign(one @ other), other, atol=1e-5)


def test_each_systems_euler_angles_give_its_own_matrix_and_come_back(reference):
    rows = [row for row in table(reference, "eulers.csv") if row["system"] not in ("threejs", "source-radianeuler")]
    assert len(rows) == 75
    for row in rows:
        name, angles, matrix = row["system"].replace("-", ":euler="), cells(row, ANGLES), cells(row, MATRIX)
        assert tree_between(name, name)[name].euler.names == tuple(row["fields"].split())
        assert_allclose(converted(name, name, angles, "euler", "matrix").ravel(), matrix, atol=1e-5)
        assert_same_quaternion(converted(name, name, angles, "euler", "xyzw"), cells(row, QUATERNION))
        for numbers, form in ((matrix, "matrix"), (cells(row, QUATERNION), "xyzw")):
            back = converted(name, name, numbers, form, "euler")
            assert_allclose(converted(name, name, back, "euler", "matrix").ravel(), matrix, atol=1e-5)


def test_each_pipeline_does_what_the_real_tool_does(reference):
    rows = [row for row in table(reference, "pipelines.csv") if row["to"] != "fbx"]
    assert {row["pipeline"] for row in rows} == pipelines().keys()
    for row in rows:
        *ends, via = row["from"], row["to"], row["pipeline"]
        before, after = cells(row, "xyz"), cells(row, "xyz", "out_")
        assert_allclose(tree_between(*ends, via).route(*ends).transform.points(before), after, atol=1e-4)
        assert_allclose(tree_between(*ends[::-1], via).route(*ends[::-1]).transform.points(after), before, atol=1e-4)
        conversion = Conversion.between(pipelines()[via].source, pipelines()[via].target, keep_front=True)
        assert_allclose(conversion.points(before), after, atol=1e-4)
        assert_allclose(conversion.uvs(cells(row, "uv")), cells(row, "uv", "out_"))
        assert conversion.reverses == (row["indices"] == "reversed")
        forms = {"xyzw": QUATERNION, "euler": ANGLES}
        for given in (form for form, keys in forms.items() if row[keys[0]]):
            numbers = cells(row, forms[given])
            assert_same_quaternion(converted(*ends, numbers, given, "xyzw", via), cells(row, QUATERNION, "out_"))
            if row["out_a_deg"]:
                assert_allclose(converted(*ends, numbers, given, "euler", via), cells(row, ANGLES, "out_"), atol=1e-3)


def test_an_array_of_rotations_keeps_its_shape():
    angles = np.tile([10.0, 20, 30], (2, 4, 1))
    matrices = converted("blender", "blender", angles, "euler", "matrix")
    assert matrices.shape == (2, 4, 3, 3)
    assert_allclose(converted("blender", "unreal", matrices, "matrix", "euler", "send-to-unreal")[1, 3], (-20, -30, 10))


@pytest.mark.parametrize(
    ("line", "out"),
    [
        ("convert unreal blender 1200 -3400 250 --via fmodel-gltf-blender", "12 34 2.5"),
        ("convert gltf unity 1 2 3 --via unitygltf", "-1 2 3"),
        ("rotation blender unreal 10 20 30 --via send-to-unreal", "-20 -30 10"),
        ("rotation unreal blender (Yaw=-30,Pitch=-20,Roll=10) --via send-to-unreal", "10 20 30"),
        ("rotation unreal unreal R=3 P=1 Y=2", "1 2 3"),
        ("rotation blender fuel 0 0 90 --out matrix", "0 0 1 0 1 0 -1 0 0"),
        ("rotation swg.world unity 0 0 1 0 --in wxyz", "0 180 0"),
    ],
)
def test_the_commands(cli, line, out):
    assert cli(*line.split()) == (0, out + "\n", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert gltf unreal 1 2 3 --via unitygltf", "goes from gltf to unity, or back; for these, try unreal-gltf"),
        ("convert gltf unity 1 2 3 --via unity", "no pipeline 'unity'"),
        ("rotation blender gltf 1 2 3", "gltf has no Euler angles"),
        ("rotation blender unity 1 2 3 4", "3 numbers (x y z), not 4"),
        ("rotation unreal unity x=1 y=2 z=3", "the numbers here are pitch, yaw, roll"),
        ("rotation blender unity 0 0 0 0 --in wxyz", "four zeros"),
        ("rotation blender unity 1 0 0 0 1 0 0 0 -1 --in matrix", "a mirror"),
        ("rotation blender corsixth.screen 1 2 3 --out xyzw", "angles are bent"),
        ("rotation blender unity 1 2 3 --out quat", "'quat' is not one of"),
    ],
)
def test_what_has_no_answer_is_refused_in_a_line(cli, line, cause):
    status, out, err = cli(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
