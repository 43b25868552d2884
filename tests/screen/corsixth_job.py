import shutil

import numpy as np
import pytest

from tests.screen.sight import away_from, near, probe_ring


def isometric(east, south):
    """A step in tiles as one in the game's pixels."""
    return np.array([32 * (east - south), 16 * (east + south)])


def copy_the_tile(desktop, x, y):
    desktop.open_menus("alt+e", "s")
    desktop.keys("Return")
    wanted = f"TheApp.map.th:getCellFlags({x}, {y})"
    desktop.wait_for(f"{wanted} on the clipboard", desktop.clipboard, lambda text: text == wanted)


def test_a_clicked_tile_is_copied_through_the_menu(desktop, examples, tmp_path):
    desktop.start(shutil.copy(examples / "corsixth" / "larkfield.map", tmp_path / "mine.map"), title="mine.map")
    desktop.go_to("lua tile 45 52")
    copy_the_tile(desktop, 45, 52)
    first = desktop.see("the ring on a tile", probe_ring)
    desktop.go_to("lua tile 48 52")
    step = desktop.see("the ring three tiles east", probe_ring, away_from(first)) - first
    zoom = step[0] / isometric(3, 0)[0]
    assert zoom > 0
    assert step == pytest.approx(zoom * isometric(3, 0), abs=2)

    desktop.click(clicked := first + zoom * isometric(-1, 2))
    desktop.see("the ring under the pointer", probe_ring, near(clicked))
    copy_the_tile(desktop, 44, 54)
    desktop.quit()
