"""A comparison on a map: ghosts and arrows for moves, and marks for what came, went or changed."""

from typing import Any

import numpy as np

from viewer.changes.comparison import Comparison
from viewer.geometry.arrays import Ints
from viewer.geometry.picking import thinned
from viewer.model.tab import Tab
from viewer.rows.changes import ChangeKind
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme, translucent

_MOST_IN_FULL, _MOST_NAMED, _MOST_LINES = 150, 25, 3000
_RING_PX, _ARM_PX, _HEADING_PX, _DOT_PX = 8, 4, 30, 4
_PLUS = np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]]) * _ARM_PX
_CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * _ARM_PX * 0.8
_DIAMOND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * (_RING_PX + 2)


def colour_of(kind: ChangeKind, theme: Theme) -> str:
    return dict(zip(ChangeKind, (theme.accent, theme.good, theme.error, theme.warning), strict=True))[kind]


def draw_changes(sketch: Sketch, tab: Tab[Any, Any]) -> None:
    if (comparison := tab.comparison) is None or not len(comparison.changes):
        return
    snapshot = tab.snapshot
    rows_here = snapshot.interpreter.rows_here(snapshot)
    # Until the comparison has caught up with an edit, the rows may be numbered otherwise.
    is_fitting = len(rows_here) == len(comparison.changes.new.rows)
    here = comparison.in_space_of(rows_here) if is_fitting else comparison.changes.leading[:0]
    seen = here[sketch.sees(comparison.old.position[here], 40) | sketch.sees(comparison.new.position[here], 40)]
    if len(seen) > _MOST_IN_FULL:
        _draw_crowd(sketch, comparison, seen)
        seen = seen[seen == comparison.current]
    for index in seen.tolist():
        _draw_one(sketch, comparison, index, is_named=len(seen) <= _MOST_NAMED or index == comparison.current)


def _draw_crowd(sketch: Sketch, comparison: Comparison, indices: Ints) -> None:
    size, old, new = np.array(sketch.size.toTuple()), comparison.old.position, comparison.new.position
    for kind, are in comparison.changes.kinds.items():
        own, colour = indices[are[indices]], colour_of(kind, sketch.theme)
        if kind is ChangeKind.MOVED:
            whole = own[~np.isnan(old[own] + new[own]).any(axis=1)][:_MOST_LINES]
            sketch.lines(old[whole], new[whole], translucent(colour, 0.6))
        pixels = sketch.pixels((old if kind is ChangeKind.REMOVED else new)[own])
        sketch.screen.dots(thinned(pixels, size, _DOT_PX), colour, _DOT_PX - 1, sketch.theme.surface)


def _draw_one(sketch: Sketch, comparison: Comparison, index: int, *, is_named: bool) -> None:
    text, screen, is_current = comparison.text(index), sketch.screen, index == comparison.current
    colour, width = colour_of(text.kind, sketch.theme), 2.6 if is_current else 1.8
    was, now = (sketch.pixels(side.position[index]) for side in (comparison.old, comparison.new))
    at, wash = was if np.isnan(now).any() else now, translucent(colour, 0.16)
    has_area = _draw_shapes(sketch, comparison, index, colour)
    if text.kind is ChangeKind.MOVED:
        _draw_move(sketch, comparison, index, colour, width)
    if text.kind is not ChangeKind.CHANGED:
        screen.ring(at, _RING_PX, colour, width, wash if at is now else translucent(sketch.theme.surface, 0.7))
    elif not has_area:
        screen.polygon(at + _DIAMOND, wash, colour, width)
    if text.kind in (ChangeKind.ADDED, ChangeKind.REMOVED):
        arms = at + (_PLUS if text.kind is ChangeKind.ADDED else _CROSS)
        screen.lines(arms[:, 0], arms[:, 1], colour, width)
    screen.keep_clear(at, _RING_PX)
    if is_named:
        priority = 70 if is_current else 60
        screen.label(at, text.brief, colour, side="beside", gap_px=_RING_PX + 6, priority=priority, bold=True)


def _draw_move(sketch: Sketch, comparison: Comparison, index: int, colour: str, width: float) -> None:
    """The ghost, the arrow from it, and if the row has turned, both its headings."""
    old, new, faint = comparison.old, comparison.new, translucent(colour, 0.55)
    was, now = sketch.pixels(old.position[index]), sketch.pixels(new.position[index])
    if (length := float(np.linalg.norm(now - was))) > 2:
        sketch.screen.ring(was, _RING_PX - 2, faint, 1.4, translucent(sketch.theme.surface, 0.6))
    if length > 3 * _RING_PX:
        along = (now - was) / length
        sketch.screen.arrow(was + (_RING_PX - 2) * along, now - _RING_PX * along, colour, width)
    if np.linalg.norm(new.forward[index] - old.forward[index]) > 0.01 and not np.isnan(length):
        sketch.pointer(old.position[index], old.forward[index], _HEADING_PX, translucent(colour, 0.4), 1.4)
        sketch.pointer(new.position[index], new.forward[index], _HEADING_PX, colour, 1.8)


def _draw_shapes(sketch: Sketch, comparison: Comparison, index: int, colour: str) -> bool:
    """The old outline dashed, and the new one over it. Returns whether the new one has an inside."""
    changes = comparison.changes
    was = changes.matching.old.shapes.get(int(changes.old_rows[index]))
    now = changes.matching.new.shapes.get(int(changes.new_rows[index]))
    world = sketch.within(comparison.compass_from_world)
    if was:
        world.path(was.outline, translucent(colour, 0.7), 1.4, dashed=True)
    if now and now.closed:
        world.polygon(now.pierced, translucent(colour, 0.25))
    if now:
        world.path(now.outline, colour, 1.8)
    return bool(now and now.closed)
