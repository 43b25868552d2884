"""Finding a scene's ground, and what stands where on it."""

import math
import shutil
import zlib

import numpy as np
import pytest

from tests.examples import terrain as t
from tests.examples.buildings import SHARED
from tests.games.swg.checkout import (
    HILL,
    INN,
    INN_LAYOUT,
    PAD,
    PAD_LAY,
    ROWS,
    TERRAIN,
    files,
    in_inn,
    lay_out,
    scene_with,
)
from tests.games.swg.tables import CHAIR, GAME, after, codes, grounded, node, opened, row, world_snapshot, write
from viewer.files.source import Source
from viewer.games.swg.editing import commands as editing

NO_Y = math.nan
PAD_TEMPLATE = f"{SHARED}/object/building/shared_pad.tpf"


def under(scene, point):
    (y,), (part,) = scene.site.surface.under(np.array([point], float))
    return None if part < 0 else (round(float(y), 3), scene.site.surface.part_name(int(part)))


@pytest.mark.parametrize(
    ("point", "floor"),
    [
        ((0, NO_Y, 0), (5, "the ground")),
        (in_inn(5, NO_Y, 5), (6, "inn, cell 1 bar")),
        (in_inn(15, NO_Y, 5), (6, "inn, cell 2 store")),
        (in_inn(15, 6.2, 5), (11, "inn, cell 3 loft")),
        (in_inn(15, 0, 5), (6, "inn, cell 2 store")),
        (in_inn(23, NO_Y, 5), (5, "the ground")),
        (in_inn(23, 6, 5), (11, "inn, cell 3 loft")),
        ((310, NO_Y, 310), (5, "the ground")),
        ((310, 2, 310), (5, "the ground")),
        ((310, -13, 310), (-15, "cave, cell 1 den")),
    ],
)
def test_a_point_is_on_the_land_or_in_the_room_that_it_is_at(tmp_path, point, floor):
    assert under(scene_with(tmp_path), point) == floor


def test_land_inside_a_room_is_no_storey(tmp_path):
    spots = np.array([in_inn(15, 0, 5), in_inn(23, 0, 5)], float)[:, ::2]
    assert scene_with(tmp_path).site.surface.floors(spots).y == pytest.approx([6, 11, 5, 11])


def test_rooms_lean_with_their_building(tmp_path):
    rolled = (math.cos(math.pi / 12), 0, 0, math.sin(math.pi / 12))
    scene = grounded(lay_out(tmp_path, [row(1, 0, INN, 0, (100, 5, 200), rolled)]))
    x, y = 100 + 6 * math.cos(math.pi / 6) - 0.5, 5 + 3 + math.cos(math.pi / 6)
    assert under(scene, (x, y, 205)) == (round(y, 3), "inn, cell 1 bar")


def test_rooms_serve_without_terrain_and_terrain_without_rooms(tmp_path):
    rooms = scene_with(tmp_path / "a", changes={TERRAIN: None})
    assert (under(rooms, in_inn(15, NO_Y, 5)), under(rooms, (0, 5, 0))) == ((6, "inn, cell 2 store"), None)
    assert np.isnan(rooms.site.surface.pictured.relief(np.arange(100.0, 110), np.arange(190.0, 200)).y).all()
    land = scene_with(tmp_path / "b", changes={name: None for name in files() if "appearance" in name})
    assert under(land, in_inn(15, NO_Y, 5)) == (5, "the ground")
    assert codes(rooms) == codes(land) == []


def test_the_picture_is_kept_until_a_building_that_flattens_moves(tmp_path):
    scene = scene_with(tmp_path, row(6, 0, PAD, 0, (HILL[0], 0, HILL[1])))
    beside = (HILL[0] + 20, NO_Y, HILL[1])
    assert under(scene, beside) == (30, "the ground")
    inn_moved = after(scene, editing.move(scene, 0, np.array([150.0, 5, 200]), None))
    assert inn_moved.site.surface.pictured is scene.site.surface.pictured
    assert under(inn_moved, (155, NO_Y, 195)) == (6, "inn, cell 1 bar")
    assert under(after(scene, editing.move(scene, 5, np.array([900.0, 0, 900]), None)), beside) == (45, "the ground")


def test_a_layout_names_the_cells(tmp_path):
    assert [scene_with(tmp_path).rows.label[cell] for cell in (1, 2)] == ["cell 1 bar", "cell 2 store"]


@pytest.mark.parametrize(
    ("moved_to", "chosen"),
    [
        ("checkout/data/sku.0/sys.client/compiled/clientdata", None),
        ("elsewhere/assets", "elsewhere/assets"),
        ("elsewhere/assets", "elsewhere/assets/terrain"),
        ("elsewhere/serverdata", "elsewhere"),
    ],
)
def test_the_files_are_found_by_the_link_or_in_the_chosen_folder(tmp_path, moved_to, chosen):
    folder = lay_out(tmp_path / "checkout", ROWS)
    (tmp_path / moved_to).parent.mkdir(parents=True)
    (tmp_path / "checkout/serverdata").rename(tmp_path / moved_to)
    assert chosen is None or grounded(folder).ground is None
    scene = grounded(folder, folder=chosen and tmp_path / chosen)
    assert (under(scene, (0, 0, 0)), sorted(scene.site.buildings)) == ((5, "the ground"), [0, 3])


def test_only_named_files_are_read(tmp_path):
    source = Source()
    GAME.with_ground(opened(lay_out(tmp_path, ROWS[:3])), source)
    assert tmp_path / INN_LAYOUT in source.seen
    assert not [path for path in source.seen if "cave" in path.name or path.suffix == ".lay"]


def test_a_snapshot_finds_layouts_by_its_shared_templates(tmp_path):
    lay_out(tmp_path, ROWS)
    client = tmp_path / "serverdata/moon.ws"
    client.write_bytes(world_snapshot(["object/building/shared_inn.iff"], node(1, 0, (100, 5, 200))))
    assert under(grounded(client), (105, NO_Y, 205)) == (6, "inn, cell 1 bar")


@pytest.mark.parametrize(("name", "point"), [("inn", (105, 6, 205)), ("cave", (105, -15, 205))])
def test_with_no_templates_a_snapshot_finds_layouts_by_their_crc(tmp_path, name, point):
    lay_out(tmp_path, ROWS)
    shutil.rmtree(tmp_path / "dsrc")
    building = node(1, 0, (100, 5, 200), layout_crc=zlib.crc32(name.encode()))
    (client := tmp_path / "moon.ws").write_bytes(world_snapshot(["object/building/shared_x.iff"], building))
    assert under(grounded(client), point) == (point[1], f"x, cell 1 {'bar' if name == 'inn' else 'den'}")


def test_a_table_of_unknown_origin_has_no_land(tmp_path):
    lay_out(tmp_path, ROWS)
    scene = grounded(write(tmp_path, [row(1, at=(0, -50, 0))], "moon.tab"))
    assert (under(scene, (0, 0, 0)), codes(scene)) == (None, [("unknown-origin", 1)])
    assert codes(scene.with_corner(0, 0)) == [("buried", 3)]


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"\0PNG", lambda data: b""])
@pytest.mark.parametrize("name", [TERRAIN, INN_LAYOUT, PAD_LAY, "serverdata/appearance/collision/inn_r1.flr"])
def test_a_cut_or_foreign_file_is_one_problem_that_names_it(tmp_path, name, spoil):
    rows = row(6, 0, PAD, 0, (900, 5, 900)), row(7, 0, INN, 0, (700, 5, 700))
    scene = scene_with(tmp_path, *rows, changes={name: spoil(files()[name])})
    assert [(problem.code, problem.file) for problem in scene.problems] == [("unreadable-ground", tmp_path / name)]


@pytest.mark.parametrize("absent", [PAD_LAY, PAD_TEMPLATE])
def test_buried_says_what_could_not_be_read(tmp_path, absent):
    rows = row(6, 0, PAD, 0, (500, 30, 500)), row(7, 0, CHAIR, 0, (520, 30, 500))
    assert codes(scene_with(tmp_path / "whole", *rows)) == []
    (problem,) = scene_with(tmp_path / "part", *rows, changes={absent: None}).problems
    assert problem.code == "buried"
    assert f"{absent.rpartition('/')[2]} could not be read" in problem.message


@pytest.mark.parametrize("content", [b"<html>404</html>", b"", b"\0PNG", b"// @class gone 1"])
def test_a_foreign_template_is_one_problem_that_names_it(tmp_path, content):
    scene = scene_with(tmp_path, row(6, 0, PAD, 0, (900, 5, 900)), changes={PAD_TEMPLATE: content})
    assert [(each.code, each.file) for each in scene.problems] == [("unreadable-ground", tmp_path / PAD_TEMPLATE)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_template_reads_alike_in_any_encoding(tmp_path, encoding):
    changes = {
        PAD_TEMPLATE: "@base object/building/shared_base.iff\r\n// café\r\n".encode(encoding),
        f"{SHARED}/object/building/shared_base.tpf": files()[PAD_TEMPLATE],
    }
    scene = scene_with(tmp_path, row(6, 0, PAD, 0, (500, 30, 500)), changes=changes)
    assert (under(scene, (520, NO_Y, 500)), codes(scene)) == ((30, "the ground"), [])


def test_a_missing_bitmap_is_said_once_and_turns_off_the_checks_under_it(tmp_path):
    patches = (t.layer(t.circle(x, 900, 50), t.where_bitmap("terrain/gone.tga"), t.height(9)) for x in (700, 900))
    rows = row(6, at=(900, -9, 900)), row(7, at=(20, -9, 20))
    scene = scene_with(tmp_path, *rows, changes={TERRAIN: t.trn(t.layer(t.height(5)), *patches)})
    found = {(problem.code, problem.file.name, problem.line) for problem in scene.problems}
    assert found == {("ground-in-doubt", "gone.tga", None), ("buried", "moon_5_5.tab", 9)}
    assert len(scene.problems) == 2


def test_one_file_is_a_surface_in_its_own_frame(tmp_path):
    lay_out(tmp_path, ROWS)
    land, rooms = (GAME.ground.surface_in(tmp_path / name, Source()) for name in (TERRAIN, INN_LAYOUT))
    (y,), (part,) = rooms.under(np.array([(15.0, 1, 5)]))
    assert (y, part, rooms.part_name(part)) == (pytest.approx(1), 2, "store")
    assert land.under(np.array([(520.0, 0, 500)]))[0] == pytest.approx([45])
