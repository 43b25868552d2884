import csv
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.examples.buildings import SERVER, SHARED
from tests.examples.meshing import is_inside
from viewer.files.disk import read_bytes
from viewer.games.swg.checks.room_rules import judge_rooms, stands_on_floor
from viewer.games.swg.formats.building_plan import read_building_plan
from viewer.games.swg.formats.floor_file import read_floor
from viewer.games.swg.formats.template_file import LAYOUT_KEY, TERRAIN_MODIFICATION_KEY, TemplateFiles
from viewer.geometry.in_plan import plan_areas
from viewer.geometry.surface import NO_PART


@cache
def plan_of(reference, layout):
    path = reference / "swg/data/serverdata" / layout
    return read_building_plan(read_bytes(path), path, read_bytes)


def vectors(reference, name):
    return list(csv.DictReader((reference / "swg/vectors/floors" / name).read_text().splitlines()))


def by_plan(reference, name):
    groups = defaultdict(list)
    for row in vectors(reference, name):
        groups[plan_of(reference, row["layout"])].append(row)
    return groups.items()


def numbers(rows, *columns):
    return np.array([[float(row[column] or "nan") for column in columns] for row in rows]).squeeze(
        axis=1 if len(columns) == 1 else ()
    )


def test_templates_lead_to_their_layouts(reference):
    templates = TemplateFiles(reference / "swg/data" / SERVER, reference / "swg/data" / SHARED, read_bytes)
    for row in vectors(reference, "templates.csv"):
        assert templates.shared_template(row["template"]) == row["shared_template"]
        assert templates.value(row["template"], LAYOUT_KEY).replace("\\", "/").lower() == row["layout"]
    (flattener, *_) = sorted((reference / "swg/data" / SERVER).rglob("*generic_flatten*.tpf"))
    template = flattener.relative_to(reference / "swg/data" / SERVER).with_suffix(".iff").as_posix()
    assert templates.value(template, TERRAIN_MODIFICATION_KEY).endswith(".lay")


def test_cells_have_their_names_portals_and_floors(reference):
    for plan, rows in by_plan(reference, "rooms.csv"):
        assert not plan.broken_floors
        for index, (row, cell) in enumerate(zip(rows, plan.layout.cells, strict=True)):
            assert (plan.layout.version, plan.layout.crc) == (int(row["version"]), int(row["crc"]))
            assert (cell.name, cell.floor) == (row["name"], row["floor"])
            assert [portal.neighbour for portal in cell.portals] == list(map(int, row["neighbours"].split()))
            assert [portal.is_passable for portal in cell.portals] == list(map(int, row["passable"].split()))
            path = reference / "swg/data/serverdata" / cell.floor
            if not row["floor_version"]:
                assert not cell.floor or path in [error.file for error in plan.missing_floors]
                continue
            floor = read_floor(read_bytes(path), path)
            counts = [floor.version, *map(len, (floor.triangles, floor.walls, floor.doors, floor.open_edges))]
            columns = "floor_version", "triangles", "wall_edges", "door_edges", "open_edges"
            assert counts == [int(row[column]) for column in columns]
            triangles = plan.rooms.triangles_of(index) if index else plan.outside.triangles
            assert plan_areas(triangles).sum() == pytest.approx(float(row["plan_area"]), abs=0.01)
            bounds = np.array([row["min_xyz"].split(), row["max_xyz"].split()], float)
            assert_allclose([triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))], bounds, atol=0.001)


def test_probes_find_their_floors_and_rooms(reference):
    for plan, rows in by_plan(reference, "probes.csv"):
        points = numbers(rows, "x", "y", "z")
        floors, (y, room) = plan.rooms.floors(points[:, ::2]), plan.rooms.under(points)
        expected = [(spot, *floor.split(":")) for spot, row in enumerate(rows) for floor in row["floors"].split()]
        found = np.column_stack([floors.spot, floors.part, floors.y])
        assert_allclose(found, np.array(expected, float).reshape(-1, 3), atol=0.001, err_msg=plan.path.name)
        assert room.tolist() == [int(row["room"] or NO_PART) for row in rows]
        assert_allclose(y, numbers(rows, "floor_y"), atol=0.001)


@pytest.mark.parametrize("name", ["rows.csv", "planted.csv"])
def test_rows_get_their_findings(reference, name):
    for plan, rows in by_plan(reference, name):
        stands = np.array([stands_on_floor(row["template"]) for row in rows])
        assert stands.tolist() == numbers(rows, "stands").tolist()
        verdicts = judge_rooms(plan.rooms, numbers(rows, "x", "y", "z"), numbers(rows, "cell").astype(int), stands)
        assert verdicts.finding.tolist() == [row["finding"] for row in rows]
        assert verdicts.suggested_room.tolist() == [int(row["suggested_room"] or NO_PART) for row in rows]
        assert_allclose(verdicts.plan_distance, numbers(rows, "plan_distance"), atol=0.001)
        assert_allclose(verdicts.height, numbers(rows, "height"), atol=0.001)


def test_every_label_is_on_the_floor_of_its_room(reference):
    for plan, _ in by_plan(reference, "rooms.csv"):
        rooms = np.array(plan.rooms.floored_parts, int)
        labels = np.reshape([plan.rooms.label_point(room) for room in rooms], (-1, 3))
        verdicts = judge_rooms(plan.rooms, labels, rooms, rooms > 0)
        assert_allclose([verdicts.plan_distance, verdicts.height], 0, atol=1e-6)


@pytest.mark.parametrize("name", ["thm_tato_cantina", "mun_tato_starport_s01_u01", "ply_tato_house_sm_s01_fp1"])
def test_a_footprint_covers_the_rooms_and_not_the_apron(reference, name):
    plan = plan_of(reference, f"appearance/{name}.pob")
    labels = [plan.rooms.label_point(room)[::2] for room in plan.rooms.floored_parts]
    on_apron = plan.outside.triangles.min(axis=(0, 1))[::2] + 0.1
    is_covered = np.any([is_inside([on_apron, *labels], [ring]) for ring in plan.footprint], axis=0)
    assert is_covered.tolist() == [False] + [True] * len(labels)
