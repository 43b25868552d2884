"""Animations, skins, morph targets, cameras, lights and extensions."""

import base64
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from tests.games.fuel.models import convert, opened, places_in, square_gltf, written_gltf
from tests.games.fuel.posing import Glb
from viewer.files.errors import InputError

STILL = ("AnimatedMorphCube", "Cameras", "TextureTransformTest")
MOVING = ("AllAnimations", "Awkward", "BoxAnimated", "CubicRotation", "RiggedSimple")
# A target, what it makes of a point, and whether V is flipped.
MAPS = {
    "blender": (lambda x, y, z: (x, -z, y), 1, True),
    "unity": (lambda x, y, z: (x, y, -z), 1, True),
    "unreal": (lambda x, y, z: (-z, x, y), 100, False),
    "custom:right=-y,up=-x,forward=+z,unit=4,winding=cw": (lambda x, y, z: (-y, -x, -z), 0.25, True),
}


def assert_converted(made, original, target):
    axes, scale, flips_v = MAPS[target]
    for moment in original.moments():
        before, after = original.posed(*moment), made.posed(*moment)
        expected = scale * np.column_stack(axes(*before["points"].T))
        assert_allclose(after["points"], expected, atol=2e-6 * np.abs(expected).max())
        assert_allclose(after["directions"], np.column_stack(axes(*before["directions"].T)), atol=1e-5)
        assert_allclose(after["uvs"], before["uvs"] * (1, -1) + (0, 1) if flips_v else before["uvs"], atol=1e-5)


@pytest.mark.parametrize("name", STILL + MOVING)
@pytest.mark.parametrize("target", MAPS)
def test_every_pose_of_the_converted_file_is_the_original_pose_converted(reference, tmp_path, name, target):
    path = reference / f"fuel/data/animated/{name}.glb"
    assert_converted(Glb(convert(path, tmp_path / "out.glb", "gltf", target)), Glb(path), target)


@pytest.mark.parametrize("name", STILL)
def test_baking_keeps_morphs_and_cameras_as_they_looked(reference, tmp_path, name):
    path = reference / f"fuel/data/animated/{name}.glb"
    assert_converted(Glb(convert(path, tmp_path / "out.glb", "gltf", "unreal", apply_nodes=True)), Glb(path), "unreal")


def test_a_node_that_moves_is_not_baked_nor_is_that_advised(reference, tmp_path):
    assert opened(reference / "fuel/data/animated/AllAnimations.glb").problems == []
    with pytest.raises(InputError, match=r"node \d+.* is animated"):
        convert(
            reference / "fuel/data/animated/BoxAnimated.glb", tmp_path / "out.glb", "gltf", "fuel", apply_nodes=True
        )


@pytest.mark.parametrize("name", ["RiggedSimple", "Awkward"])
def test_a_skinned_mesh_is_drawn_in_its_rest_pose(reference, name):
    glb = Glb(path := reference / f"fuel/data/animated/{name}.glb")
    for holder in (*glb.root["nodes"], *glb.root["meshes"]):
        holder.pop("weights", None)
    drawn = opened(path).mesh.positions
    assert np.linalg.norm(drawn[:, None] - glb.posed()["points"], axis=-1).min(axis=1).max() < 1e-5


def test_a_file_whose_skin_is_broken_still_opens(tmp_path):
    root = square_gltf() | {"nodes": [{"mesh": 0, "skin": 0}], "skins": [{"joints": [7]}]}
    assert [problem.code for problem in opened(written_gltf(tmp_path, root)).problems] == ["broken-skin"]


def converted_json(folder, root, target):
    return json.loads(convert(written_gltf(folder, root), folder / "out.gltf", "gltf", target).read_text())


def test_lengths_take_the_unit_and_what_is_absent_stays_absent(tmp_path):
    root = square_gltf() | {
        "cameras": [{"perspective": {"yfov": 0.5, "znear": 0.25}}, {"orthographic": {"xmag": 2, "zfar": 3}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"range": 4, "intensity": 5}, {}]}},
        "materials": [{"extensions": {"KHR_materials_volume": {"thicknessFactor": 0.5}, "KHR_materials_ior": {}}}],
    }
    made = converted_json(tmp_path, root, "unreal")
    assert made["cameras"] == [
        {"perspective": {"yfov": 0.5, "znear": 25}},
        {"orthographic": {"xmag": 200, "zfar": 300}},
    ]
    assert made["extensions"]["KHR_lights_punctual"]["lights"] == [{"range": 400, "intensity": 5}, {}]
    assert made["materials"][0]["extensions"] == {
        "KHR_materials_volume": {"thicknessFactor": 50},
        "KHR_materials_ior": {},
    }


def test_instances_go_by_the_rules_for_nodes(tmp_path):
    root = square_gltf()
    root["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "SCALE": 0}}}
    made = Glb(convert(written_gltf(tmp_path, root), tmp_path / "out.glb", "gltf", "source"))
    attributes = made.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
    assert_allclose(made.array(attributes["TRANSLATION"])[3], np.array([0, -1, 2]) / 0.0254)
    assert made.array(attributes["SCALE"])[3].tolist() == [0, 1, 2]


def test_anisotropy_without_tangents_is_refused_only_where_v_is_flipped(tmp_path):
    root = square_gltf(indices=1, material=0) | {"materials": [{"extensions": {"KHR_materials_anisotropy": {}}}]}
    assert converted_json(tmp_path, root, "fuel")["materials"] == root["materials"]
    with pytest.raises(InputError, match="'KHR_materials_anisotropy' on a mesh without tangents"):
        converted_json(tmp_path, root, "unity")


def test_an_animation_with_no_mesh_is_converted(tmp_path):
    root = {"asset": {"version": "2.0"}, "nodes": [{"translation": [1, 2, 3]}]}
    assert converted_json(tmp_path, root, "blender")["nodes"] == [{"translation": [1, -3, 2]}]


def test_sparse_morph_targets_do_not_swell_the_file(tmp_path):
    root = square_gltf()
    one_row = {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}
    root["accessors"] += [{"componentType": 5126, "count": 50_000, "type": "VEC3", "sparse": one_row}] * 100
    root["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 2 + index} for index in range(100)]
    path = written_gltf(tmp_path, root)
    assert convert(path, tmp_path / "out.glb", "gltf", "unity").stat().st_size < 3 * path.stat().st_size


@given(st.integers(0, 10_000), st.sampled_from([None, -1, 0, 3, 10**30, 0.5, True, "x", [], {}, [[]], {"a": 1}]))
def test_any_value_anywhere_in_an_animated_file_converts_or_is_refused(reference, scratch, place, value):
    glb = Glb(reference / "fuel/data/animated/Awkward.glb")
    glb.root["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(glb.binary).decode()
    holder, key = (places := list(places_in(glb.root)))[place % len(places)]
    holder[key] = value
    try:
        opened(path := written_gltf(scratch, glb.root))
        convert(path, scratch / "out.glb", "gltf", "source:uv=bottom-left")
    except InputError as error:
        assert "model.gltf" in str(error)
