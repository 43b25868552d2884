"""Whether a lap was driven on the open path. Neither file says for sure which track it is for."""

from collections.abc import Iterator

import numpy as np

from viewer.games.lfs.document import Circuit
from viewer.rows.problems import Problem, Severity

_POINTS_COMPARED = 500


def lap_off_track(circuit: Circuit) -> Iterator[Problem]:
    lap, track = circuit.lap, circuit.track
    if lap is None or track is None:
        return
    lane, points = track.lanes[0], lap.samples["position"][:: len(lap) // _POINTS_COMPARED + 1]
    xs, ys, _ = lane.centre.T
    # With so few points, trying every node takes less time than importing a search tree.
    nodes = [((xs - x) ** 2 + (ys - y) ** 2).argmin() for x, y, _ in points]
    distances_m = np.linalg.norm((lane.centre[nodes] - points)[:, :2], axis=1)
    reach_m = np.abs(lane.outer_limits[nodes]).max(axis=1) + lane.length_m / len(lane.centre)
    if (share := float(np.mean(distances_m > reach_m))) > 0.2:
        message = (
            f"{share:.0%} of {lap.title} lies beyond this path's outer limits, so they are probably of different "
            "tracks. Open the path of the track that was driven."
        )
        yield Problem(Severity.WARNING, "lap-off-track", message, track.path)
