import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from tests.games.swg.tables import CHAIR, GAME, HOUSE_ROWS, SERVER, opened, row, snapshot_of, write
from viewer.files.errors import InputError
from viewer.games.go_to import understand


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return opened(write(tmp_path_factory.mktemp("scene"), HOUSE_ROWS, "naboo_6_5.tab"))


def read(scene, text):
    return understand(text, iter([(GAME.go_to, snapshot_of(scene, 2))]))[1][0]


# Text, then east, north and up, then the bearing if the text gives one.
FORMS = [
    ("/waypoint 3561 -4795", (3561, -4795, 0), None),
    ("/way naboo 3561 12 -4795 blue Camp 7", (3561, -4795, 12), None),
    ("see you at /wp 3561.5, \u22124795 2nd door", (3561.5, -4795, 0), None),
    ("/waypoint 3561,5 -4795,5", (3561.5, -4795.5, 0), None),
    ("/waypoint tatooine blue 100 200", (100, 200, 0), None),
    ("/waypoint Blue naboo 100 200", (100, 200, 0), None),
    ("/wp 100 green 200 Camp", (100, 200, 0), None),
    ("/way Yavin 4 100 200", (100, 200, 0), None),
    ("/teleport 10 5 20", (10, 20, 5), None),
    ("/planetwarp naboo 10 5 20", (10, 20, 5), None),
    ("yavin4 6076 0 5438", (6076, 5438, 0), None),
    ("Yavin IV (6076, 5438)", (6076, 5438, 0), None),
    ("Dathomir at 2547 -1673", (2547, -1673, 0), None),
    ("Corellia: -2482 / 2901", (-2482, 2901, 0), None),
    ("it is at -2482/12/2901 on Naboo.", (-2482, 2901, 12), None),
    ("Theed, Naboo -4856, 4162", (-4856, 4162, 0), None),
    ("Naboo x=1, y=2, z=3", (1, 3, 2), None),
    ("(3561.6, 5.6, -4795.8)", (3561.6, -4795.8, 5.6), None),
    ("3561 -4795", (3561, -4795, 6), None),
    ("x=1, y=2, z=3", (1, 3, 2), None),
    ("x = 1, z = 2, y = 3", (1, 3, 2), None),
    ('{name = "Gate 2", x = 10.5, z = 5, y = -20, direction = 90, cellID = 0},', (10.5, -20, 5), 90),
    ("{x = 0, z = 1, y = 4, ox = 0, oy = 1, oz = 0, ow = 0, parentID = 2}", (2152, 200, 6), 270),
    ("{x = 7, y = 8}", (7, 8, 0), None),
    ("{x = 7, y = 8, z = 9}", (7, 9, 8), None),
    ("swg.tile.6_2 1 2 3", (2049, -6141, 2), None),
    ('spawnMobile("naboo", "guard", 60, 10, 5, 20, -90, 0)', (10, 20, 5), 270),
    ('local p = spawnMobile(self.planet, "guard", 60, 0, 1, 4, 45, 2, true) -- (inside)', (2152, 200, 6), 135),
    ('{"guard", 60, 0, 1, 4, 45, 2, "calm"},', (2152, 200, 6), 135),
    ('spawnSceneObject("naboo", "object/a.iff", 1, 2, 3, 0, math.rad(-90))', (1, 3, 2), 270),
    ('spawnSceneObject("naboo", "object/a.iff", 1, 2, 3, 0, 0, 0, 1, 0)', (1, 3, 2), 180),
    (row(50, 2, CHAIR, 1, (0, 0, 7)), (2155, 200, 5), 90),
    (row(50, at=(7, 8, 9)).replace("\t", " "), (2055, 9, 8), 0),
    ("naboo_6_5.tab:3: error whatever", (2148, 200, 5), 90),
    ("3", (2158, 200, 6), 90),
]


@pytest.mark.parametrize(("text", "position", "bearing"), FORMS)
def test_go_to_reads(scene, text, position, bearing):
    pose = read(scene, text).pose
    assert pose.position == pytest.approx(position, abs=1e-3)
    assert bearing is None or pose.bearing_deg == pytest.approx(bearing, abs=1e-3)


def test_a_waypoint_finds_the_row_at_that_spot_and_notices_another_planet(scene):
    reading = read(scene, "/waypoint tatooine 2158 200")
    assert reading.selection == 2
    assert "naboo_6_5.tab:5" in reading.explanation
    assert "It names tatooine" in reading.explanation
    assert "It names" not in read(scene, "/waypoint blue 2158 200").explanation


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/waypoint naboo", "takes x z"),
        ('spawnMobile("naboo", "guard", 60, 1, 2, 3, 0, 999)', "no open file has that id"),
        ('spawnMobile("naboo", "guard", 1, 2)', "arguments"),
        ("x = 1, z = floor, y = 3", "plain numbers"),
        ("Naboo 1 2 3 4", "has 4 numbers"),
        ("/teleport home", "/teleport takes x z"),
        ("1 2 3 4", "2 or 3 numbers"),
        ("3,561 4,795", "could mean"),
        ("behind the cantina", "not a number"),
    ],
)
def test_go_to_says_why_not(scene, text, cause):
    with pytest.raises(InputError, match=cause):
        read(scene, text)


@given(st.sampled_from([text.encode() for text, _, _ in FORMS]).flatmap(damaged))
def test_damaged_text_gives_a_place_or_a_message(scene, data):
    with contextlib.suppress(InputError):
        assert abs(read(scene, data.decode("latin-1")).pose.position).max() < 1e17


def test_copy_as(scene):
    assert GAME.inspector.copies(snapshot_of(scene, 2)) == {
        ".tab row": HOUSE_ROWS[2].rstrip("\n"),
        "/waypoint": "/waypoint naboo 2158 6 200",
        "spawnMobile": 'spawnMobile("naboo", "chair", 60, 0, 1, 10, 0, 2)',
        "spawnSceneObject": 'spawnSceneObject("naboo", "object/tangible/chair.iff", 0, 1, 10, 2, 1, 0, 0, 0)',
    }


AREAS = "area\tx1\tz1\tx2\tz2\tinternal\trequiredLoadLevel\ns\tf\tf\tf\tf\tb[0]\ts\n"


@pytest.fixture(scope="module")
def lava(tmp_path_factory):
    """A main map about (-3000, 3000), and two copies of a cave about (2500, 500) and (2500, 2500)."""
    folder = tmp_path_factory.mktemp("scenes") / "mustafar"
    areas = [
        "main\t-7000\t-1000\t1000\t7000\t\t\n",
        *(f"cave\t2000\t{z}\t3000\t{z + 1000}\t\tlight\n" for z in (0, 2000)),
    ]
    write(folder.parent, areas, "areas_mustafar.tab", AREAS)
    write(folder, [row(-1, at=(510, 0, 520))], "cave.tab")
    write(folder, [row(-1, at=(4010, 0, 4020))], "main.tab")
    return opened(folder)


FIRST_CAVE, SECOND_CAVE, MAIN_MAP = range(3)


@pytest.mark.parametrize(
    ("probe", "text", "places"),
    [
        (MAIN_MAP, "/way 10 20", [(-2990, 3020)]),
        (SECOND_CAVE, "/way mustafar 10 20", [(-2990, 3020)]),
        (SECOND_CAVE, "Mustafar at 10 20", [(-2990, 3020)]),
        (MAIN_MAP, "/teleport 10 0 20", [(10, 20)]),
        (SECOND_CAVE, "/way 10 20", [(2510, 2520), (-2990, 3020)]),
        (FIRST_CAVE, "/way 900 900", [(-2100, 3900)]),
    ],
)
def test_a_waypoint_counts_from_the_main_map_or_from_the_probes_instance(lava, probe, text, places):
    readings = GAME.go_to.read_text(snapshot_of(lava, probe), text)
    assert [tuple(reading.pose.position[:2]) for reading in readings] == places


def test_a_waypoint_copied_in_an_instance_does_not_lead_to_the_main_map(lava):
    assert GAME.inspector.copies(snapshot_of(lava, MAIN_MAP))["/waypoint"] == "/waypoint mustafar 10 0 20"
    inside = snapshot_of(lava, SECOND_CAVE)
    assert GAME.inspector.copies(inside)["/waypoint"] == "/waypoint 2510 0 2520"
    assert GAME.go_to.read_text(inside, "/waypoint 2510 0 2520")[0].selection == SECOND_CAVE


def test_a_name_stays_a_string_in_copied_script(tmp_path):
    scene = opened(write(tmp_path, [row(1, template='a""); os.exit() --\\')]))
    assert r'"a\034); os.exit() --\092"' in GAME.inspector.copies(snapshot_of(scene, 0))["spawnSceneObject"]


@pytest.mark.parametrize(
    ("text", "world"),
    [
        ("/way blue naboo 10 20 Tatooine camp", "naboo"),
        ("/waypoint 10 20 Naboo camp", None),
        ("/wp kachirho 1 2", "kashyyyk_main"),
        ("Mustafar at 25 -16", "mustafar"),
        ("Theed", "naboo"),
        ("Mos Eisley 3500 -4800", "tatooine"),
        ("lifeday_wayfar.tab:3", "tatooine"),
        ("cities/naboo_theed.lua:75", "naboo"),
        ("fixer.lua:56", None),
        ('spawnMobile("naboo", "tatooine", 1, 2, 3, 4, 5, 0)', "naboo"),
        ("-1 0 object/building/naboo/x.iff 0 1 2 3 1 0 0 0", None),
        ("10 20", None),
    ],
)
def test_text_names_the_world_that_it_belongs_in(reference, text, world):
    found = GAME.go_to.world_named(text, GAME.locator.worlds(reference / "swg/data/dsrc"))
    assert (found and found.name) == world


@pytest.mark.parametrize("inside", ["", "buildout/naboo", "buildout/naboo/naboo_1_1.tab", "spawning/heroic"])
def test_any_path_in_a_checkout_finds_its_worlds_with_the_classic_planets_first(reference, inside):
    names = [world.name for world in GAME.locator.worlds(reference / SERVER / inside)]
    assert names == ["tatooine", "naboo", "dungeon1", "kashyyyk_main", "kashyyyk_pob_dungeons", "mustafar"]


@pytest.mark.parametrize("name", [CHAIR, "chair", "Chair"])
def test_a_row_is_found_by_its_template_or_as_the_outline_lists_it(scene, name):
    assert read(scene, name).selection == 2
