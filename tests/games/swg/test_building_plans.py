import struct
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import damaged
from tests.examples.buildings import Building, Door, Room, building_files, floor_bytes, template_bytes
from tests.examples.dustwell import GROUND_Y, UPSTAIRS_Y, dustwell_files
from tests.examples.meshing import box
from viewer.files.errors import InputError
from viewer.games.swg.checks.room_rules import judge_rooms
from viewer.games.swg.formats.building_plan import read_building_plan
from viewer.games.swg.formats.floor_file import read_floor
from viewer.games.swg.formats.template_file import TemplateFiles

HUT = Building(
    [Room("hall", box(0, 0, 10, 10), 1.0, [box(2, 2, 4, 4)]), Room("store", box(10, 0, 14, 10), 1.0)],
    [Door((0, 1), (4, 10), (6, 10)), Door((1, 2), (10, 4), (10, 6))],
    shell=box(0, 0, 14, 10),
)
FILES = building_files("hut", HUT)
LAYOUT, STORE = "appearance/hut.pob", "appearance/collision/hut_r2.flr"


def reader(files, asked=None):
    def read(path):
        if asked is not None:
            asked.append(path.as_posix())
        if path.as_posix() not in files:
            raise InputError("there is no such file", path)
        return files[path.as_posix()]

    return read


def plan_of(files, layout=LAYOUT, asked=None):
    return read_building_plan(files[layout], Path(layout), reader(files, asked))


def length(segments):
    return np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1).sum()


def test_a_plan_has_its_rooms_walls_doors_and_outline():
    plan = plan_of(FILES)
    assert [plan.rooms.part_name(part) for part in plan.rooms.floored_parts] == ["hall", "store"]
    in_hall, in_store, in_hole, on_apron = (7, 1, 7), (12, 1, 7), (3, 1, 3), (-1, 0, -1)
    assert plan.rooms.under(np.array([in_hall, in_store, in_hole, on_apron], float))[1].tolist() == [1, 2, -1, -1]
    assert length(plan.rooms.walls.ends[plan.rooms.walls.part == 1]) == 40 + 8 - 2 - 2
    assert (length(plan.rooms.doors.ends), length(plan.outline)) == (3 * 2, 48 - 2)
    assert [np.ptp(ring, axis=0).tolist() for ring in plan.footprint] == [[14, 10]]


def test_without_an_outside_floor_the_outline_goes_round_the_rooms():
    plan = plan_of(building_files("hut", replace(HUT, shell=())))
    assert [np.ptp(ring, axis=0).tolist() for ring in plan.footprint] == [[14, 10]]
    assert length(plan.outline) == 48


@pytest.mark.parametrize("folder", ["a/serverdata/appearance/", "Downloads/", ""])
def test_a_layout_finds_its_floors_from_its_own_place(folder):
    files = {name.replace("appearance/", folder): data for name, data in FILES.items()}
    assert plan_of(files, f"{folder}hut.pob").rooms.floored_parts == [1, 2]


def test_a_missing_or_broken_floor_costs_only_its_own_room():
    missing = plan_of({name: data for name, data in FILES.items() if name != STORE})
    broken = plan_of(FILES | {STORE: FILES[STORE][:-9]})
    assert ([error.file for error in missing.missing_floors], missing.broken_floors) == ([Path(STORE)], ())
    assert ([error.file for error in broken.broken_floors], broken.missing_floors) == ([Path(STORE)], ())
    for plan in missing, broken:
        assert (plan.rooms.floored_parts, plan.rooms.part_name(2)) == ([1], "store")
        assert judge_rooms(plan.rooms, np.array([[7.0, 1, 7]]), np.array([2]), np.array([True])).finding == [""]


@pytest.mark.parametrize("start", [b"../", b"..\\", b"/", b"c:", b"appearance/../../", b"appearance//"])
def test_a_floor_outside_the_folder_is_not_read(start):
    asked, name = [], start.ljust(len(STORE), b"x")
    plan = plan_of(FILES | {LAYOUT: FILES[LAYOUT].replace(STORE.encode(), name)}, asked=asked)
    assert len(asked) == 2
    assert "is not a path inside" in str(*plan.broken_floors)


def test_older_floors_have_no_counts_and_the_oldest_are_refused():
    corners = [[0, 1, 0], [4, 1, 0], [0, 2, 4]]
    assert read_floor(floor_bytes(corners, [[0, 1, 2]], version=5), Path("a.flr")).triangles.tolist() == [corners]
    with pytest.raises(InputError, match=r"a\.flr: only versions 0003 to 0006"):
        read_floor(floor_bytes(corners, [[0, 1, 2]], version=2), Path("a.flr"))


def test_a_cut_or_foreign_file_is_refused_by_name():
    for data in [FILES[STORE], b"<html>", *(FILES[LAYOUT][:end] for end in range(len(FILES[LAYOUT])))]:
        with pytest.raises(InputError, match=r"hut\.pob: (this is not a building's layout|the file is cut short)"):
            plan_of({LAYOUT: data})


@pytest.mark.parametrize("wild", [struct.pack("<f", 1e30), struct.pack("<f", np.nan), b"\1\0\x80\x7f"])
def test_a_floor_with_a_wild_corner_is_refused(wild):
    with pytest.raises(InputError, match="a corner has the coordinate"):
        read_floor(FILES[STORE].replace(struct.pack("<f", 14), wild), Path(STORE))


def test_a_heap_of_triangles_is_refused():
    with pytest.raises(InputError, match="triangles lie over one spot"):
        plan_of(FILES | {STORE: floor_bytes([[0, 1, 0], [9e4, 1, 0], [0, 2, 9e4]], [[0, 1, 2]] * 1001)})


@settings(max_examples=200)
@given(st.sampled_from(sorted(FILES)).flatmap(lambda name: st.tuples(st.just(name), damaged(FILES[name]))))
def test_a_damaged_file_is_named_or_gives_a_plan_that_can_be_used(change):
    name, data = change
    try:
        plan = plan_of(FILES | {name: data})
    except InputError as error:
        assert error.file == Path(LAYOUT) == Path(name)
        return
    assert all(np.isfinite(lines).all() for lines in (plan.outline, *plan.footprint))
    assert not np.isinf(plan.rooms.relief(np.arange(16.0), np.arange(12.0), 2).y).any()
    assert all(np.isfinite(plan.rooms.label_point(room)).all() for room in plan.rooms.floored_parts)


def templates(asked=None, **shared):
    files = {f"shared/{name}.tpf": data for name, data in shared.items()}
    files["server/hut.tpf"] = template_bytes(sharedTemplate="a.iff")
    return TemplateFiles(Path("server"), Path("shared"), reader(files, asked))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (b'@base b.iff\r\n\tkey\t=\t"own" // "not this"\r\n', "own"),
        (b'@base b.iff\nkey = ""', ""),
        (b'@base b.iff\n// key = "x"\n/*\nkey = "y"\n*/\nmonkey = "z"', "inherited"),
        (b'@class building 1\nkey = "first"\nkey = "a//caf\xe9"', "a//café"),
        (b"//@base b.iff\n@class building 1", ""),
    ],
)
def test_a_key_is_the_templates_own_or_else_its_bases(text, value):
    assert templates(a=text, b=template_bytes("root.iff", key="inherited")).value("hut.iff", "key") == value


@pytest.mark.parametrize(
    ("base", "cause"), [("a.iff", "loop"), ("gone.iff", "no such file"), ("../a.iff", "not a path"), ("\0", "text")]
)
def test_a_template_that_cannot_be_followed_is_an_error_and_is_read_once(base, cause):
    files = templates(asked := [], a=template_bytes(base))
    for _ in range(2):
        with pytest.raises(InputError, match=cause):
            files.value("hut.iff", "key")
    assert len(asked) == len(set(asked))


def test_the_examples_cantina_has_two_storeys_and_a_ramp():
    rooms = plan_of(dustwell_files(), "serverdata/appearance/tessara_cantina.pob").rooms
    assert rooms.storeys(np.zeros(2), 30).tolist() == pytest.approx([GROUND_Y, UPSTAIRS_Y])
    assert rooms.height_range(4) == pytest.approx((GROUND_Y, UPSTAIRS_Y))
