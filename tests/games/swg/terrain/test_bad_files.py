"""Files that are cut, altered, foreign, too large or in need of others."""

import contextlib
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import damaged
from tests.examples import terrain as t
from tests.games.swg.terrain.ground import FOLDER, heights, opened, planet, under
from viewer.files.errors import InputError
from viewer.games.swg.terrain.flattening import Flattening
from viewer.games.swg.terrain.lay_file import read_flattening
from viewer.games.swg.terrain.trn_file import read_terrain

SAND, HILLS = t.Material("sand"), t.Fractal(1, 30, 2, bias=0.4, gain=0.6)
LINE, WAY = [(0, 0), (30, 4), (10, 40)], [(0, 1, 0), (30, 2, 4), (10, 3, 40)]
PICTURE = t.tga([[0, 50], [100, 250]])
EVERY_ITEM = t.trn(
    t.layer(t.noise(HILLS, 20), t.terraces(4, 0.5), t.layer(t.where_slope(10), t.paint(SAND))),
    t.layer(t.circle(0, 0, 30, 0.5), t.polygon(LINE, 5, water=3), t.strip(LINE, 9, 0.5), t.height(4)),
    t.layer(t.rectangle(0, 0, 30, 30, 0.2, water=2), t.where_bitmap("terrain/a.tga"), t.height(4)),
    t.layer(t.where_height(2, 9), t.where_fractal(HILLS, 0.6, 1), t.hole()),
    t.layer(t.road(WAY, 9, SAND), t.road(WAY, 9, SAND, fixed=True), t.river(WAY, 9, 2, SAND, SAND)),
    sea=1,
)
YARD = t.lay(t.layer(t.circle(0, 0, 16, 0.2), t.rectangle(-9, -9, 9, 20, 0.3), t.height(0)))
GRID = np.arange(-20.0, 50, 5)


def exercise(terrain):
    spots = np.stack(np.meshgrid(GRID, GRID), axis=-1).reshape(-1, 2)
    for y in (under(terrain, spots)[0], terrain.relief(GRID, GRID).y, terrain.relief(GRID / 9, GRID / 9).y):
        assert not np.isinf(y).any()
    assert len(terrain.water(spots)) == len(terrain.in_doubt(spots))


@st.composite
def with_odd_numbers(draw, data):
    """`data` with some of its floats made extreme, which mostly leaves its blocks whole."""
    changed = bytearray(data)
    places = [at for at in range(len(data) - 3) if data[at : at + 2] == b"\0\0" and data[at + 3] in b"\x3f\x40\x41\x42"]
    for at in draw(st.lists(st.sampled_from(places), min_size=1, max_size=3)):
        struct.pack_into("<f", changed, at, draw(st.sampled_from([np.nan, np.inf, -np.inf, 3e38, -1, 0, 1e-45])))
    return bytes(changed)


@settings(max_examples=150)
@given(damaged(EVERY_ITEM) | with_odd_numbers(EVERY_ITEM), st.just(PICTURE) | damaged(PICTURE))
def test_a_damaged_terrain_works_or_is_refused(data, picture):
    with contextlib.suppress(InputError):
        exercise(opened(data, {"a.tga": picture}))


@given(damaged(YARD) | with_odd_numbers(YARD))
def test_a_damaged_flattening_works_or_is_refused(data):
    with contextlib.suppress(InputError):
        exercise(planet().flattened([Flattening(read_flattening(data, FOLDER / "a.lay", None), 3, 4, 1)]))


def test_a_cut_terrain_is_refused_by_name():
    for length in range(len(EVERY_ITEM)):
        with pytest.raises(InputError, match=r"test\.trn"):
            opened(EVERY_ITEM[:length])


def test_space_has_no_ground_unless_it_is_cut():
    space = t.encoded(t.form("STAT", t.form("0000")))
    assert opened(space) is None
    with pytest.raises(InputError, match="cut short"):
        opened(space[:-1])


def nested(depth):
    return t.layer(nested(depth - 1)) if depth else t.height(1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG", "does not start with FORM"),
        (t.encoded(t.form("DTII")), "its form is 'DTII'"),
        (t.trn(version="0012"), "this is '0012'"),
        (t.trn(tiles=0), "0 tiles"),
        (t.trn(width=np.nan), "nan m wide"),
        (t.trn(nested(65)), "nested deeper"),
        (t.trn(t.layer(t.item("AHFR", "0002", name="dunes"))), "'dunes' .AHFR. is of version '0002'"),
        (t.trn(t.layer(t.item("BCIR", "0001"), t.layer(t.height(1)))), "BCIR. is of version '0001'"),
        (t.trn(t.layer(t.noise(99, 1))), "names fractal 99"),
        (t.trn(t.layer(t.noise(t.Fractal(1, 1, 2**30), 1))), "octaves"),
        (t.trn(t.layer(t.item("BPLN", "0003", t.block("DATA", 2**30)))), "too short"),
        (t.trn(t.layer(t.item("BPLN", "0003", t.block("DATA", -1)))), "too short"),
        (t.trn(t.layer(t.polygon([(0, 0)] * 10_001))), "10,001 points"),
        (t.trn(t.layer(t.encoded(t.item("ACCN", "0000", active=False)) * 20_000)), "20,000 items"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=rf"test\.trn: .*{cause}"):
        opened(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(EVERY_ITEM, "last form is 'PTAT'"), (t.lay(t.layer(t.polygon(LINE), t.height(0))), "only circles")],
)
def test_a_flattening_that_cannot_be_placed_is_refused(data, cause):
    with pytest.raises(InputError, match=rf"a\.lay: .*{cause}"):
        read_flattening(data, FOLDER / "a.lay", None)


def test_an_old_item_that_only_paints_is_left_out_and_named():
    terrain = planet(t.layer(t.height(3), t.layer(t.item("BCIR", "0001", name="beach"), t.paint(SAND))))
    assert [part.tolist() for part in under(terrain, [(0, 0)])] == [[3], [0]]
    assert [("'beach'" in doubt.cause, doubt.of_heights) for doubt in terrain.doubts] == [(True, False)]


@pytest.mark.parametrize("files", [{}, {"a.tga": PICTURE[:-1]}, {"a.tga": b"\x89PNG"}])
@pytest.mark.parametrize(("affector", "of_heights"), [(t.height(7), True), (t.paint(SAND), False)])
def test_a_bitmap_that_cannot_be_read_puts_its_box_in_doubt(files, affector, of_heights):
    layer = t.layer(t.rectangle(0, 0, 40, 40), t.where_bitmap("terrain/a.tga"), t.layer(affector))
    terrain = planet(layer, files=files)
    assert terrain.missing_bitmaps == {FOLDER / "a.tga": of_heights}
    assert terrain.in_doubt(np.array([(20.0, 20), (50, 20)])).tolist() == [of_heights, False]
    assert heights(terrain, (20, 20)) == [7 * of_heights]


@pytest.mark.parametrize("name", ["../a.tga", "terrain/../../a.tga", "/a.tga", "c:\\a.tga", "..\\a.tga", ".. /a", ""])
def test_a_bitmap_is_never_sought_outside_the_folder(name):
    data = t.trn(t.layer(t.circle(0, 0, 9), t.where_bitmap(name), t.height(1)))
    terrain = read_terrain(data, FOLDER / "test.trn", lambda path: pytest.fail(f"read {path}"))
    assert "is not a path inside" in terrain.doubts[0].cause


def test_heights_that_depend_on_slope_are_in_doubt_and_such_a_hole_is_left_out():
    terrain = planet(
        t.layer(t.circle(0, 0, 9), t.where_slope(10), t.height(1)), t.layer(t.where_slope(0), t.layer(t.hole()))
    )
    assert ["approximate" in doubt.cause for doubt in terrain.doubts] == [True]
    assert terrain.in_doubt(np.array([(0.0, 0), (50, 0)])).tolist() == [True, False]
    assert heights(terrain, (50, 0)) == [0]
