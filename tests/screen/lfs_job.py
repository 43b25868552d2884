import csv
import re

import pytest

from tests.screen.sight import PROBE, away_from, near, spot

# A sample a second, 20 m east and 10 m north of the last.
PLACES = [(20.0 * second, 10.0 * second) for second in range(9)]
UNUSED = ["run", "game_time_ms", "pos_z_m", "heading_rad", "pitch_rad", "roll_rad"] + [
    name.format(axis) for name in ("vel_{}_m_s", "accel_{}_m_s2", "angvel_{}_rad_s") for axis in "xyz"
]


def car(screen):
    return spot(screen, PROBE, (0, 0), width=5)


def test_the_car_is_stepped_and_dragged_and_its_place_is_copied_and_its_lap_saved(desktop, tmp_path):
    with (path := tmp_path / "drive.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["format_version", "time_s", "pos_x_m", "pos_y_m", *UNUSED], restval=0)
        writer.writeheader()
        for second, (x, y) in enumerate(PLACES):
            writer.writerow({"format_version": 1, "time_s": second, "pos_x_m": x, "pos_y_m": y})
    desktop.start(path, title="drive.csv")
    first = desktop.see("the car", car)
    desktop.keys("period")
    step = desktop.see("the car at the next sample", car, away_from(first)) - first
    assert step[0] > 0
    assert step[1] == pytest.approx(-step[0] / 2, abs=2)

    desktop.drag(first + step, first + 4 * step)
    desktop.see("the car to follow the mouse", car, near(first + 4 * step, 5))
    desktop.keys("comma")
    desktop.see("the car to step back", car, near(first + 3 * step, 5))

    desktop.open_menus("alt+e", "s")
    desktop.keys("Return")
    copied = desktop.wait_for("the car's place on the clipboard", desktop.clipboard)
    assert [float(number) for number in re.findall(r"[\d.]+", copied)] == [60 * 65536, 30 * 65536, 0]

    desktop.keys("s")
    desktop.answer_file_dialog("Save as CSV", "again.csv")
    desktop.wait_for("the saved recording", (tmp_path / "again.csv").exists)
    saved = csv.DictReader((tmp_path / "again.csv").read_text().splitlines())
    assert [(float(row["pos_x_m"]), float(row["pos_y_m"])) for row in saved] == PLACES
    desktop.quit()
