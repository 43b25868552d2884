"""What lies over the objects: names of places, the selection's containers, rooms, and spawners' radii."""

from viewer.games.swg.drawing.map_contents import reaches_between
from viewer.games.swg.frames import WORLD
from viewer.games.swg.row_frames import row_frame
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import EAST, ORIGIN, UP, Bools
from viewer.geometry.frames import COMPASS
from viewer.rows.problems import Problem
from viewer.ui.canvas.row_layer import colour_of
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import translucent

# Below this zoom a building is a dot, and its axes would be clutter.
_CLOSE_PX_PER_METRE = 0.25
_LEAST_RING_PX = 7
_MOST_RINGS = 300


def draw_places(sketch: Sketch, snapshot: SwgSnapshot) -> None:
    """The names of towns from afar, and of each of their travel points from nearby."""
    assembly = snapshot.document.assembly
    names = assembly.towns if sketch.pixels_per_unit < _CLOSE_PX_PER_METRE else assembly.travel_points
    world, position = sketch.within(WORLD.link.inverse()), snapshot.document.placements.position
    for row, name in names.items():
        world.label(position[row], name, side="beside", gap_px=12, priority=3, bold=True)


def draw_chain(sketch: Sketch, snapshot: SwgSnapshot) -> None:
    """A line from the area's corner through each container to the selection, with each container's axes."""
    row, tree, theme = snapshot.row, snapshot.tree, sketch.theme
    if row is None or row_frame(row) not in tree:
        return
    frames = [frame for frame in reversed(tree.lineage(row_frame(row))) if frame.placed]
    placings = [tree.transform(COMPASS, frame.name) for frame in frames]
    sketch.path([placing.offset for placing in placings], translucent(theme.accent, 0.7), 1, dashed=True)
    sketch.ring(placings[-1].offset, 6, theme.accent, 2)
    if sketch.pixels_per_unit < _CLOSE_PX_PER_METRE:
        return
    shown = placings if len(snapshot.document.placements.children(row)) else placings[:-1]
    for frame, placing, outer in zip(frames, shown, [None, *placings], strict=False):
        if outer is None or not placing.is_like(outer):
            inside = sketch.within(placing)
            inside.pointer(ORIGIN, EAST, 46, theme.x, 1.6, "x")
            inside.pointer(ORIGIN, UP, 46, theme.z, 1.6, "z")
            inside.label(ORIGIN, f"{frame.label} origin", theme.accent, side="beside", gap_px=9, priority=4)


def draw_doorways(sketch: Sketch, snapshot: SwgSnapshot, building: int) -> None:
    """All that a rooms file tells of a building."""
    inside, theme = sketch.within(snapshot.tree.transform(COMPASS, row_frame(building))), sketch.theme
    for index, room in snapshot.document.rooms_of(building).items():
        if index and room.middle is not None:
            colour = theme.category(index)
            inside.lines(room.middle, room.doorways.mean(axis=1), translucent(colour, 0.35))
            inside.label(room.middle, f"{index} {room.name}", colour, side="beside", gap_px=2, priority=2, bold=True)
        inside.lines(room.doorways[:, 0], room.doorways[:, 1], theme.text, 2.5)


def draw_meant_place(sketch: Sketch, problem: Problem | None) -> None:
    """A line from where the game puts the chosen problem's row to where it was meant."""
    if problem is not None and problem.points is not None:
        colour = sketch.theme.severity(problem.severity)
        sketch.path(problem.points, colour, 1.5)
        sketch.label(problem.points[-1], "meant to be here", colour, side="beside", gap_px=12, priority=6, bold=True)


def draw_radii(sketch: Sketch, snapshot: SwgSnapshot, shown: Bools) -> None:
    """How far each spawner in view spreads what it makes, once that is wider than its dot."""
    scene, theme, world = snapshot.document, sketch.theme, sketch.within(WORLD.link.inverse())
    rows, radii = reaches_between(scene, shown, *world.bounds(), _LEAST_RING_PX / sketch.pixels_per_unit)
    for row, radius in zip(rows[:_MOST_RINGS].tolist(), radii.tolist(), strict=False):
        is_selected = row in snapshot.selection.rows
        colour = theme.probe if is_selected else translucent(colour_of(scene.rows.kind_of(row), theme), 0.55)
        world.ring(scene.placements.position[row], radius * sketch.pixels_per_unit, colour, 1.5 if is_selected else 1)
