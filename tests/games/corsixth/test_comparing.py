from tests.games.corsixth.building import POND, sound_plan
from tests.games.corsixth.tables import opened, real_map
from tests.games.corsixth.test_objects import object_file
from viewer import api
from viewer.games.corsixth.objects.changes import changes_by_grid
from viewer.rows.changes import Changes
from viewer.rows.taking_back import take_back


def changes(old, new):
    return [(c["change"], c["new"]["name"], c["new"]["position"], c["fields"]) for c in api.diff(old, new)]


def test_maps_are_compared_by_tile(tmp_path):
    plan = sound_plan()
    old = plan.save(tmp_path / "old.map")
    plan.lay(POND, 40, 21, 40, 21)
    plan.records[5, 5, 4], plan.parcels[5, 5], plan.cameras[0] = 113, 2, plan.heliports[0]
    assert changes(old, plan.save(tmp_path / "new.map")) == [
        ("moved", "camera", [25, 17], []),
        ("changed", "tile", [6, 6], ["west wall", "parcel"]),
        ("changed", "tile", [41, 22], ["floor", "passable"]),
    ]


def test_bits_that_the_game_does_not_use_are_no_change(reference):
    old, new = (real_map(reference, f"Wishinwell{when}.map") for when in (".before-fix", ""))
    assert [(name, fields) for _, name, _, fields in changes(old, new)] == [("heliport", [])] + [
        ("tile", ["hospital"])
    ] * 6


def test_tiles_that_are_only_shifted_otherwise_keep_their_partners(tmp_path):
    old, new = (
        object_file(tmp_path / str(x), f"footprint = {{ {{0, 0}}, {{1, 0}}, {{2, 0}} }}, use_position = {{{x}, 1}}")
        for x in (0, 1)
    )
    tiles = [change for change in api.diff(old, new) if change["new"]["field"] == "footprint"]
    assert [(change["distance"], change["fields"]) for change in tiles] == [(1, [])] * 3


def test_a_move_that_changes_the_own_tile_is_drawn_as_cause_and_effect_and_taken_back(tmp_path):
    path = object_file(tmp_path, "footprint = { {0, 0}, {1, 0} }, use_position = {0, 1}")
    old = opened(path)
    path.write_text(path.read_text().replace("{0, 1}", "{2, 1}"))
    found = Changes.between(old, new := opened(path))
    steps = {grid[1]: [(was, now) for _, was, now in moves] for grid, moves in changes_by_grid(found).items()}
    assert steps[True] == [((0, 1), (2, 1))]
    assert steps[False][:3] == [((0, 0), (-1, 0)), ((1, 0), (0, 0)), ((0, 1), (1, 1))]
    assert new.edited(take_back(found, 2))[0].texts[path].text == old.texts[path].text
