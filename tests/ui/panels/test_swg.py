import pytest
from PySide6.QtCore import Qt

from tests.games.swg.tables import HOUSE, HOUSE_ROWS, SERVER, node, row, world_snapshot, write
from viewer.games.surroundings import at_this_spot
from viewer.games.swg.copies import CLIENT, UNLISTED
from viewer.ui.widgets.theme import LIGHT, mixed


def test_the_example_opens_on_a_terminal_in_its_cell_building_tile_and_world(user):
    assert user.window.desk.inspector.title.text() == "terminal_space"
    assert user.numbers("cell 4") == [9, 0.6, 48]
    # The starport stands at (3540, -4820) with yaw 35: x' = 9 cos 35 + 48 sin 35, z' = -9 sin 35 + 48 cos 35.
    assert user.numbers("world") == pytest.approx([3574.904, 12.6, -4785.843], abs=1e-3)
    planted = {
        "duplicate-id",
        "missing-container",
        "cell-index-zero",
        "far-from-building",
        "quaternion-not-unit",
        "moved-cell",
        "buried",
        "wrong-room",
    }
    assert {problem.code for problem in user.snapshot.document.problems} == planted


def test_zoom_from_the_real_planet_into_mos_eisley_and_click_a_terminal(user, reference):
    user.open(reference / SERVER / "buildout/tatooine")
    terminal = (3561.607, -4795.776, 5.639)
    assert user.map.sees([(-8192, -8192, 0), (8192, 8192, 0)])
    assert not user.panel.layers.switches[UNLISTED].isChecked()
    user.wheel(user.map.pixel_of(terminal), 20)
    assert user.shows_colour(LIGHT.category(1), terminal)
    user.click(terminal)
    assert user.window.desk.inspector.subtitle.text().startswith("tatooine_6_2_ws.tab:138")
    assert user.numbers("cell 4") == user.numbers("building") == [6.415, 0.639, 57.26]
    assert user.numbers("tile 6_2") == [1513.607, 5.639, 1348.224]
    assert (user.numbers("world"), user.numbers("yaw")) == ([3561.607, 5.639, -4795.776], [-0.963])
    assert "1513.607 + 2048" in user.window.desk.inspector.working.toPlainText()


def test_the_wikis_grid_is_shown_beside_the_engines(user, qtbot):
    user.click((5000, -5000, 0))
    qtbot.keyClick(user.panel.grid, Qt.Key.Key_Down)
    assert (user.numbers("tile 7_2")[::2], user.numbers("wiki tile 7_2")[::2]) == ([904, 1144], [1160, 760])


def test_a_second_click_takes_the_next_of_a_stack(user, tmp_path):
    user.open(write(tmp_path, [*HOUSE_ROWS, *(row(-n, at=(900, n, 900)) for n in (1, 2, 3))]))
    heights = []
    for _ in range(4):
        user.click((900, 900, 0))
        heights.append(user.numbers("world")[1])
    assert heights == [1, 2, 3, 1]
    user.press(Qt.Key.Key_Escape)
    assert user.snapshot.row is None


def test_many_rows_are_drawn_where_they_are_and_can_be_picked(user, tmp_path):
    user.open(
        write(
            tmp_path,
            [row(-1 - n, at=(100 + n % 50, 0, 100 + n // 50)) for n in range(2000)] + [row(9, at=(1500, 0, 700))],
        )
    )
    assert user.shows_colour(LIGHT.category(3), (1500, 700, 0), within_px=1)
    assert not user.shows_colour(LIGHT.category(3), (700, 1500, 0))
    user.click((1500, 700, 0))
    assert user.snapshot.row == 2000


def test_a_building_stands_out_from_a_crowd(user, tmp_path):
    crowd = [row(-1 - n, at=(80 + n % 40, 0, 180 + n // 40)) for n in range(1600)]
    user.open(write(tmp_path, [*HOUSE_ROWS, *crowd]))
    user.click((1500, 1500, 0))
    x, y = user.map.pixel_of((100, 200, 0))
    assert user.shows_colour(LIGHT.category(0), user.map.point_at((x - 3, y)), within_px=1)


def test_a_buildings_plan_is_in_its_own_frame(user):
    user.panel.enter.trigger()
    origin, terminal = user.map.pixel_of([(3540, -4820, 12), (3574.904, -4785.843, 12.6)])
    right, down = terminal - origin
    assert right / -down == pytest.approx(9 / 48, abs=1e-4)
    assert user.shows_colour(
        LIGHT.category(4),
        user.snapshot.tree.transform("compass", user.snapshot.inspection.frames[0]).points((-9, 0.6, 48)),
    )
    user.click_pixel(origin + 0.5 * (terminal - origin))
    assert user.numbers("building")[::2] == [4.5, 24]
    user.press(Qt.Key.Key_Escape)
    assert not user.snapshot.settings.entered


@pytest.mark.parametrize(
    ("text", "count"),
    [("terminal_space", 1), ("7000015", 1), ("ticket_terminal", 1), ("point_name ford", 1), ("lantern", 6)],
)
def test_the_outline_is_searched_by_template_id_script_or_objvar(user, qtbot, text, count):
    outline = user.panel.outline
    outline.search.setText(text)
    qtbot.waitUntil(lambda: outline.found.text().startswith(f"{count} row"))


def test_the_outline_and_the_map_stay_in_step(user, qtbot):
    tree = user.panel.outline.tree
    qtbot.waitUntil(lambda: tree.currentIndex().data() == "terminal_space")
    assert tree.currentIndex().parent().data() == "cell 4 hall"
    qtbot.keyClick(tree, Qt.Key.Key_Down)
    assert user.window.desk.inspector.title.text() == "terminal_travel"


def test_the_outline_runs_from_the_tile_down_with_buildings_first_and_the_selection_in_the_middle(user, qtbot):
    tree = user.panel.outline.tree
    qtbot.waitUntil(lambda: tree.currentIndex().data() == "terminal_space")
    building = tree.currentIndex().parent().parent()
    tile = building.parent()
    assert [node.data() for node in (tile, building)] == [
        "tile 6_2 · Dustwell",
        "starport",
    ]
    holds_cells = [tree.model().hasChildren(building.siblingAtRow(n)) for n in range(tree.model().rowCount(tile))]
    assert holds_cells == sorted(holds_cells, reverse=True)
    assert tree.visualRect(tree.currentIndex()).center().y() == pytest.approx(tree.viewport().height() / 2, abs=30)


def test_the_trail_leads_from_the_planet_down_to_the_town_and_back_out_of_a_building(user):
    trail, starport, corner = user.panel.trail, (3540, -4820, 12), (2048, -6144, 0)
    assert [step.iconText() for step in (trail.to_scene, trail.to_area, trail.to_probe)] == [
        "tessara",
        "tile 6_2",
        "Dustwell",
    ]
    trail.to_area.trigger()
    assert user.map.sees([corner, (4096, -4096, 0)])
    assert not user.map.sees((0, 0, 0))
    trail.to_probe.trigger()
    assert user.map.sees(starport)
    assert not user.map.sees(corner)
    user.panel.enter.trigger()
    trail.to_scene.trigger()
    assert not user.snapshot.settings.entered
    assert user.map.sees([(-8192, -8192, 0), (8192, 8192, 0)])


def test_a_probe_far_from_the_selection_is_shown_in_its_own_tile_and_not_in_the_selections_room(user):
    user.type_into(user.rows()["world"].fields[0], "-100 0 100")
    assert user.snapshot.inspection.frames == ("swg.tile.4_5", "swg.world")


def test_ids_are_checked_against_the_other_scenes_and_the_finding_follows_edits(user, qtbot, tmp_path):
    write(tmp_path / "buildout/mars", [row(3)], "mars_1_1.tab")
    user.open(write(tmp_path / "buildout/moon", [row(-1), *HOUSE_ROWS]))
    user.panel.check_ids.trigger()
    qtbot.waitUntil(lambda: user.window.desk.problems.heading.text() == "Problems: 1 warning")
    user.go_to("moon_5_5.tab:3")
    user.window.commands.rows.delete.trigger()
    (problem,) = user.snapshot.problems
    assert (problem.code, problem.line, problem.row) == ("id-in-two-scenes", 5, 2)
    assert "mars_1_1.tab:3" in problem.message
    user.will_answer("Discard")
    user.window.desk.opener.reload(user.tab)
    user.open()
    assert [(problem.code, problem.line) for problem in user.snapshot.problems] == [("id-in-two-scenes", 6)]


def test_a_click_on_a_problem_goes_to_it_and_its_fix_mends_it(user, qtbot):
    view = user.window.desk.problems
    user.choose_problem("far-from-building")
    assert user.window.desk.inspector.title.text() == "terminal_mission"
    assert user.map.sees(user.snapshot.probe.position)
    view.fix_button.click()
    assert user.numbers("cell 4") == pytest.approx([12, 0.6, 30], abs=0.01)
    qtbot.waitUntil(lambda: view.heading.text().startswith("Problems: 3 errors"))


def test_a_waypoint_where_a_thing_is_missed_names_the_row_that_went_astray(user):
    user.go_to("/waypoint 3567 -4802")
    spot = at_this_spot(user.snapshot)
    assert dict(spot.rows)["astray"].startswith("terminal_mission, tessara_6_2_ws.tab:21 belongs here")


def test_a_click_on_a_dropped_rows_problem_goes_to_where_it_was_meant(user, tmp_path):
    write(tmp_path, [row(-1, 2, cell=1, at=(0, 0, 30))], "moon_5_5_ws.tab")
    user.open(write(tmp_path, HOUSE_ROWS).parent)
    user.choose_problem("missing-container")
    assert user.numbers("world") == [130, 5, 200]


def test_a_row_is_moved_into_a_chosen_cell(user, tmp_path):
    user.open(write(tmp_path, [*HOUSE_ROWS, row(-1, at=(120, 5, 190))]))
    user.go_to("moon_5_5.tab:6")
    user.will_answer("house: cell 1")
    user.panel.into_cell.trigger()
    assert (user.numbers("cell 1"), user.numbers("world")) == ([10, 0, 20], [120, 5, 190])


def test_an_unknown_origin_can_be_typed(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS, "party.tab"))
    user.tab.select(2)
    assert "origin is unknown" in user.window.desk.inspector.notice.text()
    user.type_into(user.panel.corner.fields[0], "1000 -1000")
    assert user.numbers("world") == [1110, 6, -800]
    user.window.desk.opener.reload(user.tab)
    user.open()
    assert user.numbers("world") == [1110, 6, -800]


def test_a_waypoint_without_a_height_is_measured_along_the_ground(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    user.go_to("/waypoint 111 200")
    assert user.window.desk.inspector.subtitle.text() == "1 m from chair, moon_5_5.tab:5"


@pytest.mark.parametrize("far", ["3e38", "-3e38", "1e20", "1e12", "1e-45", "nan"])
@pytest.mark.parametrize("line", [3, 5])
def test_a_row_at_any_distance_is_drawn(user, tmp_path, far, line):
    user.open(write(tmp_path, [row(1, 0, HOUSE, 0, (far, 5, far)), *HOUSE_ROWS[1:]]))
    user.go_to(f"moon_5_5.tab:{line}")
    for show in (user.panel.trail.to_probe.trigger, lambda: user.map.zoom(1e3), user.panel.enter.trigger):
        show()
        lowest, highest = user.map.plane_bounds
        assert (lowest < highest).all()
        assert not user.window.grab().isNull()


def test_room_names_join_a_table_and_leave_the_view_and_the_selection(user, tmp_path):
    user.open(write(tmp_path, [*HOUSE_ROWS, row(-1, at=(120, 5, 190))]))
    user.go_to("moon_5_5.tab:6")
    user.panel.trail.to_probe.trigger()
    names = "building\tindex\tname\tneighbors\n"
    user.open(write(tmp_path, ["object/building/shared_house.iff\t1\thall\t[]\n"], "building_cells.sdb", names))
    assert (user.snapshot.document.name_of(1), user.snapshot.row) == ("cell 1 hall", 3)
    assert user.map.sees((120, 190, 0))
    assert not user.map.sees((2000, 2000, 0))


def test_the_community_wikis_map_is_off_on_the_users_files_and_one_click_away(user, tmp_path):
    border, tint = (-3000, 7840, 0), mixed(LIGHT.land, LIGHT.warning, 0.22)
    assert user.panel.wiki.isChecked()
    write(tmp_path, [row(-1)], "moon_1_1.tab")
    user.open(write(tmp_path, HOUSE_ROWS).parent)
    assert not user.shows_colour(tint, border)
    assert not user.panel.grid.isVisible()
    user.panel.wiki.click()
    assert user.shows_colour(tint, border)
    assert "swg.wiki-tile.5_5" in user.snapshot.inspection.frames


def test_the_source_row_leads_with_its_place_and_its_text(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    user.tab.select(2)
    (source,) = (facts for facts in user.snapshot.inspection.facts if facts.leading)
    (_, place), (_, text) = source.rows
    assert place.startswith("moon_5_5.tab:5")
    assert text.split() == HOUSE_ROWS[2].split()


@pytest.mark.parametrize("template", ["object/a.iff", f"object/tangible/{'long_' * 20}.iff"])
def test_the_source_row_breaks_between_its_groups_of_columns(user, tmp_path, template):
    quat = ("0.707107", "-0.000123", "-0.707107", "0.000456")
    user.open(write(tmp_path, [row(-1, 0, template, 0, (1513.61, 5.639, 1348.22), quat)]))
    user.tab.select(0)
    (source,) = (facts for facts in user.snapshot.inspection.facts if facts.leading)
    unbroken = [piece.strip("…").split() for piece in source.rows[1][1].split(" ")]
    assert unbroken[4:6] == [["1513.61", "5.639", "1348.22"], list(quat)]


def test_the_clients_copy_joins_the_scene_and_only_what_the_server_lacks_shows(user, tmp_path):
    user.open(write(tmp_path, [row(1, 0, HOUSE, 0, (100, 5, 200)), row(-1, at=(120, 5, 190))]))
    user.go_to("moon_5_5.tab:4")
    user.window.commands.rows.delete.trigger()
    nodes = node(1, 0, (100, 5, 200)), node(2, 0, (150, 5, 230))
    (client := tmp_path / "moon.ws").write_bytes(world_snapshot(["object/building/shared_house.iff"], *nodes))
    user.open(client)
    assert user.map.caption.endswith("1 paired; 0 moved, 0 missing, 1 extra")
    assert user.tab.undo_stack.count() == 1
    assert not user.map.sees((2000, 2000, 0))
    assert user.shows_colour(LIGHT.error, (150, 230, 0), within_px=10)
    user.click((150, 230, 0))
    assert (user.snapshot.document.rows.id_of(user.snapshot.row), CLIENT in user.snapshot.hidden_layers) == (2, True)


def test_a_row_is_moved_outdoors_and_stays_selected(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    user.go_to("moon_5_5.tab:5")
    user.panel.outdoors.trigger()
    assert (user.numbers("world"), "cell 1" in user.rows(), user.snapshot.row) == ([110, 6, 200], False, 2)
    assert not user.panel.outdoors.isEnabled()
