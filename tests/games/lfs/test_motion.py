import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from viewer.games.lfs import car_shape, demo
from viewer.games.lfs.frames import INSIM_WORD, LAYOUT_BYTE
from viewer.games.lfs.lap import SAMPLE, Lap
from viewer.games.lfs.motion import angles_of, felt_g, in_car_axes, world_from_car
from viewer.games.lfs.prediction import predict
from viewer.games.lfs.traces import envelope
from viewer.games.lfs.trail import LapTrail, sample_near

IN_VIEW = np.full(3, -10.0), np.full(3, 600.0)


def test_every_reference_rotation_agrees(reference):
    table = np.loadtxt(reference / "lfs/vectors/rotations.csv", delimiter=",", skiprows=1)
    angles, right, forward, up, world, local = np.split(table, 6, axis=1)
    assert len(table) == 40
    assert world_from_car(angles) == pytest.approx(np.stack([right, forward, up], axis=-1), abs=1e-11)
    assert in_car_axes(angles, world) == pytest.approx(local, abs=1e-11)
    upright = np.abs(forward[:, 2]) < 0.9999
    assert world_from_car(angles_of(right, forward))[upright] == pytest.approx(
        world_from_car(angles)[upright], abs=1e-9
    )


def test_the_coded_headings_differ_by_half_a_turn():
    north_west_south_east = [0, 270, 180, 90]
    assert INSIM_WORD.from_bearing(north_west_south_east).tolist() == [0, 16384, 32768, 49152]
    assert LAYOUT_BYTE.from_bearing(north_west_south_east).tolist() == [128, 192, 0, 64]


def test_a_car_parked_nose_up_feels_gravity_along_its_length():
    assert felt_g((2, np.radians(30), 0), (0, 0, 0)) == pytest.approx([0, 0.5, np.sqrt(0.75)])


def test_each_vector_of_the_demo_lap_is_the_rate_of_the_one_before():
    samples = demo.lap().samples
    for quantity, rate, tolerance in (("position", "velocity", 0.002), ("velocity", "acceleration", 0.02)):
        slope = np.gradient(samples[quantity], 0.01, axis=0)
        assert np.abs(slope - samples[rate])[1:-1].max() < tolerance
    attitude = Rotation.from_euler("ZXY", samples["angles"].copy())
    turned = (attitude[2:] * attitude[:-2].inv()).as_rotvec() / 0.02
    assert np.abs(turned - samples["angular_velocity"][1:-1]).max() < 1e-3
    assert np.abs(attitude.apply(samples["velocity"].copy(), inverse=True)[:, [0, 2]]).max() < 1e-6


def test_the_demo_lap_has_a_hill_and_leans_into_its_banked_turn():
    samples = demo.lap().samples
    assert np.ptp(samples["position"][:, 2]) > 8
    steepest = samples[np.abs(samples["angles"][:, 2]).argmax()]
    assert steepest["angular_velocity"][2] > 0.2
    assert np.degrees(steepest["angles"][2]) < -14  # A left turn, so the left side is down.
    assert np.linalg.norm(samples["acceleration"], axis=1).max() < 1.4 * 9.81


def straight(count, **fields):
    samples = np.zeros(count, SAMPLE)
    samples["time_s"] = np.arange(count) / 100
    samples["position"][:, 1], samples["velocity"][:, 1] = 20 * samples["time_s"], 20
    for name, values in fields.items():
        samples[name] = values
    return samples


def test_the_prediction_misses_by_half_the_acceleration_times_dt_squared():
    samples = straight(300)
    samples["position"][:, 0] = 3 * samples["time_s"] ** 2
    lap = Lap("", samples)
    assert predict(lap, 0, 1).predicted == pytest.approx([0, 20, 0])
    assert [predict(lap, 0, ahead_s).miss_m for ahead_s in (1, 0)] == pytest.approx([3, 3e-4])
    newest = predict(lap, 299, 1)
    assert (newest.looks_back, newest.predicted) == (True, pytest.approx([3 * 1.99**2, 59.8, 0]))
    assert predict(Lap("", samples[:1]), 0, 1) is None


def test_the_trail_breaks_at_a_restart_and_at_a_jump():
    samples = straight(300, run=np.arange(300) >= 100)
    samples["position"][200:, 0] = 500
    starts, ends = LapTrail(Lap("", samples)).segments(*IN_VIEW, 1.0)
    assert np.linalg.norm(ends - starts, axis=1).sum() == pytest.approx(3 * 99 * 0.2, abs=0.5)
    assert not ((starts[:, 1] < 19.9) & (ends[:, 1] > 19.9)).any()


def test_a_click_where_the_car_passed_twice_keeps_to_the_pass_in_hand():
    samples = straight(400)
    samples["position"][200:] = samples["position"][:200]
    point = np.array([0.3, 10, 0])
    assert [sample_near(Lap("", samples), point, 1, current) for current in (0, 390)] == [50, 250]


def test_thinning_a_plot_keeps_a_spike_of_one_sample():
    values = np.zeros((50_000, 1))
    values[31_337] = 9
    times, thinned = envelope(np.arange(50_000.0), values, 1000)
    assert len(times) == 1000
    assert times[thinned.argmax()] == pytest.approx(31_337, abs=100)
    assert thinned.max() == 9


def test_the_drawn_senses_are_left_nose_up_and_right_side_down():
    firsts = {letter: loop[1] - loop[0] for letter, _, loop in car_shape.sense_arcs(np.zeros(3), 1)}
    assert firsts["z"][1] > 0  # The right side goes forward.
    assert firsts["x"][1] < 0  # The roof goes back.
    assert firsts["y"][0] > 0  # The roof goes right.
    assert car_shape.turn_rate_arc(np.array([0, 1, 0]), np.pi / 6, 1)[-1] == pytest.approx([-1, 0, 0])
