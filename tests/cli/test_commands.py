import json
import re
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from tests.games.swg.tables import HOUSE_ROWS, row, write

# East 1, north 2 and up 3, in every frame that the command line promises.
SAME_POINT = {
    "compass": "1 2 3",
    "lfs.world": "1 2 3",
    "blender": "1 2 3",
    "lfs.raw": "65536 131072 196608",
    "swg.world": "1 3 2",
    "swg.tile.7_2": "-4095 3 6146",
    "swg.wiki-tile.7_2": "-3839 3 5762",
    "corsixth.cpp": "1 -2",
    "corsixth.lua": "2 -1",
    "corsixth.screen": "96 -16",
    "topaz.world": "1 -3 2",
    "topaz.addon": "1 2 -3",
    "fuel": "1 3 -2",
    "d3d9": "1 3 2",
}


@pytest.fixture
def process(pytestconfig):
    def run(*arguments, python=()):
        command = [sys.executable, *python, pytestconfig.rootpath / "main.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=100)

    return run


@pytest.mark.parametrize(("frame", "numbers"), SAME_POINT.items())
def test_convert_both_ways(cli, frame, numbers):
    assert cli("convert", "compass", frame, 1, 2, 3) == (0, f"{numbers}\n", "")
    assert cli("convert", frame, "compass", *numbers.split())[1] == ("1 2 0\n" if "corsixth" in frame else "1 2 3\n")


def test_convert_keeps_the_precision_that_a_game_keeps(cli):
    assert cli("convert", "lfs.raw", "lfs.world", 2147483647, 1, 0)[1] == "32767.9999847412 1.52587890625e-05 0\n"
    assert cli("convert", "swg.world", "swg.tile.6_2", 2048.1, "-0", "-6.144e3")[1] == "0.1 0 0\n"


def test_cases_come_one_a_line_from_standard_input(cli):
    assert cli("heading", "swg.yaw", "topaz.rotation", stdin="\ufeff45\r\n\n-90\n") == (0, "224\n128\n", "")
    status, out, err = cli("convert", "fuel", "blender", stdin="1, 3, -2\n1 2\n")
    assert (status, out) == (2, "1 2 3\n")
    assert "line 2" in err


def test_explain_adds_each_hop(cli):
    lines = cli("convert", "swg.tile.6_2", "fuel", 10, 5, 20, "--explain")[1].splitlines()
    assert lines[0] == "2058 5 6124"
    assert [line.split(":")[0] for line in lines if line.startswith("to ")] == ["to swg.world", "to compass", "to fuel"]
    assert "  z = 20 - 6144 = -6124" in lines


def test_frames_lists_axes_and_scales(cli):
    lines = {line.split()[0]: " ".join(line.split()[1:]) for line in cli("frames")[1].splitlines() if line.strip()}
    assert lines["topaz.world"] == "x east, y down, z north yalm compass"
    assert lines["topaz.rotation"] == "256ths clockwise from east 0 to 255"
    assert {name.replace("7_2", "I_J") for name in SAME_POINT} <= lines.keys()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert swg.wrld fuel 1 2 3", "did you mean swg.world"),
        ("convert fuel blender 1 2 x", "'x' is not a number"),
        ("convert fuel blender 1 2 3 --explian", "no option --explian"),
        ("convert fuel", "TO"),
        ("heading compass gradians 1", "no heading scale"),
        ("list nowhere.tab", "no such file"),
        ("convrt", "no such file, folder or command"),
        ("screenshot -o a.png --tab doom", "no game 'doom'"),
        ("screenshot -o a.png --size big", "1280x720"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, arguments, cause):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_list_and_check(cli, tmp_path):
    path = write(tmp_path, HOUSE_ROWS)
    assert cli("check", path) == (0, "", "")
    assert cli("list", path)[1].splitlines()[0] == f"{path}:3\t1\tobject/building/house.iff\t100 5 200\t90.000003"
    write(tmp_path, [row(4, -77, cell=1)])
    status, out, _ = cli("check", path)
    assert status == 1
    assert out.startswith(f"{path}:3: error missing-container: container -77 is not an earlier row")
    assert list(json.loads(cli("check", path, "--json")[1])[0]) == ["file", "line", "severity", "code", "message"]
    (record,) = json.loads(cli("list", path, "--json")[1])
    assert (record["id"], record["position"], record["heading"]) == (4, None, None)


def test_only_the_window_imports_qt(process, tmp_path):
    done = process("check", write(tmp_path, HOUSE_ROWS), python=["-X", "importtime"])
    assert done.returncode == 0
    assert "numpy" in done.stderr
    assert "PySide6" not in done.stderr


def test_converting_a_point_imports_no_reader_and_no_heavy_library(process):
    done = process("convert", "swg.world", "fuel", "1", "2", "3", python=["-v"])
    assert done.stdout == "1 2 -3\n"
    assert "import 'viewer.games.fuel.frames'" in done.stderr
    assert re.findall(r"import '(scipy|PySide6|viewer\.games\.\w+\.(?:formats|document))'", done.stderr) == []


def test_screenshot_draws_the_window_without_a_display(process, tmp_path):
    done = process(
        "screenshot", "--tab", "swg", "-o", tmp_path / "a.png", "--size", "1300x740", "--theme", "dark", "--at", "-5 -9"
    )
    assert (done.returncode, done.stderr) == (0, "")
    image = QImage(str(tmp_path / "a.png"))
    assert (image.width(), image.height()) == (1300, 740)
    assert image.pixelColor(700, 4).lightness() < 60


def test_standard_input_with_empty_spreadsheet_rows_and_old_mac_line_ends(cli):
    assert cli("convert", "swg.world", "compass", stdin="1,2,3\r,,\r4,5,6\r") == (0, "1 3 2\n4 6 5\n", "")


def test_a_heading_marked_as_degrees_is_not_taken_for_radians(cli):
    assert cli("heading", "compass", "swg.yaw", "90°") == (0, "90\n", "")
    assert "is in degrees, but the unit here is radians" in cli("heading", "lfs.heading", "compass", "90°")[2]
