"""What is being pointed out on a map: the chosen problem, notes, a lesson's hint, a right answer and its ghost."""

import textwrap
from collections.abc import Sequence

from viewer.games.marks import Mark, Note
from viewer.rows.problems import Problem
from viewer.ui.canvas.labels import Label, TextStyle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import mixed, translucent

_MOST_RINGS = 500
_HEADING_PX = 95
_NOTE_CHARACTERS = 30


def draw_problem(sketch: Sketch, problem: Problem | None) -> None:
    if problem is not None and problem.points is not None:
        for point in problem.points[sketch.sees(problem.points)][:_MOST_RINGS]:
            sketch.ring(point, 6, sketch.theme.severity(problem.severity), 2)


def draw_marks(sketch: Sketch, marks: Sequence[Mark]) -> None:
    theme = sketch.theme
    for mark in marks:
        colour, position = (
            {"hint": theme.warning, "good": theme.good, "ghost": theme.error}[mark.tone],
            mark.pose.position,
        )
        if mark.is_heading:
            sketch.pointer(position, mark.pose.forward, _HEADING_PX, colour, 3, mark.text)
            continue
        if mark.tone == "ghost":
            sketch.lines(marks[0].pose.position, position, translucent(colour, 0.6), 1.2, dashed=True)
        sketch.ring(position, 13, colour, 2.5, translucent(colour, 0.18))
        sketch.keep_clear(position, 13)
        sketch.label(position, mark.text, colour, side="beside", gap_px=17, priority=80, bold=True)


def draw_notes(sketch: Sketch, notes: Sequence[Note]) -> None:
    """Each is a slip of paper tied to its pin. Only a caption comes before it."""
    theme = sketch.theme
    style = TextStyle(theme.text, mixed(theme.surface, theme.warning, 0.2), 12, False)
    for note in notes:
        text = "\n".join(textwrap.fill(line, _NOTE_CHARACTERS) for line in note.text.splitlines())
        sketch.dots(note.point, theme.warning, 4, theme.surface)
        x, y = sketch.pixels(note.point).tolist()
        sketch.labels.add(Label(x, y, text, style, "tethered", 20, 95))
