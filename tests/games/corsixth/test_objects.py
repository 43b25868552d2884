import numpy as np
import pytest

from tests.games.corsixth.building import sound_plan
from tests.games.corsixth.tables import opened, table
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.batch import Batch, problems_in

DESK = "footprint = { {-1, 0}, {0, 0, only_passable = true} }"


def object_file(folder, north, others=""):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "thing.lua"
    path.write_text(f'object.id = "thing"\nobject.orientations = {{\n  north = {{ {north} }},\n  {others}\n}}\n')
    return path


def moved(document, row, step):
    rows, placements = np.array([row]), document.placements
    position = placements.position[rows] + np.array([*step, 0])
    return document.edited(Edit("", tuple(document.writer.set_pose(rows, position, placements.rotation[rows]))))[0]


@pytest.fixture
def checkout(reference):
    return reference / "corsixth" / "data" / "CorsixTH"


def test_the_list_has_the_numbers_that_the_engine_makes(reference, checkout):
    listed, wanted = {}, {}
    for record in Batch([checkout]).records():
        key = record["name"], record["id"], record["orientation"], record["field"]
        listed.setdefault(key, []).append((record["written"], record["position"], record["marks"]))
    for row in table(reference, "data/footprints"):
        written = [int(row[f"written_{axis}"]) for axis in "xy"] if row["written_x"] else None
        used, marks = (
            [int(row[f"runtime_{axis}"]) for axis in "xy"],
            row["notes"].split() * (row["field"] == "footprint"),
        )
        key = row["object"], int(row["thob"]), row["orientation"], row["field"]
        wanted.setdefault(key, []).append((written, used, marks))
    sampled = {key[:3] for key in wanted}
    assert {key: records for key, records in listed.items() if key[:3] in sampled} == wanted
    assert (len({key[0] for key in listed}), len({key[:3] for key in listed})) == (54, 131)


def test_the_games_own_objects_have_the_three_known_problems(checkout):
    hospital = opened(checkout / "Lua" / "objects")
    assert [(problem.code, problem.file.stem) for problem in hospital.problems] == [
        *[("position-solid", "gates_to_hell")] * 2, ("mirror", "operating_table"),
    ]  # fmt: skip
    assert sum(each.origin != (0, 0) for kind in hospital.object_types for each in kind.footprints) == 48


def test_a_move_and_its_opposite_give_back_each_real_file(checkout):
    for path in sorted(checkout.rglob("*.lua")):
        if b"object.orientations" in (data := path.read_bytes()) and (hospital := opened(path)).entries[0][2].table:
            there = moved(hospital, 0, (-3, 2))
            assert there.entries[0][2].numbers == tuple(np.add(hospital.entries[0][2].numbers, (-3, 2)))
            assert moved(there, 0, (3, -2)).texts[path].encoded() == data != there.texts[path].encoded()


@pytest.mark.parametrize(
    ("north", "others", "code", "words"),
    [
        (f"{DESK}, use_position = {{0, 1}}", "", "position-outside", "use_position (0, 1)"),
        (f"{DESK}, finish_use_position = {{-1, 0}}", "", "position-solid", "Move it onto a standing tile"),
        (f"{DESK}, handyman_position = {{ {{1, 0}}, {{0, 0}} }}", "", "position-solid", "write (1, 0)"),
        (DESK, f"east = {{ {DESK} }}", "mirror", "thing, east: the solid tile (-1, 0)"),
        ("footprint = { {0, 0}, {0, 0} }", "", "duplicate-tile", "(0, 0)"),
        ("footprint = { {0, 0, only_pasable = true} }", "", "unknown-mark", "Write only_passable"),
        ('footprint = { {0, 0} }, use_position = "passable"', "", "no-passable-tile", "Mark one"),
        ("footprint = { {0}, {0, 0} }", "", "bad-position", "'{0}'"),
        (f"{DESK}, smoke_position = {{x, 0}}", "east = { footprint = shape }", "computed", "2 placements"),
        (f"{DESK} use_position = {{0, 0}}", "", "lua-syntax", "loads none"),
    ],
)
def test_each_fault_is_one_problem(tmp_path, north, others, code, words):
    (problem,) = opened(object_file(tmp_path, north, others)).problems
    assert (problem.code, problem.line) == (code, 4 if code == "mirror" else 3)
    assert words in problem.message


def test_a_later_change_to_the_table_is_counted_as_computed(tmp_path):
    path = object_file(tmp_path, DESK)
    path.write_text(path.read_text() + "object.orientations.north.use_position = {1, 0}")
    assert [(problem.code, problem.line) for problem in opened(path).problems] == [("computed", 6)]


@pytest.mark.parametrize(("encoding", "codes"), [("utf-8-sig", []), ("latin-1", []), ("utf-16", ["lua-syntax"])])
def test_a_script_keeps_its_encoding_and_line_ends(tmp_path, encoding, codes):
    path = object_file(tmp_path, DESK)
    text = f"-- Señor König\n{path.read_text()}".replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert [problem.code for problem in opened(path).problems] == codes
    assert moved(opened(path), 0, (0, -1)).texts[path].encoded() == text.replace("-1, 0", "-1, -1").encode(encoding)


def test_what_has_no_numbers_in_the_file_is_not_moved(tmp_path):
    hospital = opened(object_file(tmp_path, f'{DESK}, use_position = "passable"'))
    assert "first standing tile" in hospital.writer.refusal(np.array([2]))
    assert moved(hospital, 1, (1, 0)).placements.position[2].tolist() == [2, 0, 0]


def test_a_checkout_lists_its_maps_once_and_its_objects_on_request(tmp_path):
    object_file(tmp_path / "Lua" / "objects", "footprint = { {0, 0}, {0, 0} }")
    (tmp_path / "Lua" / "objects" / "door.lua").write_text("object.thob = 3")
    sound_plan().save(tmp_path / "a.map")
    (tmp_path / "a.level").write_text('%MapFile = "a.map"')
    assert len(list(Batch([tmp_path]).records())) == 8
    assert len(list(Batch([tmp_path], everything=True).records())) == 8 + 5
    assert [problem.code for problem in problems_in([tmp_path])] == ["duplicate-tile"]
    assert [problem.code for problem in problems_in([tmp_path / "Lua/objects/door.lua"])] == ["no-placements"]


def test_a_footprint_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="300 entries in footprint is over the limit"):
        opened(object_file(tmp_path, f"footprint = {{ {'{0, 0},' * 300} }}"))
