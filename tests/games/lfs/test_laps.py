from dataclasses import replace

import numpy as np
import pytest

from tests.games.lfs.circling import circling, round_track
from viewer.files.source import Source
from viewer.games.lfs.channels import CHANNELS
from viewer.games.lfs.game import GAME
from viewer.games.lfs.ghost import Ghost
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.splitting import fastest, split
from viewer.games.lfs.traces import of_ghost

TRACK = round_track()


def captions(lap, track=TRACK):
    return [timed.caption for timed in split(lap, track)]


@pytest.mark.parametrize("step_s", [0.01, 0.1])
def test_laps_are_timed_between_samples(step_s):
    """It is on the line at 5.003, 25.127 and 86.36 s, at a twentieth of a turn a second."""
    times_s = [0, 7.003, 23.127, 27.127, 84.36, 90.36]
    laps = split(circling(times_s, [-0.25, 0.1, 0.9, 1.1, 1.9, 2.2], step_s=step_s), TRACK)
    assert [lap.name for lap in laps] == ["Out lap 1", "Lap 1", "Lap 2", "Lap 3"]
    assert [lap.time_s for lap in laps if lap.is_whole] == pytest.approx([20.124, 61.233], abs=0.001)
    assert (fastest(laps).caption, laps[3].caption) == ("Lap 1, 0:20.12", "Lap 3, unfinished")


def test_the_real_lap_has_the_time_that_the_game_gave_it(reference):
    data = reference / "lfs/data"
    (lap,) = GAME.open([data / "test1.raf", data / "BL1.pth"], Source()).laps
    assert (lap.time_s, len(lap.lap)) == (pytest.approx(95.860, abs=0.003), 9586)
    assert [lap.name for lap in GAME.open([data / "test1.raf", data / "BL1R.pth"], Source()).laps] == ["Out lap 1"]


def test_reversing_over_the_line_or_passing_wide_of_it_ends_no_lap():
    dithering = circling([0, 2, 3, 5, 6, 26, 30], [-0.1, 0, 0.02, -0.02, 0, 1, 1.2])
    assert captions(dithering) == ["Out lap 1", "Lap 1, 0:24.00", "Lap 2, unfinished"]
    assert captions(circling([0, 50], [-0.1, 2.4], radius_m=130)) == ["Out lap 1"]


def test_a_restart_ends_a_lap_untimed_and_without_a_loop_only_restarts_split():
    samples = np.concatenate([circling([0, 10], [0, 0.5]).samples, circling([11, 35], [-0.2, 1]).samples])
    samples["run"] = samples["time_s"] > 10.5
    assert captions(Lap("", samples)) == ["Lap 1, unfinished", "Out lap 1", "Lap 2, 0:20.00"]
    assert captions(Lap("", samples), None) == captions(Lap("", samples), round_track(False)) == ["Run 1", "Run 2"]


def test_a_growing_lap_splits_like_the_finished_one():
    whole = circling([0, 50], [-0.1, 2.4])
    for settled_count in (1, 200, 201, 3000):
        assert captions(replace(whole, settled=Lap("", whole.samples[:settled_count]))) == captions(whole)


def test_time_gained_goes_by_place_not_by_distance_driven():
    (other,) = split(circling([100, 120], [0, 1]), TRACK)
    (own,) = split(circling([0, 9, 21.5], [0, 0.5, 1], radius_m=106), TRACK)
    ghost = Ghost(own, other)
    assert ghost.gained_s(np.array([0, 450, 900, 1400, 2150])) == pytest.approx([0, 0.5, 1, 0, -1.5], abs=0.005)
    assert ghost.pose_at(5).position == pytest.approx([0, 100, 0], abs=0.2)
    # The ghost is furthest west half way round, where the car has driven half of its own longer line.
    trace = of_ghost(ghost, CHANNELS["Pos"], (0, own.length_m))
    assert trace.places[trace.values[:, 0].argmin()] == pytest.approx(np.pi * 106, abs=3)


def test_an_out_lap_is_compared_from_where_it_meets_the_ghost():
    out, whole, unfinished = split(circling([0, 8, 28, 33], [-0.3, 0, 1, 1.25]), TRACK)
    assert Ghost(out, whole).gained_at(799) == pytest.approx(-2, abs=0.05)
    assert Ghost(whole, out).gained_at(1999) == pytest.approx(2, abs=0.1)
    assert Ghost(whole, unfinished).gained_s(np.array([250, 1000])) == pytest.approx([0, np.nan], abs=0.01, nan_ok=True)


def test_runs_without_a_path_are_timed_from_setting_off_and_must_be_alike():
    def run(*arguments, **options):
        return split(circling(*arguments, **options), None)[0]

    own = run([0, 6, 26], [0, 0, 1])
    assert Ghost(own, run([0, 1, 22], [0, 0, 1])).gained_at(2600) == pytest.approx(1, abs=0.02)
    assert ".pth" in Ghost(own, run([0, 60], [0, 3])).trouble
    assert "nowhere near" in Ghost(own, run([0, 20], [0, 0.5], radius_m=200)).trouble
