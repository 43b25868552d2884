"""Comparing in the window."""

import numpy as np
import pytest

from tests.games.swg.tables import CELL, EAST, HEADER, HOUSE, row, write
from tests.repositories import commit
from tests.ui.looking import coloured, lies_on
from viewer.changes.baseline import Baseline
from viewer.model import editing
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme

INN = row(1, 0, HOUSE, 0, (100, 5, 200), EAST), row(2, 1, CELL, 1)
OLD = (
    *INN,
    row(3, 2, cell=1, at=(0, 1, 10)),
    row(4, at=(60, 0, 160)),
    row(5, at=(140, 0, 160)),
    row(6, at=(60, 0, 240)),
)
NEW = (
    row(1, 0, HOUSE, 0, (100, 5, 230), EAST),
    INN[1],
    row(3, 2, cell=1, at=(0, 1, 12), objvars="lit|0|1|$|"),
    row(5, 99, at=(140, 0, 160)),
    row(-6, at=(60, 0, 240)),
    row(7, at=(140, 0, 240)),
)


@pytest.fixture
def table(tmp_path):
    path = write(tmp_path / "moon", OLD)
    commit(tmp_path, subject="Build the inn")
    return write(path.parent, NEW)


def lines(pane):
    model = pane.table.model()
    return [[model.index(line, part).data() for part in range(5)] for line in range(model.rowCount())]


def compare_with_commit(user, table):
    user.open(table)
    user.will_answer("2")
    user.keys("Ctrl+K")
    settle(user.window)
    return user.window.desk.changes


def test_a_commit_s_changes_are_listed_drawn_and_stepped_through(user, table):
    assert user.window.desk.changes.isHidden()
    pane, theme = compare_with_commit(user, table), current_theme()
    assert "brings 1 error · against" in pane.heading.text()
    assert pane.heading.text().endswith("Build the inn")
    assert lines(pane)[0] == ["moved 30 m", "house", "z 200", "z 230", ""]
    assert lines(pane)[3][4] == "brings missing-container"
    assert user.shows_colour(theme.accent, (100, 212, 0))
    assert user.shows_colour(theme.error, (60, 160, 0))
    assert user.shows_colour(theme.good, (140, 240, 0))
    for colour, spot in ((theme.error, (60, 160, 0)), (theme.good, (140, 240, 0))):
        rim = user.map.pixel_of(spot) + 9 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        assert all(lies_on(coloured(user.pixels(), colour, 60), rim))
    user.keys("Ctrl+]")
    assert user.snapshot.row == 0
    user.keys("Ctrl+]", "Ctrl+]")
    assert (pane.table.currentIndex().row(), user.snapshot.row) == (2, None)
    assert user.snapshot.probe.position.tolist() == [60, 160, 0]


def test_each_change_can_be_taken_back_until_the_file_is_as_it_was(user, table):
    pane = compare_with_commit(user, table)
    for left in reversed(range(6)):
        user.keys("Ctrl+[")
        user.click_on(pane.take_back)
        settle(user.window)
        assert len(lines(pane)) == left
    assert sorted(user.snapshot.document.texts[table].text.splitlines()) == sorted((HEADER + "".join(OLD)).splitlines())
    user.keys("Ctrl+Z")
    settle(user.window)
    assert len(lines(pane)) == 1


def test_the_saved_files_preview_a_save_and_other_files_end_the_comparison(user, table, tmp_path):
    user.open(table)
    pane = user.window.desk.changes
    pane.menu.saved.trigger()
    user.tab.select(5)
    user.tab.reveal()
    user.keys("Del")
    settle(user.window)
    assert [line[:2] for line in lines(pane)] == [["removed", "chair"]]
    user.keys("Ctrl+S")
    settle(user.window)
    assert pane.heading.text() == "No changes · against the saved files"
    user.open(write(tmp_path / "mars", OLD, "mars_5_5.tab"))
    assert (pane.isHidden(), user.tab.comparison) == (True, None)


def test_another_file_stands_in_for_the_open_one(user, table, tmp_path, monkeypatch):
    other = write(tmp_path, (*NEW[:-1], row(7, at=(140, 2, 240))), "yesterday.tab")
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getOpenFileName", lambda *_: (str(other), ""))
    user.open(table)
    user.window.desk.changes.menu.file.trigger()
    settle(user.window)
    assert [line[0] for line in lines(user.window.desk.changes)] == ["lowered 2 m"]


def test_outside_a_repository_the_user_is_told(user, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    user.open(write(tmp_path, OLD))
    user.keys("Ctrl+K")
    settle(user.window)
    assert "not in a git repository" in user.message()


def test_stepping_to_a_row_that_is_gone_shows_its_zone(user, tmp_path):
    def dump(*ids):
        return "".join(f"INSERT INTO `mob_spawn_points` VALUES ({n},'a','a',1,{n % 99},2,3,0);\n" for n in ids)

    dunes, outpost = (17199111, 17199112, 17199113), (17350661, 17350662)
    commit(tmp_path, {"mob_spawn_points.sql": dump(*dunes, *outpost)})
    (tmp_path / "mob_spawn_points.sql").write_text(dump(*dunes[1:], *outpost[1:]))
    pane = compare_with_commit(user, tmp_path / "mob_spawn_points.sql")
    user.keys("Ctrl+]", "Ctrl+]")
    assert pane.table.currentIndex().row() == 1
    assert user.snapshot.document.rows.id[user.snapshot.rows_here.shown].tolist() == [outpost[1]]


def test_a_ghost_stands_where_a_moved_row_was(user, tmp_path):
    write(tmp_path / "moon", [row(1, at=(60, 0, 160))])
    commit(tmp_path)
    compare_with_commit(user, write(tmp_path / "moon", [row(1, at=(90, 0, 160))]))
    x, y = user.map.pixel_of((60, 160, 0)).round().astype(int)
    # Its west side, which the arrow to the east does not touch.
    red, _, blue = user.pixels()[y + 2, x - 8 : x - 3].T
    assert (blue - red).max() > 50


def test_a_row_deleted_while_the_first_comparison_is_under_way_is_listed_once_it_has_caught_up(user, table):
    user.open(table)
    pane = user.window.desk.changes
    pane.comparers[user.tab].start(Baseline.revision(user.snapshot.document, "HEAD"))
    user.tab.select(5)
    user.tab.edit(editing.delete(user.snapshot))
    settle(user.window)
    assert pane.comparers[user.tab].is_up_to_date
    assert "added" not in [line[0] for line in lines(pane)]
