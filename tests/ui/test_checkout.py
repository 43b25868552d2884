"""A checkout of several worlds, of which one is read at a time."""

import pytest

from tests.examples.buildings import SERVER
from tests.games.swg.tables import row, write
from viewer.files.recovery import UnsavedWork
from viewer.ui.shell.application import settle

LAMP = "object/tangible/lamp.iff"
ROWS = {
    "ash": [row(1, at=(10, 0, 20)), row(2, at=(60, 0, 20))],
    "birch": [row(3, at=(30, 0, 40)), row(77001, template=LAMP, at=(50, 0, 60)), row(5, template=LAMP, at=(70, 0, 60))],
    "cedar": [row(6, template=LAMP, at=(5, 0, 5))],
}


@pytest.fixture(autouse=True)
def tables(user, tmp_path):
    buildout = tmp_path / SERVER / "datatables/buildout"
    tables = {name: write(buildout / name, rows, f"{name}_5_5.tab") for name, rows in ROWS.items()}
    user.open(tmp_path / "dsrc")
    settle(user.window)
    return tables


def go_to(user, text):
    user.go_to(text)
    settle(user.window)
    user.map.setFocus()
    return user.window.desk.banner.text()


def delete(user, text):
    go_to(user, text)
    user.keys("Del")


def ids(table):
    return [line.split("\t")[0] for line in table.read_text().splitlines()[2:]]


def choose(user, name):
    world = user.panel.outline.world
    world.textActivated.emit(next(text for text in map(world.itemText, range(world.count())) if text.startswith(name)))
    settle(user.window)


def test_only_the_first_world_is_read_until_another_is_chosen(user, tables):
    assert [path for path in tables.values() if path in user.snapshot.document.seen] == [tables["ash"]]
    choose(user, "cedar")
    assert user.snapshot.document.rows.id.tolist() == [6]


def test_edits_outlast_a_switch_and_are_saved_together(user, tables):
    delete(user, "2")
    choose(user, "birch")
    world = user.panel.outline.world
    assert [world.itemText(index) for index in range(3)] == ["ash *", "birch", "cedar"]
    assert user.window.windowTitle().startswith("* birch")
    delete(user, "3")
    choose(user, "ash")
    assert user.snapshot.document.rows.id.tolist() == [1]
    user.keys("Ctrl+S")
    assert (ids(tables["ash"]), ids(tables["birch"]), user.tab.unsaved) == (["1"], ["77001", "5"], [])


def test_undo_goes_back_to_the_world_of_its_edit(user):
    delete(user, "2")
    go_to(user, "birch")
    user.keys("Ctrl+Z")
    settle(user.window)
    assert (user.tab.world.name, user.snapshot.document.rows.id.tolist(), user.tab.unsaved) == ("ash", [1, 2], [])


def test_history_ends_where_another_program_changed_a_saved_file_meanwhile(user, tables):
    delete(user, "2")
    user.keys("Ctrl+S")
    go_to(user, "birch")
    write(tables["ash"].parent, [row(9), *ROWS["ash"][:1]], tables["ash"].name)
    go_to(user, "ash")
    assert (user.snapshot.document.rows.id.tolist(), user.tab.undo_stack.canUndo()) == ([9, 1], False)


def test_closing_asks_about_a_world_that_is_not_on_show_and_a_crash_keeps_it(user, tables):
    delete(user, "2")
    go_to(user, "birch")
    user.window.recovery.keep()
    (kept,) = map(UnsavedWork.read, (user.window.preferences.folder / "unsaved").glob("*.json"))
    user.will_answer("Discard")
    user.keys("Ctrl+W")
    assert user.tab.is_example
    user.window.desk.opener.restore(user.tab, kept.paths, kept.texts, lambda: None)
    settle(user.window)
    user.will_answer("Save")
    user.keys("Ctrl+W")
    assert ids(tables["ash"]) == ["1"]


@pytest.mark.parametrize(
    ("text", "world", "position"),
    [
        ("77001", "birch", [50, 0, 60]),
        ("cedar_5_5.tab:3", "cedar", [5, 0, 5]),
        ("buildout/birch/birch_5_5.tab:5", "birch", [70, 0, 60]),
        ("/waypoint cedar 12 3 34", "cedar", [12, 3, 34]),
    ],
)
def test_go_to_follows_text_into_its_world(user, text, world, position):
    assert go_to(user, text).startswith("Read as")
    assert (user.tab.world.name, user.numbers("world")) == (world, position)


def test_go_to_stays_put_for_what_no_world_has(user):
    assert "No other planet or zone" in go_to(user, "88002")
    assert user.tab.world.name == "ash"


def test_a_search_counts_its_hits_elsewhere_with_unsaved_edits_and_leads_to_them(user, tables):
    outline = user.panel.outline

    def found(text):
        outline.search.setText(text)
        settle(user.window)
        return [outline.elsewhere.worlds.item(index).text() for index in range(outline.elsewhere.worlds.count())]

    assert found("lamp") == ["birch: 2", "cedar: 1"]
    delete(user, "77001")
    go_to(user, "ash")
    tables["cedar"].write_bytes(b"")
    assert found("lam") == ["birch: 1", "cedar: cannot be read"]
    listed = outline.elsewhere.worlds
    user.click_on(listed.viewport(), listed.visualItemRect(listed.item(0)).center().toTuple())
    settle(user.window)
    assert (user.tab.world.name, outline.found.text()) == ("birch", "1 row found")
