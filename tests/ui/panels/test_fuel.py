from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QToolButton

from tests.games.fuel.models import PICKUP, TETRAHEDRON, convert, obj_lines, square_gltf, written, written_gltf
from tests.ui.looking import box_of, box_round, coloured, lies_on
from viewer.files.bundled import resource
from viewer.games.fuel.conversion import Misstep
from viewer.games.fuel.picks import MeshPick
from viewer.geometry.orbit import Orbit
from viewer.rows.selection import NOTHING
from viewer.ui.panels.fuel.probe_gizmo import ARROW_PX, RING_PX
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import LIGHT

# On the example: the lower front corner of its left side, and a point on that side.
CORNER, SIDE = (0.75, -1.6, 0.35), (0.75, -1.3, 0.95)


@pytest.fixture
def first_tab():
    return "fuel"


@pytest.fixture
def panel(user):
    return user.panel


def facts(user, title):
    return dict(next(each.rows for each in user.snapshot.inspection.facts if each.title.startswith(title)))


def in_each_system(user, quantity):
    rows = ((*name.split(", "), text) for name, text in facts(user, "This surface").items())
    return {system: text for name, system, text in rows if name == quantity}


def unfold_steps(user):
    press(user, user.panel.sidebar.steps_section.findChild(QToolButton))


def choose(user, choice, text):
    steps = choice.findText(text) - choice.currentIndex()
    for _ in range(abs(steps)):
        user.qtbot.keyClick(choice, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
    assert choice.currentText() == text


def press(user, widget):
    user.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, widget.height() // 2))


def picture(user, view):
    """The view at rest, without its heading and axes."""
    user.qtbot.waitUntil(lambda: not user.panel.camera.is_moving)
    return user.pixels(view.viewport())[70:-80, :-2]


def share_of_backs(user, view):
    red, green, blue = np.moveaxis(picture(user, view), -1, 0)
    return np.mean((blue > 1.5 * red) & (red > 1.4 * green))


def difference(user):
    source, target = (picture(user, view)[:, :300] for view in user.panel.views[:2])
    return np.mean(np.abs(source - target).max(axis=-1) > 60)


def test_a_click_on_the_ground_or_a_vertex_is_given_in_each_system(user, panel):
    user.click((1.8, -1, 0))
    assert user.numbers("FUEL") == [1.8, 0, 1]
    user.click_pixel(user.map.pixel_of(CORNER) + np.array([3, -3]))
    assert user.snapshot.inspection.title.startswith("Vertex")
    assert user.numbers("Blender") == [0.75, -1.6, 0.35]
    assert user.numbers("FUEL") == [0.75, 0.35, 1.6]
    assert user.numbers("Direct3D 9") == [0.75, 0.35, -1.6]
    assert in_each_system(user, "normal")["FUEL"] == "1, 0, 0"
    assert in_each_system(user, "tangent") == {
        "Blender": "0, 1, 0; w +1",
        "FUEL": "0, 0, -1; w +1",
        "Direct3D 9": "0, 0, 1; w -1",
    }
    assert in_each_system(user, "UV") == {
        "Blender": "0.0156, 0.7656",
        "FUEL": "0.0156, 0.2344",
        "Direct3D 9": "0.0156, 0.2344",
    }
    assert facts(user, "As FUEL stores")["normal bytes"] == "128, 128, 255 (z, y, x)"
    assert facts(user, "As FUEL stores")["debug menu"] == "East 0.00075 km\nSouth 0.0016 km\nAlt 0.35 m"


def test_the_third_view_is_direct3d_9(user, panel):
    press(user, panel.sidebar.d3d9)
    user.qtbot.waitUntil(lambda: panel.maps[0].width() < 250)
    user.click(CORNER, panel.maps[2])
    assert user.numbers("Direct3D 9") == [0.75, 0.35, -1.6]
    assert share_of_backs(user, panel.maps[2]) < 0.002


def test_a_face_clicked_in_the_target_has_its_order_reversed(user, panel):
    user.click(SIDE, panel.views[1])
    assert in_each_system(user, "index order") == {
        "Blender": "0 → 2 → 3",
        "FUEL": "3 → 2 → 0",
        "Direct3D 9": "3 → 2 → 0",
    }
    assert user.shows_colour("#c0269e", (0.75, 1, 1.1), view=panel.views[1])


def test_the_views_orbit_and_zoom_together_and_leave_the_probe(user, panel):
    before, probe = user.map.pixel_of(CORNER), user.snapshot.probe
    user.drag_pixels((30, 90), (90, 110), panel.views[1])
    user.wheel((100, 100), 2, panel.views[1])
    assert np.abs(user.map.pixel_of(CORNER) - before).max() > 20
    assert_allclose(user.map.pixel_of(CORNER), panel.views[1].pixel_of(CORNER), atol=2)
    assert user.snapshot.probe is probe
    press(user, panel.viewpoints["Top"])
    assert_allclose(user.map.pixel_of((0, 0, 0)), user.map.pixel_of((0, 0, 5)))


def test_an_arrow_slides_the_probe_along_its_axis_and_a_ring_turns_it(user, panel):
    user.go_to("0 1 0")
    view, start = panel.views[1], np.array([0, 0, 1.0])
    per_px = 1 / view.pixels_from_compass.scale
    grip = start + np.array([0, -0.9 * ARROW_PX * per_px, 0])
    user.drag_pixels(view.pixel_of(grip), view.pixel_of(grip + np.array([0, -0.5, 0])), view)
    assert user.numbers("FUEL") == [0, 1, 0.5]
    press(user, panel.viewpoints["Top"])
    centre = user.snapshot.probe.position
    user.drag(*(centre + RING_PX * per_px * np.array([[0.6, 0.8, 0], [-0.8, 0.6, 0]])), view)
    assert facts(user, "Rotation, as each") == {
        "Blender": "0, 0, 90 (x, y, z)\n0.7071, 0, 0, 0.7071 (wxyz)",
        "FUEL": "0, 0.7071, 0, 0.7071 (xyzw)",
        "Direct3D 9": "-90, 0, 0 (yaw, pitch, roll)\n0, -0.7071, 0, 0.7071 (xyzw)",
    }


def test_the_target_looks_like_the_source_until_a_step_is_left_out(user, panel):
    user.go_to("0 -50 0")
    panel.fit()
    assert difference(user) < 0.01
    for step in (Misstep.ORDER_KEPT, Misstep.V_KEPT, Misstep.NODES_IGNORED):
        press(user, panel.sidebar.steps[step])
        assert difference(user) > 0.02
        assert (share_of_backs(user, panel.views[1]) > 0.1) == (step is Misstep.ORDER_KEPT)
        press(user, panel.sidebar.steps[step])
    for way in ("Leave the axes alone", "Only swap y and z"):
        choose(user, panel.sidebar.axes, way)
        assert difference(user) > 0.02
        assert share_of_backs(user, panel.views[1]) < 0.002


def test_normals_taken_like_points_lean_on_the_stretched_cab(user, panel):
    user.click((0.2, -0.85, 1.2375))
    press(user, panel.sidebar.steps[Misstep.NORMALS_AS_POINTS])
    assert in_each_system(user, "normal")["FUEL"] == "0, 0.824, 0.567"
    assert facts(user, "By your steps")["normal"] == "(0, -0.567, 0.824) becomes (0, 0.567, 0.824)"
    assert panel.sidebar.normals.isChecked()


def test_the_slider_starts_from_the_files_own_numbers(user, panel):
    user.press(Qt.Key.Key_Home, view=panel.player.slider)
    assert_allclose(panel.views[1].stage.compass_from_file.points((1, 2, 3)), (1, -3, 2))
    assert share_of_backs(user, panel.views[1]) > 0.05
    user.press(Qt.Key.Key_End, view=panel.player.slider)
    assert panel.player.words.text() == "reverse faces, flip V, turn -90° about X"


def test_a_uv_is_linked_between_the_squares_and_the_model(user, panel):
    user.click((0.25, 0.875), panel.uv_views[1])
    assert_allclose([square.uv for square in panel.uv_views], [(0.25, 0.875), (0.25, 0.125)])
    assert user.shows_colour("#c0269e", (0.25, 0.875), view=panel.uv_views[0])
    assert user.numbers("Blender") == [0.75, pytest.approx(-1.6 + 3.2 * 60 / 248, abs=1e-3), 0.725]


def test_a_fuel_file_is_right_side_out_only_while_the_setting_says_fuel(user, panel, tmp_path):
    user.open(convert(PICKUP, tmp_path / "fuel.obj", "blender", "fuel"))
    assert (panel.sidebar.source.currentText(), share_of_backs(user, user.map) < 0.002) == ("FUEL", True)
    choose(user, panel.sidebar.source, "Blender")
    assert share_of_backs(user, user.map) > 0.05
    assert user.window.desk.problems.heading.text() == "Problems: 1 error"
    choose(user, panel.sidebar.source, "FUEL")
    assert share_of_backs(user, user.map) < 0.002
    red, _, blue = np.moveaxis(picture(user, user.map), -1, 0)
    assert np.mean(red > 2 * blue) > 0.02  # Its yellow paint: a blank view has no backs either.
    assert user.window.desk.problems.heading.text() == "Problems: none"
    assert isinstance(user.snapshot.inspected, MeshPick)


def test_the_hole_in_a_concave_polygon_is_not_filled(user, panel, reference):
    user.open(reference / "fuel/data/obj/concave_polygon.obj")
    choose(user, panel.sidebar.source, "Blender")
    press(user, panel.viewpoints["Side"])
    user.click((-1.146, 2.4, 2.35))
    assert user.snapshot.selection == NOTHING
    user.click((-1.146, 3.1, 2.41))
    assert user.snapshot.selection.face == 0


def test_the_users_own_convention_is_a_frame_with_a_command(user, panel):
    choose(user, panel.sidebar.target, "Custom")
    choose(user, panel.sidebar.custom.choices["right"], "-X")
    user.type_into(panel.sidebar.custom.unit.fields[0], "0.5")
    user.go_to("blender 1 2 3")
    assert user.numbers("Custom") == [-2, 4, 6]
    assert (
        "--to custom:right=-x,up=+z,forward=+y,unit=0.5,"
        in user.tab.game.inspector.copies(user.snapshot)["Command for this conversion"]
    )


def test_keeping_the_front_changes_unitys_numbers_and_not_the_picture(user, panel):
    choose(user, panel.sidebar.target, "Unity")
    choose(user, panel.sidebar.forward, "the model's front")
    user.go_to("blender 1 2 3")
    assert user.numbers("Unity") == [-1, 3, -2]
    assert share_of_backs(user, panel.views[1]) < 0.002


def test_export_writes_the_right_conversion_whatever_is_switched_off(user, panel, tmp_path, monkeypatch):
    user.open(written(tmp_path, TETRAHEDRON))
    unfold_steps(user)
    press(user, panel.sidebar.steps[Misstep.ORDER_KEPT])
    assert user.snapshot.settings.mistakes == {Misstep.ORDER_KEPT}
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.obj"), ""))
    press(user, panel.export)
    user.qtbot.waitUntil((tmp_path / "out.obj").exists)
    assert obj_lines(tmp_path / "out.obj", "v")[2] == ["0", "2", "0"]
    assert obj_lines(tmp_path / "out.obj", "f")[0] == ["2", "3", "1"]


def test_a_users_file_opens_on_its_source_line_with_the_teaching_folded(user, panel, tmp_path):
    teaching = (panel.sidebar.axes, panel.player)
    assert all(each.isVisible() for each in (*teaching, *panel.uv_views))
    user.open(written(tmp_path, TETRAHEDRON))
    assert not any(each.isVisible() for each in (*teaching, *panel.uv_views))
    user.go_to("face 2")
    assert [each.rows for each in user.snapshot.inspection.facts if each.leading] == [(("line 6", "f 1 2 4"),)]
    assert facts(user, "From OpenGL to FUEL") == {"index order": "(1 → 2 → 4) becomes (4 → 2 → 1)"}
    unfold_steps(user)
    assert all(each.isVisible() for each in teaching)
    press(user, panel.sidebar.steps[Misstep.ORDER_KEPT])
    assert share_of_backs(user, panel.views[1]) > 0.05
    unfold_steps(user)
    assert share_of_backs(user, panel.views[1]) < 0.002


def test_go_to_reads_fuels_own_forms(user, panel):
    for text, expected in {
        "EMD_SetCheckpoint 1 2 3 0 0.7071 0 0.7071": [1, 2, 3],
        "East (km) -51.433 South (km) -30.439 Alt (m) 783": [-51433, 783, -30439],
        "v 1 2 3": [1, 3, -2],
    }.items():
        user.go_to(text)
        assert user.numbers("FUEL") == expected
        assert user.map.sees(user.snapshot.probe.position)
    assert user.snapshot.probe.bearing_deg == pytest.approx(270)
    assert "no face 999" in user.go_to("face 999")


def test_a_model_with_no_size_or_far_from_the_origin_is_drawn(user, panel, tmp_path):
    user.open(written(tmp_path, "v 1 1 1\nf 1 1 1\n", "speck.obj"))
    assert share_of_backs(user, user.map) == 0
    user.open(written(tmp_path, "v 65000 0 0\nv 65000 1 0\nv 65001 0 0\nf 1 2 3\n"))
    assert share_of_backs(user, user.map) > 0.05


def test_a_model_opens_on_a_textured_face_and_is_described_in_its_own_terms(user, panel, reference):
    user.open(reference / "fuel/data/gltf/TextureCoordinateTest.glb")
    assert user.window.status.message.text().endswith("10 faces in 5 nodes")
    assert "drag to orbit" in user.window.status.readout.text()
    assert "glTF" in in_each_system(user, "UV")


def reloaded(user, folder, text, name="model.obj"):
    before = user.snapshot.document
    written(folder, text, name)
    user.qtbot.waitUntil(lambda: user.snapshot.document is not before)
    return user.snapshot


def test_a_pick_outlives_a_reload_for_as_long_as_its_face_does(user, panel, tmp_path):
    user.open(written(tmp_path, TETRAHEDRON))
    user.go_to("vertex 4")
    longer = TETRAHEDRON.replace("v 0 0 3", "v 0 0 5").replace("f 1 3 2", "f 1 3 2 2")
    assert reloaded(user, tmp_path, longer).inspection.title == "Vertex 4, on face 2"
    assert user.numbers("OpenGL") == [0, 0, 5]
    assert reloaded(user, tmp_path, TETRAHEDRON.partition("f 1 2 4")[0]).inspection.title == "Probe"


def test_a_companion_that_arrives_or_changes_is_read(user, panel, tmp_path):
    user.open(written(tmp_path, "mtllib paint.mtl\nusemtl body\n" + TETRAHEDRON))
    assert [problem.code for problem in user.snapshot.problems] == ["missing-companion"]
    assert reloaded(user, tmp_path, "newmtl body\nKd 1 0 0\n", "paint.mtl").problems == []
    mesh = reloaded(user, tmp_path, "newmtl body\nKd 0 1 0\n", "paint.mtl").document.mesh
    assert mesh.materials[1].colour == (0, 1, 0)


def test_an_importer_is_chosen_and_the_inspector_and_go_to_speak_its_engines_angles(user, panel):
    choose(user, panel.sidebar.via, "Send to Unreal")
    user.go_to("blender 1 2 3")
    assert user.numbers("Unreal") == [100, -200, 300]
    assert share_of_backs(user, panel.views[1]) < 0.002
    for text in (
        "blender euler 10 20 30",
        "(Pitch=-20.000000,Yaw=-30.000000,Roll=10.000000)",
        "P=-20 Y=-30 R=10",
        "unreal.Rotator(10, -20, -30)",
        "<Euler (x=0.174533, y=0.349066, z=0.523599), order='XYZ'>",
        "Quaternion.Euler(9.3913f, -26.5488f, 20.2836f);",
        "rotation_degrees = Vector3(9.3913, 26.5488, -20.2836)",
    ):
        user.type_into(user.rows()["Unreal °"].fields[0], "0 0 0")
        assert "a rotation" in user.go_to(text)
        assert (user.numbers("Blender °"), user.numbers("Unreal °")) == ([10, 20, 30], [-20, -30, 10])
    assert [field.letter for field in user.rows()["Unreal °"].fields[:3]] == ["pitch", "yaw", "roll"]
    assert "--via send-to-unreal" in user.tab.game.inspector.copies(user.snapshot)["Command for this conversion"]


def test_the_gizmo_plays_the_first_turn_first(user, panel):
    user.go_to("blender 0 0 1")
    press(user, panel.sidebar.turns)
    user.go_to("blender euler 90 0 90")
    view, centre = panel.views[0], user.snapshot.probe.position
    reach = 0.8 * ARROW_PX / view.pixels_from_compass.scale
    for played, z_axis in ((0, (0, 0, 1)), (34, (0, -1, 0)), (100, (1, 0, 0))):
        panel.turns_player.slider.setValue(played)
        assert user.shows_colour(LIGHT.z, centre + reach * np.array(z_axis), view=view)
    assert not user.tab.game.inspector.quantities(user.snapshot)["gimbal_lock"]
    user.go_to("blender euler 10 90 30")
    assert user.tab.game.inspector.quantities(user.snapshot)["gimbal_lock"]


def test_what_cannot_be_converted_is_refused_before_any_question(user, panel, tmp_path):
    root = square_gltf() | {"nodes": [{"mesh": 0, "scale": [2, 2, 2], "extensions": {"MSFT_lod": {}}}]}
    user.open(written_gltf(tmp_path, root))
    press(user, panel.export)
    (box,) = panel.findChildren(QMessageBox)
    assert "'MSFT_lod'" in box.text()
    box.close()


def test_a_file_in_a_convention_of_the_users_own_reopens_in_it(user, panel, tmp_path):
    user.open(convert(PICKUP, tmp_path / "own.obj", "blender", "custom:up=-y,forward=+z,unit=0.5,winding=cw"))
    user.go_to("blender 1 2 3")
    assert (panel.sidebar.source.currentText(), user.numbers("Custom")) == ("Custom", [2, -6, 4])
    assert share_of_backs(user, user.map) < 0.002


def test_diagnose_offers_this_tabs_frames_first_and_takes_angles(user, panel):
    choose(user, panel.sidebar.target, "Unreal")
    user.window.coach.diagnose()
    card = user.window.coach.card
    choose(user, card.kind, "Euler angles")
    offered = [card.target.itemText(index) for index in range(card.target.count())]
    assert offered.index("godot") < offered.index("swg.world")
    assert card.got.placeholderText() == "I got: pitch yaw roll"
    card.given.setText("10 20 30")
    user.type_into(card.got, "P=-20 Y=-30 R=10")
    assert "Send to Unreal" in card.findings.text().replace("\u200b", "")


def test_a_model_opens_with_no_step_left_out(user):
    user.tab.configure(replace(user.snapshot.settings, mistakes=frozenset(Misstep), played=0.5))
    user.open(resource("examples", "fuel", "pickup.obj"))
    assert (user.snapshot.settings.mistakes, user.snapshot.settings.played) == (frozenset(), 1)


def test_a_turned_model_is_drawn_from_a_draft_until_the_sharp_picture_comes(user, panel):
    settle(user.window)
    panel.camera.turn_to(Orbit(50, 10))
    draft = user.pixels()
    settle(user.window)
    assert 0.001 < (np.abs(user.pixels() - draft).max(axis=-1) > 30).mean() < 0.1


def test_the_gizmo_s_arrows_and_the_uv_dot_are_where_the_numbers_say(user, panel):
    settle(user.window)
    probe = user.snapshot.probe.position
    # East, north and up are x, y and z in Blender, and x, -z and y in FUEL.
    colours = ({LIGHT.x: (1, 0, 0), LIGHT.z: (0, 0, 1)}, {LIGHT.x: (1, 0, 0), LIGHT.y: (0, 0, 1), LIGHT.z: (0, -1, 0)})
    for view, arrows in zip(panel.views, colours, strict=False):
        pixels, reach = user.pixels(view.viewport()), 0.9 * ARROW_PX / view.pixels_from_compass.scale
        for colour, direction in arrows.items():
            assert all(lies_on(coloured(pixels, colour, 40), view.pixel_of(probe + reach * np.array(direction)), 1))
    for square in panel.uv_views:
        dot = box_of(coloured(user.pixels(square.viewport()), LIGHT.probe))
        assert dot == pytest.approx(box_round(square.pixel_of((0.339, 0.911)), 4), abs=2)


def test_the_rings_of_euler_turns_are_round_the_probe(user, panel):
    press(user, panel.sidebar.turns)
    panel.camera.turn_to(Orbit(0, 90))
    settle(user.window)
    view = panel.views[0]
    # Blender's last turn is about z, so from above its ring, the outermost, is a circle.
    red, _, blue = np.moveaxis(user.pixels(view.viewport()), -1, 0)
    turns = np.radians(np.arange(10, 360, 45))
    rim = view.pixel_of(user.snapshot.probe.position) + 108 * np.column_stack([np.cos(turns), np.sin(turns)])
    assert all(lies_on(blue - red > 40, rim))


def test_a_picked_face_is_outlined_through_its_corners(user, panel, tmp_path):
    user.open(written(tmp_path, "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n"))
    user.tab.select(MeshPick(0))
    settle(user.window)
    view = panel.views[0]
    on_edges = view.stage.compass_from_file.points([(0.5, 0, 0), (0, 1.5, 0), (0.4, 1.6, 0), (1.2, 0.3, 0)])
    outline = coloured(user.pixels(view.viewport()), LIGHT.probe, 60)
    assert lies_on(outline, view.pixel_of(on_edges)) == [True, True, True, False]
