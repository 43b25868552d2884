import csv
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from tests.examples.navmesh import navmesh_bytes
from viewer import api

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def decks(tmp_path):
    """Two floors, of which that at y = -12 is on top."""
    squares = [[(-10, y, -10), (10, y, -10), (10, y, 10), (-10, y, 10)] for y in (-2, -12)]
    (path := tmp_path / "Decks_[S].NAV").write_bytes(navmesh_bytes(squares))
    return path


def answered(cli, vectors, column, file_of, axes):
    """Each line of a table of vectors, with the command's record for it."""
    by_file = defaultdict(list)
    for row in csv.DictReader(vectors.read_text().splitlines()):
        by_file[file_of(row[column])].append(row)
    assert by_file
    for file, rows in by_file.items():
        status, out, err = cli("ground", file, "--json", stdin="\n".join(" ".join(map(row.get, axes)) for row in rows))
        assert (status, bool(err)) == (0, file.stem == "mustafar")  # The samples lack its bitmap.
        yield from zip(rows, map(json.loads, out.splitlines()), strict=True)


def near(text, tolerance):
    return pytest.approx(float(text), abs=tolerance) if text else None


@pytest.mark.parametrize(("name", "key", "tolerance"), [("heights", "height", 0.02), ("water", "water", 0.001)])
def test_real_terrain(cli, reference, name, key, tolerance):
    vectors, folder = reference / f"swg/vectors/terrain/{name}.csv", reference / "swg/data/serverdata/terrain"
    for row, record in answered(cli, vectors, "planet", lambda planet: folder / f"{planet}.trn", "xz"):
        assert (record[key], record["room"]) == (near(row[key], tolerance), None), row
        assert record["floors"] == ([] if record["height"] is None else [record["height"]])


def test_real_buildings(cli, reference):
    vectors, folder = reference / "swg/vectors/floors/probes.csv", reference / "swg/data/serverdata"
    for row, record in answered(cli, vectors, "layout", folder.joinpath, "xyz"):
        assert record["floors"] == [near(floor.split(":")[1], 0.002) for floor in row["floors"].split()], row
        assert (record["height"], str(record["room"] or "")) == (near(row["floor_y"], 0.002), row["room"]), row
        assert (record["room_name"] is None, record["water"]) == (not row["room"], None)


def test_real_navmeshes(cli, reference):
    vectors, folder = reference / "topaz/vectors/navmesh/probes.csv", reference / "topaz/data/navmesh"
    for row, record in answered(cli, vectors, "file", folder.joinpath, "xyz"):
        if row["on_edge"] == "0":
            nearest = min(row["floors"].split(), key=lambda y, row=row: abs(float(y) - float(row["y"])), default="")
            assert record["floors"] == [near(y, 0.005) for y in row["floors"].split()], row
            assert (record["height"], record["room"], record["water"]) == (near(nearest, 0.005), None, None), row


@pytest.mark.parametrize(
    ("numbers", "line"),
    [
        ("-3 -4", "height -12; floors at -12, -2"),
        ("-3 -6.5 -4", "height -2; floors at -12, -2"),
        ("-30 4", "no ground"),
    ],
)
def test_the_plain_form_is_one_line(cli, decks, numbers, line):
    assert cli("ground", decks, *numbers.split()) == (0, f"{line}\n", "")


def test_the_api_gives_the_commands_records(cli, decks):
    printed = [json.loads(line) for line in cli("ground", decks, "--json", stdin="1 0 2\n\n50 0 2")[1].splitlines()]
    assert api.ground(decks, [(1, 0, 2), (50, 0, 2)]) == printed
    assert api.ground(str(decks), (1, 0, 2)) == printed[:1]
    assert (printed[1]["floors"], api.ground(decks, [])) == ([], [])


@pytest.mark.parametrize("points", [5, (1, 2, 3, 4), (1, float("nan"), 3), [(1, 2), (1, 2, 3)], "far"])
def test_the_api_refuses_what_is_no_point(decks, points):
    with pytest.raises(ValueError, match=r"2 or 3 numbers|finite|sequence|convert"):
        api.ground(decks, points)


def test_a_bad_line_stops_it_after_the_good_ones(cli, decks):
    status, out, err = cli("ground", decks, stdin="1 2\n\n1 2 3 4\n1 2\n")
    assert (status, out.count("\n")) == (2, 1)
    assert "line 3 of standard input: ground takes 2 or 3 numbers" in err


def test_a_line_is_answered_before_the_next_is_sent(decks):
    command = [sys.executable, MAIN, "ground", decks]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for case, answer in (("50 0", "no ground"), ("1 2", "height -12")):
            print(case, file=process.stdin, flush=True)
            assert process.stdout.readline().startswith(answer)


@pytest.mark.parametrize("name", ["a.nav", "a.trn", "a.pob", "a.txt"])
def test_a_foreign_or_absent_file_is_named(cli, tmp_path, name):
    (tmp_path / name).write_text("not ground at all")
    for file in (tmp_path / name, tmp_path / f"no{name}"):
        status, out, err = cli("ground", file, 1, 2)
        assert (status, out, err.count("\n"), file.name in err) == (2, "", 1, True)


@pytest.mark.parametrize("command", ["window", "list", "check"])
@pytest.mark.parametrize("name", ["a.nav", "a.trn", "a.pob"])
def test_opening_ground_as_rows_says_what_it_is_for(cli, tmp_path, command, name):
    (tmp_path / name).write_bytes(b"FORM")
    status, _, err = cli(command, tmp_path / name)
    assert (status, "coordscope ground" in err) == (2, True)


def test_heights_that_lack_their_bitmap_come_with_a_warning(cli, reference):
    (mustafar,) = reference.glob("swg/data/serverdata/terrain/mustafar.trn")
    status, out, err = cli("ground", mustafar, 0, 0)
    assert (status, out.startswith("height "), "mustafar_height.tga" in err) == (0, True, True)
