"""The ways in which a hand moves the probe, and with the Move tool the selected rows."""

from viewer.geometry.arrays import Floats
from viewer.geometry.frames import ground_axes
from viewer.geometry.pose import Pose
from viewer.model.tab import AnyTab


def walk(tab: AnyTab, pose: Pose) -> None:
    """`Tab.place` that keeps the height above the ground, and takes the room that it ends in."""
    snapshot = tab.snapshot
    # From where the drag began, so that crossing a gap or a roof on the way leaves no trace.
    start = (snapshot.selected_pose if snapshot.carrying else None) or snapshot.probe
    moves = not pose.coincides(start)
    if snapshot.support is not None and moves:
        pose = pose.at(snapshot.support.walked(start.position, pose.position))
    tab.place(pose, rehouses=moves)


def climb(tab: AnyTab, storeys: int) -> None:
    """`Tab.place` on another floor over or under the probe."""
    ground, footing, probe = tab.snapshot.ground, tab.snapshot.footing, tab.snapshot.probe
    if ground and footing and footing.storey is not None and 0 <= footing.storey + storeys < len(footing.column.y):
        y = float(footing.column.y[footing.storey + storeys])
        tab.place(probe.at(ground.at_height(probe.position, y)), rehouses=True)
    else:
        tab.said.emit(f"There is no floor {'over' if storeys > 0 else 'under'} this one")


def drag(tab: AnyTab, point: Floats) -> None:
    """`walk` over a point."""
    walk(tab, tab.snapshot.probe.over(snapped(tab, point) if tab.moves_selection else point))


def aim(tab: AnyTab, point: Floats) -> None:
    """`Tab.place` facing a point, snapped likewise."""
    snapshot = tab.snapshot
    pose = snapshot.probe.looking_at(point)
    tab.place(tab.hand.snap.heading(pose, snapshot.unturned_bearing_deg) if tab.moves_selection else pose)


def snapped(tab: AnyTab, point: Floats) -> Floats:
    """A point on the grid of the frame that the row's own numbers are in."""
    if not tab.hand.snap.step:
        return point
    tree, frame = tab.snapshot.tree, tab.snapshot.inspection.frames[0]
    return tab.hand.snap.position(Pose(point), tree.transform(frame), ground_axes(tree, frame)).position
