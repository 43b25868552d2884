"""The real planets, against the answers of the game's own code."""

import csv
from functools import cache

import numpy as np
import pytest

from tests.games.swg.tables import SERVER, grounded
from tests.games.swg.terrain.ground import heights
from viewer.files.disk import read_bytes
from viewer.games.swg.terrain.fractals import draws, noise_of, wander
from viewer.games.swg.terrain.trn_file import read_terrain

TERRAIN = "swg/data/serverdata/terrain"


@cache
def real(reference, planet):
    path = reference / TERRAIN / f"{planet}.trn"
    return read_terrain(read_bytes(path), path, read_bytes)


def vectors(reference, name, planet):
    text = (reference / "swg/vectors/terrain" / name).read_text(encoding="utf-8")
    rows = [row for row in csv.DictReader(text.splitlines()) if row["planet"] == planet]
    assert rows
    return rows, np.array([(row["x"], row["z"]) for row in rows], np.float32).astype(float)


def column(rows, name):
    return [float(row[name] or "nan") for row in rows]


@pytest.mark.parametrize("planet", ["tatooine", "naboo", "dathomir", "mustafar"])
def test_heights_and_holes_are_the_engines(reference, planet):
    rows, spots = vectors(reference, "heights.csv", planet)
    assert heights(real(reference, planet), *spots) == pytest.approx(column(rows, "height"), abs=0.02, nan_ok=True)


@pytest.mark.parametrize("planet", ["tatooine", "naboo", "dathomir", "mustafar"])
def test_heights_without_materials_are_the_engines_together_and_one_by_one(reference, planet):
    rows, spots = vectors(reference, "heights.csv", planet)
    terrain, engines = real(reference, planet), np.array(column(rows, "height"))
    assert terrain.heights(spots) == pytest.approx(engines, abs=0.02, nan_ok=True)
    some = np.union1d(np.arange(0, len(spots), len(spots) // 40), np.flatnonzero(np.isnan(engines))[:10])
    assert [terrain.heights(spots[[each]])[0] for each in some] == pytest.approx(engines[some], abs=0.02, nan_ok=True)


def test_one_height_is_the_same_on_either_side_of_a_chunk_s_edge(reference):
    terrain = real(reference, "tatooine")
    spots = np.array([(x, z) for x in (-48.001, -48, -0.001, 0, 47.999, 8192) for z in (-96, 143.999, 8192, 9000)])
    one_by_one = [terrain.heights(spot[None])[0] for spot in spots]
    assert one_by_one == pytest.approx(heights(terrain, *spots), abs=1e-4, nan_ok=True)


@pytest.mark.parametrize("planet", ["tatooine", "naboo", "dathomir"])
def test_water_is_the_engines(reference, planet):
    rows, spots = vectors(reference, "water.csv", planet)
    assert real(reference, planet).water(spots) == pytest.approx(column(rows, "water"), abs=0.001, nan_ok=True)


@pytest.mark.parametrize("planet", ["tatooine", "naboo"])
def test_buildings_flatten_as_in_the_engine(reference, planet):
    rows, spots = vectors(reference, "flattened.csv", planet)
    flattened = grounded(reference / SERVER / "buildout" / planet).site.surface.pictured
    assert heights(flattened, *spots) == pytest.approx(column(rows, "height"), abs=0.02)
    assert heights(real(reference, planet), *spots) == pytest.approx(column(rows, "height_without"), abs=0.02)


def test_a_relief_from_afar_is_of_posts(reference):
    y = real(reference, "tatooine").relief(np.array([100.0, 102]), np.array([200.0, 202])).y
    assert [y[0, 0], y[1, 0], y[1, 1]] == pytest.approx([182.3781, 184.2947, 183.1670], abs=2e-4)


@pytest.mark.parametrize("step", [0.3, 2, 16])
def test_tiles_side_by_side_have_no_seam(reference, step):
    terrain = real(reference, "tatooine")
    xs, zs = 3200 + step * np.arange(64.0), -4300 + step * np.arange(64.0)
    whole = terrain.relief(xs, zs)
    tiles = [[terrain.relief(some_xs, some_zs) for some_xs in np.split(xs, 4)] for some_zs in np.split(zs, 4)]
    assert np.array_equal(np.block([[tile.part for tile in row] for row in tiles]), whole.part)
    assert np.block([[tile.y for tile in row] for row in tiles]) == pytest.approx(whole.y, abs=1e-4, nan_ok=True)


def test_the_bitmap_that_mustafar_lacks_is_named(reference):
    assert real(reference, "mustafar").missing_bitmaps == {reference / TERRAIN / "mustafar_height.tga": True}
    assert [real(reference, planet).doubts for planet in ("tatooine", "naboo", "dathomir", "simple")] == [()] * 4


@pytest.mark.parametrize("seed", [0, 1, 2**31, -5])
def test_seeds_out_of_range_count_as_one(seed):
    random = draws(seed)
    assert [next(random) for _ in range(3)] == [1086531968, 304987844, 524102504]


def test_noise_is_the_engines():
    x, z = np.float32([[0.3], [-1.7]])
    found = noise_of(12345).line(x), noise_of(12345).plane(x, z), wander(np.float32([137]))
    assert np.concatenate(found) == pytest.approx([0.096848, 0.014279, 0.431374], abs=1e-6)
