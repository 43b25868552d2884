import json
from itertools import permutations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from tests.games.fuel.models import between
from viewer.files.errors import InputError
from viewer.games.fuel import storage
from viewer.games.fuel.conversion import Misstep
from viewer.games.fuel.frames import CONVENTIONS, CUSTOM, convention_named, spelling, with_axis
from viewer.games.fuel.mesh import applied_to_normals, applied_to_points, applied_to_tangents
from viewer.geometry.transform import FrameError

POINT = np.array([1.0, 2.0, 3.0])
FLOAT32 = {"atol": 1e-5, "rtol": 1e-6}


@pytest.fixture
def blender(reference):
    return json.loads((reference / "fuel/vectors/axis_conversion.json").read_text())


def test_points_and_rotations_agree_with_blender(blender):
    to_fuel = between("blender", "fuel")
    for case in blender["points"]:
        assert_allclose(to_fuel.points(np.array(case["blender"])), case["yup"], **FLOAT32)
    for case in blender["rotations"]:
        quat_xyzw = to_fuel.quaternion_xyzw(np.roll(case["blender_quat_wxyz"], -1))
        assert abs(quat_xyzw @ case["yup_quat_xyzw"]) == pytest.approx(1, abs=1e-6)


def test_matrices_and_what_they_carry_agree_with_blender(blender):
    to_fuel = between("blender", "fuel")
    for case in blender["matrices"]:
        matrix, direction = np.array(case["blender"]), np.array([case["local_direction_blender"]])
        assert_allclose(to_fuel.transform(matrix), case["yup"], **FLOAT32)
        point = applied_to_points(matrix, np.array(case["local_point_blender"]))
        assert_allclose(to_fuel.points(point), case["world_point_yup"], **FLOAT32)
        assert_allclose(
            to_fuel.normals(applied_to_normals(matrix, direction))[0], case["as_normal_world_yup"], **FLOAT32
        )
        tangent = to_fuel.tangents(applied_to_tangents(matrix, np.append(direction, [[1]], axis=1)))[0]
        assert_allclose(tangent, [*case["as_tangent_world_yup"], np.sign(case["determinant"])], **FLOAT32)


@pytest.mark.parametrize(
    ("target", "by_view", "by_front", "reverses", "flips_v"),
    [
        ("blender", (1, -3, 2), (1, -3, 2), True, True),
        ("d3d9", (1, 2, -3), None, False, False),
        ("opengl", (1, 2, 3), None, True, True),
        ("gltf", (1, 2, 3), (1, 2, 3), True, False),
        ("godot", (1, 2, 3), (1, 2, 3), False, False),
        ("unity", (1, 2, -3), (-1, 2, 3), False, True),
        ("unreal", (-300, 100, 200), (300, -100, 200), True, False),
        ("source", np.array([-3, -1, 2]) / 0.0254, np.array([3, 1, 2]) / 0.0254, False, False),
    ],
)
def test_from_fuel_to_each_convention(target, by_view, by_front, reverses, flips_v):
    conversion = between("fuel", target)
    assert_allclose(conversion.points(POINT), by_view)
    assert (conversion.reverses, conversion.flips_v) == (reverses, flips_v)
    if by_front is None:
        with pytest.raises(FrameError, match="does not say where a model's front is"):
            between("fuel", target, keep_front=True)
    else:
        assert_allclose(between("fuel", target, keep_front=True).points(POINT), by_front)


def test_faces_are_reversed_exactly_when_the_winding_words_differ():
    for source, target in product(CONVENTIONS.values(), repeat=2):
        assert between(source.name, target.name).reverses == (source.winding != target.winding)


def test_a_quaternion_turns_converted_points_alike_under_all_48_axes():
    turn = Rotation.from_rotvec((0.3, -1.1, 0.7))
    for letters, signs in product(permutations("xyz"), product("+-", repeat=3)):
        right, up, forward = map("".join, zip(signs, letters, strict=True))
        conversion = between("blender", f"custom:right={right},up={up},forward={forward},unit=cm")
        turned = Rotation.from_quat(conversion.quaternion_xyzw(turn.as_quat())).apply(conversion.points(POINT))
        assert_allclose(turned, conversion.points(turn.apply(POINT)))
        assert_allclose(conversion.played(1 - 1e-9).matrix, conversion.matrix, atol=1e-5)


def test_a_bare_swap_mirrors_front_for_back_and_needs_no_reversal():
    swap = between("blender", "fuel", mistakes=frozenset({Misstep.BARE_SWAP}))
    assert (swap.points(POINT).tolist(), swap.reverses) == ([1, 3, 2], False)


def test_playing_turns_about_x():
    to_fuel = between("blender", "fuel")
    assert_allclose(to_fuel.played(0).points(POINT), POINT)
    assert_allclose(to_fuel.played(0.65).axes, Rotation.from_euler("x", -45, degrees=True).as_matrix(), atol=1e-12)
    assert to_fuel.playing_words(1) == "reverse faces, flip V, turn -90° about X"
    assert between("fuel", "d3d9").playing_words(1) == "negate Z"


def test_fuel_packs_z_first_and_its_menu_lists_height_last():
    assert storage.packed(np.array([1.0, 0, 0])).tolist() == [128, 128, 255]
    assert_allclose(storage.debug_menu(np.array([-51433, 783, -30439])), (-51.433, -30.439, 783))


def test_a_custom_convention_is_read_back_from_its_spelling():
    custom = with_axis(CUSTOM, "up", "-y")
    assert (custom.right, custom.up, custom.forward) == ("+x", "-y", "+z")
    assert between("blender", spelling(custom)).points(POINT).tolist() == [1, -3, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("maya", "no convention 'maya'"),
        ("custom", "your own as custom:"),
        ("custom:up=+x", "three different axes"),
        ("custom:up=w", "up is one of"),
        ("custom:unit=0", "unit is the metres"),
        ("custom:colour=red", "KEY=VALUE"),
        ("fuel:front=+y", "must be level"),
    ],
)
def test_a_bad_convention_says_why(text, cause):
    with pytest.raises((InputError, FrameError), match=cause):
        convention_named(text)
