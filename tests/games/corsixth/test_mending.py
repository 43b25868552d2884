"""Moving markers and taking fixes, against maps that the test's own writer lays out."""

import numpy as np
import pytest

from tests.games.corsixth.building import sound_plan
from tests.games.corsixth.tables import opened, real_map
from tests.games.corsixth.test_objects import moved
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.corsixth.game import GAME


def fixed(hospital, code):
    (problem,) = (problem for problem in hospital.problems if problem.code == code)
    return hospital.edited(problem.fix)[0]


def test_moving_a_marker_changes_its_two_bytes(tmp_path):
    plan = sound_plan()
    plan.players = 2
    hospital = opened(path := plan.save(tmp_path / "a.map"))
    after = moved(moved(hospital, 0, (1.6, -0.4)), 3, (127, 127))
    plan.cameras[0], plan.heliports[1] = 13 * 128 + 15, 16383
    assert after.texts[path].encoded() == plan.to_bytes()
    assert GAME.load([path], Source(unsaved=after.unsaved)).rows.label[0] == "camera (16, 14)"
    with pytest.raises(InputError, match="off the map"):
        moved(hospital, 0, (-14, 0))
    assert "map editor" in hospital.writer.refusal(np.array([4]))


@pytest.mark.parametrize(
    ("code", "spoil"),
    [
        ("heliport-unset", lambda plan: plan.heliports.__setitem__(0, 0)),
        ("heliport-impassable", lambda plan: plan.heliports.__setitem__(0, 3 * 128 + 10)),
        ("heliport-off-map", lambda plan: plan.heliports.__setitem__(0, 65535)),
        ("hospital-outdoors", lambda plan: plan.records[21, 40:44, 7].fill(0)),
        ("object-not-created", lambda plan: plan.records[9, 8:10, 1].fill(4)),
        ("player-count", lambda plan: setattr(plan, "players", 0)),
    ],
)
def test_a_fix_gives_back_the_sound_map(tmp_path, code, spoil):
    spoil(plan := sound_plan())
    path = plan.save(tmp_path / "a.map")
    assert fixed(opened(path), code).texts[path].encoded() == sound_plan().to_bytes()


def test_the_fixes_are_those_that_the_games_authors_made(reference):
    before, after = (opened(real_map(reference, f"Wishinwell{when}.map")) for when in (".before-fix", ""))
    assert fixed(before, "heliport-unset").tiles.heliports == after.tiles.heliports
    before, after = (opened(real_map(reference, f"Hoppalong{when}.map")) for when in (".before-fix", ""))
    assert (fixed(before, "hospital-outdoors").tiles.records["setting"] == after.tiles.records["setting"]).all()
