import pytest

from tests.games.fuel.models import CASES, PICKUP, TETRAHEDRON, convert, opened, written
from viewer.games.fuel.frames import CONVENTIONS
from viewer.games.fuel.picks import MeshPick


def codes(path, convention):
    return [problem.code for problem in opened(path).problems_in(CONVENTIONS[convention])]


@pytest.mark.parametrize("case", CASES)
def test_a_right_fuel_mesh_passes_and_an_unreversed_one_does_not(reference, tmp_path, case):
    made = convert(reference / f"fuel/vectors/{case}_zup.obj", tmp_path / "out.obj", "blender", "fuel")
    assert codes(made, "fuel") == []
    assert codes(made, "blender") == ["inside-out"]
    assert codes(reference / f"fuel/vectors/{case}_yup.obj", "fuel") == ["inside-out"]
    assert opened(made).problems == []
    written(tmp_path, made.read_text().replace("# Coordscope", "#"), made.name)
    assert [(p.severity, p.code) for p in opened(made).problems] == [("note", "reverse-wound")]


@pytest.mark.parametrize("target", CONVENTIONS)
def test_the_example_passes_in_every_convention(tmp_path, target):
    assert codes(convert(PICKUP, tmp_path / "out.obj", "blender", target), target) == []


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("f_identity", []),
        ("f_nonuniform", ["unapplied-transform"]),
        ("f_negative", ["mirrored-node"]),
        ("f_parented", ["mirrored-node"]),
    ],
)
def test_node_transforms_are_reported_and_a_mirror_is_not_taken_for_inside_out(reference, case, expected):
    assert codes(reference / f"fuel/vectors/{case}_yup.glb", "gltf") == expected


def test_the_one_face_wound_against_its_neighbours_is_named(tmp_path):
    (problem,) = opened(written(tmp_path, TETRAHEDRON.replace("f 1 2 4", "f 4 2 1"))).problems_in(
        CONVENTIONS["blender"]
    )
    assert (problem.code, problem.line, problem.row) == ("inconsistent-winding", 6, MeshPick(1))


def test_one_shell_among_several_can_be_inside_out(tmp_path):
    second = "v 5 0 0\nv 6 0 0\nv 5 1 0\nv 5 0 1\nf 6 7 5\nf 8 6 5\nf 8 7 6\nf 8 5 7\n"
    (problem,) = opened(written(tmp_path, TETRAHEDRON + second)).problems_in(CONVENTIONS["blender"])
    assert (problem.code, problem.line) == ("inside-out", 13)


def test_a_model_that_is_checked_in_blocks_is_judged_as_a_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("viewer.games.fuel.checks.winding._MOST_SORTED_AT_ONCE", 16)
    monkeypatch.setattr("viewer.games.fuel.checks.winding._SAMPLES_A_RANGE", 4)
    monkeypatch.setattr("viewer.geometry.arrays.blocks.__defaults__", (7,))
    monkeypatch.setattr("viewer.games.fuel.formats.obj_file._FACES_A_REPORT", 3)
    corners, faces = [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)], [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)]
    # Each face has vertices of its own, as at a seam. The sixth tetrahedron is inside out.
    text = "".join(
        "".join(f"v {corners[i][0] + 5 * shell} {corners[i][1]} {corners[i][2]}\n" for i in face)
        + ("f -1 -2 -3\n" if shell == 5 else "f -3 -2 -1\n")
        for shell in range(9)
        for face in faces
    )
    model = opened(written(tmp_path, text))
    (problem,) = model.problems_in(CONVENTIONS["blender"])
    assert (problem.code, problem.row, problem.message[:7]) == ("inside-out", MeshPick(20), "4 faces")
    assert model.mesh.triangles.ravel().tolist() == list(range(108))


def test_an_open_surface_is_judged_by_its_normals(tmp_path):
    path = written(tmp_path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nf 1//1 2//1 3//1\n")
    assert (codes(path, "blender"), codes(path, "fuel")) == (["normals-against-faces"], [])
