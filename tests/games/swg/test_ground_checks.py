"""Rows against the land and the floors."""

import csv
import json
import zlib
from pathlib import Path

import pytest

from tests.games.swg.checkout import INN, scene_with
from tests.games.swg.tables import CELL, CHAIR, SERVER, after, codes, grounded, row, write

GUARD = "object/mobile/guard.iff"
ROOM_CODES = ("wrong-room", "outside-room", "under-floor", "above-floor")
CODES = ("buried", "floating", "odd-height", "unreadable-ground", "ground-in-doubt", "unknown-room", *ROOM_CODES)


def vectors(reference, name):
    return list(csv.DictReader((reference / "swg/vectors" / name).read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (row(9, at=(900, 2.9, 900)), "buried"),
        (row(9, at=(900, 6.1, 900)), "floating"),
        (row(9, 2, CHAIR, 1, (15, 1, 5)), "wrong-room"),
        (row(9, 2, CHAIR, 1, (7, -2.1, 5)), "under-floor"),
        (row(9, 2, GUARD, 1, (7, 4.1, 5)), "above-floor"),
    ],
)
def test_each_fix_cures_its_problem(tmp_path, line, code):
    scene = scene_with(tmp_path, line)
    (problem,) = scene.problems
    assert (problem.code, problem.row) == (code, scene.row_with_id(9))
    assert codes(after(scene, problem.fix)) == []


@pytest.mark.parametrize(
    "lines",
    [
        [row(9, at=(900, 3.1, 900))],
        [row(9, 0, "object/static/rock.iff", 0, (900, -9, 900))],
        [row(9, 0, "object/tangible/spawner.iff", 0, (900, -9, 900))],
        [row(8, 0, "object/static/table.iff", 0, (905, 5, 900)), row(9, at=(900, 7, 900))],
        [row(9, at=(70, 15, 200))],
        [row(9, 2, CHAIR, 1, (7, 4.1, 5))],
    ],
)
def test_what_is_often_meant_is_let_be(tmp_path, lines):
    assert codes(scene_with(tmp_path, *lines)) == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (row(9, 2, GUARD, 1, (-2, 1, 5)), "outside-room"),
        (row(9, 3, GUARD, 2, (23, 6, 5)), "wrong-room"),
        (row(9, 1, CELL, 4), "room-not-in-layout"),
        (row(9, 0, INN, 0, (900, 5, 900), objvars="portalProperty.crc|0|12|$|"), "layout-differs"),
    ],
)
def test_what_has_no_one_remedy_offers_none(tmp_path, line, code):
    assert [(problem.code, problem.fix) for problem in scene_with(tmp_path, line).problems] == [(code, None)]


def test_the_layouts_own_crc_is_no_difference(tmp_path):
    crc = int.from_bytes(zlib.crc32(b"inn").to_bytes(4), signed=True)
    assert codes(scene_with(tmp_path, row(9, 0, INN, 0, (900, 5, 900), objvars=f"portalProperty.crc|0|{crc}|$|"))) == []


@pytest.mark.parametrize(
    ("template", "others_y", "y", "expected"),
    [(CHAIR, 5, -300, ["buried"]), ("object/static/a.iff", 5, -300, ["odd-height"]), (CHAIR, 400, 5, [])],
)
def test_odd_height_gives_way_to_the_ground(tmp_path, template, others_y, y, expected):
    others = (row(10 + index, 0, "object/static/b.iff", 0, (900 + index, others_y, 905)) for index in range(3))
    scene = scene_with(tmp_path, *others, row(9, 0, template, 0, (900, y, 900)))
    assert [code for code, _ in codes(scene)] == expected


@pytest.mark.parametrize("planet", ["tatooine", "naboo"])
def test_a_real_planet_has_exactly_the_known_findings(reference, cli, planet):
    problems = json.loads(cli("check", reference / SERVER / "buildout" / planet, "--json")[1])
    found = [(Path(each["file"]).name, each["line"], each["code"]) for each in problems]
    far = {(file, line) for file, line, code in found if code in ("far-from-building", "cell-index-zero")}
    known = [(each["file"], each["line"], each["check"]) for each in vectors(reference, "terrain/flagged.csv")]
    known += [(each["file"], each["line"], each["finding"]) for each in vectors(reference, "floors/rows.csv")]
    known = [(Path(file).name, int(line), code) for file, line, code in known if code and planet in file]
    assert sorted(each for each in found if each[2] in CODES) == sorted(each for each in known if each[:2] not in far)


@pytest.mark.parametrize("planet", ["tatooine", "naboo"])
def test_each_real_fix_cures_its_problem(reference, planet):
    scene = grounded(reference / SERVER / "buildout" / planet)
    faults = [problem for problem in scene.problems if problem.code in CODES]
    for problem in {problem.code: problem for problem in faults}.values():
        left = [other for other in after(scene, problem.fix).problems if other.code in CODES]
        assert len(left) == len(faults) - 1


def test_planted_mistakes_are_found(reference, tmp_path):
    hosts = {each["layout"]: each["template"] for each in vectors(reference, "floors/templates.csv")}
    lines, expected = [], []
    for index, each in enumerate(planted := vectors(reference, "floors/planted.csv"), 1):
        is_creature = not each["template"].endswith(".iff")
        lines += [
            row(3 * index, 0, hosts[each["layout"]], 0, (index, 0, 500), (0.8, 0, 0.6, 0)),
            row(3 * index + 1, 3 * index, CELL, each["cell"]),
            row(3 * index + 2, 3 * index + 1, GUARD if is_creature else each["template"], 1, map(each.get, "xyz")),
        ]
        expected += [(each["finding"], len(lines) + 2)] * bool(each["finding"])
    scene = grounded(write(tmp_path, lines), folder=reference / "swg/data")
    assert len(scene.site.buildings) == len(planted)
    assert [each for each in codes(scene) if each[0] in ROOM_CODES] == expected
