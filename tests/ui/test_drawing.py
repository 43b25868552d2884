"""What a map says to the eye: which way is north, how long a metre is, and where each thing is and faces."""

import math
import re

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist

from tests.games.swg.tables import row, write
from tests.ui.looking import bearing_deg, coloured, patches
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme

TERMINAL = "object/tangible/terminal/terminal_bank.iff"
PLACE = np.array([150, 150, 0])


def terminal_colour():
    return current_theme().category(1)


def terminal(objid, x, z, yaw_deg=0):
    half = math.radians(yaw_deg) / 2
    return row(objid, template=TERMINAL, at=(x, 0, z), quat=(math.cos(half), 0, math.sin(half), 0))


def look_at(user, folder, rows, across_m=200):
    """With the probe out of the way."""
    user.open(write(folder, rows))
    user.go_to("1900 0 1900")
    user.map.frame(PLACE, across_m)
    settle(user.window)


def dot_near(user, point):
    """The middle of the terminal's dot that is drawn nearest to a point."""
    dots = patches(ndimage.binary_opening(coloured(user.pixels(), terminal_colour()), np.ones((3, 3))))
    return min((dot.mean(axis=0) for dot in dots), key=lambda dot: np.linalg.norm(dot - user.map.pixel_of(point)))


@pytest.fixture
def lettering(monkeypatch):
    """The pixel at which each fixed text was last written, since a test cannot read."""
    written, write = {}, Sketch.write

    def note(sketch, point, text, *arguments, **options):
        written[text] = sketch.pixels(point)
        write(sketch, point, text, *arguments, **options)

    monkeypatch.setattr(Sketch, "write", note)
    return written


def middle_of_rose(pixels):
    """Where the arrows of the compass's axes meet."""
    theme = current_theme()
    arrows = [max(found, key=len) for axis in "xyz" if (found := patches(coloured(pixels, theme.axis(axis), 70)))]
    first, second = sorted(arrows, key=len)[-2:]
    one, other = np.unravel_index(cdist(first, second).argmin(), (len(first), len(second)))
    return (first[one] + second[other]) / 2


# In CorsixTH a step north is 32 pixels right and 16 up.
@pytest.mark.parametrize(("first_tab", "north_px"), [("swg", (0, -1)), ("lfs", (0, -1)), ("corsixth", (32, -16))])
def test_the_compass_has_its_n_to_the_north(user, lettering, north_px):
    user.map.pan(5000, 0)  # To bare ground, where nothing else has the colours of the axes.
    pixels, theme = user.pixels(), current_theme()
    x, y = np.round(lettering["N"]).astype(int)
    around = pixels[max(y - 65, 0) : y + 65, max(x - 65, 0) : x + 65]
    badge = max(patches(coloured(around, theme.text)), key=len).mean(axis=0)
    assert bearing_deg(badge - middle_of_rose(around)) == pytest.approx(bearing_deg(north_px), abs=8)


def scale_bar(user, lettering, unit):
    """The length that it names, and its own in pixels."""
    pixels = user.pixels()
    (text,) = (text for text in lettering if re.fullmatch(rf"[\d.]+ {unit}", text))
    x, y = np.round(lettering[text]).astype(int)
    beneath = coloured(pixels[y : y + 20, max(x - 150, 0) : x + 150], current_theme().text, 130)
    return float(text.split()[0]), max(np.ptp(patch[:, 0]) for patch in patches(beneath))


@pytest.mark.parametrize("across_m", [90, 200, 700])
def test_the_scale_bar_measures_the_distance_between_two_dots(user, tmp_path, lettering, across_m):
    look_at(user, tmp_path, [terminal(-1, 120, 130), terminal(-2, 180, 162)], across_m)
    apart_px = np.linalg.norm(dot_near(user, (120, 130, 0)) - dot_near(user, (180, 162, 0)))
    lettering.clear()
    length_m, length_px = scale_bar(user, lettering, "m")
    assert length_px == pytest.approx(length_m * apart_px / math.hypot(60, 32), abs=3)


@pytest.mark.parametrize("yaw_deg", [0, 90, 135, -60])
def test_a_dots_tick_points_the_way_that_its_row_faces(user, tmp_path, yaw_deg):
    """The game's yaw runs clockwise from north."""
    look_at(user, tmp_path, [terminal(-1, *PLACE[:2], yaw_deg)])
    middle, pixels = dot_near(user, PLACE), user.pixels()
    # A thin line is blended with the ground, so it is told by being much less red than green, as its colour is.
    inked = np.argwhere(pixels[..., 1] - pixels[..., 0] > 45)[:, ::-1] - middle
    reach = np.linalg.norm(inked, axis=1)
    tick = inked[(reach > 5.5) & (reach < 12)]
    assert bearing_deg(tick.mean(axis=0)) == pytest.approx(yaw_deg, abs=12)


@pytest.mark.parametrize("others", [0, 1200], ids=["glyphs", "raster"])
def test_a_moved_dot_leaves_its_place_and_comes_back_on_undo(user, tmp_path, others):
    crowd = [row(-2 - index, at=(100 + index % 40, 0, 80 + index // 40)) for index in range(others)]
    look_at(user, tmp_path, [terminal(-1, *PLACE[:2]), *crowd])
    moved = np.add(PLACE, (40, 30, 0))

    def drawn_at():
        # The probe's ring would tint the dot.
        user.click(np.add(PLACE, (-60, 50, 0)))
        return [user.shows_colour(terminal_colour(), point) for point in (PLACE, moved)]

    assert drawn_at() == [True, False]
    user.map.setFocus()
    user.keys("M")
    user.drag(PLACE, moved)
    assert drawn_at() == [False, True]
    user.keys("Ctrl+Z")
    assert drawn_at() == [True, False]


def test_a_moved_dot_is_drawn_in_a_view_that_leaves_out_its_old_place(user, tmp_path):
    look_at(user, tmp_path, [terminal(-1, *PLACE[:2])])
    user.map.setFocus()
    user.keys("M")
    user.drag(PLACE, moved := np.add(PLACE, (40, 60, 0)))
    user.click(PLACE)
    user.map.frame(moved, 30)
    assert not user.map.sees(PLACE)
    assert user.shows_colour(terminal_colour(), moved)
