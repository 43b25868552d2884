import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from tests.driving import LEFT
from tests.games.topaz.dumps import CREATE, MOBS_YAML, REGIONS_YAML, ROWS, inserts, listed, opened, write
from viewer.games.topaz.angles import Entity
from viewer.games.topaz.dial.shapes import spoke
from viewer.geometry.pose import Pose
from viewer.model.tools import Tool
from viewer.ui.panels.topaz.dial_drawing import A_KNOB, B_KNOB_PX
from viewer.ui.widgets.theme import LIGHT, mixed

A, B = Entity(42, -1.5, 18, 8), Entity(37.5, -1.5, 23.6, 56)
AT_A, AT_B = np.array([42, 18, 1.5]), np.array([37.5, 23.6, 1.5])


@pytest.fixture
def first_tab():
    return "topaz"


@pytest.fixture
def panel(user):
    return user.panel


def pair(panel):
    return panel.control.a, panel.control.b


def tick(user, box):
    user.qtbot.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))
    user.show("topaz")


def click_row(user, table, row):
    user.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.topLevelItem(row)).center())


def test_the_example_opens_on_a_pair_that_the_servers_disagree_about(user, panel):
    assert pair(panel) == (A, B)
    assert panel.verdict.text() == "B is behind A, to its left. A is in front of B, to its left."
    assert "a:getFacingAngle(b) -100 100* 100* -99*" in " ".join(panel.comparison.toPlainText().split())
    assert "-100 is +100 in Topaz and LandSandBoat 2022" in panel.comparison.toPlainText()
    assert user.shows_colour(LIGHT.probe, AT_A, 8)
    assert user.shows_colour(LIGHT.accent, AT_B, 8)
    assert user.shows_colour(mixed(LIGHT.land, LIGHT.category(2), 0.3), (37, 18.5, 0))
    # B faces 56 steps from east and sees A 20 steps to its left, 7.184 away.
    assert user.snapshot.probe_in("topaz.b") == pytest.approx([6.37, 0, 3.32], abs=0.01)


def test_each_entity_is_moved_and_turned_while_the_other_stays(user, panel):
    yalms_a_pixel = 1 / user.map.pixels_from_compass.scale
    user.drag(AT_B, (42, 23, 1.5))
    user.drag(spoke(np.array([42, 23, 1.5]), B_KNOB_PX * yalms_a_pixel, 56), (42, 30, 1.5))
    assert pair(panel) == (A, Entity(42, -1.5, 23, 192))
    user.drag(spoke(AT_A, A_KNOB * user.map.ring_px * yalms_a_pixel, 8), (42, 10, 1.5))
    user.drag(AT_A, (45, 20, 1.5))
    assert pair(panel) == (Entity(45, -1.5, 20, 64), Entity(42, -1.5, 23, 192))
    for key in (Qt.Key.Key_Left, Qt.Key.Key_B, Qt.Key.Key_Up, Qt.Key.Key_BracketRight):
        user.press(key)
    assert pair(panel) == (Entity(44.8, -1.5, 20, 64), Entity(42, -1.5, 23.2, 193))
    user.click((48, 16, 0))
    assert user.numbers("server") == [48, -1.5, 16]
    assert panel.control.b == Entity(42, -1.5, 23.2, 193)


def test_typing_buttons_and_tables_set_the_pair(user, panel):
    sidebar, tables = panel.dial_sidebar, panel.dial_sidebar.tables
    assert not tables.isVisible()
    tick(user, sidebar.show_tables)
    user.qtbot.mouseClick(sidebar.swap, LEFT)
    assert pair(panel) == (B, A)
    user.type_into(sidebar.b_row.fields[0], "37.5 0 300 0")
    assert user.map.sees((37.5, 300, 0))
    user.qtbot.mouseClick(sidebar.face, LEFT)
    assert (user.numbers("rotation"), tables.rotations.lit, tables.arcs.lit) == ([192], [6], [0])
    click_row(user, tables.rotations, 7)
    assert (panel.control.a.rotation, tables.facings.lit, tables.arcs.lit) == (224, [3], [0, 1])
    assert "boundary" in panel.verdict.text()
    assert "No arc" in panel.comparison.toPlainText()
    user.type_into(sidebar.cone.fields[0], "48")
    user.type_into(sidebar.a_row.fields[3], "360")
    assert (panel.control.a.rotation, tables.arcs.lit, sidebar.presets.value) == (224, [], 48)
    click_row(user, tables.arcs, 2)
    assert (panel.control.a.rotation, tables.facings.lit) == (64, [0, 8])


def test_the_dial_goes_with_a_probe_from_another_tab(user, panel):
    user.window.model.linked = True
    user.window.model.tabs["swg"].move_probe(Pose((3500, -4800, 0)).facing(45))
    assert pair(panel) == (Entity(3500, 0, -4800, 224), Entity(3495.5, 0, -4794.4, 56))
    assert user.shows_colour(LIGHT.accent, (3495.5, -4794.4, 0), 8)
    assert not user.tab.undo_stack.count()


def test_two_spawns_become_a_and_b(user, panel, tmp_path):
    user.open(write(tmp_path, CREATE + inserts(*ROWS)))
    assert user.shows_colour(LIGHT.category(0), (-4, 8, 0))
    user.click((-4, 8, 0))
    user.qtbot.mouseClick(panel.zone_sidebar.make_a, LEFT)
    user.click((10.5, 30.25, 0))
    user.qtbot.mouseClick(panel.zone_sidebar.make_b, LEFT)
    assert user.map is panel.dial
    assert pair(panel) == (Entity(-4, 0, 8, 200), Entity(10.5, -2, 30.25, 64))
    assert user.map.sees((10.5, 30.25, 0))


def test_a_spawn_that_shares_its_line_is_moved_undone_and_saved(user, panel, tmp_path):
    text = CREATE + inserts(",".join(ROWS))
    user.open(path := write(tmp_path, text))
    user.window.model.hand.take(Tool.MOVE)
    user.click((-4, 8, 0))
    user.drag((-4, 8, 0), (2, 12, 0))
    user.press(Qt.Key.Key_BracketRight)
    user.press(Qt.Key.Key_BracketRight)
    user.tab.undo_stack.undo()
    user.window.commands.save.trigger()
    assert (user.snapshot.row, user.tab.undo_stack.index()) == (1, 2)
    assert path.read_text() == text.replace("'-4', '0', '8', '200'", "'2.000', '0', '12.000', '201'")
    user.press(Qt.Key.Key_Escape)
    assert user.shows_colour(LIGHT.category(0), (2, 12, 0))


@pytest.mark.parametrize(("name", "text"), [("a.sql", CREATE + inserts(",".join(ROWS))), ("mobs.yaml", MOBS_YAML)])
def test_a_spawn_is_duplicated_and_deleted_by_the_keys(user, panel, tmp_path, name, text):
    user.open(path := write(tmp_path, text, name))
    user.click((-4, 8, 0))
    user.map.setFocus()
    user.keys("Ctrl+D")
    assert user.snapshot.document.id[user.snapshot.row] == 17187839
    user.window.model.hand.take(Tool.MOVE)
    user.drag((-4, 8, 0), (2, 20, 0))
    user.click((-4, 8, 0))
    user.keys("Del", "Ctrl+S")
    assert user.shows_colour(LIGHT.category(0), (2, 20, 0))
    assert not user.shows_colour(LIGHT.category(0), (-4, 8, 0))
    places = {row[0]: row[2] for row in listed(opened(path))}
    assert (places[17187839], 17186818 in places) == ([2, 0, 20], False)
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert path.read_bytes() == text.encode()


def test_regions_and_paths_are_drawn_and_unplaced_rows_are_only_listed(user, panel, tmp_path):
    write(tmp_path, MOBS_YAML, "mobs.yaml")
    write(tmp_path, REGIONS_YAML, "regions.yaml")
    user.open(tmp_path)
    inside, hole = (user.pixels()[tuple(user.map.pixel_of(p).astype(int)[::-1])] for p in ((23, 37, 0), (31, 24, 0)))
    assert inside[2] < hole[2] - 15
    assert user.shows_colour(LIGHT.category(7), (9, 9, 0))
    user.click((9, 9, 0))
    assert user.window.desk.inspector.title.text() == "Guard"
    panel.zone_sidebar.outline.search.setText("6820")
    user.qtbot.waitUntil(lambda: panel.zone_sidebar.outline.found.text() == "1 row found")


def test_go_to_finds_an_id_and_follows_a_zone(user, panel):
    assert user.go_to("17969155") == "Read as the id of Stone_Warden"
    assert (user.map.caption, user.numbers("server")) == ("Glimmer Hollow (291)", [12, 8, -6])
    user.go_to("!pos -120 -2 75 290")
    assert (user.map.caption, user.numbers("add-on")) == ("Sedgewater Fen (290)", [-120, 75, -2])
    assert user.map.sees((-120, 75, 0))


def test_b_keeps_its_place_in_the_ring_whatever_the_size_of_the_window(user, panel):
    for size in ((1280, 720), (1900, 1050)):
        user.window.resize(*size)
        user.show("topaz")
        apart_px = np.linalg.norm(np.subtract(*user.map.pixel_of([AT_A, AT_B])))
        assert apart_px / user.map.ring_px == pytest.approx(0.68)


def test_the_servers_are_shown_only_where_they_differ_until_asked(user, panel, tmp_path):
    assert "a:getFacingAngle(b)" in panel.comparison.toPlainText()
    assert "isBehind" not in panel.comparison.toPlainText()
    user.open(write(tmp_path, CREATE + inserts(*ROWS)))
    panel.views.setCurrentIndex(0)
    for numbers, text in ((panel.dial_sidebar.a_row, "0 0 0 0"), (panel.dial_sidebar.b_row, "0 0 5 0")):
        user.type_into(numbers.fields[0], text)
    assert "Lost sign" in panel.comparison.toPlainText()
    assert "Lua" not in panel.comparison.toPlainText()
    tick(user, panel.dial_sidebar.all_calls)
    assert "b:isBehind(a)" in panel.comparison.toPlainText()
    assert not panel.comparison.verticalScrollBar().maximum()


def test_what_pos_prints_can_be_pasted_into_a_row(user, panel):
    row = panel.dial_sidebar.b_row
    user.type_into(row.fields[1], "Ayame's position: X 40.5000  Y -2.0000  Z 20.0000")
    assert pair(panel) == (A, Entity(40.5, -2, 20, B.rotation))
    user.type_into(row.fields[0], "Ayame's position: X 1.0000  Y 2.0000  Z 3.0000  Rot 127  (Zone: 101)")
    assert pair(panel) == (A, Entity(1, 2, 3, 127))


def test_the_source_row_leads_on_the_dial_and_names_no_installed_path(user):
    facts = user.snapshot.inspection.facts
    assert [each.title for each in facts if each.leading] == ["Source row", "A and B, by the wiki"]
    assert ("file", "example/topaz/sql/mob_spawn_points.sql") in [row for each in facts for row in each.rows]
