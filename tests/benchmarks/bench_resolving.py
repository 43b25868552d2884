"""The model alone."""

import time

import numpy as np
from pytransform3d.transform_manager import TransformManager
from scipy.spatial.transform import Rotation

from tests.benchmarks.harness import Figure, median_ms
from viewer.games.swg.frames import engine_matrix
from viewer.geometry.frames import ROOT, FrameTree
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


def frames(count=1000):
    random = np.random.default_rng(1)
    parents = [int(random.integers(0, index + 1)) for index in range(count)]
    names = [ROOT.name, *map(str, range(count))]
    matrices = np.tile(np.eye(4), (count, 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = Rotation.random(count, rng=1).as_matrix(), random.normal(size=(count, 3))

    def ours():
        made = [ROOT]
        for name, parent, matrix in zip(names[1:], parents, matrices, strict=True):
            made.append(made[parent].child(name, name, matrix[:3, 3], matrix[:3, :3]))
        tree = FrameTree(made[1:])
        return [tree.transform(ROOT.name, name) for name in names[1:]]

    start, manager = time.process_time(), TransformManager()
    for name, parent, matrix in zip(names[1:], parents, matrices, strict=True):
        manager.add_transform(name, names[parent], matrix)
    theirs = [manager.get_transform(name, ROOT.name) for name in names[1:]]
    peer_ms = 1000 * (time.process_time() - start)
    assert np.allclose([transform.matrix for transform in ours()], theirs)
    return Figure("add and resolve 1,000 frames", median_ms(ours), "pytransform3d", peer_ms, 1 / 1000)


def measure():
    yield poses()
    yield frames()
