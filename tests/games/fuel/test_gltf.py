import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from tests.damage import damaged
from tests.games.fuel.models import (
    CASES,
    PICKUP,
    convert,
    gltf_primitives,
    opened,
    places_in,
    square_gltf,
    written,
    written_gltf,
)
from viewer.files.errors import InputError

REAL = (
    "BoxInterleaved.glb",
    "OrientationTest.glb",
    "TextureCoordinateTest.glb",
    "Node_NegativeScale/Node_NegativeScale_01.gltf",
)


def assert_same(made, expected):
    for ours, theirs in zip(gltf_primitives(made), gltf_primitives(expected), strict=True):
        assert ours.keys() == theirs.keys()
        for name in ours:
            assert_allclose(ours[name], theirs[name], atol=1e-5, err_msg=name)


@pytest.mark.parametrize("case", CASES)
def test_z_up_becomes_blenders_own_y_up_export(reference, tmp_path, case):
    vectors = reference / "fuel/vectors"
    made = convert(vectors / f"{case}_zup.glb", tmp_path / "out.glb", "blender:uv=top-left", "gltf")
    (ours,), (blenders,) = gltf_primitives(made), gltf_primitives(vectors / f"{case}_yup.glb")
    assert_allclose(ours["world"], blenders["world"], atol=1e-5)
    # Blender numbers the vertices differently in its two exports, so compare corner by corner.
    for name in ("POSITION", "NORMAL", "TANGENT", "TEXCOORD_0"):
        assert_allclose(ours[name][ours["indices"]], blenders[name][blenders["indices"]], atol=2e-4, err_msg=name)


@pytest.mark.parametrize("case", CASES)
def test_applying_nodes_gives_blenders_world_vertices_wound_for_fuel(reference, tmp_path, case):
    vectors = reference / "fuel/vectors"
    made = convert(vectors / f"{case}_yup.glb", tmp_path / "out.glb", "gltf", "fuel", apply_nodes=True)
    (primitive,) = gltf_primitives(made)
    x, y, z = np.array(json.loads((vectors / f"{case}.json").read_text())["world_vertices"]).T
    gaps = np.linalg.norm(primitive["POSITION"][:, None] - np.column_stack([x, z, -y]), axis=-1)
    assert gaps.min(axis=0).max() < 1e-5
    assert_array_equal(primitive["world"], np.eye(4))
    a, b, c = primitive["POSITION"][primitive["indices"].T]
    assert ((np.cross(c - a, b - a) * primitive["NORMAL"][primitive["indices"][:, 0]]).sum(axis=1) > 0).all()


@pytest.mark.parametrize("target", ["unity", "unreal"])
def test_the_tangents_sign_still_points_the_bitangent_up_the_picture(reference, tmp_path, target):
    made = convert(reference / "fuel/vectors/f_identity_yup.glb", tmp_path / "out.glb", "gltf", target)
    (primitive,) = gltf_primitives(made)
    for corners in primitive["indices"]:
        points, uvs = (
            primitive[name][corners[1:]] - primitive[name][corners[0]] for name in ("POSITION", "TEXCOORD_0")
        )
        up_the_picture = np.linalg.solve(uvs, points)[1] * (1 if target == "unity" else -1)
        *tangent, sign = primitive["TANGENT"][corners[0]]
        assert sign * np.cross(primitive["NORMAL"][corners[0]], tangent) @ up_the_picture > 0


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize(("via", "suffix"), [("blender", ".gltf"), ("unreal", ".glb")])
def test_there_and_back_restores_real_files(reference, tmp_path, name, via, suffix):
    original = reference / "fuel/data/gltf" / name
    there = convert(original, tmp_path / f"there{suffix}", "gltf", via)
    back = convert(there, tmp_path / f"back{original.suffix}", via, "gltf")
    assert_same(back, original)
    assert opened(back).mesh.materials == opened(original).mesh.materials


def test_what_cannot_be_converted_is_refused_by_name(tmp_path):
    root = square_gltf(attributes={"POSITION": 0, "_VELOCITY": 0}, indices=1)
    root["nodes"][0]["extensions"] = {"MSFT_lod": {"ids": [0]}}
    path = written_gltf(tmp_path, root)
    assert [problem.code for problem in opened(path).problems] == ["not-convertible"]
    with pytest.raises(InputError, match="'MSFT_lod', the attribute '_VELOCITY'"):
        convert(path, tmp_path / "out.glb", "gltf", "fuel")
    assert not (tmp_path / "out.glb").exists()


@pytest.mark.parametrize(("mode", "triangles"), [(5, [[2, 1, 0], [2, 3, 1]]), (6, [[0, 2, 1], [0, 3, 2]])])
def test_strips_and_fans_without_indices_are_reversed_too(tmp_path, mode, triangles):
    made = convert(written_gltf(tmp_path, square_gltf(mode=mode)), tmp_path / "out.glb", "gltf", "fuel")
    assert gltf_primitives(made)[0]["indices"].tolist() == triangles


def test_applying_nodes_leaves_an_empty_where_it_was(tmp_path):
    root = square_gltf() | {"nodes": [{"mesh": 0, "children": [1], "scale": [2, 2, 2]}, {"translation": [1, 2, 3]}]}
    made = convert(written_gltf(tmp_path, root), tmp_path / "out.gltf", "gltf", "blender", apply_nodes=True)
    assert json.loads(made.read_text())["nodes"][1]["matrix"][12:15] == [2, -6, 4]


@pytest.mark.parametrize(
    ("child", "cause"),
    [
        (
            {"name": "socket", "rotation": [0, 0, 0.38268343, 0.92387953]},
            "node 1, 'socket', has no mesh and is sheared",
        ),
        ({"scale": [1, 0, 1]}, "node 1 has no mesh and is scaled to zero"),
        ({"mesh": 0, "scale": [0, 0, 0]}, "node 1 is scaled to zero"),
        ({"mesh": 0, "scale": [1, 1, 0]}, "node 1 is scaled to zero"),
    ],
)
def test_a_transform_that_would_leave_an_invalid_file_is_not_applied(tmp_path, child, cause):
    root = square_gltf(attributes={"POSITION": 0, "NORMAL": 0}, indices=1)
    path = written_gltf(tmp_path, root | {"nodes": [{"mesh": 0, "children": [1], "scale": [3, 1, 1]}, child]})
    with pytest.raises(InputError, match=cause):
        convert(path, tmp_path / "out.gltf", "gltf", "fuel", apply_nodes=True)
    assert not (tmp_path / "out.gltf").exists()
    assert convert(path, tmp_path / "out.gltf", "gltf", "fuel").exists()


def test_applying_nodes_converts_a_mesh_that_no_node_holds(tmp_path):
    root = square_gltf()
    root["meshes"].insert(0, root["meshes"][0] | {"name": "lod1"})
    root["nodes"] = [{"mesh": 1, "scale": [5, 5, 5]}]
    made = convert(written_gltf(tmp_path, root), tmp_path / "out.gltf", "gltf", "blender", apply_nodes=True)
    root = json.loads(made.read_text())
    extents = {
        mesh.get("name"): root["accessors"][mesh["primitives"][0]["attributes"]["POSITION"]]["max"]
        for mesh in root["meshes"]
    }
    assert extents == {None: [5, 0, 10], "lod1": [1, 0, 2]}
    assert "name" not in root["meshes"][root["nodes"][0]["mesh"]]


@pytest.mark.parametrize(
    ("texture", "last_uv"),
    [
        ({}, (0, 0)),
        ({"texCoord": 1}, (1, 2)),
        ({"extensions": {"KHR_texture_transform": {"texCoord": 1, "offset": [0.5, 0], "scale": [2, 1]}}}, (2.5, 2)),
        ({"texCoord": 1, "extensions": {"KHR_texture_transform": {"rotation": np.pi / 2}}}, (2, -1)),
    ],
)
def test_the_uvs_are_those_that_the_texture_is_drawn_with(tmp_path, texture, last_uv):
    root = square_gltf(attributes={"POSITION": 0, "TEXCOORD_0": 2, "TEXCOORD_1": 3}, indices=1, material=0)
    root["bufferViews"].append({"buffer": 0, "byteLength": 48, "byteStride": 12})
    zeros = {"componentType": 5126, "count": 4, "type": "VEC2"}
    root["accessors"] += [zeros, zeros | {"bufferView": 1}]
    root |= {"textures": [{}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0} | texture}}]}
    assert_allclose(opened(written_gltf(tmp_path, root)).mesh.uvs[4], last_uv, atol=1e-12)


def instanced(nodes, primitives):
    root = square_gltf() | {"nodes": [{"mesh": 0}] * nodes, "scenes": [{"nodes": list(range(nodes))}]}
    root["meshes"][0]["primitives"] *= primitives
    return root


def test_each_node_draws_its_own_copy_of_each_primitive(tmp_path):
    root = instanced(2, 2) | {"nodes": [{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 7]}]}
    mesh = opened(written_gltf(tmp_path, root)).mesh
    assert mesh.vertex.reshape(4, 6).tolist() == [[first + i for i in (0, 1, 2, 1, 3, 2)] for first in (0, 4, 8, 12)]
    assert mesh.positions[:, 2].tolist() == [0] * 8 + [7] * 8


def test_a_small_file_of_many_instances_opens_and_has_one_note_for_them_all(tmp_path):
    root = instanced(400, 1) | {"nodes": [{"mesh": 0, "translation": [1, 0, 0]}] * 400}
    root["accessors"][0] = {"componentType": 5126, "count": 1200, "type": "VEC3"}
    root["meshes"][0]["primitives"] = [{"attributes": {"POSITION": 0}, "mode": 5}]
    model = opened(written_gltf(tmp_path, root))
    assert model.mesh.face_count == 400 * 1198
    assert [problem.message[:47] for problem in model.problems] == ["'node 0', 'node 1', 'node 2' and 397 more are m"]


UNSTORED = {"componentType": 5126, "count": 6_000_000, "type": "VEC3"}
ONE_ROW = {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}
MANY_IMAGES = {
    "buffers": [*square_gltf()["buffers"], {"uri": "data:;base64," + "A" * 400_000}],
    "bufferViews": [*square_gltf()["bufferViews"], {"buffer": 1, "byteLength": 300_000}],
    "images": [{"bufferView": 1}] * 1000,
}


@pytest.mark.parametrize(
    ("root", "cause"),
    [
        (square_gltf(mode=4) | {"accessors": [UNSTORED]}, "declares 6,000,000 rows and has no bufferView"),
        (square_gltf(mode=4) | {"accessors": [UNSTORED | {"sparse": ONE_ROW}]}, "declares 6,000,000 rows"),
        (instanced(1500, 1000), "3,000,000 triangles is over the limit"),
        (square_gltf() | MANY_IMAGES, "300,000,000 bytes of images is over the limit"),
    ],
)
def test_a_small_file_that_declares_a_huge_model_is_refused_before_memory_is_taken(tmp_path, root, cause):
    path = written_gltf(tmp_path, root)
    opened(PICKUP)  # So that imports are not counted.
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            opened(path)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_a_sparse_accessor_is_filled_in(tmp_path):
    root = square_gltf()
    places = {"bufferView": 0, "byteOffset": 49, "componentType": 5121}
    root["accessors"][0]["sparse"] = {"count": 1, "indices": places, "values": {"bufferView": 0, "byteOffset": 36}}
    made = convert(written_gltf(tmp_path, root), tmp_path / "out.glb", "gltf", "blender")
    assert gltf_primitives(made)[0]["POSITION"][1].tolist() == [1, 0, 2]


@pytest.mark.parametrize(
    ("key", "change", "cause"),
    [
        ("buffers", {"uri": "gone.bin"}, "buffer 'gone.bin' is missing"),
        ("buffers", {"uri": "../outside.bin"}, "outside the model's folder"),
        ("buffers", {"uri": "%2E%2E/outside.bin"}, "outside the model's folder"),
        ("buffers", {"uri": "link.bin"}, "outside the model's folder"),
        ("accessors", {"count": 3}, "index 3, but there are 3 vertices"),
        ("accessors", {"count": 5}, "do not fit"),
        ("accessors", {"count": 10**9}, "over the limit"),
        ("nodes", {"mesh": 7}, r"meshes\[7\], but has 1"),
        ("nodes", {"children": [0]}, "cycle"),
        ("nodes", {"scale": [1, 1]}, "scale must be 3 numbers"),
    ],
)
def test_a_broken_file_says_why(tmp_path, key, change, cause):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link.bin").symlink_to(written(tmp_path, bytes(54), "outside.bin"))
    root = square_gltf()
    root[key][0] |= change
    with pytest.raises(InputError, match=cause):
        opened(written_gltf(tmp_path / "in", root))


def converts_or_is_refused(path):
    try:
        faces = opened(path).mesh.face_count
        made = convert(path, path.with_name("out.glb"), "gltf", "blender", apply_nodes=faces % 2 == 0)
    except InputError as error:
        assert path.name in str(error)
    else:
        assert opened(made).mesh.face_count == faces


@given(st.integers(0, 10_000), st.sampled_from([None, -1, 0, 3, 10**30, 0.5, True, "x", [], {}, [[]], {"a": 1}]))
def test_any_value_anywhere_converts_or_is_refused(scratch, place, value):
    root = json.loads((PICKUP.parent / "pickup_in_blender.gltf").read_text())
    places = list(places_in(root))
    holder, key = places[place % len(places)]
    holder[key] = value
    converts_or_is_refused(written_gltf(scratch, root))


@given(st.data())
def test_a_cut_or_altered_glb_converts_or_is_refused(scratch, data):
    content = convert(written_gltf(scratch, square_gltf()), scratch / "m.glb", "gltf", "gltf").read_bytes()
    converts_or_is_refused(written(scratch, data.draw(damaged(content)), "m.glb"))
