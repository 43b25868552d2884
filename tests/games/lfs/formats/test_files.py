import csv
import json
import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.lfs.formats.lyt import read_lyt
from viewer.games.lfs.formats.pth import read_pth
from viewer.games.lfs.formats.raf import read_raf
from viewer.games.lfs.formats.recording_csv import read_recording, write_recording
from viewer.games.lfs.frames import HEADING
from viewer.games.lfs.motion import felt_g
from viewer.games.registry import frame_tree, game_named

CAR_AXES = ("right", "forward", "up")
RECORDING = Path(__file__).with_name("recording_v1.csv")


def layout_bytes(*objects, generation=8):
    return (
        b"LFSLYT"
        + struct.pack("<BBHBB", 0, 252, len(objects), 0, generation)
        + b"".join(struct.pack("<hh4B", *each) for each in objects)
    )


NODES = [struct.pack("<3i7f", 0, 655360 * n, 0, 0, 1, 0, -9, 9, -4, 4) for n in range(3)]
RAF_BLOCKS = [struct.pack("<32x3i8x6h", 0, 6554 * n, 0, 32767, 0, 0, 0, 32767, 0) for n in range(3)]
SMALL_FILES = {
    "old.pth": b"LFSPTH" + struct.pack("<BBii", 0, 0, 3, 1) + b"".join(NODES),
    "new.pth": b"SRPATH"
    + struct.pack("<BBIB3x3H2x7if", 0, 252, 1, 9, 2, 1, 0, 0, *[-1] * 3, 0, 0, 0, 0)
    + b"".join(bytes(4) + node for node in NODES),
    "a.lyt": layout_bytes((16, 32, 4, 5 << 2 | 1, 0, 192), (0, 0, 0, 3 << 2, 255, 7)),
    "a.raf": (b"LFSRAF" + struct.pack("<2xBB2x4Hi", 2, 100, 192, 64, 0, 64, 3)).ljust(192, b"\0")
    + b"".join(RAF_BLOCKS),
    "a.csv": RECORDING.read_bytes(),
}


@pytest.fixture
def data(reference):
    return reference / "lfs/data"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def numbers(row, pattern, parts="xyz"):
    return [float(row[pattern.format(part)]) for part in parts]


def facts(data, file):
    return {row["fact"]: row["value"] for row in table(data / "expected_facts.csv") if row["file"] == file}


def written(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def opened(*paths):
    return game_named("lfs").open(paths, Source())


def test_every_real_path_agrees_with_its_table(data):
    for row in table(data / "expected_pth.csv"):
        track, problems = read_pth(data / row["file"], Source())
        lane = track.lanes[0]
        assert [len(each.centre) for each in track.lanes] == [
            int(n) for n in (row["nodes"], row["pit0_nodes"]) if int(n)
        ]
        found = {"first": lane.centre[0], "last": lane.centre[-1], "finish": lane.centre[track.lines["finish"]]}
        for name, point in (found | {"min": lane.centre.min(axis=0), "max": lane.centre.max(axis=0)}).items():
            assert point == pytest.approx(numbers(row, name + "_{}_m"), abs=1e-4)
        for side, edge in zip(("left", "right"), lane.edges(lane.road_limits), strict=True):
            assert edge[0, :2] == pytest.approx(numbers(row, f"first_road_{side}_{{}}_m", "xy"), abs=1e-4)
        assert lane.outer_limits[0] == pytest.approx(numbers(row, "first_outer_{}", ("left", "right")), abs=1e-4)
        assert np.degrees(opened(data / row["file"]).headings_rad[0]) == pytest.approx(
            float(row["first_heading_deg"]), abs=1e-4
        )
        assert lane.closed == (row["sense"] != "open")
        assert lane.length_m == pytest.approx(float(row["closed_length_3d_m"] or row["open_length_3d_m"]), abs=1e-3)
        assert not problems


def test_the_new_path_format_has_its_pit_lane_split_and_pole(data):
    track, expected = read_pth(data / "AS1_SRPATHv0r252.pth", Source())[0], facts(data, "AS1_SRPATHv0r252.pth")
    assert track.lines == {"finish": 279, "split 1": int(expected["split1"])}
    assert track.pole == pytest.approx(numbers(expected, "pole_{}_m"), abs=1e-4)
    assert track.lanes[1].centre[-1] == pytest.approx(numbers(expected, "pit0_last_{}_m"), abs=1e-4)
    assert track.lanes[1].length_m == pytest.approx(float(expected["pit0_open_length_3d_m"]), abs=1e-3)


def test_the_real_layout_agrees_with_its_table(data):
    (layout, problems), rows = (
        read_lyt(data / "WE1X_demo_lights.lyt", Source()),
        table(data / "expected_lyt_objects.csv"),
    )
    assert (len(layout.objects), problems) == (len(rows), [])
    for n, row in enumerate(rows):
        assert layout.position[n].tolist() == numbers(row, "{}_m")
        assert np.degrees(layout.heading_rad[n]) == pytest.approx(float(row["heading_deg"] or "nan"), nan_ok=True)
        assert layout.names[n].lower() == f"{row['kind'].removesuffix(' 2')} {row['number']}".strip()
        sized = layout.is_line[n] or layout.is_circle[n]
        assert (str(layout.size_m[n]) if sized else "") == row["half_width_or_radius_m"]


def test_the_real_lap_agrees_with_its_tables(data):
    lap, expected = read_raf(data / "test1.raf", Source())[0], facts(data, "test1.raf")
    g_errors = []
    for row in table(data / "expected_raf_samples.csv"):
        sample, stored = lap.samples[int(row["block"])], dict(lap.stored(int(row["block"])))
        assert sample["time_s"] == pytest.approx(float(row["time_s"]))
        assert sample["position"] == pytest.approx(numbers(row, "pos_{}_m"), abs=1e-4)
        assert np.degrees(sample["angles"]) == pytest.approx(
            numbers(row, "{}_deg", ("heading", "pitch", "roll")), abs=1e-3
        )
        assert np.linalg.norm(sample["velocity"]) == pytest.approx(float(row["speed_ms"]), abs=0.06)
        g_errors.append(felt_g(sample["angles"], sample["acceleration"]) - numbers(row, "g_{}", CAR_AXES))
        assert float(stored["speed"].split()[0]) == pytest.approx(float(row["speed_ms"]), abs=1e-3)
        assert int(stored["gear"]) == int(row["gear"]) - 1
    assert np.median(np.abs(g_errors), axis=0).max() < 0.05  # The step of the g bytes that the game stored.
    assert len(lap) == int(expected["blocks"])
    assert np.linalg.norm(np.diff(lap.samples["position"], axis=0), axis=1).sum() == pytest.approx(3307.087, abs=1e-3)
    assert np.degrees(lap.samples["angular_velocity"][:, 2].sum() / 100) == pytest.approx(-360.8, abs=1)
    assert dict(lap.about)["track"] == "Blackwood, GP TRACK (BL1)"


def test_the_blackwood_lap_is_between_the_road_edges_at_every_node(data):
    circuit = opened(data / "test1.raf", data / "BL1.pth")
    lane, driven = circuit.track.lanes[0], circuit.lap.samples["position"][:, :2]
    for centre, left, right in zip(lane.centre[:, :2], *lane.edges(lane.road_limits)[..., :2], strict=True):
        car = driven[np.linalg.norm(driven - centre, axis=1).argmin()]
        assert 0 < (car - left) @ (right - left) / np.sum((right - left) ** 2) < 1
    assert (round(lane.length_m), circuit.problems) == (3307, [])
    assert [problem.code for problem in opened(data / "test1.raf", data / "KY1.pth").problems] == ["lap-off-track"]


def test_a_checkpoint_lies_across_its_heading_and_a_circle_has_none(tmp_path):
    layout, _ = read_lyt(written(tmp_path, "a.lyt", SMALL_FILES["a.lyt"]), Source())
    assert layout.names == ["checkpoint 1", "route checker 7"]
    line, circle = layout.shapes.values()
    assert line.outline == pytest.approx(np.array([(1, -3, 1), (1, 7, 1)]))  # It faces west, so its right is north.
    assert np.linalg.norm(circle.outline, axis=1) == pytest.approx(3)
    assert np.ptp(circle.outline, axis=0) == pytest.approx([6, 6, 0])
    assert np.isnan(layout.heading_rad).tolist() == [False, True]


def test_a_deleted_or_recoloured_cone_is_one_change_whatever_the_numbers_of_the_rest(cli, tmp_path):
    cones = [(160 * n, 0, 0, 0, 20, 128) for n in range(4)]
    old = written(tmp_path, "old.lyt", layout_bytes(*cones))
    new = written(tmp_path, "new.lyt", layout_bytes(cones[1], cones[2], (480, 0, 0, 1, 20, 128)))
    changes = json.loads(cli("diff", old, new, "--json")[1])
    found = {each["change"]: (each["old"]["position"][0], each["fields"]) for each in changes}
    assert (len(changes), found) == (2, {"removed": (0, []), "changed": (30, ["flags"])})


def test_a_slow_raf_takes_its_interval_and_sizes_from_the_header(tmp_path):
    lap, _ = read_raf(written(tmp_path, "a.raf", SMALL_FILES["a.raf"]), Source())
    assert lap.times_s.tolist() == [0, 0.1, 0.2]
    assert lap.samples["velocity"][1] == pytest.approx([0, 1, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.lyt", layout_bytes((0, 0, 0, 0, 200, 0)), "unknown-object"),
        ("a.lyt", layout_bytes((0, 0, 0, 0, 20, 0), generation=3), "old-layout"),
        ("a.lyt", layout_bytes() + bytes(8), "trailing-bytes"),
        ("a.pth", SMALL_FILES["old.pth"][:-4] + struct.pack("<f", np.nan), "bad-node"),
        ("a.pth", SMALL_FILES["old.pth"][:-4] + struct.pack("<f", -5), "crossed-limits"),
        ("a.pth", b"LFSPTH" + struct.pack("<BBii", 0, 0, 1, 1) + NODES[0], "no-such-node"),
        ("a.raf", SMALL_FILES["a.raf"][:-12] + bytes(12), "no-attitude"),
        ("a.raf", SMALL_FILES["a.raf"][:9] + b"\0" + SMALL_FILES["a.raf"][10:], "no-interval"),
        ("a.csv", SMALL_FILES["a.csv"].replace(b"14.794998", b"nan"), "bad-sample"),
        ("a.csv", SMALL_FILES["a.csv"].replace(b"13040", b'"13,040"'), "bad-sample"),
        ("a.csv", SMALL_FILES["a.csv"][:-4], "bad-sample"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_doubtful_data_is_a_problem_and_the_rest_opens(tmp_path, name, content, code):
    assert [problem.code for problem in opened(written(tmp_path, name, content)).problems] == [code]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pth", b"LFSPTH" + struct.pack("<BBii", 0, 0, 2**31 - 1, 0), "cut short: 2,147,483,647 nodes"),
        ("a.pth", b"PK\3\4 weights", "not a Live for Speed track path"),
        ("a.raf", SMALL_FILES["a.raf"][:-1], "cut short"),
        ("a.lyt", b"LFSLYT\1\0\0\0\0\0", "version is 1"),
        ("a.csv", "name,x,y\nfoo,1,2\n", "not a Coordscope recording"),
        ("a.csv", SMALL_FILES["a.csv"].replace(b",1\n", b",2\n"), "a.csv:2: .* format version 2"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        opened(written(tmp_path, name, content))


def test_a_version_1_recording_opens_and_is_written_back_the_same(tmp_path):
    lap, lines, problems = read_recording(RECORDING, Source())
    *clocks, position, angles, velocity, acceleration, angular_velocity, _ = (
        np.asarray(part).tolist() for part in lap.samples[0]
    )
    assert (clocks, position, angles) == ([0, 0, 13040], [15, 30, 15], [1.57079637, 0.125, -0.0625])
    assert [*velocity, *acceleration, *angular_velocity] == [-20.5, 0.25, 2.5, -1.5, 4.25, 0.175, 0.01, -0.02, 0.375]
    assert (lap.samples["run"].tolist(), lines.tolist(), problems) == ([0, 0, 1], [2, 3, 4], [])
    write_recording(tmp_path / "again.csv", lap)
    again = [line.split(",")[:19] for line in (tmp_path / "again.csv").read_text().splitlines()]
    assert again == [line.split(",") for line in RECORDING.read_text().splitlines()]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace("\n", ",,\n") + ",,,\n\n",
        lambda text: "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines()),
        lambda text: "\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]),
    ],
)
def test_a_recording_that_a_spreadsheet_saved_reads_the_same(tmp_path, resave):
    lap, _, problems = read_recording(written(tmp_path, "a.csv", resave(RECORDING.read_text())), Source())
    assert lap.samples.tobytes() == read_recording(RECORDING, Source())[0].samples.tobytes()
    assert not problems


@pytest.mark.parametrize("name", SMALL_FILES)
@given(draws=st.data())
def test_cut_and_altered_files_open_or_give_a_message(tmp_path_factory, name, draws):
    game = game_named("lfs")
    try:
        circuit = opened(written(tmp_path_factory.getbasetemp(), name, draws.draw(damaged(SMALL_FILES[name]))))
    except InputError as error:
        assert name in str(error)
        return
    assert game.first_snapshot(circuit, frame_tree()).inspection.title
    assert all(np.isfinite(record["position"]).all() for record in circuit.records(frame_tree(), HEADING))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_an_accent_far_into_a_long_recording_costs_no_sample(tmp_path, encoding):
    header, first, *others = RECORDING.read_text().splitlines(keepends=True)
    remarks = ["#" + " " * 999 + "\n"] * 4500
    (path := tmp_path / "a.csv").write_text("".join([header, first, *remarks, "# Café\n", *others]), encoding)
    lap, lines, problems = read_recording(path, Source())
    assert (len(lap), lines.tolist(), problems) == (3, [2, 4504, 4505], [])


def test_a_recording_with_a_merge_conflict_is_refused_at_its_marker(tmp_path):
    header, first, *others = RECORDING.read_text().splitlines(keepends=True)
    (path := tmp_path / "a.csv").write_text("".join([header, first, "<<<<<<< HEAD\r\n", *others]))
    with pytest.raises(InputError, match=r"a\.csv:3: this is a merge conflict marker"):
        read_recording(path, Source())
