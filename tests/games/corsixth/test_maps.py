import random
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.corsixth import building
from tests.games.corsixth.building import LEFT, PAVING, POND, RIGHT, sound_plan
from tests.games.corsixth.tables import opened, pair, real_map, table
from viewer.files.errors import InputError
from viewer.games.corsixth.checks.routes import BORDER, Routes
from viewer.games.corsixth.formats.blocks import KIND_OF_BLOCK, BlockKind
from viewer.games.corsixth.formats.map_file import BUILDABLE_SIDES, TRAVEL, TileFlag, record_offset
from viewer.games.corsixth.walls import WallFace, walls_of

SOUND = sound_plan().to_bytes()
LEVEL = '%Name = "Café Lark"\n#gbv.StartCash 40000\n%MapFile = "lark.map"\n'


@pytest.fixture(scope="module")
def real(reference):
    return {row["file"]: opened(real_map(reference, row["file"])) for row in table(reference, "data/maps")}


def lua_tiles(problem):
    return [(int(east + 1), int(1 - north)) for east, north, _ in problem.points]


def faults(plan, folder):
    return {problem.code: problem for problem in opened(plan.save(folder / "made.map")).problems}


def test_all_real_maps_load_as_in_the_engine(reference, real):
    assert len(real) == 19
    for row in table(reference, "data/maps"):
        hospital = real[row["file"]]
        tiles, routes, indoors = hospital.tiles, Routes(hospital.tiles), hospital.tiles.has(TileFlag.HOSPITAL)
        counts = {
            "players": tiles.players,
            "highest_parcel": tiles.parcel.max(),
            "parcel0_tiles": tiles.parcel == 0,
            "camera_index": tiles.cameras[0],
            "heliport_index": tiles.heliports[0],
            "heliport_passable_at_start": routes.passable.flat[tiles.heliports[0]],
            "north_layer_nonzero": tiles.north != 0,
            "west_layer_nonzero": tiles.west != 0,
            "north_walls": KIND_OF_BLOCK[tiles.north] == BlockKind.WALL,
            "west_walls": KIND_OF_BLOCK[tiles.west] == BlockKind.WALL,
            "passable_tiles": tiles.has(TileFlag.PASSABLE),
            "hospital_tiles": indoors,
            "buildable_tiles": tiles.has(TileFlag.BUILDABLE),
            "hospital_on_parcel0": indoors & (tiles.parcel == 0),
            "hospital_on_outdoor_floor": indoors & (KIND_OF_BLOCK[tiles.floor] != BlockKind.INDOOR_FLOOR),
            "objects": len(hospital.placements) - 2,
            "left_doors": hospital.placements.name.where("left entrance door".__eq__),
            "right_doors": hospital.placements.name.where("right entrance door".__eq__),
            "edge_tiles_reaching_hospital": BORDER & np.isfinite(routes.steps_to(routes.hospital)),
        }
        found = {name: str(int(np.sum(value))) for name, value in counts.items()}
        for layer in ("floor", "north", "west", "flags"):
            found[f"crc32_{layer}"] = f"{zlib.crc32(getattr(tiles, layer).tobytes()):08x}"
        sizes = list(enumerate(np.bincount(tiles.parcel.flat)))[1:]
        found["parcel_tile_counts"] = ";".join(f"{parcel}:{size}" for parcel, size in sizes)
        assert found == {name: row[name] for name in found}, row["file"]
        places = [tuple(position[:2]) for position in hospital.placements.position[:2]]
        assert places == [pair(row, "camera_lua"), pair(row, "heliport_lua")]


def test_sample_records_decode_as_in_the_engine(reference, real):
    names = ["passable", "hospital", "buildable", *(f"{what}_{s}" for what in ("travel", "buildable") for s in "nesw")]
    flags = [TileFlag.PASSABLE, TileFlag.HOSPITAL, TileFlag.BUILDABLE, *TRAVEL, *BUILDABLE_SIDES]
    for row in table(reference, "data/tiles"):
        tiles, at = real[row["file"]].tiles, (int(row["cpp_y"]), int(row["cpp_x"]))
        assert record_offset(int(row["index"])) == int(row["byte_offset"])
        assert tiles.records[at].tobytes().hex() == row["raw_hex"]
        for layer in ("floor", "north", "west", "parcel"):
            assert getattr(tiles, layer)[at] == int(row[layer]), row
        assert [tiles.has(flag)[at] for flag in flags] == [row[name] == "1" for name in names], row


def test_the_known_faults_of_real_maps_are_found_and_no_others(real):
    found = {
        name.removesuffix(".map"): {p.code: len(p.points) for p in hospital.problems if p.severity != "note"}
        for name, hospital in real.items()
    }
    assert {name: codes for name, codes in found.items() if codes} == {
        "Earlytown": {"heliport-impassable": 1},
        "avatar": {"heliport-unset": 1, "hospital-outdoors": 9},
        "Coffalot": {"heliport-unset": 1},
        "Pool": {"heliport-unset": 1},
        "tetris": {"unpaired-door": 2},
        "Example": {"hospital-outdoors": 6},
        "st.peter's": {"hospital-outdoors": 4},
        "Wishinwell.before-fix": {"heliport-unset": 1, "hospital-outdoors": 6},
        "Hoppalong.before-fix": {"heliport-unset": 1, "hospital-outdoors": 55, "route-to-wrong-hospital": 16},
    }
    assert lua_tiles(real["Earlytown.map"].problems[0]) == [(27, 67)]
    assert lua_tiles(real["tetris.map"].problems[0]) == [(59, 65), (60, 65)]
    # This is where the mended map has its heliport.
    assert "helipad is drawn at Lua tile (40, 89)" in real["Wishinwell.before-fix.map"].problems[0].message


def test_the_bundled_example_is_what_its_plan_writes():
    assert building.EXAMPLE.read_bytes() == building.example_plan().to_bytes()
    assert [problem.code for problem in opened(building.EXAMPLE).problems] == ["hospital-outdoors", "unpaired-door"]


def test_a_sound_map_has_no_problems(tmp_path):
    assert faults(sound_plan(), tmp_path) == {}


def test_places_off_the_map_are_errors_only_for_players_that_exist(tmp_path):
    plan = sound_plan()
    plan.cameras[1], plan.heliports[1] = 65535, 16384
    assert faults(plan, tmp_path) == {}
    plan.players = 2
    found = faults(plan, tmp_path)
    assert set(found) == {"camera-off-map", "heliport-off-map"}
    assert "player 2's camera has tile index 65535, which is Lua tile (128, 512)" in found["camera-off-map"].message


def test_a_heliport_on_land_for_sale_is_impassable(tmp_path):
    plan = sound_plan()
    plan.parcels[16, 24] = 2
    assert "parcel 2 is not bought" in faults(plan, tmp_path)["heliport-impassable"].message


@pytest.mark.parametrize(
    ("obstacle", "why"), [("pond", "floor: pond"), ("land for sale", "parcel 2 is not"), ("edge", "off the map")]
)
def test_patients_must_have_ground_to_land_on_north_of_the_heliport(tmp_path, obstacle, why):
    plan = sound_plan()
    plan.lay(POND, 24, 17, 24, 17)
    assert faults(plan, tmp_path) == {}
    if obstacle == "pond":
        plan.lay(POND, 24, 15, 24, 15)
    elif obstacle == "land for sale":
        plan.parcels[15, 24] = 2
    else:
        plan.lay(PAVING, 24, 0, 24, 0)
        plan.lay(PAVING, 24, 127, 24, 127)
        plan.heliports[0] = 24
    (problem,) = faults(plan, tmp_path).values()
    assert (problem.code, why in problem.message) == ("landing-impassable", True)


def test_the_first_parcel_needs_one_buildable_tile(tmp_path):
    plan = sound_plan()
    plan.records[plan.parcels == 1, 5] = 2
    assert set(faults(plan, tmp_path)) == {"nothing-buildable"}
    plan.records[8, 8, 5] = 0
    assert faults(plan, tmp_path) == {}


def test_a_building_for_sale_needs_the_hospital_flag_and_a_garden_does_not(tmp_path):
    plan = sound_plan()
    plan.parcels[40:45, 40:45] = 3
    assert faults(plan, tmp_path) == {}
    plan.records[plan.parcels == 2, 7] = 16
    (problem,) = faults(plan, tmp_path).values()
    assert (problem.code, len(problem.points), lua_tiles(problem)[0]) == ("building-not-hospital", 7 * 8, (20, 4))


@pytest.mark.parametrize("obstacle", ["pond", "hedge in a wall layer", "land for sale"])
def test_a_cut_path_leaves_no_route(tmp_path, obstacle):
    plan = sound_plan()
    if obstacle == "pond":
        plan.lay(POND, 0, 20, 30, 20)
    elif obstacle == "land for sale":
        plan.parcels[20, :30] = 2
    else:
        plan.records[20, :30, 3] = building.HEDGE
    assert set(faults(plan, tmp_path)) == {"no-route"}


def test_a_map_with_nothing_built_says_so(tmp_path):
    plan = building.Plan()
    plan.lay(PAVING, 0, 0, 5, 5)
    plan.players = 9
    assert set(faults(plan, tmp_path)) == {"no-hospital", "heliport-unset", "player-count"}


def test_door_halves_pair_only_when_they_face_the_same_way_and_never_round_the_edge(tmp_path):
    plan = sound_plan()
    for half, x, y, west in (
        (LEFT, 40, 40, False),
        (RIGHT, 41, 40, True),
        (LEFT, 127, 50, False),
        (RIGHT, 0, 50, False),
    ):
        plan.half_door(half, x, y, west=west)
    problems = opened(plan.save(tmp_path / "doors.map")).problems
    assert [lua_tiles(problem) for problem in problems] == [[(41, 41), (128, 51)], [(42, 41), (1, 51)]]


def test_dividers_load_as_empty_and_pond_plants_move_to_the_north_layer(tmp_path):
    plan = sound_plan()
    plan.records[50, 50, 3:5] = 140, 146
    plan.records[60, 60, 2] = 70
    tiles = opened(plan.save(tmp_path / "codes.map")).tiles
    assert (tiles.north[50, 50], tiles.west[50, 50], tiles.floor[60, 60], tiles.north[60, 60]) == (0, 142, 69, 71)
    assert tiles.has(TileFlag.TRAVEL_NORTH)[[50, 60], [50, 60]].all()
    assert not tiles.has(TileFlag.TRAVEL_EAST)[50, 49]


def test_walls_are_joined_into_runs_and_cut_where_they_meet(tmp_path):
    plan = building.Plan()
    plan.build(1, 2, 2, 5, 4)
    plan.records[2, 4, 4] = building.WEST_WALL
    plan.records[9, 9, 3] = building.HEDGE
    walls = walls_of(opened(plan.save(tmp_path / "room.map")).tiles)
    runs = np.hstack([walls.starts, walls.ends])
    assert runs[walls.face == WallFace.NORTH_WALL].tolist() == [[2, 2, 4, 2], [4, 2, 6, 2], [2, 5, 6, 5]]
    assert runs[walls.face == WallFace.WEST_WALL].tolist() == [[2, 2, 2, 5], [4, 2, 4, 3], [6, 2, 6, 5]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (SOUND[:20], "cut short: it has 20 of 163,948 bytes"),
        (SOUND[:-1], "cut short"),
        (b"RNC\x01" + bytes(200), "RNC-compressed"),
        (b'{"version": 3, "sources": []}', "not a CorsixTH map"),
        (b"\x89PNG\r\n" + bytes(200_000), "not a CorsixTH map"),
        (b"\x01" + random.Random(1).randbytes(len(SOUND) - 1), "not a CorsixTH map"),
    ],
    ids=["empty", "header only", "one byte short", "rnc", "source map", "picture", "noise"],
)
def test_what_is_not_a_whole_map_is_told_apart(tmp_path, data, cause):
    (tmp_path / "bad.map").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        opened(tmp_path / "bad.map")


@pytest.mark.parametrize("name", ["lark.map", "lark.level"])
@given(data=st.data())
def test_cut_and_altered_files_open_or_are_refused_by_name(tmp_path_factory, name, data):
    folder = tmp_path_factory.mktemp("altered")
    (folder / "lark.map").write_bytes(SOUND)
    content = bytearray(SOUND if name == "lark.map" else LEVEL.encode())
    places = st.integers(0, len(content) - 1) | st.integers(-min(72, len(content)), 0)
    for place, value in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=12)):
        content[place] = value
    (folder / name).write_bytes(content[: data.draw(st.none() | places)])
    try:
        assert len(opened(folder / name).placements) >= 2
    except InputError as error:
        assert error.file.parent == folder
