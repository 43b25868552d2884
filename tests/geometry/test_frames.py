import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from viewer.games.registry import frame_tree
from viewer.geometry.frames import ROOT, Frame, FrameTree
from viewer.geometry.pose import Pose
from viewer.geometry.transform import FrameError, Transform
from viewer.geometry.working import work

TURNED = Rotation.from_euler("z", 90, degrees=True).as_matrix()
HOUSE = ROOT.child("house", "house", (100, 0, 0), TURNED)
TREE = FrameTree([HOUSE, HOUSE.child("left", "left", (-1, 0, 0)), HOUSE.child("right", "right", (1, 0, 0))])


def test_a_route_goes_no_higher_than_the_common_ancestor():
    route = TREE.route("left", "right")
    assert [hop.target.name for hop in route.hops] == ["house", "right"]
    assert [stage.tolist() for stage in route.trace((0, 5, 0))] == [[0, 5, 0], [-1, 5, 0], [-2, 5, 0]]
    assert TREE.route("left", "left").hops == ()


def test_a_route_is_worked_out_with_its_numbers():
    first, second = work(TREE.route("left", "compass"), (3, -5, 0))
    assert (first.summary, first.sums[0]) == ("shift", ("east", "3 - 1", "2"))
    assert (second.summary, second.sums[0]) == ("turn, then shift", ("east", "-(-5) + 100", "105"))


def test_a_tree_refuses_what_does_not_hang_from_it():
    with pytest.raises(FrameError, match="not in the tree"):
        FrameTree([Frame("a", Transform("a", "b"), "a")])
    with pytest.raises(FrameError, match="two frames"):
        TREE.extended([HOUSE])
    with pytest.raises(FrameError, match="did you mean house"):
        TREE["mouse"]


def test_a_placed_frame_shows_a_rotation_relative_to_itself():
    assert TREE.rotation_in("left", Pose(rotation=TURNED)) == pytest.approx(np.eye(3))
    assert TREE.pose_from("left", (0, 0, 0)).bearing_deg == pytest.approx(270)


@pytest.mark.parametrize(
    ("frame", "axis"),
    [
        ("swg.world", "+y"),
        ("topaz.world", "+y"),
        ("fuel", "-y"),
        ("d3d9", "+y"),
        ("lfs.raw", "-z"),
        ("corsixth.lua", "+z"),
    ],
)
def test_a_turn_to_the_right_is_a_true_rotation_in_every_convention(frame, axis):
    expected = Rotation.from_euler(axis[1], float(f"{axis[0]}30"), degrees=True).as_matrix()
    assert frame_tree().rotation_in(frame, Pose().facing(30)) == pytest.approx(expected)
    assert frame_tree().pose_from(frame, (0, 0, 0), expected).bearing_deg == pytest.approx(30)


def test_a_frame_that_bends_angles_has_no_rotation():
    assert frame_tree().rotation_in("corsixth.screen", Pose()) is None


def test_facing_keeps_the_tilt():
    nose_up = Pose(rotation=Rotation.from_euler("x", 30, degrees=True).as_matrix())
    assert nose_up.facing(90).forward == pytest.approx((3**0.5 / 2, 0, 0.5))
    assert Pose(rotation=Rotation.from_euler("x", 90, degrees=True).as_matrix()).bearing_deg is None


def test_a_negated_zero_is_written_without_its_sign():
    (worked,) = work(frame_tree().route("corsixth.screen", "corsixth.cpp"), (0, 32))
    assert worked.sums[1] == ("y", "0/64 + 32/32", "1")
