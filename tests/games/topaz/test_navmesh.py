import csv
import struct
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose

from tests.damage import damaged
from tests.examples.navmesh import navmesh_bytes
from tests.examples.sedgewater import sedgewater_files
from viewer.files.disk import read_bytes
from viewer.files.errors import InputError
from viewer.games.topaz.formats.navmesh_file import SEARCH_REACH, read_navmesh
from viewer.games.topaz.formats.navmesh_folder import NavmeshFolder

PATH = Path("Zone.nav")
SQUARES = [[(x, -2, 10), (x + 10, -2, 10), (x + 10, -2, 20), (x, -2, 20)] for x in (0, 10, 20)]
# Three squares in a row, over two tiles. The last has a hill.
DATA = navmesh_bytes(SQUARES, tile_size=20, peaks={2: (25, -6, 15)})


@cache
def real_mesh(reference, name):
    path = reference / "topaz/data/navmesh" / name
    return read_navmesh(read_bytes(path), path)


def vectors(reference, name):
    return list(csv.DictReader((reference / "topaz/vectors/navmesh" / name).read_text().splitlines()))


def test_real_meshes_have_their_triangles_borders_and_bounds(reference):
    for row in vectors(reference, "meshes.csv"):
        mesh = real_mesh(reference, row["file"])
        assert (len(mesh.triangles), len(mesh.walls.ends)) == (int(row["triangles"]), int(row["border_edges"]))
        bounds = np.array([row["min_xyz"].split(), row["max_xyz"].split()], float)
        assert_allclose(np.insert(mesh.bounds, 1, mesh.height_range(), axis=1), bounds, atol=0.005)


@pytest.mark.parametrize("name", ["probes.csv", "rows.csv"])
def test_real_points_have_their_floors_and_gaps(reference, name):
    by_file = defaultdict(list)
    for row in vectors(reference, name):
        by_file[f"checkout/navmeshes/{row['zone']}.nav" if "zone" in row else row["file"]].append(row)
    for file, rows in by_file.items():
        mesh = real_mesh(reference, file)
        columns = "x", "y", "z", "nearest_x", "nearest_y", "nearest_z", "gap"
        table = np.array([[row[column] or "nan" for column in columns] for row in rows], float)
        points, detours_nearest = table[:, :3], table[:, 3:6]
        floors, (nearest, gaps) = mesh.floors(points[:, ::2]), mesh.nearest(points, SEARCH_REACH)
        for spot, row in enumerate(rows):
            if row["on_edge"] == "0":
                assert_allclose(floors.y[floors.spot == spot], np.array(row["floors"].split(), float), atol=0.005)
        assert_allclose(gaps, table[:, 6], atol=0.005)
        assert_allclose(np.linalg.norm(nearest - points, axis=1), gaps)
        assert not (gaps > np.linalg.norm(detours_nearest - points, axis=1) + 0.005).any()


def test_heights_come_from_the_detail_and_a_seam_is_no_border():
    mesh = read_navmesh(DATA, PATH)
    assert_allclose(mesh.under(np.array([[5, 0, 12], [25, 0, 12.5], [5, 0, -12]]))[0], [-2, -4, np.nan])
    assert len(mesh.walls.ends) == 8


@pytest.mark.parametrize("flags", [0, 0x11])
def test_polygons_that_the_server_leaves_out_are_left_out(flags):
    assert read_navmesh(navmesh_bytes(SQUARES, flags={0: flags}), PATH).bounds[0].tolist() == [10, 10]


def test_a_cut_or_foreign_file_is_refused_by_name():
    for data in [b"FORM" + DATA[4:], *(DATA[:end] for end in range(len(DATA)))]:
        with pytest.raises(InputError, match=r"Zone\.nav: (this is not a navmesh|the file is cut short)"):
            read_navmesh(data, PATH)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (navmesh_bytes([]), "no ground"),
        (navmesh_bytes(SQUARES[:1] * 501), "triangles lie over one spot"),
        (DATA[:8] + struct.pack("<i", 2**31 - 1) + DATA[12:], "over the limit"),
        (DATA[:72] + struct.pack("<i", -1) + DATA[76:], "tile 1 is not laid out"),
        (DATA.replace(struct.pack("<f", 6), struct.pack("<f", np.nan)), "a corner has the coordinate nan"),
        (DATA.replace(struct.pack("<4H", 0, 1, 2, 3), struct.pack("<4H", 0, 1, 2, 6)), "a vertex that its tile"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_altered_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_navmesh(data, PATH)


@settings(max_examples=200)
@given(damaged(DATA))
def test_a_damaged_file_is_named_or_gives_a_mesh_that_can_be_used(data):
    try:
        mesh = read_navmesh(data, PATH)
    except InputError as error:
        assert error.file == PATH
        return
    assert mesh.nearest(mesh.triangles[0], SEARCH_REACH)[1].max() < SEARCH_REACH
    assert not np.isinf(mesh.relief(np.arange(32.0), np.arange(24.0), -3).y).any()


@pytest.mark.parametrize(
    ("zone", "found"),
    [
        ("Town_[S]", "Town_[S].nav"),
        ("town_s", "Town_[S].nav"),
        ("Escha-ZiTah", "Escha-ZiTah.nav"),
        ("escha_zitah", "Escha_ZiTah.nav"),
        ("bhaflau_remnants", "Bhaflau_Remnants.nav"),
        ("Town", None),
    ],
)
def test_a_zones_file_is_found_by_its_name_or_its_letters(tmp_path, zone, found):
    for name in "Town_[S]", "Escha-ZiTah", "Escha_ZiTah", "Bhaflau_ Remnants", "Bhaflau_Remnants":
        (tmp_path / f"{name}.nav").touch()
    assert NavmeshFolder(tmp_path).file_of(zone) == (found and tmp_path / found)
    assert NavmeshFolder(tmp_path / "absent").file_of(zone) is None


def test_the_examples_fen_has_a_bridge_over_lower_ground():
    mesh = read_navmesh(sedgewater_files()["navmeshes/Sedgewater_Fen.nav"], PATH)
    deck_y, gully_y = mesh.floors(np.array([[-43.0, 96]])).y
    assert gully_y - deck_y > 5
