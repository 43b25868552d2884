import pytest

from tests.games.fuel.models import PICKUP, TETRAHEDRON, gltf_primitives, obj_lines, square_gltf, written, written_gltf


def test_it_converts_and_brings_the_materials_along(cli, tmp_path):
    written(tmp_path, "mine", "pickup.png")
    status, out, _ = cli("mesh", PICKUP, tmp_path / "out.obj", "--from", "blender", "--to", "fuel")
    assert (status, out.splitlines()[0]) == (
        0,
        f"{tmp_path}/out.obj: (x, y, z) becomes (x, z, -y), index order reversed, V flipped",
    )
    assert (tmp_path / "pickup.mtl").read_bytes() == (PICKUP.parent / "pickup.mtl").read_bytes()
    assert (tmp_path / "pickup.png").read_text() == "mine"


def test_without_an_output_it_checks(cli, tmp_path):
    path = written(tmp_path, TETRAHEDRON)
    assert cli("mesh", path, "--from", "blender") == (0, "", "")
    status, out, _ = cli("mesh", path, "--from", "fuel")
    assert status == 1
    assert out.startswith(f"{path}:5: error inside-out: 4 faces")


def test_a_gltf_needs_no_from_and_can_keep_its_front(cli, tmp_path):
    assert (
        cli("mesh", written_gltf(tmp_path, square_gltf()), tmp_path / "out.glb", "--to", "unity", "--keep-front")[0]
        == 0
    )
    assert gltf_primitives(tmp_path / "out.glb")[0]["POSITION"][3].tolist() == [-1, 2, 0]


def test_it_takes_the_users_own_convention(cli, tmp_path):
    custom = "custom:right=+x,up=+y,forward=+z,unit=0.01,winding=cw"
    assert (
        cli("mesh", written(tmp_path, TETRAHEDRON), tmp_path / "out.obj", "--from", "blender", "--to", custom)[0] == 0
    )
    assert obj_lines(tmp_path / "out.obj", "v")[2] == ["0", "0", "200"]
    assert obj_lines(tmp_path / "out.obj", "f")[0] == ["2", "3", "1"]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("blender", "fuel", "1 3 -2"),
        ("blender", "d3d9", "1 3 2"),
        ("gltf", "unreal", "-300 100 200"),
        ("gltf.front", "unity.front", "-1 2 3"),
        ("blender", "custom:right=-x,up=+y,forward=+z,unit=0.5", "-2 6 4"),
    ],
)
def test_each_convention_is_a_frame_for_convert(cli, source, target, expected):
    assert cli("convert", source, target, 1, 2, 3) == (0, expected + "\n", "")


@pytest.mark.parametrize(
    ("text", "output", "options", "cause"),
    [
        (TETRAHEDRON + "f 1 2 5", "model.obj", ("--from", "blender"), "model.obj:9: this face uses vertex 5"),
        (TETRAHEDRON, "model.obj", (), "give --from"),
        (TETRAHEDRON, "model.obj", ("--from", "blendr"), "no convention 'blendr'"),
        (TETRAHEDRON, "model.obj", ("--from", "d3d9", "--keep-front"), "can only keep the view"),
        (TETRAHEDRON, "model.glb", ("--from", "blender"), "can be written only as .obj"),
        (TETRAHEDRON, "nowhere/model.obj", ("--from", "blender"), "no such folder"),
    ],
)
def test_a_failed_conversion_says_why_and_writes_nothing(cli, tmp_path, text, output, options, cause):
    path = written(tmp_path, text)
    status, out, err = cli("mesh", path, tmp_path / output, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {file: file.read_text() for file in tmp_path.iterdir()} == {path: text}


def test_a_folder_stands_for_the_models_in_it(cli, reference):
    status, out, _ = cli("check", reference / "fuel/data/gltf/Node_NegativeScale")
    assert (status, "Node_NegativeScale_01.gltf: warning mirrored-node" in out) == (0, True)


@pytest.mark.parametrize("name", ["model.obj", "model.gltf"])
def test_a_converted_file_says_what_it_is_in_and_whom_it_is_for(cli, tmp_path, name):
    written(tmp_path, TETRAHEDRON), written_gltf(tmp_path, square_gltf())
    path = tmp_path / name
    status, _, err = cli("mesh", path, path, "--via", "unitygltf" if "gltf" in name else "blender-gltf-unity")
    assert (status, err.count("for your own loader")) == (0, 1)
    assert cli("mesh", path) == (0, "", "")
    assert cli("mesh", path, path, "--to", "gltf")[1:] == (
        f"{path}: (x, y, z) becomes (x, y, -z), index order reversed, V flipped\n",
        "",
    )
    assert "unity" not in path.read_text()


def test_what_is_unverified_of_a_pipeline_is_said(cli, tmp_path):
    _, out, err = cli("mesh", written(tmp_path, TETRAHEDRON), tmp_path / "out.obj", "--via", "send-to-unreal")
    assert "(x, -y, z) * 100, index order kept, V flipped" in out
    assert "Unverified: index order and V" in err
