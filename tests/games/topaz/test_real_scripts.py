"""The servers' own scripts, against what a real Lua recorded of them."""

import csv
from collections import Counter

import numpy as np
import pytest

from tests.games.topaz.dumps import GAME, opened
from viewer.files.edits import Edit
from viewer.games.registry import frame_tree


@pytest.fixture(scope="module", params=["lsb-2025", "darkstar-2020"])
def tree(request, reference):
    """Darkstar's sample has nothing that numbers some of its zones."""
    data = reference / "topaz" / "data"
    return opened(data / request.param / "scripts", data / "lsb-2025" / "zone_settings.sql")


def as_vector(record):
    x, y, z = record["position"] or (0, 0, 0)
    far, is_area = record.get("far_corner", [None] * 3), record["kind"] in ("box", "cylinder")
    return {
        "line": record["line"],
        "kind": record["kind"],
        "zone": record["zone"],
        "index": record.get("index"),
        "x": x,
        "y": None if record["kind"] == "cylinder" else y,
        "z": z,
        **dict(zip(("x2", "y2", "z2"), far, strict=True)),
        "radius": record.get("radius"),
        "area_id": record["id"] if is_area else None,
        **({"heading": record["heading"]} if record["position"] else {}),
    }


def test_every_recorded_placement_is_listed_in_written_order_and_no_other(reference, tree):
    data, found, expected = reference / "topaz" / "data", {}, {}
    for record in tree.records(frame_tree(), GAME.coordinates.heading):
        found.setdefault(record["file"], []).append(as_vector(record))
    for row in csv.DictReader((reference / "topaz" / "vectors" / "lua.csv").read_text().splitlines()):
        if (data / row["file"]).is_relative_to(tree.paths[0]):
            expected.setdefault(str(data / row["file"]), []).append(row)
    assert found.keys() == expected.keys()
    for file, rows in expected.items():
        for row, ours in zip(rows, found[file], strict=True):
            theirs = {key: row[key] if key == "kind" else float(row[key]) if row[key] else None for key in ours}
            assert ours == theirs, file


def test_the_only_faults_are_the_known_ones(tree):
    faults = Counter((p.code, p.file.parent.name) for p in tree.problems if p.code not in ("computed", "bad-radius"))
    assert faults == {("inverted-box", "Castle_Zvahl_Baileys"): 1}


def test_every_row_moves_by_its_numbers_alone_and_every_file_is_saved_back_to_the_byte(tree):
    # One box is worked out from variables, and has no numbers of its own.
    worked_out = [path for path in tree.texts if path.parent.name == "Cirdas_Caverns"]
    rows = np.flatnonzero(tree.placements.placed & ~tree.placements.in_files(worked_out))
    position = tree.placements.position + np.array([-700.5, 0, 0.25])
    splices = []
    for zone in tree.zone_numbers:
        own = rows[tree.zone[rows] == zone]
        splices += tree.writer.set_pose(own, position[own], tree.placements.rotation[own])
    later, undo = tree.edited(Edit("Move", tuple(splices), only_poses=True))
    assert later.placements.position[rows] == pytest.approx(position[rows], abs=6e-4)
    assert all(text.text.count("--") == text.saved.count("--") for text in later.texts.values())
    assert set("".join(splice.text for splice in splices)) <= set("-.0123456789")
    assert all(text.encoded() == path.read_bytes() for path, text in later.edited(undo)[0].texts.items())
