"""Cars on a round track, whose lap times and gaps can be worked out by hand."""

from pathlib import Path

import numpy as np

from viewer.games.lfs.formats.pth import Lane, Track
from viewer.games.lfs.lap import SAMPLE, Lap


def on_circle(turns, radius_m=100):
    """Points this many turns anticlockwise from the finish, which is due east of the middle."""
    angle = 2 * np.pi * np.asarray(turns)
    return np.column_stack([radius_m * np.cos(angle), radius_m * np.sin(angle), 0 * angle])


def round_track(closed=True):
    turns, sides = np.arange(100) / 100 - 0.3, np.tile([-1.0, 1.0], (100, 1))
    lane = Lane("path", on_circle(turns), on_circle(turns + 0.25, 1), 12 * sides, 6 * sides, closed)
    return Track(Path("round.pth"), (lane,), {"finish": 30})


def circling(times_s, turns, radius_m=100, step_s=0.01):
    """A car that has gone `turns` round at `times_s`, at a steady speed between them."""
    samples = np.zeros(round((times_s[-1] - times_s[0]) / step_s) + 1, SAMPLE)
    samples["time_s"] = times_s[0] + step_s * np.arange(len(samples))
    samples["game_time_ms"] = np.round(1000 * samples["time_s"])
    gone = np.interp(samples["time_s"], times_s, turns)
    samples["position"], samples["angles"][:, 0] = on_circle(gone, radius_m), 2 * np.pi * ((gone + 0.5) % 1 - 0.5)
    samples["velocity"] = np.gradient(samples["position"], step_s, axis=0)
    return Lap("round.csv", samples)
