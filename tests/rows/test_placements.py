from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import RigidTransform, Rotation

from viewer.files.errors import InputError
from viewer.rows.placements import Placements
from viewer.rows.text_column import TextColumn


def forest(count=300):
    random = np.random.default_rng(5)
    parent = np.array([random.integers(-1, row) if row else -1 for row in range(count)])
    positions, turns = random.normal(size=(count, 3)), Rotation.random(count, rng=random)
    return Placements("world", [Path("a")], TextColumn.repeated("", count), positions, turns.as_matrix(), parent=parent)


def resolved_by_scipy(placements):
    poses = []
    for row, parent in enumerate(placements.parent):
        own = RigidTransform.from_components(
            placements.local_position[row], Rotation.from_matrix(placements.local_rotation[row])
        )
        poses.append(own if parent < 0 else poses[parent] * own)
    return RigidTransform.concatenate(poses)


def test_nested_poses_agree_with_scipy_before_and_after_a_move():
    before = forest()
    after = before.moved(np.array([3]), (9, 9, 9), Rotation.from_rotvec((1, 2, 3)).as_matrix())
    for placements in (before, after):
        expected = resolved_by_scipy(placements)
        assert placements.position == pytest.approx(expected.translation)
        assert placements.rotation == pytest.approx(expected.rotation.as_matrix())
    moved = np.flatnonzero((before.position != after.position).any(axis=1))
    assert moved.tolist() == [row for row in range(300) if 3 in (row, *before.containers(row))]


def test_what_is_in_a_row_that_is_nowhere_is_nowhere():
    placements = Placements(
        "world", [], TextColumn.of("abc"), [(np.nan, 0, 0), (1, 1, 1), (2, 2, 2)], parent=[-1, 0, -1]
    )
    assert placements.placed.tolist() == [False, False, True]


def test_a_cycle_is_refused_with_its_line():
    with pytest.raises(InputError, match="a:7: containers form a cycle"):
        Placements("world", [Path("a")], TextColumn.of("ab"), np.zeros((2, 3)), parent=[1, 0], line=[7, 8])


def test_too_many_placements_are_refused_before_any_are_made():
    with pytest.raises(InputError, match="limit of 5,000,000"):
        Placements("world", [Path("a")], TextColumn.repeated("", 5_000_001), (0, 0, 0))
