"""The model alone."""

import numpy as np
from scipy.spatial.transform import Rotation

from tests.benchmarks.harness import Figure, median_ms
from viewer.games.swg.frames import engine_matrix
from viewer.rows.placements import Placements
from viewer.rows.text_column import TextColumn


def poses(count=1_000_000):
    """From quaternions to world poses: one row in ten a building, one its cell, and the rest in that cell."""
    random, rows = np.random.default_rng(1), np.arange(count)
    depth = np.minimum(rows % 10, 2)
    parent = np.where(depth == 0, -1, rows - rows % 10 + depth - 1)
    positions, quats = random.normal(size=(count, 3)), Rotation.random(count, rng=1).as_quat(scalar_first=True)

    def ours():
        return Placements("world", [], TextColumn.repeated("", count), positions, engine_matrix(quats), parent=parent)

    def peer():
        world, turns = positions.copy(), Rotation.from_quat(quats, scalar_first=True)
        for level in (1, 2):
            chosen = np.flatnonzero(depth == level)
            above = turns[parent[chosen]]
            world[chosen] = world[parent[chosen]] + above.apply(positions[chosen])
            turns[chosen] = above * turns[chosen]
        return world

    assert np.allclose(ours().position, peer())
    return Figure("resolve 1,000,000 nested poses", median_ms(ours, 3), "scipy Rotation", median_ms(peer, 3), 1 / 3)


def measure():
    yield poses()
