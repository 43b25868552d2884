import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from tests.damage import damaged
from tests.games.fuel.models import CASES, PICKUP, TETRAHEDRON, convert, obj_lines, obj_numbers, opened, written
from viewer.files.errors import InputError


@pytest.mark.parametrize("case", CASES)
def test_z_up_becomes_blenders_y_up_with_faces_reversed_and_v_flipped(reference, tmp_path, case):
    y_up = reference / f"fuel/vectors/{case}_yup.obj"
    made = convert(reference / f"fuel/vectors/{case}_zup.obj", tmp_path / "out.obj", "blender", "fuel")
    assert_allclose(obj_numbers(made, "v"), obj_numbers(y_up, "v"), atol=1e-5)
    assert_allclose(obj_numbers(made, "vn"), obj_numbers(y_up, "vn"), atol=2e-4)
    assert_allclose(obj_numbers(made, "vt"), obj_numbers(y_up, "vt") * (1, -1) + (0, 1), atol=1e-6)
    assert obj_lines(made, "f") == [face[::-1] for face in obj_lines(y_up, "f")]


@pytest.mark.parametrize("name", ["concave_polygon", "cube_usemtl", "negative_indices"])
@pytest.mark.parametrize("via", ["fuel", "source"])
def test_there_and_back_restores_real_files(reference, tmp_path, name, via):
    original = reference / f"fuel/data/obj/{name}.obj"
    there = convert(original, tmp_path / "there.obj", "blender", via)
    back = convert(there, tmp_path / "back.obj", via, "blender")
    for before, after in zip(original.read_text().splitlines(), back.read_text().splitlines()[:-1], strict=True):
        if before.startswith("v"):
            assert_allclose(np.array(after.split()[1:], float), np.array(before.split()[1:], float), atol=1e-9)
        else:
            assert after == before


def test_everything_but_the_numbers_is_kept_byte_for_byte(tmp_path):
    text = "# café\r\no a\r\nv  1.50 2 3 0.1 0.2 0.3 # red\r\nv 0 0 0\r\nv 1 0 0\r\nvt 0.25\r\n"
    text += "g b\r\nf 1/1 \\\r\n 2/1 -1/1\r\nl 1 2"
    made = convert(written(tmp_path, text.encode("cp1252")), tmp_path / "out.obj", "blender", "fuel")
    assert made.read_bytes().decode("cp1252").split("\r\n") == [
        *("# café", "o a", "v  1.50 3 -2 0.1 0.2 0.3 # red", "v 0 0 0", "v 1 0 0", "vt 0.25 1"),
        *("g b", "f -1/1 \\", " 2/1 1/1", "l 1 2", "# Coordscope convention: fuel"),
    ]


@pytest.mark.parametrize(
    ("name", "area"), [("data/obj/concave_polygon.obj", 0.2455), ("vectors/f_nonuniform_zup.obj", 11.0)]
)
def test_concave_faces_are_cut_into_triangles_of_the_true_area(reference, name, area):
    mesh = opened(reference / "fuel" / name).mesh
    a, b, c = mesh.positions[mesh.vertex[mesh.triangles.T]]
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == pytest.approx(area, rel=5e-4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("f 1 2 9", "vertex 9, but the file has 4"),
        ("f 0 1 2", "counted from 1"),
        ("f -5 1 2", "4 come before it"),
        ("f 1/1 2/1 3/1", "UV 1, but the file has 0"),
        ("f 1 2", "3 corners or more"),
        ("f 1 2 x", "'x' is no corner"),
        ("v 1,5 2 3", "decimal point"),
        ("v nan 2 3", "not a number"),
        ("v 1 2", "3 numbers"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"model\.obj:9: .*{cause}"):
        opened(written(tmp_path, TETRAHEDRON + line))


def test_every_way_of_writing_a_corner_is_read(tmp_path):
    mesh = opened(written(tmp_path, TETRAHEDRON + "vt 0.5 0.25\nvn 0 1 0\nf 1/ 2// 3/1/ 4//1 -2/-1/-1\n")).mesh
    assert mesh.vertex[12:].tolist() == [0, 1, 2, 3, 2]
    assert np.isfinite(mesh.uvs[12:, 0]).tolist() == [False, False, True, False, True]
    assert np.isfinite(mesh.normals[12:, 0]).tolist() == [False, False, False, True, True]


def test_free_form_geometry_opens_but_is_not_half_converted(tmp_path):
    path = written(tmp_path, TETRAHEDRON + "surf 0 1 0 1 1 2 3 4\n")
    assert [(p.code, p.line) for p in opened(path).problems] == [("unknown-statement", 9)]
    with pytest.raises(InputError, match="'surf' lines cannot be converted"):
        convert(path, tmp_path / "out.obj", "blender", "fuel")


def test_materials_are_read_only_from_the_models_folder(tmp_path):
    (tmp_path / "in").mkdir()
    written(tmp_path, b"picture", "outside.png")
    written(tmp_path / "in", b"picture", "my skin.png")
    written(
        tmp_path / "in", "newmtl a\nmap_Kd -s 1 1 1 my skin.png\nnewmtl b\nKd 1 0 0\nmap_Kd ../outside.png\n", "m.mtl"
    )
    model = opened(written(tmp_path / "in", "mtllib m.mtl\nusemtl a\nusemtl b\n" + TETRAHEDRON))
    assert [(m.name, m.picture) for m in model.mesh.materials[1:]] == [("a", b"picture"), ("b", b"")]
    assert model.mesh.materials[2].colour == (1, 0, 0)
    assert "outside the model's folder" in model.problems[0].message


@pytest.mark.parametrize(
    ("statement", "picture"),
    [
        ("-o -.5 1e-1 0 a.png", "a.png"),
        ("-s 2 -mm 0 1E+0 -blendu off -imfchan l 2 b.png", "2 b.png"),
        ("a.png -bm 0.5", "a.png"),
        ("b#1.png", "b#1.png"),
        ("Map #1.png # the door", "Map #1.png"),
        ("a.png #door", "a.png"),
        ("a.png#door", "a.png"),
        ('-clamp on "my -skin.png"', "my -skin.png"),
    ],
)
def test_a_textures_name_is_told_from_options_and_comments(tmp_path, statement, picture):
    written(tmp_path, b"picture", picture)
    written(tmp_path, f"newmtl a\nmap_aat on\nKd spectral a.rfl 1\nmap_Kd {statement}\n", "m#2.mtl")
    model = opened(written(tmp_path, "mtllib m#2.mtl #paint\nusemtl a\n" + TETRAHEDRON))
    assert (list(model.problems), model.mesh.materials[1].picture) == ([], b"picture")


def test_materials_that_differ_only_after_a_hash_are_kept_apart(tmp_path):
    library = "newmtl Material #25\nKd 1 0 0 # red\nnewmtl Material #26\nKd 0.5\nnewmtl c #blue\nKd 0 0 1\n"
    written(tmp_path, library, "m.mtl")
    uses = "usemtl Material #25\nusemtl Material #26 # grey\nusemtl c\n"
    materials = opened(written(tmp_path, "mtllib m.mtl\n" + uses + TETRAHEDRON)).mesh.materials
    assert [material.colour for material in materials[1:]] == [(1, 0, 0), (0.5, 0.5, 0.5), (0, 0, 1)]


def test_statements_for_the_renderer_are_known_and_kept(tmp_path):
    hints = "trace_obj x.obj\nshadow_obj x.obj\nctech cparm 1\nstech cparma 1 1\n"
    path = written(tmp_path, hints + TETRAHEDRON)
    assert list(opened(path).problems) == []
    assert convert(path, tmp_path / "out.obj", "blender", "fuel").read_text().startswith(hints)


@settings(max_examples=25)
@given(st.data())
def test_a_cut_or_altered_file_converts_or_is_refused(scratch, data):
    for name in ("pickup.obj", "pickup.mtl"):
        content = (PICKUP.parent / name).read_bytes()
        written(scratch, data.draw(st.just(content) | damaged(content)), name)
    try:
        faces = opened(scratch / "pickup.obj").mesh.face_count
        made = convert(scratch / "pickup.obj", scratch / "out.obj", "blender", "fuel")
    except InputError as error:
        assert "pickup.obj" in str(error)
    else:
        assert opened(made).mesh.face_count == faces


def test_nan_in_a_normal_or_a_uv_costs_only_that_line(cli, tmp_path):
    doubtful = "vn -nan(ind) nan nan\nvt -1.#IND00 0\n"
    (path := tmp_path / "a.obj").write_text(f"v 0 0 0\nv 1 0 0\nv 0 1 0\n{doubtful}f 1/1/1 2/1/1 3/1/1\n")
    assert cli("check", path)[1].startswith(f"{path}:4: warning not-a-number: NaN stands in 2 lines")
    assert cli("mesh", path, path, "--from", "blender")[0] == 0
    assert path.read_text().count(f"v 0 0 -1\n{doubtful}f 3/1/1 2/1/1 1/1/1\n") == 1
